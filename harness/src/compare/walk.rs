//! Matching a sequence against wants with wildcards between them, reading each item once.

use std::collections::HashMap;
use std::hash::Hash;

const BITS: usize = u64::BITS as usize;

/// How far the best attempt at matching came: the first want that it did not meet, and the item that it had reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stuck {
    pub want: usize,
    pub line: usize,
}

/// `None` among the `wants` is any run of items. Wants that remain when the items end must each be `optional`.
pub fn walk<W: Copy + Eq + Hash, T: Copy>(
    wants: &[Option<W>],
    mut items: impl Iterator<Item = T>,
    fits: impl Fn(W, T) -> bool,
    optional: impl Fn(W) -> bool,
) -> Option<Stuck> {
    let may_end_at = |want: usize| wants[want..].iter().flatten().all(|&want| optional(want));
    let mut best = Stuck::default();
    for &want in wants.iter().map_while(Option::as_ref) {
        match items.next() {
            Some(item) if fits(want, item) => {
                best = Stuck {
                    want: best.want + 1,
                    line: best.line + 1,
                }
            }
            Some(_) => return Some(best),
            None => return (!may_end_at(best.want)).then_some(best),
        }
    }
    if best.want == wants.len() {
        return items.next().map(|_| best);
    }
    // Each stretch between wildcards takes the first place where it fits, but the last must also reach the end.
    loop {
        best.want += 1;
        let start = best.want;
        let stretch: Vec<_> = wants[start..].iter().map_while(|want| *want).collect();
        let is_last = start + stretch.len() == wants.len();
        if is_last && stretch.is_empty() {
            return None;
        }
        let (mut attempts, mut line) = (Attempts::new(&stretch), best.line);
        while is_last || attempts.longest() < stretch.len() {
            let Some(item) = items.next() else {
                return (!may_end_at(start + attempts.longest())).then_some(best);
            };
            attempts.advance(|want| fits(want, item));
            line += 1;
            if start + attempts.longest() > best.want {
                best = Stuck {
                    want: start + attempts.longest(),
                    line,
                };
            }
        }
    }
}

/// Every attempt to match one stretch, whichever item it began at, moved on together (the shift-and method).
/// Equal wants are tested once for an item, so that many of them cost little more than one.
struct Attempts<W> {
    /// The different wants, and for each place in the stretch the index of its own.
    distinct: Vec<Distinct<W>>,
    places: Vec<usize>,
    /// Bit `n` is set if the latest items meet the first `n + 1` wants. The last word is never zero.
    alive: Vec<u64>,
    untested: Vec<u64>,
}

struct Distinct<W> {
    want: W,
    /// Its places, as the index of a word and the bits within it.
    bits: Vec<(usize, u64)>,
}

impl<W: Copy + Eq + Hash> Attempts<W> {
    fn new(stretch: &[W]) -> Self {
        let (mut distinct, mut places, mut indexes) = (Vec::new(), Vec::new(), HashMap::new());
        for (place, &want) in stretch.iter().enumerate() {
            let index = *indexes.entry(want).or_insert_with(|| {
                distinct.push(Distinct {
                    want,
                    bits: Vec::new(),
                });
                distinct.len() - 1
            });
            let bit = 1 << (place % BITS);
            match distinct[index].bits.last_mut() {
                Some((word, bits)) if *word == place / BITS => *bits |= bit,
                _ => distinct[index].bits.push((place / BITS, bit)),
            }
            places.push(index);
        }
        Self {
            distinct,
            places,
            alive: Vec::new(),
            untested: Vec::new(),
        }
    }

    /// How many wants the oldest attempt has met.
    fn longest(&self) -> usize {
        self.alive.last().map_or(0, |word| {
            self.alive.len() * BITS - word.leading_zeros() as usize
        })
    }

    fn advance(&mut self, fits: impl Fn(W) -> bool) {
        let is_complete = self.longest() == self.places.len();
        let mut carry = 1;
        for word in &mut self.alive {
            (*word, carry) = (*word << 1 | carry, *word >> (BITS - 1));
        }
        self.alive.push(carry);
        if is_complete {
            self.alive[self.places.len() / BITS] &= !(1 << (self.places.len() % BITS));
        }
        self.untested.clone_from(&self.alive);
        for word in 0..self.alive.len() {
            while self.untested[word] != 0 {
                let place = word * BITS + self.untested[word].trailing_zeros() as usize;
                let Distinct { want, bits } = &self.distinct[self.places[place]];
                let is_met = fits(*want);
                let words = self.alive.len();
                for &(index, bits) in bits.iter().take_while(|(index, _)| *index < words) {
                    self.untested[index] &= !bits;
                    if !is_met {
                        self.alive[index] &= !bits;
                    }
                }
            }
        }
        while self.alive.last() == Some(&0) {
            self.alive.pop();
        }
    }
}
