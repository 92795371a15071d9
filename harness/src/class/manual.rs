//! The marks that people gave. They are kept in the output folder, so a regrade needs no `--manual`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};

use super::folder;
use super::roster::Roster;
use super::sheet::{Sheet, heading, number};
use crate::outcome::Marks;
use crate::suite::{Manual, Suite};

const WHO: [&str; 6] = ["student", "student id", "id", "username", "email", "name"];

/// By student and then by part.
type Table = BTreeMap<String, BTreeMap<String, Marks>>;

pub struct ManualMarks {
    table: Table,
    /// Those who have marks here but are not in the class.
    pub(super) unknown: Vec<String>,
    /// The parts that have no marks even after `--manual`.
    pub(super) unread: Vec<String>,
    kept_at: PathBuf,
}

impl ManualMarks {
    /// Those kept in `out`, changed by each cell that `file` has.
    pub fn gather(out: &Path, file: Option<&Path>, suite: &Suite, roster: &Roster) -> Result<Self> {
        let kept_at = out.join("manual.json");
        let kept: Result<Table> = match fs::read(&kept_at) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Table::new()),
            bytes => bytes
                .map_err(Into::into)
                .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        let kept = kept.with_context(|| {
            format!(
                "cannot read {}: delete it, and pass --manual",
                kept_at.display()
            )
        })?;
        let finder = roster.finder();
        let id = |text: &str| {
            finder
                .find(text)
                .map_or(text, |index| &roster.people[index].student.id)
                .to_owned()
        };
        let mut marks = Self {
            table: Table::new(),
            unknown: Vec::new(),
            unread: Vec::new(),
            kept_at,
        };
        // Those who are unknown are kept too: they may yet hand in late.
        for (student, parts) in kept {
            marks.table.entry(id(&student)).or_default().extend(parts);
        }
        if let Some(file) = file {
            marks
                .add(file, suite, id)
                .with_context(|| format!("cannot use the manual marks in {}", file.display()))?;
        }
        let unread = suite
            .manual
            .iter()
            .filter(|part| file.is_some() && !marks.has_begun(part));
        marks.unread = unread.map(|part| part.name.clone()).collect();
        marks.table.retain(|_, parts| !parts.is_empty());
        marks.unknown = marks
            .table
            .keys()
            .filter(|student| finder.find(student).is_none())
            .cloned()
            .collect();
        for (student, part) in marks
            .table
            .keys()
            .flat_map(|student| suite.manual.iter().map(move |part| (student, part)))
        {
            if let Some(given) = marks.get(student, part).filter(|given| *given > part.marks) {
                bail!(
                    "{student} has {given} for \"{}\", which is now out of {}: pass --manual",
                    part.name,
                    part.marks
                );
            }
        }
        Ok(marks)
    }

    pub fn keep(&self) -> Result<()> {
        if self.table.is_empty() && !self.kept_at.exists() {
            return Ok(());
        }
        folder::write(
            &self.kept_at,
            serde_json::to_string_pretty(&self.table)? + "\n",
        )
    }

    pub(super) fn get(&self, student: &str, part: &Manual) -> Option<Marks> {
        self.table.get(student)?.get(&heading(&part.name)).copied()
    }

    /// Whether anyone has a mark for it. Until then it is no part of the total.
    pub(super) fn has_begun(&self, part: &Manual) -> bool {
        self.table
            .keys()
            .any(|student| self.get(student, part).is_some())
    }

    fn add(&mut self, file: &Path, suite: &Suite, id: impl Fn(&str) -> String) -> Result<()> {
        ensure!(
            !suite.manual.is_empty(),
            "the suite has no part that a person marks: add [[manual]] to suite.toml"
        );
        let column = |header: &[String], name: &str| {
            header
                .iter()
                .position(|text| heading(text) == heading(name))
        };
        let who = |header: &[String]| WHO.iter().find_map(|name| column(header, name));
        let has_part = |header: &[String]| {
            suite
                .manual
                .iter()
                .any(|part| column(header, &part.name).is_some())
        };
        let sheet = Sheet::read(file, |header| who(header).is_some() && has_part(header))?;
        let Some((who, sheet)) = sheet.and_then(|sheet| Some((who(&sheet.header)?, sheet))) else {
            let parts: Vec<_> = suite.manual.iter().map(|part| part.name.as_str()).collect();
            bail!("it needs the headings student,{}", parts.join(","));
        };
        let mut lines = HashMap::new();
        for part in &suite.manual {
            let count = sheet
                .header
                .iter()
                .filter(|text| heading(text) == heading(&part.name))
                .count();
            ensure!(count < 2, "it has {count} columns named \"{}\"", part.name);
            let Some(column) = column(&sheet.header, &part.name) else {
                continue;
            };
            for row in &sheet.rows {
                let (line, student) = (row.line, id(row.text(who)));
                let marks =
                    mark(row.text(column), part).with_context(|| format!("on line {line}"))?;
                ensure!(
                    !student.is_empty() || marks.is_none(),
                    "line {line} has a mark but no student"
                );
                if let Some((first, _)) = lines
                    .insert((student.clone(), column), (line, marks))
                    .filter(|old| old.1 != marks)
                {
                    bail!(
                        "lines {first} and {line} give {student} different marks for \"{}\"",
                        part.name
                    );
                }
                let parts = self.table.entry(student).or_default();
                match marks {
                    Some(marks) => parts.insert(heading(&part.name), marks),
                    None => parts.remove(&heading(&part.name)),
                };
            }
        }
        Ok(())
    }
}

fn mark(text: &str, part: &Manual) -> Result<Option<Marks>> {
    let marks = number(text)
        .and_then(Marks::from_decimal)
        .filter(|marks| *marks <= part.marks);
    ensure!(
        marks.is_some() || text.is_empty(),
        "\"{text}\" is not a mark for \"{}\". Write a number from 0 to {}, or leave the cell empty",
        part.name,
        part.marks
    );
    Ok(marks)
}
