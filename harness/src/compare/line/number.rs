//! How a number differs from the expected one.

use crate::compare::draw::last;
use crate::compare::likeness::{Likeness, numbers_in};
use crate::compare::numbers::length_at;
use crate::outcome::slip::NumberFault;

/// A float holds every whole number below this.
const EXACT: f64 = 9e15;
/// Many small numbers happen to be the sum of the digits of another.
const UNLIKELY_SUM: u64 = 19;

pub fn is_number(text: &str) -> bool {
    length_at(text, None) == Some(text.len())
}

/// How much too large `actual` is, if both are whole.
pub fn whole_gap(expected: &str, actual: &str) -> Option<i64> {
    actual
        .parse::<i64>()
        .ok()?
        .checked_sub(expected.parse().ok()?)
}

/// `before` is what the line holds before the number.
pub fn fault(expected: &str, actual: &str, before: &str, likeness: Likeness) -> NumberFault {
    let (Some(wanted), Some(found)) = (Written::parse(expected), Written::parse(actual)) else {
        return NumberFault::Wrong;
    };
    let otherwise = if likeness.tolerance.is_some() {
        NumberFault::OutsideTolerance
    } else {
        NumberFault::Wrong
    };
    overflow(expected, actual)
        .or_else(|| fraction(wanted, found))
        .or_else(|| format(wanted, found))
        .or_else(|| joined(expected, actual, before))
        .or_else(|| near_miss(wanted, found))
        .unwrap_or(otherwise)
}

#[derive(Clone, Copy)]
struct Written<'a> {
    text: &'a str,
    value: f64,
    places: usize,
    has_exponent: bool,
}

impl<'a> Written<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let has_exponent = text.contains(['e', 'E']);
        Some(Self {
            text,
            value: text.parse().ok().filter(|value: &f64| value.is_finite())?,
            places: text
                .split_once('.')
                .filter(|_| !has_exponent)
                .map_or(0, |(_, decimals)| decimals.len().min(100)),
            has_exponent,
        })
    }

    fn is_whole(self) -> bool {
        self.value.fract() == 0.0
    }

    fn rounds_to(self, other: Self) -> bool {
        format!("{:.*}", other.places, self.value).parse() == Ok(other.value)
    }

    fn significant_digits(self) -> usize {
        self.text
            .trim_matches(['-', '0', '.'])
            .replace('.', "")
            .len()
    }
}

fn overflow(expected: &str, actual: &str) -> Option<NumberFault> {
    let found: i128 = actual.parse().ok()?;
    let digits = expected.strip_prefix('-').unwrap_or(expected);
    let size = digits.chars().try_fold(0_i128, |size, digit| {
        Some(
            size.wrapping_mul(10)
                .wrapping_add(digit.to_digit(10)?.into()),
        )
    })?;
    let wanted = if digits == expected {
        size
    } else {
        size.wrapping_neg()
    };
    let wraps = |bits: &u32| {
        let holds = |number: i128| (-(1 << (bits - 1))..1 << bits).contains(&number);
        let is_too_large =
            digits.len() > 30 || !(-(1 << (bits - 1))..1 << (bits - 1)).contains(&wanted);
        is_too_large
            && holds(found)
            && wanted != found
            && wanted.wrapping_sub(found) % (1 << bits) == 0
    };
    [32, 64].into_iter().find(wraps).map(NumberFault::Overflow)
}

fn fraction(wanted: Written, found: Written) -> Option<NumberFault> {
    // A zero has too many other reasons, unless it is all that is left of a number below 1.
    if !wanted.is_whole()
        && found.is_whole()
        && [wanted.value.trunc(), wanted.value.floor()].contains(&found.value)
    {
        return Some(NumberFault::LostFraction);
    }
    let is_cut = [
        found.value.trunc(),
        found.value.floor(),
        found.value.round(),
    ]
    .contains(&wanted.value);
    (wanted.places == 0 && !wanted.has_exponent && !found.is_whole() && is_cut)
        .then_some(NumberFault::KeptFraction)
}

fn format(wanted: Written, found: Written) -> Option<NumberFault> {
    let is_equal = wanted.value == found.value && wanted.value.abs() < EXACT;
    if wanted.has_exponent || found.has_exponent {
        let agrees = (wanted.value - found.value).abs() <= 5e-6 * wanted.value.abs();
        return agrees.then_some(NumberFault::Notation);
    }
    if is_equal && found.text.strip_prefix('-') == Some(wanted.text) {
        return Some(NumberFault::NegativeZero);
    }
    if wanted.places == found.places {
        return is_equal.then_some(NumberFault::LeadingZeros);
    }
    let agrees = if found.places > wanted.places {
        found.rounds_to(wanted)
    } else {
        wanted.rounds_to(found)
    };
    (agrees && wanted.value.abs() < EXACT).then_some(NumberFault::DecimalPlaces(wanted.places))
}

fn joined(expected: &str, actual: &str, before: &str) -> Option<NumberFault> {
    let sum: u64 = expected.parse().ok()?;
    let is_shown = |part: &str| numbers_in(last(before, 200)).any(|number| number == part);
    let value = |part: &str| part.parse::<u64>().ok().filter(|_| !part.starts_with('0'));
    (1..actual.len().min(20))
        .map(|at| actual.split_at(at))
        .find_map(|(left, right)| {
            let adds_up = value(left)?.checked_add(value(right)?) == Some(sum);
            (adds_up && (sum >= UNLIKELY_SUM || (is_shown(left) && is_shown(right))))
                .then(|| NumberFault::Joined([left.into(), right.into()]))
        })
}

fn near_miss(wanted: Written, found: Written) -> Option<NumberFault> {
    let (a, b) = (wanted.value, found.value);
    if a == -b && a != 0.0 {
        return Some(NumberFault::Sign);
    }
    match whole_gap(wanted.text, found.text) {
        // Between 0 and 1 lies a yes or a no, as often as a count.
        Some(1 | -1) if a.abs().max(b.abs()) <= 1.0 => return None,
        _ if a.abs() >= EXACT => return None,
        Some(1) => return Some(NumberFault::OneTooLarge),
        Some(-1) => return Some(NumberFault::OneTooSmall),
        _ => {}
    }
    let digits = wanted.significant_digits();
    if digits > 7
        && (a - b).abs() < 3e-7 * a.abs()
        && (wanted.places > 0 || f64::from(a as f32) == b)
    {
        return Some(NumberFault::LostPrecision);
    }
    let last_places = ((a - b).abs() * 10_f64.powi(wanted.places as i32)).round();
    if wanted.places > 0 && wanted.places == found.places && digits > 1 && last_places == 1.0 {
        return Some(NumberFault::Rounding);
    }
    let is_times = |large: f64, small: f64, times: u32| {
        (large - small * f64::from(times)).abs() < 1e-9 * large.abs()
    };
    [10, 100, 1000].into_iter().find_map(|times| {
        let too_large = is_times(b, a, times).then_some(NumberFault::TimesTooLarge(times));
        too_large.or_else(|| is_times(a, b, times).then_some(NumberFault::TimesTooSmall(times)))
    })
}
