//! Finding decimal numbers in text, and judging whether two are close enough.

use crate::suite::Tolerance;

/// The length of the number that opens `text`. After a letter or digit, `-` is a hyphen and `.` is a full stop.
pub fn length_at(text: &str, previous: Option<char>) -> Option<usize> {
    let bytes = text.as_bytes();
    let digits = |from: usize| {
        bytes
            .iter()
            .skip(from)
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    let attached = previous.is_some_and(char::is_alphanumeric);
    let sign = usize::from(!attached && text.starts_with('-'));
    let mut end = sign + digits(sign);
    let may_have_point = end > 0 || !(attached || previous == Some('.'));
    if may_have_point && bytes.get(end) == Some(&b'.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    if end == sign {
        return None;
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if digits(exponent) > 0 {
            end = exponent + digits(exponent);
        }
    }
    Some(end)
}

/// The boundary itself is close enough.
pub fn close(expected: &str, actual: &str, tolerance: Tolerance) -> bool {
    if expected == actual {
        return true;
    }
    let finite = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(wanted), Some(found)) = (finite(expected), finite(actual)) else {
        return false;
    };
    let allowed = tolerance
        .absolute
        .unwrap_or(0.0)
        .max(tolerance.relative.unwrap_or(0.0) * wanted.abs());
    if let Some(gap) = whole_gap(expected, actual) {
        return gap <= allowed * (1.0 + 4.0 * f64::EPSILON);
    }
    // In binary, 1.1 - 1.0 is a little more than 0.1.
    let rounding = 2.0 * f64::EPSILON * wanted.abs().max(found.abs());
    (wanted - found).abs() <= allowed + rounding.min(allowed / 2.0)
}

/// The distance between two whole numbers, whose last digits a float would lose.
fn whole_gap(expected: &str, actual: &str) -> Option<f64> {
    let is_whole = |text: &str| !text.contains(['.', 'e', 'E']);
    if !is_whole(expected) || !is_whole(actual) {
        return None;
    }
    if let (Ok(wanted), Ok(found)) = (expected.parse::<i128>(), actual.parse::<i128>()) {
        return Some(wanted.abs_diff(found) as f64);
    }
    let shared = expected
        .bytes()
        .zip(actual.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let from = if expected.len() == actual.len() {
        shared
    } else {
        0
    };
    Some(
        (expected[from..].parse::<f64>().ok()? - actual[from..].parse::<f64>().ok()?)
            .abs()
            .max(1.0),
    )
}
