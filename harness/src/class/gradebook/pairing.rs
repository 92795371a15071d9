//! Pairing students with a gradebook's rows. One column decides for the whole class, since a number that is one
//! student's in this column may be another's in the next.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::{Gradebook, is_points_possible};
use crate::class::matching::Index;
use crate::class::sheet::{Row, heading};
use crate::submission::{Layout, Student};

const IDS: [&str; 14] = [
    "id",
    "identifier",
    "username",
    "sis user id",
    "sis login id",
    "integration id",
    "student id",
    "id number",
    "sid",
    "student number",
    "login",
    "email address",
    "email",
    "e-mail",
];
const FULL_NAMES: [&str; 3] = ["student", "full name", "name"];
const FIRST_NAMES: [&str; 2] = ["first name", "firstname"];
const LAST_NAMES: [&str; 3] = ["last name", "lastname", "surname"];

pub struct Pairing {
    /// What was compared.
    pub by: String,
    /// For each student's row: its index, whom it lists, and the index of the student who is that person.
    pub rows: Vec<(usize, Student, Option<usize>)>,
}

/// One way to tell the rows apart: its name, and the text for each row.
type Key = (String, Vec<String>);

/// Whether a column with this heading says who a student is.
pub(super) fn is_known(text: &str) -> bool {
    [&IDS[..], &FULL_NAMES, &FIRST_NAMES, &LAST_NAMES]
        .concat()
        .contains(&heading(text).as_str())
}

impl Gradebook {
    pub(in crate::class) fn pair(&self, students: &[&Student], layout: Layout) -> Result<Pairing> {
        let names: Vec<_> = self.sheet.rows.iter().map(|row| self.name(row)).collect();
        let own_key = self.own_key(layout);
        // These two number students in ways of their own, which mean nothing in any other column.
        let has_private_ids = matches!(layout, Layout::Canvas | Layout::Moodle);
        let keys = own_key.clone().map_or_else(
            || {
                if has_private_ids {
                    Vec::new()
                } else {
                    self.keys()
                }
            },
            |key| vec![key],
        );
        let by_id = keys.into_iter().rev().map(|key| {
            // An id that is repeated is refused below, if this column is chosen.
            let mut seen = HashSet::new();
            let index = Index::of_ids(
                key.1
                    .iter()
                    .map(String::as_str)
                    .enumerate()
                    .filter(|(_, id)| seen.insert(*id)),
            );
            let find = |student: &Student| {
                [&student.id]
                    .into_iter()
                    .chain(&student.aliases)
                    .find_map(|id| index.find(id))
            };
            (owners(students, find), key)
        });
        let by_name = || {
            let index = Index::of_names(names.iter().map(String::as_str).enumerate());
            let find = |student: &Student| {
                index.find(if student.name.is_empty() {
                    &student.id
                } else {
                    &student.name
                })
            };
            own_key
                .is_none()
                .then(|| (owners(students, find), ("name".to_owned(), names.clone())))
        };
        let best = by_id
            .max_by_key(|(owners, _)| owners.len())
            .filter(|(owners, _)| !owners.is_empty());
        let Some((owners, (by, texts))) = best
            .or_else(by_name)
            .filter(|(owners, _)| !owners.is_empty())
        else {
            bail!(
                "no row of the gradebook is that of a student who handed in, such as {}. Is it this course's?",
                students[0].id
            );
        };
        let (id_columns, is_by_name) = (self.columns(&IDS), texts == names);
        let mut lines = HashMap::new();
        for (row, id) in self
            .sheet
            .rows
            .iter()
            .zip(&texts)
            .filter(|(_, id)| !is_by_name && !id.is_empty())
        {
            if let Some(first) = lines.insert(id, row.line) {
                bail!(
                    "lines {first} and {} of the gradebook both have the {by} {id}: remove one",
                    row.line
                );
            }
        }
        let rows = self
            .sheet
            .rows
            .iter()
            .zip(texts)
            .zip(names)
            .enumerate()
            .filter_map(|(index, ((row, id), name))| {
                let aliases: Vec<_> = id_columns
                    .iter()
                    .map(|&column| row.text(column).to_owned())
                    .collect();
                let id = [&id]
                    .into_iter()
                    .filter(|_| !is_by_name)
                    .chain(&aliases)
                    .chain([&id])
                    .find(|id| !id.is_empty())?
                    .clone();
                (!is_points_possible(row)).then(|| {
                    (
                        index,
                        Student { id, name, aliases },
                        owners.get(&index).copied(),
                    )
                })
            });
        Ok(Pairing {
            by,
            rows: rows.collect(),
        })
    }

    /// The column that holds the very ids which this LMS's downloads use.
    fn own_key(&self, layout: Layout) -> Option<Key> {
        match layout {
            Layout::Canvas => self
                .columns(&["id"])
                .first()
                .map(|&column| self.key(column)),
            Layout::Blackboard => self
                .columns(&["username"])
                .first()
                .map(|&column| self.key(column)),
            Layout::Moodle => self.participants(),
            Layout::Plain | Layout::Gradescope | Layout::Brightspace => None,
        }
    }

    /// The numbers in a Moodle worksheet's "Participant 123", in any language.
    fn participants(&self) -> Option<Key> {
        let named = self.columns(&["identifier"]).first().copied();
        let (by, texts) = self.key(named.unwrap_or(0));
        let label = |text: &str| {
            text.trim_end_matches(|letter: char| letter.is_ascii_digit())
                .to_owned()
        };
        let first = label(texts.first()?);
        let is_numbered = |text: &String| label(text) == first && text.len() > first.len();
        // A whole word, so not the "s" of a student number. German heads the column "ID".
        let is_headed = !is_known(&by) || heading(&by) == "id";
        let is_translated = is_headed && first.chars().count() > 2 && texts.iter().all(is_numbered);
        let numbers = texts
            .iter()
            .map(|text| text[label(text).len()..].to_owned());
        (named.is_some() || is_translated).then(|| (by, numbers.collect()))
    }

    /// Every column of ids, and the part of each email address before the `@`.
    fn keys(&self) -> Vec<Key> {
        let mut columns = self.columns(&IDS);
        columns.extend(self.columns(&["student"]));
        if columns.is_empty() {
            columns.extend((0..self.sheet.header.len()).filter(|&column| column != self.column));
        }
        let keys: Vec<_> = columns.into_iter().map(|column| self.key(column)).collect();
        let login = |text: &String| {
            text.split_once('@')
                .map_or("", |(login, _)| login)
                .to_owned()
        };
        let logins: Vec<_> = keys
            .iter()
            .map(|(by, texts)| (by.clone(), texts.iter().map(login).collect()))
            .collect();
        keys.into_iter()
            .chain(logins)
            .chain(self.participants())
            .collect()
    }

    fn key(&self, column: usize) -> Key {
        (
            self.sheet.header[column].clone(),
            self.sheet
                .rows
                .iter()
                .map(|row| row.text(column).to_owned())
                .collect(),
        )
    }

    fn name(&self, row: &Row) -> String {
        let text = |headings: &[&str]| {
            self.columns(headings)
                .first()
                .map(|&column| row.text(column))
        };
        let parts = text(&FIRST_NAMES)
            .zip(text(&LAST_NAMES))
            .map(|(first, last)| format!("{first} {last}"));
        parts
            .as_deref()
            .or_else(|| text(&FULL_NAMES))
            .unwrap_or_default()
            .trim()
            .to_owned()
    }

    fn columns(&self, headings: &[&str]) -> Vec<usize> {
        let header = self.sheet.header.iter().enumerate();
        header
            .filter(|(_, text)| headings.contains(&heading(text).as_str()))
            .map(|(column, _)| column)
            .collect()
    }
}

/// The student of each row. A row that two students claim is neither's.
fn owners(
    students: &[&Student],
    find: impl Fn(&Student) -> Option<usize>,
) -> HashMap<usize, usize> {
    let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, student) in students.iter().enumerate() {
        find(student)
            .into_iter()
            .for_each(|row| claims.entry(row).or_default().push(index));
    }
    claims
        .into_iter()
        .filter(|(_, claimants)| claimants.len() == 1)
        .map(|(row, claimants)| (row, claimants[0]))
        .collect()
}
