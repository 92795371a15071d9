//! Which cases may be at fault themselves, going by how the strongest students fare in them.

use std::collections::HashMap;

/// Fewer students than this agree by chance.
const FEWEST_TO_DOUBT: usize = 3;

/// How a student did not pass a case.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Miss {
    /// It has no verdict of its own: it could not be marked, or a case that it needs failed.
    Unjudged,
    Failed {
        /// Its index among the class's causes.
        cause: usize,
        /// The hash of the wrong line and the right one. Those who "print a wrong number" agree only if it is the same one.
        answer: Option<String>,
    },
}

#[derive(Default)]
pub struct Doubts<'a> {
    /// Each case that the strongest students fail in one way, with that way.
    pub disputed: Vec<(usize, &'a Miss)>,
    /// The other cases that nobody passes, although some pass nearly everything else.
    pub never_passed: Vec<usize>,
}

impl Miss {
    pub fn cause(&self) -> Option<usize> {
        match self {
            Self::Failed { cause, .. } => Some(*cause),
            Self::Unjudged => None,
        }
    }
}

impl<'a> Doubts<'a> {
    /// For each student whose work was run: how each case went, `None` for a pass.
    pub fn among(students: &[&'a [Option<Miss>]]) -> Self {
        let cases = students.first().map_or(0, |misses| misses.len());
        let is_passed = |case: usize| students.iter().any(|misses| misses[case].is_none());
        let passable: Vec<_> = (0..cases).map(is_passed).collect();
        let mut doubts = Self::default();
        for case in 0..cases {
            let strong: Vec<_> = students
                .iter()
                .filter(|misses| is_strong(misses, case, &passable))
                .map(|misses| misses[case].as_ref())
                .collect();
            if let Some(miss @ Miss::Failed { .. }) = agreed(&strong) {
                doubts.disputed.push((case, miss));
            } else if !passable[case] && strong.len() >= FEWEST_TO_DOUBT && passable.contains(&true)
            {
                doubts.never_passed.push(case);
            }
        }
        doubts
    }
}

/// The way in which two thirds of these students fail a case, if there is one.
fn agreed<'a>(students: &[Option<&'a Miss>]) -> Option<&'a Miss> {
    let mut votes: HashMap<&Miss, usize> = HashMap::new();
    for miss in students.iter().flatten() {
        *votes.entry(miss).or_default() += 1;
    }
    let is_enough = |votes: usize| votes >= FEWEST_TO_DOUBT && 3 * votes >= 2 * students.len();
    let mut votes = votes.into_iter();
    votes.find_map(|(miss, votes)| is_enough(votes).then_some(miss))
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
