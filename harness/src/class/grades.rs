//! Each student's marks, and `grades.csv`.

use super::manual::ManualMarks;
use super::record::{Record, Status};
use super::roster::Person;
use crate::outcome::{Marks, Verdict, View};
use crate::suite::Suite;

pub struct Grade<'a> {
    pub person: &'a Person,
    pub status: Status,
    /// For each question, then each manual part.
    pub parts: Vec<Option<Marks>>,
    /// `None` unless every part that counts has a mark.
    pub total: Option<Marks>,
    /// What a person should look at.
    pub note: Option<String>,
}

impl<'a> Grade<'a> {
    /// `begun` says which manual parts count.
    pub fn new(
        person: &'a Person,
        record: &Record,
        view: &View,
        suite: &Suite,
        manual: &ManualMarks,
        begun: &[bool],
    ) -> Self {
        let is_marked = record.status == Status::Marked;
        let score = |index: usize| {
            view.questions
                .get(index)
                .filter(|_| is_marked)
                .and_then(|question| question.score)
        };
        let given: Vec<_> = suite
            .manual
            .iter()
            .map(|part| manual.get(&person.student.id, part))
            .collect();
        let awaited = (0..given.len()).find(|&index| begun[index] && given[index].is_none());
        let total = view.score.filter(|_| is_marked && awaited.is_none());
        let has_no_program = record
            .outcomes()
            .all(|outcome| outcome.verdict == Verdict::MissingProgram);
        let note = match (record.status, awaited) {
            (Status::Error, _) => record.problem.clone(),
            (Status::Missing, _) => given
                .iter()
                .any(Option::is_some)
                .then(|| "There is a manual mark but no submission, so there is no total.".into()),
            (Status::Marked, Some(index)) => Some(format!(
                "There is no mark for {} yet.",
                suite.manual[index].name
            )),
            (Status::Marked, None) if has_no_program => record.outcomes().find_map(|outcome| {
                Some(format!(
                    "No case found a program. {}",
                    crate::report::wording::sentence(outcome.details.as_ref()?)
                ))
            }),
            (Status::Marked, None) => None,
        };
        Self {
            person,
            status: record.status,
            total: total.map(|score| score + given.iter().flatten().copied().sum()),
            parts: (0..suite.questions.len()).map(score).chain(given).collect(),
            note,
        }
    }
}

pub fn cases_worth(suite: &Suite) -> Marks {
    suite.cases().map(|(_, case)| case.worth).sum()
}

pub fn csv(suite: &Suite, grades: &[Grade]) -> String {
    let line = |cells: Vec<String>| cells.join(",") + "\n";
    let parts = suite
        .questions
        .iter()
        .map(|question| &question.id)
        .chain(suite.manual.iter().map(|part| &part.name));
    let header = ["student", "status"]
        .into_iter()
        .chain(parts.map(String::as_str))
        .chain(["total", "name", "note"]);
    let rows = grades.iter().map(|grade| {
        let status = match grade.status {
            Status::Marked => "marked",
            Status::Missing => "missing",
            Status::Error => "error",
        };
        let mut cells = vec![cell(&grade.person.student.id), status.into()];
        let marks = grade.parts.iter().chain([&grade.total]);
        cells.extend(marks.map(|marks| marks.map(|marks| marks.to_string()).unwrap_or_default()));
        cells.extend([
            cell(&grade.person.student.name),
            cell(grade.note.as_deref().unwrap_or_default()),
        ]);
        line(cells)
    });
    line(header.map(cell).collect()) + &rows.collect::<String>()
}

/// Text that a spreadsheet would run as a formula gets a `'` in front.
fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    let text = format!("{guard}{}", crate::compare::visible(text));
    if text.contains([',', ';', '\t', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
