//! Which of a suite's tests can be answered by one run.

use std::sync::OnceLock;

use super::observation::Observation;
use crate::language;
use crate::outcome::Visibility;
use crate::suite::{Kind, Setup, Suite, Test, Trial};

/// The tests of one file that have the same surroundings, and are all public or all not.
pub(super) struct Batch {
    setup: Setup,
    runner: String,
    file: String,
    is_public: bool,
    /// The name of each test after the file.
    pub members: Vec<Vec<String>>,
    /// `None` if the run cannot be used.
    pub seen: OnceLock<Option<Observation>>,
}

impl Batch {
    /// The public ones come first, so that a test which is in both kinds is answered by a public run.
    pub fn all_in(suite: &Suite) -> Vec<Self> {
        let mut batches: Vec<Self> = Vec::new();
        for (_, case) in suite.cases() {
            let Kind::Test(Test::Framework {
                runner,
                file,
                within,
                ..
            }) = &case.trial.kind
            else {
                continue;
            };
            if !language::framework(runner).is_some_and(|(_, framework)| framework.runs_batches()) {
                continue;
            }
            let is_public = case.visibility == Visibility::Public;
            let fits = |batch: &&mut Self| batch.is_public == is_public && batch.suits(&case.trial);
            match batches.iter_mut().find(fits) {
                Some(batch) => batch.members.push(within.clone()),
                None => batches.push(Self {
                    setup: case.trial.setup.clone(),
                    runner: runner.clone(),
                    file: file.clone(),
                    is_public,
                    members: vec![within.clone()],
                    seen: OnceLock::new(),
                }),
            }
        }
        batches.sort_by_key(|batch| !batch.is_public);
        batches
    }

    pub fn place_of(&self, trial: &Trial) -> Option<usize> {
        let Kind::Test(Test::Framework { within, .. }) = &trial.kind else {
            return None;
        };
        let place = self.members.iter().position(|member| member == within)?;
        self.suits(trial).then_some(place)
    }

    fn suits(&self, trial: &Trial) -> bool {
        matches!(&trial.kind, Kind::Test(Test::Framework { runner, file, .. })
            if *runner == self.runner && *file == self.file && trial.setup == self.setup)
    }
}
