//! The typist who follows a case's dialogue.

use crate::compare::{self, Context};
use crate::outcome::{Input, Turn};
use crate::process::{Fit, Typist};
use crate::suite::{Comparison, Exchange, Mode, Trial, accepts_anything};

pub struct Script<'a> {
    /// `None` unless the case is a dialogue.
    dialogue: Option<Dialogue<'a>>,
    next: usize,
}

#[derive(Clone, Copy)]
struct Dialogue<'a> {
    turns: &'a [Turn],
    comparison: &'a Comparison,
}

impl<'a> Script<'a> {
    pub fn new(trial: &'a Trial) -> Self {
        let dialogue = trial.run_case().and_then(|run| match &run.exchange {
            Exchange::Dialogue(turns) => Some(Dialogue {
                turns,
                comparison: &run.comparison,
            }),
            Exchange::Player(_) | Exchange::Pipes { .. } => None,
        });
        Self { dialogue, next: 0 }
    }
}

impl Typist for Script<'_> {
    fn answer(&mut self, _shown: &str) -> Option<Input> {
        self.next += 1;
        self.dialogue?.turns.get(self.next - 1)?.typed.clone()
    }

    fn plan(&self) -> Vec<Input> {
        let turns = self.dialogue.iter().flat_map(|dialogue| dialogue.turns);
        turns.map_while(|turn| turn.typed.clone()).collect()
    }

    fn fit(&self, shown: &str) -> Fit {
        let Some(Dialogue { turns, comparison }) = self.dialogue else {
            return Fit::No;
        };
        let Some(Turn {
            shown: expected,
            typed: Some(_),
        }) = turns.get(self.next)
        else {
            return Fit::No;
        };
        // A program that has shown nothing may not have started yet.
        if shown.is_empty() && !expected.is_empty() {
            return Fit::No;
        }
        if accepts_anything(expected) {
            return Fit::Loose;
        }
        let context = Context {
            before_input: true,
            ..Context::default()
        };
        if !compare::matches(expected, shown, comparison, &context) {
            return Fit::No;
        }
        let is_literal =
            matches!(comparison.mode, Mode::Lines | Mode::Exact) && comparison.extract.is_none();
        if !shown.is_empty() && (is_literal || shown == expected) {
            Fit::Whole
        } else {
            Fit::Loose
        }
    }

    fn restart(&mut self) {
        self.next = 0;
    }
}
