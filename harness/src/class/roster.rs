//! Everyone in the class: those who handed something in, then those whom only the gradebook knows.

use super::gradebook::Gradebook;
use super::matching::Index;
use crate::submission::{Download, Student};

pub struct Roster {
    pub people: Vec<Person>,
    /// What they were matched to the gradebook by, such as "ID".
    pub matched_by: Option<String>,
}

pub struct Person {
    pub student: Student,
    pub has_handin: bool,
    /// Their row of the gradebook.
    pub row: Option<usize>,
}

/// Finds people by id, then by any other id of theirs, then by name.
pub struct Finder([Index; 3]);

impl Roster {
    pub fn new(download: &Download, gradebook: Option<&Gradebook>) -> anyhow::Result<Self> {
        let students: Vec<_> = download
            .handins
            .iter()
            .map(|handin| &handin.student)
            .collect();
        let person = |student: &&Student| Person {
            student: (*student).clone(),
            has_handin: true,
            row: None,
        };
        let mut people: Vec<_> = students.iter().map(person).collect();
        let Some(gradebook) = gradebook else {
            return Ok(Self {
                people,
                matched_by: None,
            });
        };
        let pairing = gradebook.pair(&students, download.layout)?;
        for (row, listed, owner) in pairing.rows {
            match owner {
                Some(owner) => {
                    let person = &mut people[owner];
                    person.row = Some(row);
                    person.student.aliases.extend(listed.aliases);
                    if !listed.name.is_empty() {
                        person.student.name = listed.name;
                    }
                }
                None => people.push(Person {
                    student: listed,
                    has_handin: false,
                    row: Some(row),
                }),
            }
        }
        Ok(Self {
            people,
            matched_by: Some(pairing.by),
        })
    }

    pub(super) fn finder(&self) -> Finder {
        let students = || self.people.iter().map(|person| &person.student).enumerate();
        let aliases = students().flat_map(|(index, student)| {
            student.aliases.iter().map(move |id| (index, id.as_str()))
        });
        Finder([
            Index::of_ids(students().map(|(index, student)| (index, student.id.as_str()))),
            Index::of_ids(aliases),
            Index::of_names(students().map(|(index, student)| (index, student.name.as_str()))),
        ])
    }
}

impl Finder {
    pub fn find(&self, text: &str) -> Option<usize> {
        self.0.iter().find_map(|index| index.find(text))
    }
}

impl Person {
    pub fn label(&self) -> String {
        let Student { id, name, .. } = &self.student;
        if name.is_empty() || name == id {
            id.clone()
        } else {
            format!("{id} ({name})")
        }
    }
}
