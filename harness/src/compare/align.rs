//! The cheapest way to line up two short sequences, wildcards included. Callers bound the lengths.

use super::likeness::fold;

/// The cost of an item that is missing or extra. A changed item is priced against this.
pub const GAP: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Same,
    /// Taken by a wildcard.
    Absorbed,
    Changed,
    Missing,
    Extra,
}

/// An edit, and where both sequences stand before it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub edit: Edit,
    pub expected: usize,
    pub actual: usize,
}

impl Step {
    pub fn is_fault(&self) -> bool {
        !matches!(self.edit, Edit::Same | Edit::Absorbed)
    }
}

/// `price` is 0 for items that match.
pub fn align(
    (rows, columns): (usize, usize),
    is_wildcard: impl Fn(usize) -> bool,
    price: impl Fn(usize, usize) -> u32,
) -> Vec<Step> {
    // Each cell holds the cost of the rest, and its first edit: `None` leaves a wildcard.
    let mut table = vec![vec![(0, None); columns + 1]; rows + 1];
    for row in (0..=rows).rev() {
        for column in (0..=columns).rev() {
            let right = (column < columns).then(|| table[row][column + 1].0);
            let down = (row < rows).then(|| table[row + 1][column].0);
            let choices = if row < rows && is_wildcard(row) {
                [
                    right.map(|rest| (rest, Some(Edit::Absorbed))),
                    down.map(|rest| (rest, None)),
                    None,
                ]
            } else {
                let pair = right.and(down).map(|_| {
                    let cost = price(row, column);
                    (
                        table[row + 1][column + 1].0 + cost,
                        Some(if cost == 0 { Edit::Same } else { Edit::Changed }),
                    )
                });
                let gap = |rest: Option<u32>, edit| rest.map(|rest| (rest + GAP, Some(edit)));
                [pair, gap(down, Edit::Missing), gap(right, Edit::Extra)]
            };
            table[row][column] = choices
                .into_iter()
                .flatten()
                .min_by_key(|choice| choice.0)
                .unwrap_or_default();
        }
    }
    let (mut steps, mut expected, mut actual) = (Vec::new(), 0, 0);
    while expected < rows || actual < columns {
        let edit = table[expected][actual].1;
        steps.extend(edit.map(|edit| Step {
            edit,
            expected,
            actual,
        }));
        expected += usize::from(!matches!(edit, Some(Edit::Absorbed | Edit::Extra)));
        actual += usize::from(!matches!(edit, None | Some(Edit::Missing)));
    }
    steps
}

/// The pairs of neighbouring characters in the start of a line, hashed, so that any two lines compare at once.
pub struct Sketch([u64; 8]);

impl Sketch {
    pub fn of(line: &str) -> Self {
        let (mut bits, mut previous) = ([0; 8], 0_u32);
        for next in line
            .trim()
            .chars()
            .take(160)
            .map(|c| u32::from(fold(c)))
            .chain([0])
        {
            let bit = (previous << 11 ^ next).wrapping_mul(0x9E37_79B1) >> 23;
            bits[bit as usize / 64] |= 1 << (bit % 64);
            previous = next;
        }
        Self(bits)
    }

    /// From 0, for nothing in common, to 100.
    pub fn similarity(&self, other: &Self) -> u32 {
        let pairs = || self.0.iter().zip(&other.0);
        let shared: u32 = pairs().map(|(a, b)| (a & b).count_ones()).sum();
        200 * shared
            / pairs()
                .map(|(a, b)| a.count_ones() + b.count_ones())
                .sum::<u32>()
    }
}
