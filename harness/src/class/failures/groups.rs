//! Gathering a class's failures by their cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::doubt::{Doubts, Miss};
use crate::class::hash::hash;
use crate::outcome::{CaseResult, Cause, Marks, QuestionResult, SuiteResult, Verdict};
use crate::report::wording::words;

#[derive(Default)]
pub struct Failures {
    /// Those seen so far. A `Miss` names one by its index here.
    causes: Vec<Cause>,
    indexes: HashMap<Cause, usize>,
    /// Those whose work was run.
    students: BTreeMap<usize, Attempt>,
}

/// How each case went for one student.
#[derive(Default)]
struct Attempt {
    /// `None` for a pass.
    misses: Vec<Option<Miss>>,
    /// What is lost without a failure of its own is counted with the question's first.
    costs: Vec<Marks>,
}

/// The failures of one cause. Cases are numbered as in the suite.
pub struct FailureGroup {
    /// The same over regrades.
    pub id: String,
    /// It reads on after "3 students".
    pub heading: String,
    pub members: Vec<Member>,
    /// The cases that the strongest students fail in this way.
    pub doubted: Vec<usize>,
}

pub struct Member {
    pub student: usize,
    pub cases: Vec<usize>,
    pub cost: Marks,
}

/// A student who lost most of the cases' marks to one cause.
pub struct HeavyLoss {
    pub heading: String,
    pub cost: Marks,
}

pub struct Analysis {
    /// Those that cast doubt first, then those that cost marks, each by size.
    pub groups: Vec<FailureGroup>,
    /// The cases that nobody passes, although some pass nearly everything else.
    pub never_passed: Vec<usize>,
}

/// Those who agree with the strongest students stand apart from others of the same cause. A tutor may give them
/// their marks back, which someone who prints another wrong number has not earned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey {
    cause: usize,
    casts_doubt: bool,
}

impl Failures {
    pub fn add(&mut self, student: usize, result: &SuiteResult) -> Option<HeavyLoss> {
        let mut attempt = Attempt::default();
        for question in &result.questions {
            let misses: Vec<_> = question.cases.iter().map(|case| self.miss(case)).collect();
            attempt.costs.extend(costs(question, &misses));
            attempt.misses.extend(misses);
        }
        let loss = self.heavy_loss(student, &attempt, result);
        if !attempt.misses.is_empty() {
            self.students.insert(student, attempt);
        }
        loss
    }

    pub fn analyse(&self) -> Analysis {
        let attempts = self.students.values();
        let misses: Vec<_> = attempts.map(|attempt| &attempt.misses[..]).collect();
        let doubts = Doubts::among(&misses);
        let disputing = doubts.disputed.iter().map(|(_, miss)| *miss).collect();
        let mut members: BTreeMap<GroupKey, Vec<Member>> = BTreeMap::new();
        for (&student, attempt) in &self.students {
            for (key, member) in attempt.memberships(student, &disputing) {
                members.entry(key).or_default().push(member);
            }
        }
        let groups = members.into_iter();
        let mut groups: Vec<_> = groups
            .map(|(key, members)| self.group(key, members, &doubts))
            .collect();
        groups.sort_by_cached_key(|group| {
            (
                group.doubted.is_empty(),
                group.cost().is_zero(),
                Reverse((group.members.len(), group.cost())),
                group.heading.clone(),
            )
        });
        Analysis {
            groups,
            never_passed: doubts.never_passed,
        }
    }

    fn miss(&mut self, case: &CaseResult) -> Option<Miss> {
        let failure = case.failure()?;
        if [Verdict::Error, Verdict::Skipped].contains(&failure.verdict) {
            return Some(Miss::Unjudged);
        }
        let shared = failure.cause.shared();
        let cause = *self.indexes.entry(shared).or_insert_with_key(|shared| {
            self.causes.push(shared.clone());
            self.causes.len() - 1
        });
        let difference = failure.evidence.difference.as_ref();
        let answer = difference.and_then(|difference| {
            Some(hash(&(&difference.expected, difference.actual.as_ref()?)))
        });
        Some(Miss::Failed { cause, answer })
    }

    /// One case that is worth most of the marks is no slip that spread, unless its program did not even build.
    fn heavy_loss(
        &self,
        student: usize,
        attempt: &Attempt,
        result: &SuiteResult,
    ) -> Option<HeavyLoss> {
        let mut memberships = attempt.memberships(student, &HashSet::new()).into_iter();
        let (key, member) =
            memberships.find(|(_, member)| member.cost + member.cost > result.max_score())?;
        let first_case = result.cases().nth(member.cases[0])?;
        let has_spread = member.cases.len() > 1
            || first_case.verdict() == Verdict::BuildFailed
            || attempt.misses.contains(&Some(Miss::Unjudged));
        has_spread.then(|| HeavyLoss {
            heading: words(&self.causes[key.cause]).heading,
            cost: member.cost,
        })
    }

    fn group(&self, key: GroupKey, members: Vec<Member>, doubts: &Doubts) -> FailureGroup {
        let cause = &self.causes[key.cause];
        let disputed = doubts.disputed.iter();
        let own = disputed.filter(|(_, miss)| key.casts_doubt && miss.cause() == Some(key.cause));
        FailureGroup {
            id: hash(&(cause, key.casts_doubt)),
            heading: words(cause).heading,
            members,
            doubted: own.map(|(case, _)| *case).collect(),
        }
    }
}

impl Attempt {
    /// `disputing` holds the ways in which the strongest students fail the cases that are in doubt.
    fn memberships(
        &self,
        student: usize,
        disputing: &HashSet<&Miss>,
    ) -> BTreeMap<GroupKey, Member> {
        let mut memberships = BTreeMap::new();
        for (case, miss) in self.misses.iter().enumerate() {
            let Some(miss @ Miss::Failed { cause, .. }) = miss else {
                continue;
            };
            let key = GroupKey {
                cause: *cause,
                casts_doubt: disputing.contains(miss),
            };
            let member = memberships.entry(key).or_insert(Member {
                student,
                cases: Vec::new(),
                cost: Marks::default(),
            });
            member.cases.push(case);
            member.cost = member.cost + self.costs[case];
        }
        memberships
    }
}

impl FailureGroup {
    /// To the whole class.
    pub fn cost(&self) -> Marks {
        self.members.iter().map(|member| member.cost).sum()
    }
}

fn costs(question: &QuestionResult, misses: &[Option<Miss>]) -> Vec<Marks> {
    let cases = &question.cases;
    let has_failed = |index: usize| matches!(misses[index], Some(Miss::Failed { .. }));
    let first_failure = (0..cases.len()).find(|&index| has_failed(index) && cases[index].counts);
    let mut costs = vec![Marks::default(); cases.len()];
    for (index, case) in cases.iter().enumerate() {
        let bearer = has_failed(index).then_some(index).or(first_failure);
        if let Some((bearer, score)) = bearer.zip(case.score) {
            costs[bearer] = costs[bearer] + case.worth - score;
        }
    }
    costs
}
