//! What a probe starts from: one case, and what the whole suite teaches.

use std::collections::BTreeSet;

use super::prompts::{Prompt, Prompts};
use crate::author::expect::{self, Strictness};
use crate::author::run_trial::RunTrial;
use crate::suite::file::ExploreTable;
use crate::suite::{Case, Question, Suite};

/// What the whole suite teaches.
pub struct Knowledge<'a> {
    pub suite: &'a Suite,
    /// The trial of every case that runs the program.
    pub trials: Vec<RunTrial>,
    pub prompts: Prompts,
    pub strictness: Strictness,
}

/// One case to start from, with all that is known around it.
#[derive(Clone, Copy)]
pub struct Basis<'a> {
    pub knowledge: &'a Knowledge<'a>,
    pub question: &'a Question,
    pub index: usize,
    pub case: &'a Case,
    pub trial: &'a RunTrial,
}

impl<'a> Basis<'a> {
    pub fn prompt(self, name: &str) -> Option<&'a Prompt> {
        self.knowledge
            .prompts
            .find(self.case.trial.setup.launch.program.as_ref(), name)
    }

    /// The trials of the same program.
    pub fn siblings(self) -> impl Iterator<Item = &'a RunTrial> {
        let trials = self.knowledge.trials.iter();
        trials.filter(move |trial| trial.setup.launch == self.case.trial.setup.launch)
    }

    pub fn also(self, source: &str) -> impl Iterator<Item = &'a String> {
        self.settings(source).flat_map(|table| &table.also)
    }

    pub fn allows(self, source: &str, input: &str) -> bool {
        self.settings(source)
            .filter_map(|table| table.only.as_ref()?.0.as_ref())
            .all(|only| only.is_match(input))
    }

    /// Whether every one of `new` is allowed, or was there before.
    pub fn allows_all<'t>(
        self,
        source: &str,
        mut new: impl Iterator<Item = &'t str>,
        old: impl Iterator<Item = &'t str>,
    ) -> bool {
        let old: BTreeSet<_> = old.collect();
        new.all(|input| old.contains(input) || self.allows(source, input))
    }

    fn settings(self, source: &str) -> impl Iterator<Item = &'a ExploreTable> {
        self.question
            .explore
            .iter()
            .filter(move |(key, _)| names_source(key, source))
            .map(|(_, table)| table)
    }
}

pub fn names_source(key: &str, source: &str) -> bool {
    source.contains(&expect::prompt(key))
}
