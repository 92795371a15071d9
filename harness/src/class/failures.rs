//! Failures grouped by their cause, what each cost, and the cases that the class's strongest students cast doubt on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::hash::hash;
use crate::outcome::{Cause, Marks, SuiteResult, Verdict};
use crate::report::wording::words;

/// Fewer students than this agree by chance.
const FEWEST_TO_DOUBT: usize = 3;

#[derive(Default)]
pub struct Failures {
    groups: Vec<FailureGroup>,
    by_cause: HashMap<Cause, usize>,
    /// For each student whose work was run: how each case went, `None` for a pass.
    students: BTreeMap<usize, Vec<Option<Miss>>>,
}

/// The failures of one cause. Cases are numbered as in the suite.
pub struct FailureGroup {
    /// The hash of its cause.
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

#[derive(Clone, PartialEq, Eq, Hash)]
enum Miss {
    /// It has no verdict of its own: it could not be marked, or a case that it needs failed.
    Unjudged,
    Failed {
        group: usize,
        /// The hash of the wrong line and the right one. Those who "print a wrong number" agree only if it is the same one.
        answer: Option<String>,
    },
}

impl Failures {
    pub fn add(&mut self, student: usize, result: &SuiteResult) -> Option<HeavyLoss> {
        let mut misses: Vec<Option<Miss>> = Vec::new();
        let mut members: BTreeMap<usize, Member> = BTreeMap::new();
        let mut unbuilt = Vec::new();
        for question in &result.questions {
            // What is lost without a failure of its own is lost to the question's first.
            let mut knock_on = Marks::default();
            let mut first_group = None;
            for case in &question.cases {
                let lost = case
                    .score
                    .map_or(Marks::default(), |score| case.worth - score);
                let own = case.failure().filter(|failure| {
                    ![Verdict::Error, Verdict::Skipped].contains(&failure.verdict)
                });
                let Some(failure) = own else {
                    knock_on = knock_on + lost;
                    misses.push(case.failure().map(|_| Miss::Unjudged));
                    continue;
                };
                let group = self.group_of(&failure.cause);
                first_group = first_group.or(case.counts.then_some(group));
                unbuilt.extend((failure.verdict == Verdict::BuildFailed).then_some(group));
                let member = members.entry(group).or_insert(Member {
                    student,
                    cases: Vec::new(),
                    cost: Marks::default(),
                });
                member.cases.push(misses.len());
                member.cost = member.cost + lost;
                let difference = failure.evidence.difference.as_ref();
                let answer = difference.and_then(|difference| {
                    Some(hash(&(&difference.expected, difference.actual.as_ref()?)))
                });
                misses.push(Some(Miss::Failed { group, answer }));
            }
            if let Some(member) = first_group.and_then(|group| members.get_mut(&group)) {
                member.cost = member.cost + knock_on;
            }
        }
        // One case that is worth most of the marks is no slip that spread.
        let is_heavy = |(group, member): &(&usize, &Member)| {
            let has_spread = member.cases.len() > 1
                || unbuilt.contains(group)
                || misses.contains(&Some(Miss::Unjudged));
            has_spread && member.cost + member.cost > result.max_score()
        };
        let heavy = members
            .iter()
            .find(is_heavy)
            .map(|(&group, member)| HeavyLoss {
                heading: self.groups[group].heading.clone(),
                cost: member.cost,
            });
        for (group, member) in members {
            self.groups[group].members.push(member);
        }
        self.students
            .extend((!misses.is_empty()).then_some((student, misses)));
        heavy
    }

    pub fn analyse(mut self) -> Analysis {
        let cases = self.students.values().next().map_or(0, Vec::len);
        let is_passed = |case: usize| self.students.values().any(|misses| misses[case].is_none());
        let passable: Vec<_> = (0..cases).map(is_passed).collect();
        let mut never_passed = Vec::new();
        for case in 0..cases {
            let strong = self
                .students
                .values()
                .filter(|misses| is_strong(misses, case, &passable));
            let strong: Vec<_> = strong.map(|misses| &misses[case]).collect();
            let mut votes: HashMap<&Miss, usize> = HashMap::new();
            strong
                .iter()
                .copied()
                .flatten()
                .for_each(|miss| *votes.entry(miss).or_default() += 1);
            let agreed = votes
                .into_iter()
                .find(|(_, votes)| *votes >= FEWEST_TO_DOUBT && 3 * votes >= 2 * strong.len());
            if let Some((Miss::Failed { group, .. }, _)) = agreed {
                self.groups[*group].doubted.push(case);
            } else if !passable[case] && strong.len() >= FEWEST_TO_DOUBT && passable.contains(&true)
            {
                never_passed.push(case);
            }
        }
        self.groups.sort_by_cached_key(|group| {
            (
                group.doubted.is_empty(),
                group.cost().is_zero(),
                Reverse((group.members.len(), group.cost())),
                group.heading.clone(),
            )
        });
        Analysis {
            groups: self.groups,
            never_passed,
        }
    }

    fn group_of(&mut self, cause: &Cause) -> usize {
        *self.by_cause.entry(cause.shared()).or_insert_with(|| {
            self.groups.push(FailureGroup {
                id: hash(&cause.shared()),
                heading: words(&cause.shared()).heading,
                members: Vec::new(),
                doubted: Vec::new(),
            });
            self.groups.len() - 1
        })
    }
}

impl FailureGroup {
    /// To the whole class.
    pub fn cost(&self) -> Marks {
        self.members.iter().map(|member| member.cost).sum()
    }
}

/// Whether a student passes nine in ten of the other cases. One typo in a suite may spoil several, so those that they
/// fail with the very same line are left out, and so are those that nobody passes.
fn is_strong(misses: &[Option<Miss>], case: usize, passable: &[bool]) -> bool {
    let own = &misses[case];
    let shows_a_line = matches!(
        own,
        Some(Miss::Failed {
            answer: Some(_),
            ..
        })
    );
    let others = (0..misses.len())
        .filter(|&other| other != case && !(shows_a_line && misses[other] == *own));
    let others = others.filter(|&other| misses[other] != Some(Miss::Unjudged));
    let passed = others
        .clone()
        .filter(|&other| misses[other].is_none())
        .count();
    match own {
        Some(Miss::Unjudged) => false,
        _ if passed == 0 => {
            (own.is_none() || shows_a_line && !passable[case]) && others.count() == 0
        }
        _ => 10 * passed >= 9 * others.filter(|&other| passable[other]).count(),
    }
}
