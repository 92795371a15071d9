//! What a student's feedback says of the changes that people made to their code and their marks.

use jiff::tz::Offset;

use crate::class::decisions::{Adjustment, Part};
use crate::class::grade::Grade;
use crate::class::inputs::Class;
use crate::compare::visible;
use crate::outcome::Visibility;
use crate::suite::Suite;

pub fn patch(difference: &str) -> String {
    format!(
        "A tutor changed your code before it was marked (- is yours, + is theirs):\n{}",
        indented(difference, visible)
    )
}

/// One decision about several cases is told once.
pub fn adjustments(class: &Class, grade: &Grade) -> String {
    let suite = class.suite;
    let adjustments = &class.decisions.adjustments;
    let mut told = adjustments.in_force(grade.person, &class.list);
    told.retain(|adjustment| !(awaits_release(suite) && is_unseen(&adjustment.part, suite)));
    let decisions = told.chunk_by(|one, other| is_one_decision(one, other));
    let paragraphs: Vec<_> = decisions.map(|rows| decision(rows, suite)).collect();
    paragraphs.join("\n")
}

/// Whether private cases will be shown later. Until then, a total would tell how they went.
pub fn awaits_release(suite: &Suite) -> bool {
    suite.release.is_some()
        && suite
            .cases()
            .any(|(_, case)| !suite.students().knows_of(case.visibility))
}

fn is_one_decision(one: &Adjustment, other: &Adjustment) -> bool {
    matches!(
        (&one.part, &other.part),
        (Part::Case { .. }, Part::Case { .. })
    ) && one.change == other.change
        && one.reason == other.reason
        && one.by == other.by
        && one.when == other.when
}

fn decision(rows: &[&Adjustment], suite: &Suite) -> String {
    let first = rows[0];
    let offset = suite.due.as_ref().map_or(Offset::UTC, |due| due.offset());
    let day = offset.to_datetime(first.when).date();
    let done = format!("{} by {} on {day}", first.change, as_prose(&first.by));
    let reason = indented(&first.reason, as_prose);
    let names: Vec<_> = rows.iter().map(|row| name(&row.part, suite)).collect();
    match &names[..] {
        [name] => format!("{name} was {done}:\n{reason}"),
        _ => format!(
            "{} cases were {done}:\n{reason}  They are:\n{}",
            names.len(),
            names
                .iter()
                .map(|name| format!("    {name}\n"))
                .collect::<String>()
        ),
    }
}

fn name(part: &Part, suite: &Suite) -> String {
    match part {
        Part::Total => "The total".into(),
        Part::Case { .. } if is_unseen(part, suite) => "A case that is not shown".into(),
        part => visible(&part.name()),
    }
}

/// Whether the part is, or holds, a private case that students may not know of.
fn is_unseen(part: &Part, suite: &Suite) -> bool {
    let mut private = suite
        .cases()
        .filter(|(_, case)| case.visibility == Visibility::Private);
    !suite.students().knows_of(Visibility::Private)
        && private.any(|(own, private)| match part {
            Part::Question(id) => own.id == *id,
            Part::Case { question, case } => own.id == *question && private.name == *case,
            Part::Total | Part::Manual(_) => false,
        })
}

/// A tutor's words keep their no-break spaces and joined emoji, which in code would be drawn as faults.
fn as_prose(line: &str) -> String {
    line.replace(char::is_control, " ")
}

fn indented(text: &str, made_safe: fn(&str) -> String) -> String {
    text.lines()
        .map(|line| format!("  {}\n", made_safe(&line.replace('\t', "    "))))
        .collect()
}
