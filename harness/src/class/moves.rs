//! Whose mark moved since the last run that finished, and through which cases. That run's marks are kept apart from
//! the records, so a kill or a shard in between hides no move.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::folder;
use super::grades::Grade;
use super::record::Record;
use crate::outcome::{Marks, Verdict};
use crate::report::text::full_name;
use crate::suite::Suite;

#[derive(Default, Serialize, Deserialize)]
pub struct Standings {
    /// The name and worth of each.
    cases: Vec<(String, Marks)>,
    students: BTreeMap<String, Standing>,
}

#[derive(Serialize, Deserialize)]
struct Standing {
    total: Option<Marks>,
    manual: Vec<Option<Marks>>,
    submission: Option<String>,
    /// `+` or `-` for each case.
    passes: String,
}

pub struct Move {
    pub student: String,
    pub from: Option<Marks>,
    pub to: Option<Marks>,
    pub reasons: Vec<String>,
}

impl Standings {
    pub fn new(suite: &Suite) -> Self {
        let cases = suite
            .cases()
            .map(|(question, case)| (full_name(&question.id, &case.name), case.worth));
        Self {
            cases: cases.collect(),
            students: BTreeMap::new(),
        }
    }

    /// Empty if no run has finished.
    pub fn last(out: &Path) -> Self {
        fs::read(path(out))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        folder::write(&path(out), serde_json::to_vec(self)?)
    }

    pub fn add(&mut self, suite: &Suite, grade: &Grade, record: &Record) {
        let standing = Standing {
            total: grade.total,
            manual: grade.parts[suite.questions.len()..].to_vec(),
            submission: record.submission_hash.clone(),
            passes: record
                .outcomes()
                .map(|outcome| {
                    if outcome.verdict == Verdict::Passed {
                        '+'
                    } else {
                        '-'
                    }
                })
                .collect(),
        };
        self.students
            .insert(grade.person.student.id.clone(), standing);
    }

    pub fn moves_since(&self, last: &Self, grades: &[Grade]) -> Vec<Move> {
        let moved = |grade: &Grade| {
            let id = &grade.person.student.id;
            let (old, new) = (last.students.get(id)?, self.students.get(id)?);
            (old.total != new.total).then(|| Move {
                student: grade.person.label(),
                from: old.total,
                to: new.total,
                reasons: self.reasons(new, last, old),
            })
        };
        grades.iter().filter_map(moved).collect()
    }

    fn reasons(&self, new: &Standing, last: &Self, old: &Standing) -> Vec<String> {
        let mut reasons = Vec::new();
        reasons.extend(
            (old.submission != new.submission).then(|| "the submission changed".to_owned()),
        );
        reasons.extend((old.manual != new.manual).then(|| "a manual mark changed".to_owned()));
        let mut before: HashMap<_, _> = last
            .outcomes(old)
            .map(|(name, worth, passed)| (name, (worth, passed)))
            .collect();
        let (is_comparable, mut reweighed) =
            (!old.passes.is_empty() && !new.passes.is_empty(), Vec::new());
        for (name, worth, passed) in self.outcomes(new).filter(|_| is_comparable) {
            let verb = if passed { "passes" } else { "fails" };
            match before.remove(name) {
                None => reasons.push(format!("{verb} the new case {name}")),
                Some((_, had_passed)) if had_passed != passed => {
                    reasons.push(format!("now {verb} {name}"))
                }
                Some((old_worth, true)) if old_worth != worth => {
                    reweighed.push(format!("{name} is now worth {worth}"))
                }
                Some(_) => {}
            }
        }
        let gone = last
            .outcomes(old)
            .filter(|(name, ..)| is_comparable && before.contains_key(name));
        reasons.extend(gone.map(|(name, ..)| format!("{name} is gone")));
        // Adding or removing a case changes the worth of the rest, which is no news.
        if reasons.is_empty() {
            reweighed
        } else {
            reasons
        }
    }

    fn outcomes(&self, standing: &Standing) -> impl Iterator<Item = (&str, Marks, bool)> {
        self.cases
            .iter()
            .zip(standing.passes.chars())
            .map(|((name, worth), sign)| (name.as_str(), *worth, sign == '+'))
    }
}

fn path(out: &Path) -> PathBuf {
    out.join(".last-run.json")
}
