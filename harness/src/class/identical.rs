//! Students who handed in the very same code. Code that is merely alike is a job for a similarity checker.

use std::collections::{HashMap, HashSet};

use super::hash::hash;
use crate::language::is_code;
use crate::outcome::Files;
use crate::submission::Submission;
use crate::suite::{STARTER, Suite};

pub struct Identical {
    /// What everyone was given.
    given: HashSet<String>,
    students: HashMap<Vec<String>, Vec<usize>>,
}

impl Identical {
    pub fn new(suite: &Suite) -> Self {
        let starter = Submission::read(&suite.folder.join(STARTER), &[])
            .unwrap_or_default()
            .files;
        let mut supplied = Files::new();
        for (_, case) in suite.cases() {
            supplied.extend(case.trial.setup.support.clone());
        }
        Self {
            given: contents(&starter).chain(contents(&supplied)).collect(),
            students: HashMap::new(),
        }
    }

    pub fn add(&mut self, student: usize, files: &Files) {
        let mut own: Vec<_> = contents(files)
            .filter(|text| !self.given.contains(text))
            .collect();
        own.sort();
        own.dedup();
        if !own.is_empty() {
            self.students.entry(own).or_default().push(student);
        }
    }

    pub fn sets(self) -> Vec<Vec<usize>> {
        let mut sets: Vec<_> = self
            .students
            .into_values()
            .filter(|set| set.len() > 1)
            .collect();
        sets.sort();
        sets
    }
}

/// A hash of each source file that is not blank, whatever its name and its line ends.
fn contents(files: &Files) -> impl Iterator<Item = String> {
    files
        .iter()
        .filter(|(name, _)| is_code(name))
        .filter_map(|(_, file)| {
            let text = file.text();
            let lines: Vec<_> = text.trim_end().lines().collect();
            (!lines.is_empty()).then(|| hash(&lines))
        })
}
