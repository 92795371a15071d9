//! A typist who answers by the prompt. It either wanders, or retraces a session from which parts were cut.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Basis;
use super::neighbours::{self, Known};
use super::prompts::{self, Prompt, PromptKind};
use crate::outcome::Input;
use crate::process::{Fit, Typist};

/// How many inputs are spent on reaching the end before a session is given up.
const WAY_OUT: usize = 40;
const LONGEST_WALK: usize = 32;

/// An input, after the name of the prompt that it answers.
pub type Reply = (String, Input);

/// Gives the answers of a plan, then perhaps some of its own, and then makes for the end.
pub struct Walker<'a> {
    basis: Basis<'a>,
    plan: &'a [Reply],
    /// How many answers of its own are still to come.
    walk: usize,
    /// How often one of those is new rather than known.
    daring: f64,
    /// Each walk has its own likes, so that some buy ten times over and some never do.
    likes: BTreeMap<Reply, f64>,
    rng: Rng,
    prompt: String,
    patience: usize,
    last: Option<Input>,
}

impl<'a> Walker<'a> {
    pub fn retracing(basis: Basis<'a>, plan: &'a [Reply]) -> Self {
        Self {
            basis,
            plan,
            walk: 0,
            daring: 0.0,
            likes: BTreeMap::new(),
            rng: Rng::with_seed(0),
            prompt: String::new(),
            patience: WAY_OUT,
            last: None,
        }
    }

    /// Follows `session` for a part of the way.
    pub fn wandering(basis: Basis<'a>, session: &'a [Reply], rng: &mut Rng) -> Self {
        let plan = &session[..if rng.u8(..4) == 0 {
            0
        } else {
            rng.usize(..session.len().max(1))
        }];
        let walk = rng.usize(1..=LONGEST_WALK.max(session.len()));
        let daring = [0.1, 0.4, 0.8][rng.usize(..3)];
        Self {
            walk,
            daring,
            rng: rng.fork(),
            ..Self::retracing(basis, plan)
        }
    }

    fn choose(&mut self, prompt: &Prompt, shown: &str) -> Option<Input> {
        let texts = prompt.texts();
        let known = Known {
            texts: &texts,
            shown,
            signed: true,
        };
        let also = self
            .basis
            .also(&self.prompt)
            .map(|line| Input::Line(line.clone()));
        let answers: Vec<Input> = prompt.answers.iter().cloned().chain(also).collect();
        let mut bid = |answer: &Input| {
            let like = *self
                .likes
                .entry((self.prompt.clone(), answer.clone()))
                .or_insert_with(|| self.rng.f64() + 0.05);
            let ends_early =
                prompt.way_out == (0, answer.clone()) && prompt.kind == PromptKind::Choice;
            // The highest of such bids is a draw weighted by how much each is liked.
            self.rng.f64().ln() / (like * like * if ends_early { 0.1 } else { 1.0 })
        };
        let (_, answer) = answers
            .iter()
            .map(|answer| (bid(answer), answer))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        let Input::Line(line) = answer else {
            return Some(Input::End);
        };
        let line = match prompt.kind {
            PromptKind::FreeText if self.rng.f64() < self.daring * 2.0 => {
                neighbours::free_text(line, known, &mut self.rng)
            }
            PromptKind::Command if self.rng.f64() < self.daring => {
                neighbours::command(line, known, &mut self.rng)
            }
            _ => return Some(answer.clone()),
        };
        Some(if self.basis.allows(&self.prompt, &line) {
            Input::Line(line)
        } else {
            answer.clone()
        })
    }

    fn next(&mut self, shown: &str) -> Option<Input> {
        if let Some(index) = self
            .plan
            .iter()
            .position(|(prompt, _)| *prompt == self.prompt)
        {
            let (_, input) = &self.plan[index];
            self.plan = &self.plan[index + 1..];
            return Some(input.clone());
        }
        let Some(prompt) = self.basis.prompt(&self.prompt) else {
            self.patience = self.patience.checked_sub(1)?;
            let also = self.basis.also(&self.prompt).cloned();
            return self
                .rng
                .choice(also.chain(prompts::offered(shown)).collect::<Vec<_>>())
                .map(Input::Line);
        };
        if self.walk > 0 {
            self.walk -= 1;
            return self.choose(prompt, shown);
        }
        self.patience = self.patience.checked_sub(1)?;
        // What ended a case need not end this session: it may have been the right guess.
        if self.patience < WAY_OUT / 2 {
            self.choose(prompt, shown)
        } else {
            Some(prompt.way_out.1.clone())
        }
    }
}

impl Typist for Walker<'_> {
    fn answer(&mut self, shown: &str) -> Option<Input> {
        self.prompt = prompts::name(&self.prompt, shown);
        let mut answer = self.next(shown)?;
        if let Some(prompt) = self.basis.prompt(&self.prompt) {
            answer = prompt.kept_true(answer, self.last.as_ref());
        }
        Some(self.last.insert(answer).clone())
    }

    fn fit(&self, shown: &str) -> Fit {
        let name = prompts::name("", shown);
        if !shown.trim().is_empty()
            && self
                .basis
                .knowledge
                .prompts
                .names()
                .any(|known| *known == name)
        {
            Fit::Whole
        } else {
            Fit::No
        }
    }
}
