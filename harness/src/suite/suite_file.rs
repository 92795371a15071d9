//! What `suite.toml` says of the whole assignment: its format, lateness and manual parts.

use std::collections::HashSet;

use super::diagnostic::{Diagnostic, Source};
use super::file::{ManualTable, SuiteFile};
use super::late::Late;
use super::model::{Manual, RubricItem};
use crate::outcome::Marks;

const FORMAT: u32 = 1;

pub(super) fn read(source: &Source) -> Result<SuiteFile, Diagnostic> {
    // A later format may have keys that we do not know, so its number is read first.
    let table: toml::Table = source.parse()?;
    if table
        .get("format")
        .and_then(toml::Value::as_integer)
        .is_some_and(|format| format != i64::from(FORMAT))
    {
        return Err(source
            .fault(
                "format",
                format!("this turnmark reads format {FORMAT} only"),
            )
            .advise("install a newer turnmark"));
    }
    if table.contains_key("case") {
        return Err(source
            .fault("case", "suite.toml holds no cases")
            .advise("move them to a question file beside it, such as 1.toml"));
    }
    source.parse()
}

pub(super) fn late(file: &SuiteFile, source: &Source) -> Result<Option<Late>, Diagnostic> {
    let Some(table) = &file.late else {
        return Ok(None);
    };
    if file.due.is_none() {
        return Err(source
            .fault("late", "`late` needs `due`")
            .advise("add a line such as due = 2027-03-01T23:59:00+11:00"));
    }
    Ok(Some(Late {
        per_day: table.per_day.0,
        days: table.days,
        grace: table.grace.map(|grace| grace.0).unwrap_or_default(),
    }))
}

pub(super) fn manual(file: &SuiteFile, source: &Source) -> Result<Vec<Manual>, Diagnostic> {
    let mut names = HashSet::new();
    let mut parts = Vec::new();
    for (index, table) in file.manual.iter().enumerate() {
        let fault = |key: &str, title: &str| source.fault(&format!("manual.{index}.{key}"), title);
        if !names.insert(table.name.to_lowercase()) {
            return Err(fault("name", "two manual parts have this name"));
        }
        parts.push(Manual {
            name: table.name.clone(),
            marks: table.marks.0,
            rubric: rubric(table, fault)?,
        });
    }
    Ok(parts)
}

fn rubric(
    part: &ManualTable,
    fault: impl Fn(&str, &str) -> Diagnostic,
) -> Result<Vec<RubricItem>, Diagnostic> {
    let most = part.marks.0;
    let mut names = HashSet::new();
    let mut items = Vec::new();
    for (index, table) in part.rubric.iter().enumerate() {
        let fault = |key: &str, title: &str| fault(&format!("rubric.{index}.{key}"), title);
        if table.name.trim().is_empty() {
            return Err(fault("name", "a rubric item needs a name"));
        }
        if !names.insert(table.name.to_lowercase()) {
            return Err(fault("name", "two items of this rubric have this name"));
        }
        if !(Marks::default() - most..=most).contains(&table.marks.0) {
            let title = format!("this item is worth more than the {most} marks of its whole part");
            return Err(fault("marks", &title));
        }
        items.push(RubricItem {
            name: table.name.clone(),
            marks: table.marks.0,
        });
    }
    Ok(items)
}
