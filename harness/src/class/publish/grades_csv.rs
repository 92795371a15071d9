//! `grades.csv`. New columns go after the present ones, since scripts may count them.

use crate::class::grade::Grade;
use crate::class::inputs::Class;
use crate::class::record::Status;
use crate::class::table::{csv_line, guarded};
use crate::outcome::Marks;
use crate::submission::Submitted;

const AFTER_THE_PARTS: [&str; 9] = [
    "total",
    "name",
    "note",
    "group",
    "submitted",
    "late",
    "late_penalty",
    "adjustment",
    "rounding",
];

pub fn render(class: &Class, grades: &[Grade]) -> String {
    let questions = class
        .suite
        .questions
        .iter()
        .map(|question| question.id.as_str());
    let manual = class.suite.manual.iter().map(|part| part.name.as_str());
    let header = ["student", "status"]
        .into_iter()
        .chain(questions)
        .chain(manual)
        .chain(AFTER_THE_PARTS);
    let rows = grades.iter().map(|grade| row(class, grade));
    csv_line(header.map(guarded)) + &rows.collect::<String>()
}

/// Such as "3 marked, 1 missing".
pub fn counts(grades: &[Grade]) -> String {
    let kinds = [
        (Status::Marked, "marked"),
        (Status::Missing, "missing"),
        (Status::Error, "with no mark yet"),
    ];
    let counts = kinds.into_iter().filter_map(|(status, words)| {
        let count = grades.iter().filter(|grade| grade.status == status).count();
        (count > 0).then(|| format!("{count} {words}"))
    });
    counts.collect::<Vec<_>>().join(", ")
}

fn row(class: &Class, grade: &Grade) -> String {
    let person = &class.list.people[grade.person];
    let number = |marks: Option<Marks>| marks.map(|marks| marks.to_string()).unwrap_or_default();
    let change = |marks: Option<Marks>| number(marks.filter(|marks| !marks.is_zero()));
    let text = |text: Option<String>| guarded(&text.unwrap_or_default());
    let late = match grade.lateness.submitted {
        Some(Submitted::Late) => Some("LATE".into()),
        _ => grade
            .lateness
            .days
            .filter(|days| *days > 0)
            .map(|days| days.to_string()),
    };
    let mut cells = vec![guarded(person.id()), grade.status.name().into()];
    cells.extend(grade.parts.iter().copied().map(number));
    cells.extend([
        number(grade.total),
        guarded(&person.student.name),
        text(grade.obstacle.as_ref().map(ToString::to_string)),
        text(person.group.clone()),
        text(grade.lateness.time()),
        text(late),
        change(Some(grade.late_penalty)),
        change(grade.adjustment()),
        change(grade.rounding()),
    ]);
    csv_line(cells)
}
