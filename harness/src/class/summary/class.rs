//! The summary's sections in their order, and the outcome that ends it.

use std::collections::BTreeMap;

use super::failures::failures;
use super::gradebook::gradebook;
use super::text::{a_few, counted, joined, section};
use crate::class::inputs::Class;
use crate::class::marking::{Effort, Shard};
use crate::class::moves::Move;
use crate::class::publish::{Findings, counts};
use crate::compare::visible;
use crate::outcome::Marks;
use crate::report::explanation::BOLD;
use crate::submission::Layout;

pub fn of_class(class: &Class, findings: &Findings, effort: &Effort) -> String {
    let Class {
        list, decisions, ..
    } = class;
    let labels = |people: &Vec<usize>| {
        people
            .iter()
            .map(|&person| list.people[person].label())
            .collect::<Vec<_>>()
    };
    let has_work = |person: &usize| {
        list.members(*person)
            .into_iter()
            .any(|member| list.marked_as(member).is_some())
    };
    let recorded = (0..list.people.len())
        .filter(has_work)
        .map(|person| list.people[person].id());
    joined([
        section("Marks that moved", findings.moves.iter().map(moved)),
        failures(class, findings),
        section("For a person to look at", obstacles(class, findings)),
        section(
            "Identical submissions",
            findings.identical.iter().map(|set| labels(set).join("; ")),
        ),
        section(
            "In the download, but nobody's",
            class.download.strays.clone(),
        ),
        section(
            "Left out, as they have a record but are not in this download",
            class.folder.other_records(recorded),
        ),
        section(
            "In the manual marks, but not in the class",
            decisions.manual.unknown.clone(),
        ),
        section(
            "In the adjustments, but not in the class",
            decisions.adjustments.unknown.clone(),
        ),
        section(
            "In the roster, but not in the download",
            decisions.roster.unknown.clone(),
        ),
        section(
            "In the patches, but not in the download",
            decisions.patches.unknown.clone(),
        ),
        gradebook(class, findings),
        outcome(class, findings, effort),
    ])
}

pub fn of_shard(shard: Shard, students: usize, effort: &Effort) -> String {
    let held = match effort.held {
        0 => String::new(),
        held => format!(", {held} with no mark yet"),
    };
    format!(
        "Shard {shard}: {}{held}. {}\nWhen every shard's results are in one folder, run grade without --shard.\n",
        counted(students, "student"),
        cases_run(effort)
    )
}

fn moved(
    Move {
        student,
        from,
        to,
        reasons,
    }: &Move,
) -> String {
    // Two places may hide a small move.
    let looks_the_same = from.map(|marks| marks.to_string()) == to.map(|marks| marks.to_string());
    let places = if looks_the_same { 4 } else { 2 };
    let shown =
        |marks: &Option<Marks>| marks.map_or("no mark".into(), |marks| format!("{marks:.places$}"));
    let colon = if reasons.is_empty() { "" } else { ": " };
    format!(
        "{student}  {} -> {}{colon}{}",
        shown(from),
        shown(to),
        a_few(reasons)
    )
}

/// Students with the same obstacle share a line: a missing compiler is one problem, not a thousand.
fn obstacles(class: &Class, findings: &Findings) -> Vec<String> {
    let mut students: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (person, grade) in class.list.people.iter().zip(&findings.grades) {
        if let Some(obstacle) = &grade.obstacle {
            students
                .entry(obstacle.to_string())
                .or_default()
                .push(person.label());
        }
    }
    let mut lines: Vec<_> = students
        .iter()
        .map(|(obstacle, students)| format!("{}: {obstacle}", a_few(students)))
        .collect();
    lines.sort();
    lines
}

fn outcome(class: &Class, findings: &Findings, effort: &Effort) -> String {
    let Findings { grades, scheme, .. } = findings;
    let source = match class.download.layout {
        Layout::Plain => String::new(),
        lms => format!(" from {lms:?}"),
    };
    let title = visible(&class.suite.title);
    let mut lines = vec![format!(
        "{BOLD}{title}: {}{source}: {}.{BOLD:#}",
        counted(grades.len(), "student"),
        counts(grades)
    )];
    if class.gradebook.is_none()
        && class
            .download
            .handins
            .iter()
            .all(|handin| handin.is_anonymous)
    {
        lines.push("The download is anonymous, so these ids are not the students' own.".into());
    }
    let mut totals: Vec<_> = grades.iter().filter_map(|grade| grade.total).collect();
    totals.sort();
    if let [lowest, .., highest] = totals[..] {
        let middle = totals[totals.len() / 2] + totals[(totals.len() - 1) / 2];
        let median = middle.share(Marks::whole(1), Marks::whole(2));
        lines.push(format!(
            "Out of {}: median {median}, lowest {lowest}, highest {highest}.",
            scheme.out_of
        ));
    }
    let penalised = grades
        .iter()
        .filter(|grade| !grade.late_penalty.is_zero())
        .count();
    lines.extend(
        (penalised > 0)
            .then(|| format!("{} lost marks for lateness.", counted(penalised, "student"))),
    );
    for (part, _) in class
        .suite
        .manual
        .iter()
        .zip(&scheme.begun)
        .filter(|(_, begun)| !**begun)
    {
        lines.push(format!(
            "The totals leave out {} ({} marks): mark it in report.html, or add it with --manual.",
            visible(&part.name),
            part.marks
        ));
    }
    lines.push(cases_run(effort));
    let gradebook = if findings.filled.is_some() {
        "gradebook.csv, "
    } else {
        ""
    };
    let zip = if findings.has_feedback_zip {
        "feedback.zip, "
    } else {
        ""
    };
    lines.push(format!(
        "Wrote {gradebook}{zip}grades.csv, report.html, feedback/ and work/ in {}",
        class.folder.path.display()
    ));
    lines.join("\n") + "\n"
}

fn cases_run(effort: &Effort) -> String {
    let run = counted(effort.cases_run, "case");
    match effort.cases_kept {
        0 => format!("Ran {run}."),
        kept => format!(
            "Ran {run}, and kept {} from before.",
            counted(kept, "result")
        ),
    }
}
