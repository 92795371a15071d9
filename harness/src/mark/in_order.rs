//! Passing a test that builds on the tests before it, as one does that reads a file which an earlier one wrote.
//!
//! Such a test fails by itself even with a right program. So when a test fails, its whole file is run once in the
//! framework's own order. That run is asked only what passed, and can never fail a test.

use std::sync::Arc;

use super::answers::{TestOutcome, Values};
use super::build::{Wanted, build_tests};
use super::context::Context;
use super::locate::locate;
use super::observation::Observation;
use super::run;
use crate::language::{self, TestName};
use crate::outcome::{Failure, Verdict};
use crate::process::Silent;
use crate::suite::Test;

/// `alone` is how the test failed by itself.
pub(super) fn passes(context: Context, test: &Test, alone: &Failure) -> bool {
    let Test::Framework {
        runner,
        file,
        within,
        ..
    } = test
    else {
        return false;
    };
    let has_order = language::framework(runner).is_some_and(|(_, known)| known.runs_in_order());
    let may_lack_state = matches!(alone.verdict, Verdict::WrongValue | Verdict::Crashed);
    if !has_order || !may_lack_state || within.is_empty() {
        return false;
    }
    let shared = serde_json::json!([context.trial.setup, runner, file]).to_string();
    let seen = context.work.shared_runs.get(shared, |_| {
        let built = build_tests(context, locate(context)?, Wanted::AllInOrder)?;
        run::observe(context, &built, &mut Silent, Values::Checked).map(Arc::new)
    });
    seen.is_ok_and(|seen| has_passed(&seen, TestName { file, within }))
}

fn has_passed(seen: &Observation, name: TestName) -> bool {
    let tests = seen.answers.steps.iter().flat_map(|answer| &answer.test);
    let own: Vec<_> = tests.filter(|test| name.covers(&test.within)).collect();
    // A run that was cut short may have reached only some of a class's tests.
    let is_whole = seen.answers.finished || own.iter().all(|test| test.within == name.within);
    is_whole && !own.is_empty() && own.iter().all(|test| test.outcome == TestOutcome::Passed)
}
