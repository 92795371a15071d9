//! Whose mark moved since the last run that finished, and why. That run's marks are kept apart from the records, so a
//! kill or a shard in between hides no move.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::folder::files;
use super::grade::Grade;
use super::hash::hash;
use super::inputs::Class;
use super::record::{Record, case_id};
use crate::outcome::{Marks, SuiteResult, Verdict};
use crate::suite::Suite;

const FILE: &str = ".last-run.json";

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
    /// The hash of those in force.
    #[serde(default)]
    adjustments: Option<String>,
    #[serde(default)]
    patch: Option<String>,
    #[serde(default)]
    late_penalty: Marks,
}

pub struct Move {
    pub student: String,
    pub from: Option<Marks>,
    pub to: Option<Marks>,
    pub reasons: Vec<String>,
}

#[derive(Clone, Copy)]
struct CaseStanding {
    worth: Marks,
    passed: bool,
}

impl Standings {
    pub fn new(suite: &Suite) -> Self {
        Self {
            cases: suite
                .cases()
                .map(|(question, case)| (case_id(question, case), case.worth))
                .collect(),
            students: BTreeMap::new(),
        }
    }

    /// Empty if no run has finished.
    pub fn last(out: &Path) -> Self {
        files::kept(&out.join(FILE)).unwrap_or_default()
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::write(&out.join(FILE), serde_json::to_vec(self)?)
    }

    pub fn add(
        &mut self,
        class: &Class,
        grade: &Grade,
        record: &Record,
        result: &SuiteResult,
        patch: Option<&str>,
    ) {
        let adjustments = class
            .decisions
            .adjustments
            .in_force(grade.person, &class.list);
        let sign = |verdict| if verdict == Verdict::Passed { '+' } else { '-' };
        let standing = Standing {
            total: grade.total,
            manual: grade.parts[class.suite.questions.len()..].to_vec(),
            submission: record.submission_hash.clone(),
            passes: result.cases().map(|case| sign(case.verdict())).collect(),
            adjustments: (!adjustments.is_empty()).then(|| hash(&adjustments)),
            patch: patch.map(|patch| hash(&patch)),
            late_penalty: grade.late_penalty,
        };
        self.students
            .insert(class.list.people[grade.person].id().into(), standing);
    }

    pub fn moves_since(&self, last: &Self, class: &Class) -> Vec<Move> {
        let moves = class.list.people.iter().filter_map(|person| {
            let old = last.students.get(person.id())?;
            let new = self.students.get(person.id())?;
            (old.total != new.total).then(|| Move {
                student: person.label(),
                from: old.total,
                to: new.total,
                reasons: self.reasons(new, last, old),
            })
        });
        moves.collect()
    }

    fn reasons(&self, new: &Standing, last: &Self, old: &Standing) -> Vec<String> {
        let changes = [
            (old.patch != new.patch, "a patch changed"),
            (
                old.patch == new.patch && old.submission != new.submission,
                "the submission changed",
            ),
            (old.manual != new.manual, "a manual mark changed"),
            (old.adjustments != new.adjustments, "an adjustment changed"),
            (
                old.late_penalty != new.late_penalty,
                "the late penalty changed",
            ),
        ];
        let changes = changes.into_iter().filter(|(has_changed, _)| *has_changed);
        let mut reasons: Vec<_> = changes.map(|(_, reason)| reason.to_owned()).collect();
        if old.passes.is_empty() || new.passes.is_empty() {
            return reasons;
        }
        let mut before: HashMap<_, _> = last.cases_of(old).collect();
        let mut reweighed = Vec::new();
        for (name, now) in self.cases_of(new) {
            let verb = if now.passed { "passes" } else { "fails" };
            match before.remove(name) {
                None => reasons.push(format!("{verb} the new case {name}")),
                Some(then) if then.passed != now.passed => {
                    reasons.push(format!("now {verb} {name}"))
                }
                Some(then) if now.passed && then.worth != now.worth => {
                    reweighed.push(format!("{name} is now worth {}", now.worth))
                }
                Some(_) => {}
            }
        }
        let gone = last
            .cases_of(old)
            .filter(|(name, _)| before.contains_key(name));
        reasons.extend(gone.map(|(name, _)| format!("{name} is gone")));
        // Adding or removing a case changes the worth of the rest, which goes without saying.
        if reasons.is_empty() {
            reweighed
        } else {
            reasons
        }
    }

    fn cases_of(&self, standing: &Standing) -> impl Iterator<Item = (&str, CaseStanding)> {
        self.cases
            .iter()
            .zip(standing.passes.chars())
            .map(|((name, worth), sign)| {
                (
                    name.as_str(),
                    CaseStanding {
                        worth: *worth,
                        passed: sign == '+',
                    },
                )
            })
    }
}
