//! `--manual`: the marks that people gave for the parts that no case can mark.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::history::History;
use crate::class::folder::files;
use crate::class::matching::NOT_UTF_8;
use crate::class::people::{ClassList, student_column};
use crate::class::table::{Table, heading, number};
use crate::outcome::Marks;
use crate::suite::{Manual, Suite};

const FILE: &str = "manual.json";

#[derive(Default)]
pub struct ManualMarks {
    /// By student or group, and then by part.
    marks: BTreeMap<String, BTreeMap<String, Marks>>,
    /// Those who have marks here but are not in the class.
    pub unknown: Vec<String>,
    /// What may have gone wrong with the file that was given.
    pub warnings: Vec<String>,
}

impl ManualMarks {
    /// Those kept in `out`, changed by each cell that `file` has.
    pub fn gather(
        out: &Path,
        file: Option<&Path>,
        suite: &Suite,
        class: &ClassList,
        history: &mut History,
    ) -> Result<Self> {
        let finder = class.finder();
        let mut manual = Self::default();
        for (student, parts) in
            files::kept::<BTreeMap<String, BTreeMap<String, Marks>>>(&out.join(FILE))?
        {
            manual
                .marks
                .entry(finder.id_of_kept(&student))
                .or_default()
                .extend(parts);
        }
        let group = |name: &str| class.people[class.group_named(name)?[0]].group.clone();
        let owner = |text: &str| {
            finder
                .find(text)
                .map(|_| finder.id(text))
                .or_else(|| group(text))
        };
        if let Some(file) = file {
            manual
                .add(
                    file,
                    suite,
                    |text| owner(text).unwrap_or_else(|| text.into()),
                    history,
                )
                .with_context(|| format!("cannot use the manual marks in {}", file.display()))?;
        }
        manual.marks.retain(|_, parts| !parts.is_empty());
        manual.unknown = manual
            .marks
            .keys()
            .filter(|student| owner(student).is_none())
            .cloned()
            .collect();
        manual.check_against(suite)?;
        Ok(manual)
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::keep(&out.join(FILE), &self.marks)
    }

    /// Their own mark, or else their group's, or else the one on which its other members' marks agree.
    pub fn get(&self, person: usize, class: &ClassList, part: &Manual) -> Option<Marks> {
        let own = self.given(class.people[person].id(), part);
        let groups = || {
            self.given(
                class.people[*class.members(person).first()?]
                    .group
                    .as_deref()?,
                part,
            )
        };
        let members = || {
            let members = class.members(person).into_iter();
            let mut marks =
                members.filter_map(|member| self.given(class.people[member].id(), part));
            let first = marks.next()?;
            marks.all(|other| other == first).then_some(first)
        };
        own.or_else(groups).or_else(members)
    }

    pub fn has_any(&self, part: &Manual) -> bool {
        self.marks
            .keys()
            .any(|student| self.given(student, part).is_some())
    }

    fn given(&self, student: &str, part: &Manual) -> Option<Marks> {
        self.marks.get(student)?.get(&heading(&part.name)).copied()
    }

    fn check_against(&mut self, suite: &Suite) -> Result<()> {
        for (student, parts) in &self.marks {
            for (name, given) in parts {
                match suite
                    .manual
                    .iter()
                    .find(|part| heading(&part.name) == *name)
                {
                    Some(part) => ensure!(
                        *given <= part.marks,
                        "{student} has {given} for \"{}\", which is now out of {}: pass --manual",
                        part.name,
                        part.marks
                    ),
                    None => self.warnings.push(format!(
                        "there are manual marks for \"{name}\", which the suite no longer has"
                    )),
                }
            }
        }
        self.warnings.sort();
        self.warnings.dedup();
        Ok(())
    }

    fn add(
        &mut self,
        file: &Path,
        suite: &Suite,
        owner: impl Fn(&str) -> String,
        history: &mut History,
    ) -> Result<()> {
        ensure!(
            !suite.manual.is_empty(),
            "the suite has no part that a person marks: add [[manual]] to suite.toml"
        );
        let names: Vec<_> = suite.manual.iter().map(|part| part.name.as_str()).collect();
        let has_part = |header: &[String]| {
            header
                .iter()
                .any(|text| names.iter().any(|name| heading(name) == heading(text)))
        };
        let needs = || format!("it needs the headings student,{}", names.join(","));
        let table = Table::read(file, |header| {
            student_column(header).is_some() && has_part(header)
        })?
        .with_context(needs)?;
        let students = student_column(&table.header).with_context(needs)?;
        if let Some(row) = table
            .rows
            .iter()
            .find(|row| row.text(students).contains(char::REPLACEMENT_CHARACTER))
        {
            bail!(
                "the student on line {} cannot be found. {NOT_UTF_8}",
                row.line
            );
        }
        for part in &suite.manual {
            let column = table.column(&part.name)?;
            let mut earlier = HashMap::new();
            for (row, column) in table.rows.iter().filter_map(|row| Some((row, column?))) {
                let line = row.line;
                let student = owner(row.text(students));
                let marks =
                    mark(row.text(column), part).with_context(|| format!("on line {line}"))?;
                ensure!(
                    !student.is_empty() || marks.is_none(),
                    "line {line} has a mark but no student"
                );
                if let Some((first, _)) = earlier
                    .insert(student.clone(), (line, marks))
                    .filter(|(_, old)| *old != marks)
                {
                    bail!(
                        "lines {first} and {line} give {student} different marks for \"{}\"",
                        part.name
                    );
                }
                let parts = self.marks.entry(student.clone()).or_default();
                let old = match marks {
                    Some(marks) => parts.insert(heading(&part.name), marks),
                    None => parts.remove(&heading(&part.name)),
                };
                if old != marks {
                    let change =
                        marks.map_or("withdrawn".into(), |marks| format!("set to {marks}"));
                    history.add_from_file(file, &student, &part.name, &change);
                }
            }
            if !self.has_any(part) {
                self.warnings.push(format!(
                    "the manual marks have nothing for \"{}\"",
                    part.name
                ));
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
