//! A class's report, written a student at a time.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::assets::CLASS;
use super::case::Badge;
use super::document::{closing, opening};
use super::input::{ClassEntry, FailureEntry, StudentEntry};
use super::store::Store;
use super::student::Student;
use crate::compare::visible;
use crate::outcome::{Marks, Turn, View};
use crate::suite::{Case, Content, Exchange, Manual, Scoring, Suite, Trial, places};

/// Past these, failures are each one student's, and the grid is the way to them.
const MOST_GROUPS: usize = 500;
const LONGEST_SESSION: usize = 8000;

pub struct ClassPage<'a> {
    store: Store<'a>,
    students: Vec<Student>,
    badges: Vec<Badge>,
}

/// What `class/model.js` reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    suite: String,
    assignment: &'a str,
    out_of: f64,
    counts: &'a str,
    questions: Vec<Value>,
    manual: Vec<Value>,
    students: Vec<Student>,
    badges: Vec<Badge>,
    failures: Vec<Value>,
    never_passed: &'a [usize],
    identical: &'a [Vec<usize>],
}

impl<'a> ClassPage<'a> {
    pub fn begin(title: &str, file: &'a mut dyn Write) -> io::Result<Self> {
        file.write_all(opening(title, &CLASS).as_bytes())?;
        Ok(Self {
            store: Store::new(file),
            students: Vec::new(),
            badges: Vec::new(),
        })
    }

    /// `view` has every case of the suite, or none.
    pub fn add(&mut self, entry: StudentEntry, view: &View) -> io::Result<()> {
        let student = Student::new(entry, view, &mut self.store, &mut self.badges)?;
        self.students.push(student);
        Ok(())
    }

    pub fn end(mut self, class: &ClassEntry) -> io::Result<()> {
        let manual = class.suite.manual.iter().zip(class.begun);
        let failures = class.failures.iter().take(MOST_GROUPS);
        let data = Data {
            suite: visible(&class.suite.title),
            assignment: class.assignment,
            out_of: class.out_of.to_f64(),
            counts: &class.counts,
            questions: questions(class.suite, &mut self.store)?,
            manual: manual
                .map(|(part, has_begun)| manual_part(part, *has_begun))
                .collect(),
            students: self.students,
            badges: self.badges,
            failures: failures.map(failure).collect(),
            never_passed: class.never_passed,
            identical: class.identical,
        };
        let file = self.store.close()?;
        file.write_all(closing(&data, &CLASS).as_bytes())
    }
}

fn questions(suite: &Suite, store: &mut Store) -> io::Result<Vec<Value>> {
    let mut places = places(suite).into_iter();
    let mut questions = Vec::new();
    for question in &suite.questions {
        let cases = question.cases.iter().zip(places.by_ref());
        let cases = cases.map(|(own, place)| case(own, &place, store));
        let worth: Marks = question.cases.iter().map(|case| case.worth).sum();
        questions.push(json!({
            "id": question.id,
            "title": question.title,
            "worth": worth.to_f64(),
            "isAllOrNothing": question.scoring == Scoring::All,
            "cases": cases.collect::<io::Result<Value>>()?,
        }));
    }
    Ok(questions)
}

fn case(case: &Case, place: &str, store: &mut Store) -> io::Result<Value> {
    Ok(json!({
        "name": case.name,
        "visibility": case.visibility,
        "worth": case.worth.to_f64(),
        "place": place,
        "program": case.trial.setup.launch.program,
        "hasGallery": case.trial.has_gallery(),
        "session": store.put(json!(expected_session(&case.trial)))?,
    }))
}

fn manual_part(part: &Manual, has_begun: bool) -> Value {
    let items = part.rubric.iter();
    let rubric = items.map(|item| json!({ "name": item.name, "marks": item.marks.to_f64() }));
    json!({
        "name": part.name,
        "worth": part.marks.to_f64(),
        "hasBegun": has_begun,
        "rubric": rubric.collect::<Value>(),
    })
}

fn failure(failure: &FailureEntry) -> Value {
    let members = failure.students.iter().map(|member| {
        json!({ "student": member.student, "cases": member.cases, "cost": member.cost.to_f64() })
    });
    json!({
        "id": failure.id,
        "heading": visible(&failure.heading),
        "members": members.collect::<Value>(),
        "doubted": failure.doubted,
        "example": { "student": failure.example_student, "case": failure.example_case },
    })
}

/// What a program that passed has matched. Records keep no output of passes, so the case's own stands in.
fn expected_session(trial: &Trial) -> Vec<Turn> {
    let turns = match trial.run_case().map(|run| &run.exchange) {
        None | Some(Exchange::Player(_)) => Vec::new(),
        Some(Exchange::Dialogue(turns)) => turns.clone(),
        Some(Exchange::Pipes { stdout, .. }) => stdout
            .iter()
            .filter_map(Content::as_text)
            .map(|text| Turn {
                shown: text.to_owned(),
                typed: None,
            })
            .collect(),
    };
    let length: usize = turns.iter().map(|turn| turn.shown.len()).sum();
    if length <= LONGEST_SESSION {
        turns
    } else {
        Vec::new()
    }
}
