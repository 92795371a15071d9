//! Making a new case of a person's session with the reference.

use std::time::Duration;

use anyhow::{Context, Result};

use super::change::Change;
use super::record::{Recorder, reason};
use super::{expect, write};
use crate::author::run_trial::RunTrial;
use crate::mark::Observation;
use crate::outcome::{File, Visibility};
use crate::process::{Status, Typist};
use crate::suite::{Case, Content, Exchange, Exit, Question, Suite};

/// How long a person may take over one session.
const PATIENCE: Duration = Duration::from_secs(3600);
const DRAWS: usize = 2000;

pub trait Person: Typist {
    /// What the program showed after the last input.
    fn see_end(&mut self, shown: &str);
}

/// The one-question suite that `change` would make if it ended with an empty dialogue of this name.
pub fn with_blank_case(change: &Change, name: &str) -> Result<Suite> {
    let blank = format!(
        "[[case]]\nname = {}\ndialogue = \"\"\n",
        toml_edit::Value::from(name)
    );
    Ok(Suite::load_draft(
        &change.path,
        &write::appended(&change.text, &blank),
    )?)
}

impl Recorder<'_> {
    /// Lets `person` play the reference, and gives the `[[case]]` that the session makes of the question's blank one.
    pub fn play(&self, question: &Question, person: &mut impl Person) -> Result<String> {
        let (blank, others) = question
            .cases
            .split_last()
            .context("the question has no case")?;
        let blank_trial =
            RunTrial::of(&blank.trial).context("the new case does not run the program")?;
        let mut trial = blank_trial.clone();
        let is_scripted = question
            .cases
            .iter()
            .any(|case| case.trial.setup.random.is_some());
        let launch = &trial.setup.launch;
        let language = self
            .reference
            .language(launch)
            .filter(|_| launch.run.is_none());
        let takes_draws = language.is_some_and(|language| language.facts().takes_draws);
        if trial.setup.seed.is_none() && (is_scripted || takes_draws) {
            // No draw is a round number, on which honest programs could disagree.
            let draws = (0..DRAWS).map(|_| f64::from(fastrand::u16(..100) * 10 + 5) / 1000.0);
            trial.setup.random.get_or_insert_default().extend(draws);
        }
        let mut unhurried = trial.to_trial();
        unhurried.setup.limits.wall = PATIENCE;
        let mut seen = self
            .marker
            .observe(self.reference, &unhurried, person)
            .map_err(reason)?;
        person.see_end(seen.run.last_turn());
        trial = expect::with_typed(&trial, &seen);
        if let Some(stdin) = piped_input(&seen, others) {
            trial.run.exchange = Exchange::Pipes {
                stdin: File::new(stdin),
                stdout: Some(Content::Text(String::new())),
                stderr: None,
            };
            seen = self.observe(&trial)?;
        }
        trial = expect::refreshed(&trial, &seen);
        if let (Status::Exited(status), Exit::Status(_)) = (seen.run.status, trial.run.exit) {
            trial.run.exit = Exit::Status(status);
        }
        self.confirm(&trial, &seen)?;

        let inherited = blank.trial.setup.random.as_ref().map_or(0, Vec::len);
        let needed = self.draws_needed(&trial).max(inherited);
        trial.setup.random = trial
            .setup
            .random
            .filter(|_| is_scripted || needed > 0)
            .map(|draws| draws[..needed].to_vec());
        let base = Case {
            trial: blank_trial
                .with(|base| base.run.exchange = trial.run.exchange.clone())
                .to_trial(),
            ..blank.clone()
        };
        write::new_case(
            &blank.name,
            Visibility::Public,
            &toml_edit::Table::new(),
            &base,
            &trial,
        )
    }
}

/// What was typed, if it belongs on a pipe: as in the question's other cases, or else because nothing asked for it.
/// On a terminal, a program that reads ahead, as `scanf("%d\n")` does, would be left waiting.
fn piped_input(seen: &Observation, others: &[Case]) -> Option<String> {
    let typed = seen
        .run
        .turns
        .iter()
        .filter_map(|turn| turn.typed.as_ref()?.line())
        .map(|line| format!("{line}\n"));
    let is_piped = others
        .iter()
        .rev()
        .find_map(|case| match &case.trial.run_case()?.exchange {
            Exchange::Dialogue(_) | Exchange::Player(_) => Some(false),
            Exchange::Pipes { stdin, .. } => (!stdin.bytes.is_empty()).then_some(true),
        });
    let is_unprompted = || seen.run.turns[0].typed.is_some() && seen.run.turns[0].shown.is_empty();
    is_piped
        .unwrap_or_else(is_unprompted)
        .then(|| typed.collect())
}
