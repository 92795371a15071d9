//! Failures grouped by the same wrong behaviour, and the cases that the class casts doubt on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::record::Record;
use crate::outcome::Verdict;
use crate::report::html::Group;

/// Fewer students than this agree by chance.
const FEWEST_TO_DOUBT: usize = 3;

pub struct Causes {
    groups: HashMap<String, Members>,
    /// For each case.
    counts: Vec<Counts>,
}

#[derive(Default)]
struct Members {
    students: Vec<usize>,
    /// For each case and wrong line: how many give it, and the first of them. Those who "print a wrong number"
    /// cast doubt on a case only if they print the same one.
    answers: HashMap<(usize, Option<String>), (usize, usize)>,
    has_no_program: bool,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    judged: usize,
    with_program: usize,
    passed: usize,
}

impl Causes {
    pub fn new(cases: usize) -> Self {
        Self {
            groups: HashMap::new(),
            counts: vec![Counts::default(); cases],
        }
    }

    pub fn add(&mut self, student: usize, record: &Record) {
        let outcomes = record.outcomes().zip(&mut self.counts).enumerate();
        for (case, (outcome, counts)) in
            outcomes.filter(|(_, (outcome, _))| outcome.verdict != Verdict::Error)
        {
            counts.judged += 1;
            counts.with_program += usize::from(outcome.verdict != Verdict::MissingProgram);
            if outcome.verdict == Verdict::Passed {
                counts.passed += 1;
                continue;
            }
            let members = self.groups.entry(outcome.cause()).or_default();
            members.has_no_program = outcome.verdict == Verdict::MissingProgram;
            if members.students.last() != Some(&student) {
                members.students.push(student);
            }
            let line = outcome
                .details
                .as_ref()
                .and_then(|failure| failure.evidence.difference.as_ref()?.actual.clone());
            members
                .answers
                .entry((case, line))
                .or_insert((0, student))
                .0 += 1;
        }
    }

    /// The cases that enough students tried, and none passed.
    pub fn never_passed(&self) -> Vec<usize> {
        let is_hopeless =
            |counts: &Counts| counts.passed == 0 && counts.with_program >= FEWEST_TO_DOUBT;
        (0..self.counts.len())
            .filter(|&case| is_hopeless(&self.counts[case]))
            .collect()
    }

    /// Those that cast doubt first, then the largest.
    pub fn groups(self) -> Vec<Group> {
        let group = |(cause, members): (String, Members)| {
            // Those who never wrote the program have no opinion on what it should print.
            let voters = |counts: Counts| {
                if members.has_no_program {
                    counts.judged
                } else {
                    counts.with_program
                }
            };
            let is_most = |case: usize, count| {
                count >= FEWEST_TO_DOUBT && 2 * count > voters(self.counts[case])
            };
            let mut cases: BTreeMap<usize, usize> = BTreeMap::new();
            members
                .answers
                .iter()
                .for_each(|((case, _), (count, _))| *cases.entry(*case).or_default() += count);
            let mut cases: Vec<_> = cases.into_iter().collect();
            cases.sort_by_key(|(_, count)| Reverse(*count));
            let mut answers: Vec<_> = members
                .answers
                .iter()
                .map(|((case, _), (count, first))| (*case, *count, *first))
                .collect();
            answers.sort_by_key(|&(case, count, first)| {
                (!is_most(case, count), Reverse(count), case, first)
            });
            let doubted = answers
                .iter()
                .filter(|(case, count, _)| is_most(*case, *count))
                .map(|(case, ..)| *case)
                .collect();
            Group {
                cause,
                students: members.students,
                cases,
                doubted,
                example: (answers[0].2, answers[0].0),
            }
        };
        let mut groups: Vec<_> = self.groups.into_iter().map(group).collect();
        groups.sort_by_cached_key(|group| {
            (
                group.doubted.is_empty(),
                Reverse((group.students.len(), group.cases.len())),
                group.cause.clone(),
            )
        });
        groups
    }
}
