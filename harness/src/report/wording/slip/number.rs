//! How a number differs from the expected one, in words.

use super::phrases::{counted, quote};
use crate::outcome::slip::NumberFault;

/// What follows the two numbers: whole sentences, each after a space, or nothing.
pub fn advice(fault: &NumberFault) -> String {
    let advice = match fault {
        NumberFault::DecimalPlaces(0) => "Write it as a whole number, with no decimal point.".into(),
        NumberFault::DecimalPlaces(places) => {
            format!("Here it should have {}.", counted(*places, "decimal place"))
        }
        NumberFault::LeadingZeros => "Only the zeros in front differ: check the width in its format.".into(),
        NumberFault::Notation => {
            "The value is right, but it is written in another notation: choose a format for it.".into()
        }
        NumberFault::NegativeZero => {
            "A zero, or a tiny negative number that rounds to zero, should have no minus sign.".into()
        }
        NumberFault::LostFraction => "The part after the decimal point is lost. That usually comes from a \
             whole-number division, or from a result that is kept or shown as a whole number."
            .into(),
        NumberFault::KeptFraction => {
            "A whole number is wanted: check whether the task calls for whole-number division, or for rounding.".into()
        }
        NumberFault::Rounded => "The two differ only in how far they are rounded.".into(),
        NumberFault::Rounding => "Only the last digit is out. Check that you round rather than cut off, only at \
             the very end, and that your constants have enough digits."
            .into(),
        NumberFault::LostPrecision => "Only the first digits are right. Look for a type or a constant with too \
             few digits, such as `float` where `double` is needed."
            .into(),
        NumberFault::Overflow(bits) => format!(
            "The right answer does not fit in a {bits}-bit integer, so it overflowed. Use a wider type for the \
             result, for each step on the way, and in the format that prints it."
        ),
        NumberFault::NotFinite => {
            "Such a value usually comes from dividing by zero, or from the root or logarithm of a negative number."
                .into()
        }
        NumberFault::Joined([left, right]) => format!(
            "That is {} and {} side by side, and their sum is the right answer. `+` joins text: make sure that \
             both are numbers when you add them.",
            quote(left),
            quote(right)
        ),
        NumberFault::Sign => "Only the sign is wrong. If it comes from a subtraction, check the order.".into(),
        NumberFault::OneTooLarge => "It is 1 too large.".into(),
        NumberFault::OneTooSmall => "It is 1 too small.".into(),
        NumberFault::TimesTooLarge(times) => format!("It is {times} times too large."),
        NumberFault::TimesTooSmall(times) => format!("It is {times} times too small."),
        NumberFault::OutsideTolerance => "A small difference is allowed, but this one is too large.".into(),
        NumberFault::Wrong => return String::new(),
    };
    format!(" {advice}")
}

pub const COUNTING: &str =
    "If it comes from counting or from a loop, check where that starts and stops.";

/// Reads on after "3 students". `at` says where the number stands.
pub fn heading(fault: &NumberFault, verb: &str, at: &str) -> String {
    match fault {
        NumberFault::LostFraction => format!("lose the fraction of the number{at}"),
        NumberFault::Overflow(bits) => format!("overflow a {bits}-bit integer{at}"),
        _ if fault.is_format() => format!("write the number{at} in the wrong format"),
        _ => format!("{verb} a wrong number{at}"),
    }
}
