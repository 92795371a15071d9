//! Finding whom a cell of a tutor's file means.

use std::collections::HashMap;

use super::person::Person;
use crate::class::matching::Index;
use crate::class::table::{heading, unguarded};

const STUDENT_HEADINGS: [&str; 6] = ["student", "student id", "id", "username", "email", "name"];

pub struct Finder {
    ids: Vec<String>,
    /// By id, then by any other id of theirs, then by name.
    indexes: [Index; 3],
    /// Moodle's team numbers, on the run that first learns that they are no students' ids.
    successors: HashMap<String, String>,
}

impl Finder {
    pub(super) fn new(people: &[Person], successors: HashMap<String, String>) -> Self {
        let students = || people.iter().map(|person| &person.student).enumerate();
        let aliases = students().flat_map(|(index, student)| {
            student.aliases.iter().map(move |id| (index, id.as_str()))
        });
        Self {
            ids: people.iter().map(|person| person.id().into()).collect(),
            indexes: [
                Index::of_ids(students().map(|(index, student)| (index, student.id.as_str()))),
                Index::of_ids(aliases),
                Index::of_names(students().map(|(index, student)| (index, student.name.as_str()))),
            ],
            successors,
        }
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.indexes
            .iter()
            .find_map(|index| index.find(unguarded(text)))
    }

    /// The id of whom `text` means. What means nobody stays as it is, since they may yet hand in late.
    pub fn id(&self, text: &str) -> String {
        self.find(text)
            .map_or(text, |index| &self.ids[index])
            .to_owned()
    }

    /// As [`Finder::id`], for an id that an earlier run kept.
    pub fn id_of_kept(&self, id: &str) -> String {
        self.successors
            .get(id)
            .cloned()
            .unwrap_or_else(|| self.id(id))
    }
}

/// The column of a tutor's file that says whom each row is about.
pub fn student_column(header: &[String]) -> Option<usize> {
    STUDENT_HEADINGS
        .iter()
        .find_map(|name| header.iter().position(|text| heading(text) == *name))
}
