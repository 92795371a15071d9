//! Keeping the most varied of many probes, as hidden cases.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;

use super::search::identity;
use super::{Explorer, Ground, Probe, inputs};
use crate::author::change::Change;
use crate::author::record::Recorder;
use crate::author::run_trial::RunTrial;
use crate::author::write;
use crate::mark::in_parallel;

/// How many probes are made for each that is kept.
const CHOICE: usize = 8;
const LEAST_PROBES: usize = 100;
const SPARE_DRAWS: usize = 4;

impl Explorer<'_> {
    pub fn probes_for(count: usize) -> usize {
        (count * CHOICE).max(LEAST_PROBES)
    }

    /// The changes that add up to `count` cases, shared among the questions, and how many they add.
    pub fn generate(&self, count: usize, done: impl Fn() + Sync) -> Result<(Vec<Change>, usize)> {
        let numbers: Vec<usize> = (0..Self::probes_for(count)).collect();
        let probes = in_parallel(&numbers, self.jobs, |&number| {
            (self.probe(number), done()).0
        });
        let undrawn = |ground, trial: &RunTrial| {
            identity(ground, &trial.with(|trial| trial.setup.random = None))
        };
        let grounds = self.starts.iter().flatten().map(|start| self.ground(start));
        let mut known: HashSet<_> = grounds
            .map(|ground| undrawn(ground, ground.trial))
            .collect();
        let mut probes: Vec<_> = probes.into_iter().flatten().collect();
        probes.retain(|(ground, probe)| {
            let only_draws = inputs::given(&probe.trial).is_empty();
            known.insert(if only_draws {
                identity(*ground, &probe.trial)
            } else {
                undrawn(*ground, &probe.trial)
            })
        });

        let mut files: BTreeMap<&str, (usize, BTreeSet<_>, Change)> = BTreeMap::new();
        let mut added = 0;
        while added < count {
            // The question with the fewest so far gets the probe that shows most that is new to it.
            let rank = |(ground, probe): &(Ground<'_>, Probe)| match files
                .get(ground.question.id.as_str())
            {
                Some((kept, shown, _)) => {
                    (*kept, Reverse(probe.behaviour.difference(shown).count()))
                }
                None => (0, Reverse(probe.behaviour.len())),
            };
            let Some(index) = (0..probes.len()).min_by_key(|&index| rank(&probes[index])) else {
                break;
            };
            let (ground, probe) = probes.remove(index);
            let opened = (0, BTreeSet::new(), Change::open(&ground.question.file)?);
            let (kept, shown, file) = files.entry(&ground.question.id).or_insert(opened);
            if let Some((toml, _)) = self.as_case(
                ground,
                &self.with_few_draws(&probe),
                file,
                "generated",
                true,
            ) {
                file.text = write::appended(&file.text, &toml);
                shown.extend(probe.behaviour);
                (*kept, added) = (*kept + 1, added + 1);
            }
        }
        Ok((
            files
                .into_values()
                .map(|(.., file)| file)
                .filter(|file| !file.is_empty())
                .collect(),
            added,
        ))
    }

    fn with_few_draws(&self, probe: &Probe) -> RunTrial {
        let needed = Recorder {
            marker: self.marker,
            reference: self.reference,
        }
        .draws_needed(&probe.trial);
        let mut trial = probe.trial.clone();
        trial
            .setup
            .random
            .iter_mut()
            .for_each(|draws| draws.truncate(needed + SPARE_DRAWS));
        trial
    }
}
