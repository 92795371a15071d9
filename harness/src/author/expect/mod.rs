//! From what the reference did to what a case should expect, without pinning what the suite leaves free.

mod pattern;
mod step;
mod strictness;

pub use strictness::Strictness;

use crate::author::run_trial::RunTrial;
use crate::compare::{self, Context};
use crate::mark::Observation;
use crate::outcome::Turn;
use crate::suite::{Comparison, Content, Exchange, Mode, accepts_anything};

/// One text that a run printed: a turn, a stream, a file or a step's output.
pub struct Output<'a> {
    /// What led to it: the prompt that was answered, or else a name for its source.
    pub after: String,
    pub shown: &'a str,
    pub how: Comparison,
    pub context: Context<'a>,
}

/// Calls `visit` with each text that `trial` expects, and the text that was seen in its place.
pub fn each_output(
    trial: &mut RunTrial,
    seen: &Observation,
    mut visit: impl FnMut(&mut String, &Output<'_>),
) {
    let how = &trial.run.comparison.clone();
    let names = trial
        .setup
        .launch
        .program
        .as_deref()
        .into_iter()
        .chain(trial.run.steps().iter().map(|step| step.request.subject()));
    let origin = format!("{:?}", names.collect::<std::collections::BTreeSet<_>>());
    let whole = |source: &str, shown, how: &Comparison| Output {
        after: format!("{:?} {source}", trial.setup.launch.program),
        shown,
        how: how.clone(),
        context: Context::default(),
    };
    match &mut trial.run.exchange {
        Exchange::Dialogue(turns) => {
            let shown: Vec<&str> = seen
                .run
                .turns
                .iter()
                .map(|turn| turn.shown.as_str())
                .collect();
            let script = turns.clone();
            for (index, (turn, actual)) in turns.iter_mut().zip(&shown).enumerate() {
                let after = index
                    .checked_sub(1)
                    .map_or(origin.clone(), |before| prompt(shown[before]));
                let context = Context {
                    before_input: turn.typed.is_some(),
                    earlier: &shown[..compare::earlier_turns(&script[..=index])],
                };
                visit(
                    &mut turn.shown,
                    &Output {
                        after,
                        shown: actual,
                        how: how.clone(),
                        context,
                    },
                );
            }
        }
        Exchange::Player(_) => {}
        Exchange::Pipes { stdout, stderr, .. } => {
            if let Some(Content::Text(text)) = stdout {
                visit(text, &whole(&origin, seen.run.last_turn(), how));
            }
            stderr
                .iter_mut()
                .for_each(|text| visit(text, &whole("stderr", &seen.run.stderr, how)));
        }
    }
    for (file, left) in trial.run.expect_files.iter_mut().zip(&seen.left) {
        if let (Content::Text(text), Some(left)) = (&mut file.content, left) {
            visit(text, &whole(&file.name, left, how));
        }
    }
    for (step, answer) in trial.run.steps_mut().iter_mut().zip(&seen.answers.steps) {
        step.stdout.iter_mut().for_each(|text| {
            visit(
                text,
                &whole(step.request.subject(), &answer.printed, &step.comparison),
            )
        });
    }
}

/// `trial`, mended only where the reference no longer does what it says. Wildcards that still fit stay.
pub fn refreshed(trial: &RunTrial, seen: &Observation) -> RunTrial {
    let mut trial = trial.clone();
    each_output(&mut trial, seen, |expected, output| {
        let is_free = matches!(output.how.mode, Mode::Regex) || accepts_anything(expected);
        if !is_free && !output.fits(expected) {
            let mended =
                (output.how.mode == Mode::Pattern).then(|| pattern::mend(expected, output));
            *expected = mended
                .filter(|mended| output.fits(mended))
                .unwrap_or_else(|| output.literal());
        }
    });
    for (step, answer) in trial.run.steps_mut().iter_mut().zip(&seen.answers.steps) {
        step::refresh(step, answer);
    }
    trial
}

/// `trial` with the inputs that were typed, and nothing expected between them yet.
pub fn with_typed(trial: &RunTrial, seen: &Observation) -> RunTrial {
    let mut trial = trial.clone();
    if let Exchange::Dialogue(turns) = &mut trial.run.exchange {
        *turns = seen
            .run
            .turns
            .iter()
            .map(|turn| Turn {
                shown: String::new(),
                typed: turn.typed.clone(),
            })
            .collect();
    }
    trial
}

/// What a turn asks: its last line of text, whatever its numbers.
pub fn prompt(shown: &str) -> String {
    pattern::shape(
        shown
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .unwrap_or_default(),
    )
}

impl Output<'_> {
    fn fits(&self, expected: &str) -> bool {
        compare::matches(expected, self.shown, &self.how, &self.context)
    }

    /// The expected text that pins all of it.
    fn literal(&self) -> String {
        let text = compare::compared(self.shown, &self.how);
        match self.how.mode {
            Mode::Pattern => text
                .split('\n')
                .map(pattern::literal)
                .collect::<Vec<_>>()
                .join("\n"),
            _ => text,
        }
    }

    /// Whether its last line is the one on which the next input is typed.
    fn ends_in_prompt(&self) -> bool {
        self.context.before_input && self.how.extract.is_none()
    }
}
