//! Passing a test that does without the `program`, as one does for the first class of an exercise that has several.

use super::answers::Values;
use super::build::build;
use super::context::Context;
use super::locate::locate;
use super::{judge, run};
use crate::language;
use crate::outcome::{Cause, Failure, Missing, Passing};
use crate::process::Silent;
use crate::suite::Test;

/// `refusal` is why the test was not run. Work with no code of its own passes nothing.
pub(super) fn passes(context: Context, test: &Test, refusal: &Failure) -> bool {
    let (Test::Framework { runner, .. }, Cause::Missing(Missing::Program { .. })) =
        (test, &refusal.cause)
    else {
        return false;
    };
    let has_code = language::framework(runner).is_some_and(|(language, _)| {
        let mut names = context.work.submission.files.keys();
        names.any(|name| {
            language.facts().is_source(name) && !context.trial.setup.support.contains_key(name)
        })
    });
    has_code && without_program(context, test).is_ok()
}

fn without_program(context: Context, test: &Test) -> Passing {
    let mut trial = context.trial.clone();
    trial.setup.launch.program = None;
    let context = Context {
        trial: &trial,
        ..context
    };
    let built = build(context, locate(context)?)?;
    let seen = run::observe(context, &built, &mut Silent, Values::Checked)?;
    judge::test(&trial, test, &seen)
}
