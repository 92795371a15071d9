//! Keeping the most varied of many probes, as hidden cases.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;

use super::search::identity;
use super::{Basis, Explorer, Probe, inputs};
use crate::author::change::Change;
use crate::author::record::Recorder;
use crate::author::run_trial::RunTrial;
use crate::author::write;
use crate::mark::in_parallel;
use crate::outcome::Visibility;

/// How many probes are made for each that is kept.
const CHOICE: usize = 8;
const LEAST_PROBES: usize = 100;
const SPARE_DRAWS: usize = 4;

/// What has been added to one question.
struct Additions {
    count: usize,
    /// All that the reference does in the added cases.
    behaviour: BTreeSet<(String, String)>,
    file: Change,
}

impl Explorer<'_> {
    pub fn probes_for(count: usize) -> usize {
        (count * CHOICE).max(LEAST_PROBES)
    }

    /// The changes that add up to `count` cases, shared among the questions, and how many they add.
    pub fn generate(&self, count: usize, done: impl Fn() + Sync) -> Result<(Vec<Change>, usize)> {
        let numbers: Vec<usize> = (0..Self::probes_for(count)).collect();
        let probes = in_parallel(&numbers, self.jobs, |&number| {
            let probe = self.probe(number);
            done();
            probe
        });
        let undrawn = |basis, trial: &RunTrial| {
            identity(basis, &trial.with(|trial| trial.setup.random = None))
        };
        let bases = self.starts.iter().flatten().map(|start| self.basis(start));
        let mut known: HashSet<_> = bases.map(|basis| undrawn(basis, basis.trial)).collect();
        let mut probes: Vec<_> = probes.into_iter().flatten().collect();
        probes.retain(|(basis, probe)| {
            let only_draws = inputs::given(&probe.trial).is_empty();
            known.insert(if only_draws {
                identity(*basis, &probe.trial)
            } else {
                undrawn(*basis, &probe.trial)
            })
        });

        let mut files: BTreeMap<&str, Additions> = BTreeMap::new();
        let mut added = 0;
        while added < count {
            // The question with the fewest so far gets the probe that shows most that is new to it.
            let rank =
                |(basis, probe): &(Basis<'_>, Probe)| match files.get(basis.question.id.as_str()) {
                    Some(so_far) => (
                        so_far.count,
                        Reverse(probe.behaviour.difference(&so_far.behaviour).count()),
                    ),
                    None => (0, Reverse(probe.behaviour.len())),
                };
            let Some(index) = (0..probes.len()).min_by_key(|&index| rank(&probes[index])) else {
                break;
            };
            let (basis, probe) = probes.remove(index);
            let opened = Additions {
                count: 0,
                behaviour: BTreeSet::new(),
                file: Change::open(&basis.question.file)?,
            };
            let Additions {
                count: kept,
                behaviour,
                file,
            } = files.entry(&basis.question.id).or_insert(opened);
            if let Some((toml, _)) = self.as_case(
                basis,
                &self.with_few_draws(&probe),
                file,
                "generated",
                Visibility::Hidden,
            ) {
                file.text = write::appended(&file.text, &toml);
                behaviour.extend(probe.behaviour);
                *kept += 1;
                added += 1;
            }
        }
        Ok((
            files
                .into_values()
                .map(|additions| additions.file)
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
