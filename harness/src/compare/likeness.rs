//! When two pieces of a line count as the same, under `ignore_case` and `tolerance`.

use std::borrow::Cow;

use super::numbers;
use crate::suite::{Comparison, Tolerance};

#[derive(Clone, Copy, Debug, Default)]
pub struct Likeness {
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// The unit of comparing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom<'a> {
    Character(char),
    Number(&'a str),
}

impl Likeness {
    pub fn of(how: &Comparison) -> Self {
        Self {
            ignore_case: how.ignore_case,
            tolerance: how.tolerance,
        }
    }

    pub fn same(self, expected: &str, actual: &str) -> bool {
        if expected == actual || (!self.ignore_case && self.tolerance.is_none()) {
            return expected == actual;
        }
        let mut found = self.atoms(actual);
        self.atoms(expected).all(|wanted| {
            found
                .next()
                .is_some_and(|atom| self.same_atom(wanted, atom))
        }) && found.next().is_none()
    }

    pub fn same_atom(self, expected: Atom, actual: Atom) -> bool {
        match (expected, actual, self.tolerance) {
            (Atom::Character(a), Atom::Character(b), _) => {
                a == b || (self.ignore_case && fold(a) == fold(b))
            }
            (Atom::Number(a), Atom::Number(b), Some(tolerance)) => numbers::close(a, b, tolerance),
            _ => false,
        }
    }

    pub fn atoms(self, text: &str) -> impl Iterator<Item = Atom<'_>> + Clone {
        atoms(text, self.tolerance.is_some())
    }

    pub fn folded(self, text: &str) -> Cow<'_, str> {
        if self.ignore_case {
            text.chars().map(fold).collect()
        } else {
            text.into()
        }
    }

    /// `expected`, with the forgiven differences at both ends spelt as in `actual`, so that none gets the blame.
    pub fn harmonise(self, expected: &str, actual: &str) -> String {
        let alike = |(wanted, found): &(Atom, Atom)| self.same_atom(*wanted, *found);
        let lengths =
            |(a, b), (wanted, found): (Atom, Atom)| (a + wanted.bytes(), b + found.bytes());
        let (from, head) = self
            .atoms(expected)
            .zip(self.atoms(actual))
            .take_while(alike)
            .fold((0, 0), lengths);
        let (wanted, found) = (&expected[from..], &actual[head..]);
        let (mut cut, mut tail) = (0, 0);
        if wanted.len().max(found.len()) <= LONGEST_TAIL {
            let backwards = |text| self.atoms(text).collect::<Vec<_>>().into_iter().rev();
            (cut, tail) = backwards(wanted)
                .zip(backwards(found))
                .take_while(alike)
                .fold((0, 0), lengths);
        }
        [
            &actual[..head],
            &wanted[..wanted.len() - cut],
            &found[found.len() - tail..],
        ]
        .concat()
    }
}

const LONGEST_TAIL: usize = 4096;

impl Atom<'_> {
    pub fn bytes(self) -> usize {
        match self {
            Self::Character(c) => c.len_utf8(),
            Self::Number(digits) => digits.len(),
        }
    }
}

/// One spelling for both letter cases. Going through the capital joins Greek's two small sigmas.
pub fn fold(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    let mut capitals = c.to_uppercase();
    let capital = if capitals.len() == 1 {
        capitals.next().unwrap_or(c)
    } else {
        c
    };
    capital.to_lowercase().next().unwrap_or(c)
}

pub fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    atoms(text, true).filter_map(|atom| {
        if let Atom::Number(digits) = atom {
            Some(digits)
        } else {
            None
        }
    })
}

/// `text` with `mask` in place of each number.
pub fn without_numbers(text: &str, mask: char) -> String {
    atoms(text, true)
        .map(|atom| {
            if let Atom::Character(c) = atom {
                c
            } else {
                mask
            }
        })
        .collect()
}

pub fn atoms(mut text: &str, whole_numbers: bool) -> impl Iterator<Item = Atom<'_>> + Clone {
    let mut previous = None;
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let may_be_number = whole_numbers && matches!(first, '0'..='9' | '-' | '.');
        let length = may_be_number
            .then(|| numbers::length_at(text, previous))
            .flatten();
        let atom = length.map_or(Atom::Character(first), |length| {
            Atom::Number(&text[..length])
        });
        previous = Some(if length.is_some() { '0' } else { first });
        text = &text[atom.bytes()..];
        Some(atom)
    })
}
