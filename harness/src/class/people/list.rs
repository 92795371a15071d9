//! Everyone in the class: those who handed something in, then those whom only the gradebook or the roster knows.

use std::collections::HashMap;

use anyhow::Result;

use super::finder::Finder;
use super::person::Person;
use crate::class::gradebook::{Gradebook, Worksheet, pair};
use crate::class::table::heading;
use crate::submission::Download;

pub struct ClassList {
    pub people: Vec<Person>,
    /// What they were matched to the gradebook by, such as "ID".
    pub matched_by: Option<String>,
    /// The members of each group, by its name as a heading.
    groups: HashMap<String, Vec<usize>>,
    /// For each entry of the download, the first with the very same files: a group's work is marked once.
    originals: Vec<usize>,
    successors: HashMap<String, String>,
}

impl ClassList {
    /// `successors` gives the present id for each that the output folder knows by another.
    pub fn new(
        download: &Download,
        gradebook: Option<&Gradebook>,
        worksheet: &Worksheet,
        successors: HashMap<String, String>,
    ) -> Result<Self> {
        let mut firsts = HashMap::new();
        let mut list = Self {
            people: Vec::new(),
            matched_by: None,
            groups: HashMap::new(),
            originals: Vec::new(),
            successors,
        };
        for (index, handin) in download.handins.iter().enumerate() {
            let first = handin
                .group
                .as_ref()
                .map(|group| *firsts.entry(group).or_insert(index));
            list.originals.push(first.unwrap_or(index));
            list.people.push(Person {
                student: handin.student.clone(),
                handin: Some(index),
                group: handin.group.clone(),
                submitted: handin.submitted.clone(),
                ..Person::default()
            });
        }
        if let Some(gradebook) = gradebook {
            list.add_rows(gradebook, download)?;
        }
        for person in &mut list.people {
            if let Some(participant) = worksheet.participant(person.id()) {
                person.submitted.clone_from(&participant.submitted);
                person.due = participant.due;
            }
        }
        list.form_groups();
        Ok(list)
    }

    pub fn finder(&self) -> Finder {
        Finder::new(&self.people, self.successors.clone())
    }

    /// Call this after any change to people's groups.
    pub fn form_groups(&mut self) {
        self.groups.clear();
        for (index, person) in self.people.iter().enumerate() {
            if let Some(group) = &person.group {
                self.groups.entry(heading(group)).or_default().push(index);
            }
        }
    }

    pub fn group_named(&self, name: &str) -> Option<&[usize]> {
        self.groups.get(&heading(name)).map(Vec::as_slice)
    }

    /// Those who share this person's mark, with that person among them.
    pub fn members(&self, person: usize) -> Vec<usize> {
        let group = self.people[person]
            .group
            .as_deref()
            .and_then(|name| self.group_named(name));
        group.map_or_else(|| vec![person], <[usize]>::to_vec)
    }

    /// The person under whose id this person's own entry in the download is marked.
    pub fn marked_as(&self, person: usize) -> Option<usize> {
        // Those who handed in come first, in the download's order.
        Some(self.originals[self.people[person].handin?])
    }

    /// Those whose work is run.
    pub fn to_mark(&self) -> Vec<usize> {
        (0..self.people.len())
            .filter(|&person| self.marked_as(person) == Some(person))
            .collect()
    }

    fn add_rows(&mut self, gradebook: &Gradebook, download: &Download) -> Result<()> {
        let pairing = pair(gradebook, download)?;
        self.matched_by = Some(pairing.by);
        for paired in pairing.rows {
            let Some(handin) = paired.handin else {
                self.people.push(Person {
                    student: paired.listed,
                    row: Some(paired.row),
                    ..Person::default()
                });
                continue;
            };
            let person = &mut self.people[handin];
            person.row = Some(paired.row);
            person.student.aliases.extend(paired.listed.aliases);
            let name = paired.listed.name;
            if !name.is_empty() && !name.contains(char::REPLACEMENT_CHARACTER) {
                person.student.name = name;
            }
        }
        self.keep_ids_apart();
        Ok(())
    }

    /// A row that was matched to nobody may have, from another column, the id of someone who handed in.
    fn keep_ids_apart(&mut self) {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for person in &mut self.people {
            let count = counts.entry(person.student.id.clone()).or_default();
            *count += 1;
            if *count > 1 {
                person.student.id = format!("{} ({count})", person.student.id);
            }
        }
    }
}
