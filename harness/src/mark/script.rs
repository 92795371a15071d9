//! The typist who follows a case's dialogue.

use crate::compare::{self, Context};
use crate::outcome::{Input, Turn};
use crate::process::{Fit, Typist};
use crate::suite::{Comparison, Exchange, Mode, Trial, accepts_anything};

pub struct Script<'a> {
    turns: &'a [Turn],
    comparison: Comparison,
    next: usize,
}

impl<'a> Script<'a> {
    pub fn new(trial: &'a Trial) -> Self {
        let run = trial.run_case();
        let turns = match run.map(|run| &run.exchange) {
            Some(Exchange::Dialogue(turns)) => &turns[..],
            _ => &[],
        };
        Self {
            turns,
            comparison: run.map(|run| run.comparison.clone()).unwrap_or_default(),
            next: 0,
        }
    }

    pub(super) fn flat(trial: &'a super::flat::Trial) -> Self {
        let turns = match &trial.exchange {
            super::flat::Exchange::Dialogue(turns) => &turns[..],
            super::flat::Exchange::Pipes { .. } => &[],
        };
        Self {
            turns,
            comparison: trial.comparison.clone(),
            next: 0,
        }
    }
}

impl Typist for Script<'_> {
    fn answer(&mut self, _shown: &str) -> Option<Input> {
        self.next += 1;
        self.turns.get(self.next - 1)?.typed.clone()
    }

    fn plan(&self) -> Vec<Input> {
        self.turns
            .iter()
            .map_while(|turn| turn.typed.clone())
            .collect()
    }

    fn fit(&self, shown: &str) -> Fit {
        let Some(turn) = self
            .turns
            .get(self.next)
            .filter(|turn| turn.typed.is_some())
        else {
            return Fit::No;
        };
        let (expected, how) = (&turn.shown, &self.comparison);
        let is_literal = matches!(how.mode, Mode::Lines | Mode::Exact) && how.extract.is_none();
        let context = Context {
            before_input: true,
            ..Context::default()
        };
        match () {
            // A program that has shown nothing may not have started yet.
            () if shown.is_empty() && !expected.is_empty() => Fit::No,
            () if accepts_anything(expected) => Fit::Loose,
            () if !compare::matches(expected, shown, how, &context) => Fit::No,
            () if !shown.is_empty() && (is_literal || shown == expected) => Fit::Whole,
            () => Fit::Loose,
        }
    }

    fn restart(&mut self) {
        self.next = 0;
    }
}
