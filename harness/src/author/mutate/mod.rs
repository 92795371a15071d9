//! Mutation testing: a small change to a right solution should cost marks. One that does not may show a missing case.

mod changes;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use changes::Mutation;

use crate::language;
use crate::mark::{Marker, Work, in_parallel};
use crate::outcome::{File, Verdict, extension};
use crate::rules::Grammar;
use crate::submission::Submission;
use crate::suite::{Case, Kind, Suite, Trial};

/// A mutant that takes this many times as long as the original, and at least `LEAST_CPU`, is stuck in a loop.
const SLOWDOWN: u32 = 5;
const LEAST_CPU: Duration = Duration::from_millis(250);
const LONGEST_QUOTE: usize = 48;

pub struct Mutants<'a> {
    original: &'a Work,
    all: Vec<Mutant<'a>>,
}

pub struct Tally {
    /// Those that could be built.
    pub tried: usize,
    /// The file, the line and the change of each that got full marks.
    pub survivors: Vec<String>,
}

struct Mutant<'a> {
    file: &'a str,
    line: usize,
    mutation: Mutation,
}

#[derive(PartialEq)]
enum Fate {
    Caught,
    Survived,
    Unbuilt,
}

/// Which case caught a mutant, after that mutant's file and line.
type Catches<'a> = Mutex<Vec<(&'a str, usize, usize)>>;

impl<'a> Mutants<'a> {
    /// `None` if it has no source that can be parsed.
    pub fn of(original: &'a Work, suite: &Suite) -> Option<Self> {
        let mut all = Vec::new();
        for (file, contents) in &original.submission.files {
            let Some(grammar) = grammar_of(file, contents) else {
                continue;
            };
            // The suite's copy would be laid over the mutant.
            if suite
                .cases()
                .all(|(_, case)| case.trial.setup.support.contains_key(file))
            {
                continue;
            }
            let source = contents.text();
            all.extend(
                changes::mutations(grammar, &source)
                    .into_iter()
                    .map(|mutation| Mutant {
                        file,
                        line: source[..mutation.bytes.start].matches('\n').count() + 1,
                        mutation,
                    }),
            );
        }
        (!all.is_empty()).then_some(Self { original, all })
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn run(
        &self,
        suite: &Suite,
        marker: &Marker,
        jobs: usize,
        done: impl Fn() + Sync,
    ) -> Result<Tally> {
        let counted: Vec<_> = suite
            .cases()
            .filter(|(_, case)| !case.worth.is_zero())
            .map(|(_, case)| case)
            .collect();
        let timed = in_parallel(&counted, jobs, |case| {
            let started = Instant::now();
            if let Err(fault) = marker.trial(self.original, &case.trial) {
                bail!(
                    "cannot mutate a solution that fails \"{}\": {}",
                    case.name,
                    crate::report::wording::sentence(&fault)
                );
            }
            Ok(started.elapsed())
        });
        let times = timed.into_iter().collect::<Result<Vec<_>>>()?;
        let trials = hurried(&counted, &times);
        let catches = Catches::default();
        let fates = in_parallel(&self.all, jobs, |mutant| {
            let fate = self.fate(mutant, marker, &trials, &catches);
            done();
            fate
        });
        let fates = fates.into_iter().collect::<Result<Vec<_>>>()?;
        let survivors = self
            .all
            .iter()
            .zip(&fates)
            .filter(|(_, fate)| **fate == Fate::Survived);
        Ok(Tally {
            tried: fates.iter().filter(|fate| **fate != Fate::Unbuilt).count(),
            survivors: survivors.map(|(mutant, _)| self.describe(mutant)).collect(),
        })
    }

    /// Stops at the first case that fails. The order of the cases decides only how soon that is.
    fn fate(
        &self,
        mutant: &Mutant<'a>,
        marker: &Marker,
        trials: &[Trial],
        catches: &Catches<'a>,
    ) -> Result<Fate> {
        let mut files = self.original.submission.files.clone();
        let mut source = files[mutant.file].text().into_owned();
        source.replace_range(mutant.mutation.bytes.clone(), &mutant.mutation.replacement);
        files.insert(mutant.file.to_owned(), File::new(source));
        let work = Work::as_it_is(Submission {
            files,
            ..Submission::default()
        });

        let lock = || catches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut nearest = vec![usize::MAX; trials.len()];
        for &(_, line, case) in lock().iter().filter(|(file, ..)| *file == mutant.file) {
            nearest[case] = nearest[case].min(line.abs_diff(mutant.line));
        }
        let is_own = |case: usize| {
            trials[case].setup.launch.program.as_deref() == Some(crate::outcome::stem(mutant.file))
        };
        let mut order: Vec<usize> = (0..trials.len()).collect();
        order.sort_by_key(|&case| (nearest[case], Reverse(is_own(case))));
        for case in order {
            let Err(fault) = marker.trial(&work, &trials[case]) else {
                continue;
            };
            match fault.verdict {
                Verdict::Error => bail!(
                    "{}: {}",
                    self.describe(mutant),
                    crate::report::wording::sentence(&fault)
                ),
                Verdict::BuildFailed => return Ok(Fate::Unbuilt),
                _ => lock().push((mutant.file, mutant.line, case)),
            }
            return Ok(Fate::Caught);
        }
        Ok(Fate::Survived)
    }

    fn describe(
        &self,
        Mutant {
            file,
            line,
            mutation,
        }: &Mutant<'_>,
    ) -> String {
        let source = self.original.submission.files[*file].text();
        let old = &source[mutation.bytes.clone()];
        let mut place = format!("{file}:{line}");
        let start = source[..mutation.bytes.start]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        if source[start..]
            .lines()
            .next()
            .is_some_and(|line| line.matches(old).count() > 1)
        {
            place += &format!(
                ":{}",
                source[start..mutation.bytes.start].chars().count() + 1
            );
        }
        let old = quote(old);
        if mutation.drops {
            format!("{place}: without {old}")
        } else {
            format!("{place}: {old} changed to {}", quote(&mutation.replacement))
        }
    }
}

/// `None` too for code inside a file of another kind, such as a notebook.
fn grammar_of(name: &str, file: &File) -> Option<&'static Grammar> {
    let language = language::of(name)?;
    let is_wrapped = extension(name) != language.facts().extensions[0]
        && language.readable(name, file).is_some();
    language.facts().grammar.filter(|_| !is_wrapped)
}

/// The cases' trials, with no more time than a mutant could need if the original took these `times`.
fn hurried(cases: &[&Case], times: &[Duration]) -> Vec<Trial> {
    let is_test = |case: &Case| matches!(case.trial.kind, Kind::Test(_));
    let timed = || cases.iter().zip(times);
    // Tests may share one run, whose time is then counted to just one of them.
    let slowest_test = timed()
        .filter(|(case, _)| is_test(case))
        .map(|(_, time)| time)
        .max();
    let trials = timed().map(|(case, own)| {
        let time = slowest_test.filter(|_| is_test(case)).unwrap_or(own);
        let mut trial = case.trial.clone();
        let limits = &mut trial.setup.limits;
        limits.cpu = limits.cpu.min((*time * SLOWDOWN).max(LEAST_CPU));
        trial
    });
    trials.collect()
}

fn quote(code: &str) -> String {
    let kept: String = code
        .lines()
        .next()
        .unwrap_or_default()
        .chars()
        .take(LONGEST_QUOTE)
        .collect();
    format!("`{kept}{}`", if kept.len() < code.len() { "…" } else { "" })
}
