//! `--roster`: when students handed in, their extensions and their groups.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::history::History;
use crate::class::folder::files;
use crate::class::matching::NOT_UTF_8;
use crate::class::people::{ClassList, Finder, Person, student_column};
use crate::class::table::{Row, Table, heading};
use crate::submission::Student;
use crate::submission::time::{DateOrder, WrittenTime};

const FILE: &str = "roster.json";
const HEADINGS: &str = "it needs the heading student, and any of submitted, due and group";

#[derive(Default)]
pub struct Roster {
    entries: BTreeMap<String, Entry>,
    /// Those in no group whom only the roster knows. Their id may be mistyped.
    pub unknown: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    submitted: Option<WrittenTime>,
    due: Option<WrittenTime>,
    group: Option<String>,
}

struct Columns {
    submitted: Option<usize>,
    due: Option<usize>,
    group: Option<usize>,
    order: Option<DateOrder>,
}

impl Roster {
    /// The roster kept in `out`, changed by each cell that `file` has. It is then applied to `class`.
    pub fn gather(
        out: &Path,
        file: Option<&Path>,
        class: &mut ClassList,
        history: &mut History,
    ) -> Result<Self> {
        let finder = class.finder();
        let kept = files::kept::<BTreeMap<String, Entry>>(&out.join(FILE))?.into_iter();
        let mut roster = Self {
            entries: kept
                .map(|(student, entry)| (finder.id_of_kept(&student), entry))
                .collect(),
            unknown: Vec::new(),
        };
        if let Some(file) = file {
            roster
                .add(file, &finder, history)
                .with_context(|| format!("cannot use the roster {}", file.display()))?;
        }
        roster.entries.retain(|_, entry| *entry != Entry::default());
        roster.apply(class, &finder);
        Ok(roster)
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::keep(&out.join(FILE), &self.entries)
    }

    fn apply(&mut self, class: &mut ClassList, finder: &Finder) {
        for (id, entry) in &self.entries {
            let index = finder.find(id).unwrap_or(class.people.len());
            if index == class.people.len() {
                self.unknown
                    .extend(entry.group.is_none().then(|| id.clone()));
                let student = Student {
                    id: id.clone(),
                    ..Student::default()
                };
                class.people.push(Person {
                    student,
                    ..Person::default()
                });
            }
            let person = &mut class.people[index];
            person.submitted_by_roster = entry.submitted;
            person.due = entry.due.or(person.due);
            person.group = entry.group.clone().or(person.group.take());
        }
        class.form_groups();
    }

    fn add(&mut self, file: &Path, finder: &Finder, history: &mut History) -> Result<()> {
        let is_known =
            |text: &String| ["submitted", "due", "group"].contains(&heading(text).as_str());
        let table = Table::read(file, |header| {
            student_column(header).is_some() && header.iter().any(is_known)
        })?
        .context(HEADINGS)?;
        let students = student_column(&table.header).context(HEADINGS)?;
        let submitted = table.column("submitted")?;
        let due = table.column("due")?;
        let columns = Columns {
            submitted,
            due,
            group: table.column("group")?,
            order: DateOrder::shown_by(
                submitted
                    .into_iter()
                    .chain(due)
                    .flat_map(|column| table.texts(column)),
            ),
        };
        let mut earlier = HashMap::new();
        for row in &table.rows {
            let line = row.line;
            let student = finder.id(row.text(students));
            ensure!(!student.is_empty(), "line {line} has no student");
            ensure!(
                !student.contains(char::REPLACEMENT_CHARACTER),
                "the student on line {line} cannot be found. {NOT_UTF_8}"
            );
            let old = self.entries.get(&student).cloned().unwrap_or_default();
            let new = columns
                .read(row, old.clone())
                .with_context(|| format!("on line {line}"))?;
            if let Some(first) = earlier.insert(student.clone(), line).filter(|_| new != old) {
                bail!("lines {first} and {line} say different things of {student}");
            }
            if new != old {
                history.add_from_file(file, &student, "", &new.to_string());
            }
            self.entries.insert(student, new);
        }
        Ok(())
    }
}

impl Columns {
    /// An empty cell takes away what an earlier roster said.
    fn read(&self, row: &Row, mut entry: Entry) -> Result<Entry> {
        let text = |column: usize| Some(row.text(column)).filter(|text| !["", "-"].contains(text));
        let time = |column: usize| {
            let read = |text: &str| {
                WrittenTime::read(text, self.order).or_else(|fault| bail!("\"{text}\" {fault}"))
            };
            text(column).map(read).transpose()
        };
        if let Some(column) = self.submitted {
            entry.submitted = time(column)?;
            ensure!(
                entry
                    .submitted
                    .is_none_or(|submitted| submitted.time.is_some()),
                "\"{}\" is ambiguous, as it has no time of day. Write it like 2027-03-25 23:59",
                row.text(column)
            );
        }
        if let Some(column) = self.due {
            entry.due = time(column)?;
        }
        if let Some(column) = self.group {
            entry.group = text(column)
                .filter(|name| !name.eq_ignore_ascii_case("n/a"))
                .map(str::to_owned);
        }
        Ok(entry)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = [
            self.submitted.map(|time| format!("submitted {time}")),
            self.due.map(|time| format!("due {time}")),
            self.group.as_ref().map(|group| format!("in group {group}")),
        ];
        match facts
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" and ")
        {
            facts if facts.is_empty() => f.write_str("taken off the roster"),
            facts => f.write_str(&facts),
        }
    }
}
