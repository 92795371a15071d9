//! Handing `report.html` what it shows.

use std::io;

use super::grades_csv::counts;
use super::student::Graded;
use crate::class::decisions::Change;
use crate::class::failures::{Analysis, FailureGroup, HeavyLoss};
use crate::class::grade::{Grade, Scheme};
use crate::class::inputs::Class;
use crate::outcome::{Audience, View};
use crate::report::html::ClassPage;
use crate::report::html::input::{
    AdjustmentEntry, ClassEntry, FailingStudent, FailureEntry, StudentEntry, Unadjusted,
};

pub fn add_student(
    page: &mut ClassPage,
    class: &Class,
    graded: &Graded,
    loss: Option<&HeavyLoss>,
) -> io::Result<()> {
    let grade = &graded.grade;
    let person = &class.list.people[grade.person];
    let adjustments = class
        .decisions
        .adjustments
        .of(grade.person, &class.list)
        .into_iter()
        .map(|entry| {
            let adjustment = entry.adjustment;
            let (set, add) = match adjustment.change {
                Change::Set(amount) => (amount.to_string(), String::new()),
                Change::Add(amount) => (String::new(), amount.to_string()),
                Change::Withdraw => Default::default(),
            };
            AdjustmentEntry {
                part: adjustment.part.name(),
                set,
                add,
                reason: adjustment.reason.clone(),
                by: adjustment.by.clone(),
                when: adjustment.when.to_string(),
                is_in_force: entry.is_in_force,
            }
        });
    let entry = StudentEntry {
        id: person.id(),
        name: &person.student.name,
        status: grade.status.name(),
        total: grade.total,
        note: grade.obstacle.as_ref().map(ToString::to_string),
        review: loss.map(|loss| {
            format!(
                "Lost {} marks to one cause. They {}.",
                loss.cost, loss.heading
            )
        }),
        group: person.group.as_deref(),
        first_member: class.list.members(grade.person)[0],
        unadjusted: unadjusted(class, graded),
        submitted: grade.lateness.time(),
        late: grade.lateness.in_words(),
        adjustments: adjustments.collect(),
        files: &graded.files,
        patch: graded.patch.as_deref(),
    };
    page.add(entry, &View::new(&graded.result, Audience::Staff))
}

fn unadjusted(class: &Class, graded: &Graded) -> Unadjusted {
    let holds = &graded.record.holds;
    let cases = graded.result.cases().enumerate();
    let in_doubt = cases.filter(|(_, case)| holds.iter().any(|hold| hold.covers(case)));
    let manual = class.suite.manual.iter().map(|part| {
        let given = &class.decisions.manual;
        given.get(graded.grade.person, &class.list, part)
    });
    Unadjusted {
        is_held: !holds.is_empty(),
        cases_in_doubt: in_doubt.map(|(index, _)| index).collect(),
        manual: manual.collect(),
        late_share: graded.grade.lateness.share,
    }
}

pub fn end(
    page: ClassPage,
    class: &Class,
    scheme: &Scheme,
    grades: &[Grade],
    failures: &Analysis,
    identical: &[Vec<usize>],
) -> io::Result<()> {
    let plural = if grades.len() == 1 { "" } else { "s" };
    page.end(&ClassEntry {
        suite: class.suite,
        assignment: &class.assignment.id,
        out_of: scheme.out_of,
        begun: &scheme.begun,
        counts: format!("{} student{plural}: {}", grades.len(), counts(grades)),
        failures: failures.groups.iter().map(failure).collect(),
        never_passed: &failures.never_passed,
        identical,
    })
}

fn failure(group: &FailureGroup) -> FailureEntry {
    let case = *group.doubted.first().unwrap_or(&group.members[0].cases[0]);
    let example = group
        .members
        .iter()
        .find(|member| member.cases.contains(&case));
    let students = group.members.iter().map(|member| FailingStudent {
        student: member.student,
        cases: member.cases.clone(),
        cost: member.cost,
    });
    FailureEntry {
        id: group.id[..8].into(),
        heading: group.heading.clone(),
        students: students.collect(),
        doubted: group.doubted.clone(),
        example_student: example.unwrap_or(&group.members[0]).student,
        example_case: case,
    }
}
