//! Marks as exact fractions, so that three thirds make one.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedDiv, CheckedMul, ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Stored exactly, as a string such as `"2/3"`. Reports print [`Marks::to_number`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks(Ratio<i128>);

const MILLION: f64 = 1e6;
/// Two fractions with no larger denominator can be added without overflow.
const LARGEST_DENOMINATOR: i128 = 1 << 50;
const FINEST_PART: i128 = 10_i128.pow(12);

impl Marks {
    pub fn whole(count: usize) -> Self {
        Self(Ratio::from_integer(count as i128))
    }

    /// The decimal that a person typed, to six places: 0.1 is one tenth. `None` outside 0 to a million.
    pub fn from_decimal(number: f64) -> Option<Self> {
        (0.0..=MILLION).contains(&number).then(|| {
            Self(Ratio::new(
                (number * MILLION).round() as i128,
                MILLION as i128,
            ))
        })
    }

    /// As [`Marks::from_decimal`], but it may be negative.
    pub fn from_signed_decimal(number: f64) -> Option<Self> {
        let size = Self::from_decimal(number.abs())?;
        Some(if number < 0.0 {
            Self::default() - size
        } else {
            size
        })
    }

    /// The part of these marks that `weight` earns out of `total`.
    pub fn share(self, weight: Self, total: Self) -> Self {
        if total.is_zero() {
            return Self::default();
        }
        let part = weight.0.checked_div(&total.0);
        match part.and_then(|part| part.checked_mul(&self.0)) {
            Some(exact) => Self::bounded(exact),
            None => Self::nearest(self.to_f64() * weight.to_f64() / total.to_f64()),
        }
    }

    /// Unrelated weights make a sum's denominator grow without end, so a very fine fraction is rounded.
    fn bounded(exact: Ratio<i128>) -> Self {
        if *exact.denom() <= LARGEST_DENOMINATOR {
            Self(exact)
        } else {
            Self::nearest(Self(exact).to_f64())
        }
    }

    fn nearest(number: f64) -> Self {
        let parts = (number * FINEST_PART as f64).round() as i128;
        Self(Ratio::new(parts, FINEST_PART))
    }

    pub fn is_zero(self) -> bool {
        self.0.is_zero()
    }

    pub fn to_f64(self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }

    /// A JSON number, with no fraction where the marks are whole.
    pub fn to_number(self) -> serde_json::Value {
        match self.0.to_i64() {
            Some(whole) if self.0.is_integer() => whole.into(),
            _ => self.to_f64().into(),
        }
    }
}

/// Rounds half up to two places, or to the given precision, and drops trailing zeros.
impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = 10_i128.pow(f.precision().unwrap_or(2) as u32);
        let rounded = (self.0 * scale).round().to_integer() as f64 / scale as f64;
        write!(f, "{rounded}")
    }
}

impl Add for Marks {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::bounded(self.0 + other.0)
    }
}

impl Sub for Marks {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::bounded(self.0 - other.0)
    }
}

impl Sum for Marks {
    fn sum<I: Iterator<Item = Self>>(marks: I) -> Self {
        marks.fold(Self::default(), Add::add)
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Marks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ratio::from_str(&String::deserialize(deserializer)?)
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn shares_add_up_to_the_whole(tenths in 1..1000u32, weights in prop::collection::vec(1..50usize, 1..40)) {
            let marks = Marks::from_decimal(f64::from(tenths) / 10.0).unwrap();
            let total = weights.iter().copied().map(Marks::whole).sum();
            let shares = weights.iter().map(|&weight| marks.share(Marks::whole(weight), total));
            prop_assert_eq!(shares.sum::<Marks>(), marks);
        }

        #[test]
        fn awkward_weights_add_up_without_overflow(weights in prop::collection::vec(0.000_001..1000.0, 1..60)) {
            let one = Marks::whole(1);
            let share = |weight: &f64| one.share(one, one + Marks::from_decimal(*weight).unwrap());
            let total: Marks = weights.iter().map(share).sum();
            let rough: f64 = weights.iter().map(|weight| 1.0 / (1.0 + weight)).sum();
            prop_assert!((total.to_f64() - rough).abs() < 1e-4);
        }
    }

    #[test]
    fn rounds_the_exact_fraction_half_up() {
        assert_eq!(Marks::from_decimal(1.005).unwrap().to_string(), "1.01");
        assert_eq!(
            Marks::whole(2)
                .share(Marks::whole(1), Marks::whole(3))
                .to_string(),
            "0.67"
        );
        assert_eq!(Marks::whole(10).to_string(), "10");
    }
}
