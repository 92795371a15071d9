//! A class's report, written a student at a time.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::input::{ClassEntry, FailureEntry, StudentEntry};
use super::shelf::Shelf;
use super::{head, kind, number, outcome, tail};
use crate::outcome::{Turn, View};
use crate::suite::{Exchange, Trial};

/// Past these, failures are each one student's, and the grid is the way to them.
const MOST_GROUPS: usize = 500;
const LONGEST_SESSION: usize = 8000;
const SCRIPTS: [&str; 5] = [
    include_str!("class.js"),
    include_str!("overview.js"),
    include_str!("grid.js"),
    include_str!("dialog.js"),
    include_str!("gallery.js"),
];

pub struct ClassPage<'a> {
    shelf: Shelf<'a>,
    students: Vec<Student>,
    /// The kind and the verdict of each outcome on the shelf.
    kinds: BTreeMap<usize, (&'static str, &'static str)>,
}

/// The failures of one cause. Students are numbered as they were added, and cases as in the suite.
#[derive(Serialize)]
struct Group {
    /// It reads on after "3 students".
    pub cause: String,
    pub students: Vec<usize>,
    /// Each case, and how many students fail it in this way, most first.
    pub cases: Vec<(usize, usize)>,
    /// The cases that most of the class fails in this way.
    pub doubted: Vec<usize>,
    /// A student and a case.
    pub example: (usize, usize),
}

#[derive(Serialize)]
struct Student {
    id: String,
    name: String,
    missing: bool,
    parts: Vec<Option<f64>>,
    total: Option<f64>,
    note: Option<String>,
    mended: Vec<String>,
    /// Where each case's outcome is on the shelf, with commas between. As text it takes a tenth of the memory.
    cells: String,
}

impl<'a> ClassPage<'a> {
    pub fn begin(title: &str, file: &'a mut dyn Write) -> io::Result<Self> {
        file.write_all((head(title) + include_str!("class.html")).as_bytes())?;
        Ok(Self {
            shelf: Shelf::new(file),
            students: Vec::new(),
            kinds: BTreeMap::new(),
        })
    }

    /// `view` has every case of the suite, or none.
    pub fn add(&mut self, row: &StudentEntry, view: &View) -> io::Result<()> {
        let mut cells = Vec::new();
        for case in view.cases() {
            let place = self.shelf.put(outcome(case))?;
            self.kinds.insert(place, kind(case));
            cells.push(place.to_string());
        }
        self.students.push(Student {
            id: row.id.into(),
            name: row.name.into(),
            missing: row.status == "missing",
            parts: row.parts.iter().map(|marks| marks.map(number)).collect(),
            total: row.total.map(number),
            note: row.note.clone(),
            mended: view.notes.clone(),
            cells: cells.join(","),
        });
        Ok(())
    }

    pub fn end(
        mut self,
        ClassEntry {
            suite,
            out_of,
            failures,
            never_passed,
            ..
        }: &ClassEntry,
    ) -> io::Result<()> {
        self.shelf.close_block()?;
        let questions = suite.questions.iter().map(|question| {
            let cases = question.cases.iter().map(|case| {
                json!({ "name": case.name, "visibility": case.visibility, "hint": case.hint, "worth": number(case.worth),
                    "gallery": case.trial.has_gallery(), "session": expected_session(&case.trial) })
            });
            let worth = number(question.cases.iter().map(|case| case.worth).sum());
            json!({ "id": question.id, "title": question.title, "worth": worth, "cases": cases.collect::<Value>() })
        });
        let manual = suite
            .manual
            .iter()
            .map(|part| json!({ "id": part.name, "worth": number(part.marks) }));
        // Each distinct kind, and the places on the shelf that have it.
        let mut kinds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        self.kinds
            .into_iter()
            .for_each(|(place, kind)| kinds.entry(kind).or_default().push(place));
        let data = json!({
            "suite": suite.title,
            "outOf": number(*out_of),
            "questions": questions.collect::<Value>(),
            "manual": manual.collect::<Value>(),
            "students": self.students,
            "kinds": kinds.into_iter().collect::<Vec<_>>(),
            "groups": failures.iter().take(MOST_GROUPS).map(group).collect::<Vec<_>>(),
            "neverPassed": never_passed,
        });
        self.shelf.file.write_all(tail(data, &SCRIPTS).as_bytes())
    }
}

fn group(failure: &FailureEntry) -> Group {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for &case in failure.students.iter().flat_map(|student| &student.cases) {
        *counts.entry(case).or_default() += 1;
    }
    let mut cases: Vec<_> = counts.into_iter().collect();
    cases.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    Group {
        cause: failure.heading.clone(),
        students: failure
            .students
            .iter()
            .map(|student| student.student)
            .collect(),
        cases,
        doubted: failure.doubted.clone(),
        example: (failure.example_student, failure.example_case),
    }
}

/// What a program that passed has matched. Records keep no output of passes, so the case's own stands in.
fn expected_session(trial: &Trial) -> Vec<Turn> {
    let turns = match trial.run_case().map(|run| &run.exchange) {
        None | Some(Exchange::Player(_)) => Vec::new(),
        Some(Exchange::Dialogue(turns)) => turns.clone(),
        Some(Exchange::Pipes { stdout, .. }) => stdout
            .iter()
            .filter_map(crate::suite::Content::as_text)
            .map(|text| Turn {
                shown: text.to_owned(),
                typed: None,
            })
            .collect(),
    };
    Some(turns)
        .filter(|turns| turns.iter().map(|turn| turn.shown.len()).sum::<usize>() <= LONGEST_SESSION)
        .unwrap_or_default()
}
