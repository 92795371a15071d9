//! `feedback/STUDENT.txt`: what went wrong, then how the mark in the gradebook is made up.

use super::changes::{self, awaits_release};
use super::student::Graded;
use crate::class::grade::{Grade, Scheme};
use crate::class::inputs::Class;
use crate::class::record::Status;
use crate::compare::visible;
use crate::outcome::{Marks, View};
use crate::report::{explanation, text};
use crate::suite::{Question, Suite};

pub fn render(class: &Class, scheme: &Scheme, graded: &Graded) -> String {
    let Graded { grade, result, .. } = graded;
    let suite = class.suite;
    let title = visible(&suite.title);
    match grade.status {
        Status::Missing => return format!("{title}: no files were handed in.\n"),
        // The reason may be a detail of a hidden case.
        Status::Error => {
            return format!(
                "{title}: this has no mark yet. Your instructor needs to look at it first.\n"
            );
        }
        Status::Marked => {}
    }
    let view = View::new(result, suite.students());
    let patch = graded.patch.as_deref().map(changes::patch);
    let sections = [
        title,
        patch.unwrap_or_default(),
        explanation::plain(&text::failures(&view)),
        changes::adjustments(class, grade),
        marks(suite, scheme, grade, &view).join("\n"),
    ];
    let sections: Vec<_> = sections
        .iter()
        .map(|section| section.trim_end())
        .filter(|section| !section.is_empty())
        .collect();
    sections.join("\n\n") + "\n"
}

fn marks(suite: &Suite, scheme: &Scheme, grade: &Grade, view: &View) -> Vec<String> {
    let is_partial = awaits_release(suite);
    let mut lines = Vec::new();
    let mut unseen = Vec::new();
    for (question, &marks) in suite.questions.iter().zip(&grade.parts) {
        let known = question
            .cases
            .iter()
            .filter(|case| view.audience.knows_of(case.visibility))
            .count();
        let maximum: Marks = question.cases.iter().map(|case| case.worth).sum();
        if known == 0 {
            unseen.extend(marks.map(|marks| (marks, maximum)));
        } else if known == question.cases.len() || !is_partial {
            lines.extend(marks.map(|marks| question_line(question, marks, maximum, view)));
        } else if let Some(shown) = view.questions.iter().find(|shown| shown.id == question.id) {
            lines.extend(
                shown
                    .score
                    .map(|marks| question_line(question, marks, shown.max_score, view)),
            );
        }
    }
    if !unseen.is_empty() && !is_partial {
        let (marks, maximums): (Vec<_>, Vec<_>) = unseen.into_iter().unzip();
        let [marks, maximum] = [marks, maximums].map(|all| all.into_iter().sum::<Marks>());
        lines.push(format!(
            "Questions that are not shown: {marks}/{maximum} marks."
        ));
    }
    for (part, marks) in suite
        .manual
        .iter()
        .zip(&grade.parts[suite.questions.len()..])
    {
        let name = visible(&part.name);
        lines.push(match marks {
            Some(marks) => format!("{name}: {marks}/{} marks.", part.marks),
            None => format!("{name} ({} marks) has not been marked yet.", part.marks),
        });
    }
    if let Some(late) = grade
        .lateness
        .in_words()
        .filter(|_| !grade.late_penalty.is_zero())
    {
        lines.push(format!("Handed in {late}: -{} marks.", grade.late_penalty));
    }
    if is_partial {
        lines.push(
            "There is no total yet: the results of some cases will be released later.".into(),
        );
    } else {
        lines.extend(total(scheme, grade));
    }
    lines
}

fn question_line(question: &Question, marks: Marks, maximum: Marks, view: &View) -> String {
    let title = question
        .title
        .as_ref()
        .map(|title| format!(" ({title})"))
        .unwrap_or_default();
    let mut line = format!(
        "{}: {marks}/{maximum} marks.",
        visible(&format!("{}{title}", question.id))
    );
    if let Some(shown) = view.questions.iter().find(|shown| shown.id == question.id) {
        let passed = shown.cases.iter().filter(|case| case.passed()).count();
        let noun = if shown.cases.len() == 1 {
            "case"
        } else {
            "cases"
        };
        line += &format!(" {passed} of {} {noun} passed.", shown.cases.len());
        if shown.max_score < maximum {
            line += &format!(
                " Cases that are not shown are worth {} of these marks.",
                maximum - shown.max_score
            );
        }
    }
    line
}

fn total(scheme: &Scheme, grade: &Grade) -> Vec<String> {
    let Some(total) = grade.total else {
        return vec!["There is no total yet.".into()];
    };
    let is_some = |marks: &Marks| !marks.is_zero();
    let adjustment = grade.adjustment().filter(is_some).map(|marks| {
        let sign = if marks > Marks::default() { "+" } else { "" };
        let floor = if total.is_zero() {
            ", which never falls below 0"
        } else {
            ""
        };
        format!("Changes to the total{floor}: {sign}{marks} marks.")
    });
    let rounding = grade
        .rounding()
        .filter(is_some)
        .map(|_| "These marks are rounded, and the total is the sum of the exact ones.".into());
    adjustment
        .into_iter()
        .chain(rounding)
        .chain([format!("Total: {total}/{} marks.", scheme.out_of)])
        .collect()
}
