//! The typist who asks the suite's `player` what to type.

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::checker::Ruling;
use crate::language::Toolchains;
use crate::outcome::{Cause, Failure, Input, clip};
use crate::process::{Partner, Run, Status, Typist};
use crate::suite::Checker;

/// A game that goes on longer than this is taken never to end.
const MOST_TURNS: usize = 10_000;

pub(super) struct Player<'a> {
    toolchains: &'a Toolchains,
    command: &'a Checker,
    partner: Option<Partner>,
    turns: usize,
    /// Set once it has ended the case, or broken.
    ending: Option<Result<Option<Box<Failure>>>>,
}

enum Move {
    Type(Input),
    End(Option<Box<Failure>>),
}

impl<'a> Player<'a> {
    pub fn new(toolchains: &'a Toolchains, command: &'a Checker) -> Self {
        Self {
            toolchains,
            command,
            partner: None,
            turns: 0,
            ending: None,
        }
    }

    /// What the player makes of the run: the student's failure, our error, or nothing if it passed.
    pub fn conclude(mut self, run: &Run) -> Option<Box<Failure>> {
        let ending = self.ending.take().unwrap_or_else(|| {
            // A crash or a limit outranks whatever the player would say.
            if !matches!(run.status, Status::Exited(_)) {
                return Ok(None);
            }
            Ok(
                match self.ask(json!({"shown": run.last_turn(), "ended": true}))? {
                    Move::End(failure) => failure,
                    Move::Type(next) => {
                        let taken = self.turns;
                        Some(
                            Cause::EndedEarly {
                                taken,
                                given: taken + 1,
                                next,
                                prompt: None,
                            }
                            .into(),
                        )
                    }
                },
            )
        });
        let name = self.command.argv.join(" ");
        ending
            .with_context(|| format!("the player `{name}` failed"))
            .unwrap_or_else(|error| Some(error.into()))
    }

    fn ask(&mut self, turn: serde_json::Value) -> Result<Move> {
        let partner = match &mut self.partner {
            Some(partner) => partner,
            none => none.insert(Partner::start(
                &self.toolchains.spelt(&self.command.argv)?,
                &self.command.folder,
            )?),
        };
        let line = partner.ask(turn.to_string())?;
        let form = || {
            format!(
                r#"it must print {{"type": "..."}} or {{"passed": true or false}}, not {}"#,
                clip(line.trim_end())
            )
        };
        let answer: serde_json::Value = serde_json::from_str(&line).with_context(form)?;
        Ok(match answer.get("type") {
            None => Move::End(
                serde_json::from_value::<Ruling>(answer)
                    .with_context(form)?
                    .failure()?,
            ),
            Some(serde_json::Value::Null) => Move::Type(Input::End),
            Some(serde_json::Value::Number(number)) => Move::Type(Input::Line(number.to_string())),
            Some(serde_json::Value::String(text)) if !text.contains(['\n', '\r']) => {
                Move::Type(Input::Line(text.clone()))
            }
            Some(_) => bail!("its \"type\" must be one line of text"),
        })
    }
}

impl Typist for Player<'_> {
    fn answer(&mut self, shown: &str) -> Option<Input> {
        if self.turns == MOST_TURNS {
            self.ending = Some(Ok(Some(Cause::WantsMoreInput { given: MOST_TURNS }.into())));
            return None;
        }
        match self.ask(json!({"shown": shown, "ended": false})) {
            Ok(Move::Type(input)) => {
                self.turns += 1;
                return Some(input);
            }
            Ok(Move::End(failure)) => self.ending = Some(Ok(failure)),
            Err(error) => self.ending = Some(Err(error)),
        }
        None
    }

    fn restart(&mut self) {
        *self = Self::new(self.toolchains, self.command);
    }
}
