//! A record on disk. For scripts it is also the staff's JSON result, but only the record's own fields are read back.
//! Fields are only ever added, so that every release reads the records of every earlier one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::outcomes::{Record, Status};
use super::version_1;
use crate::class::folder::files;
use crate::outcome::{Audience, Marks, View};
use crate::report::{json, text};
use crate::submission::Student;
use crate::suite::Suite;

pub fn read(path: &Path) -> Result<Record> {
    let read = || {
        let bytes = fs::read(path)?;
        let mut record: Record = serde_json::from_slice(&bytes)?;
        if record.outcomes.is_empty() {
            record.outcomes = version_1::outcomes(&bytes)?;
        }
        anyhow::Ok(record)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn write(path: &Path, record: &Record, suite: &Suite, student: &Student) -> Result<()> {
    let view = View::new(&record.result(suite), Audience::Staff);
    let mut document = json::document(&view);
    for question in document["questions"].as_array_mut().into_iter().flatten() {
        let id = question["id"].as_str().unwrap_or_default().to_owned();
        for case in question["cases"].as_array_mut().into_iter().flatten() {
            let name = text::full_name(&id, case["name"].as_str().unwrap_or_default());
            case["hash"] = json!(record.outcomes.get(&name).map(|recorded| &recorded.hash));
        }
    }
    let whose = json!({
        "student": student.id,
        "name": student.name,
        "problem": record.holds.first().map(ToString::to_string),
        "score": view.score.filter(|_| record.status == Status::Marked).map(Marks::to_number),
        "max_score": suite.cases().map(|(_, case)| case.worth).sum::<Marks>().to_number(),
    });
    for more in [whose, serde_json::to_value(record)?] {
        if let (Value::Object(fields), Value::Object(more)) = (&mut document, more) {
            fields.extend(more);
        }
    }
    files::write(path, format!("{document}\n"))
}
