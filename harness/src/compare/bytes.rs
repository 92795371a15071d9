//! Comparing files that are not text.

use super::mismatch::TextMismatch;
use crate::outcome::Difference;
use crate::outcome::slip::TextFault;

/// How many bytes are shown before the first wrong one, and from it on.
const BEFORE: usize = 4;
const FROM: usize = 12;

pub fn bytes(expected: &[u8], actual: &[u8]) -> Result<(), Box<TextMismatch>> {
    if expected == actual {
        return Ok(());
    }
    let offset = expected
        .iter()
        .zip(actual)
        .take_while(|(a, b)| a == b)
        .count();
    let from = offset.saturating_sub(BEFORE);
    let hex = |bytes: &[u8]| {
        let shown: Vec<_> = bytes
            .iter()
            .take(offset + FROM)
            .skip(from)
            .map(|byte| format!("{byte:02X}"))
            .collect();
        (!shown.is_empty()).then(|| shown.join(" "))
    };
    let (wanted, found) = (expected.get(offset).copied(), actual.get(offset).copied());
    let width = |byte: Option<u8>| byte.map_or(0, |_| "00".len());
    Err(Box::new(TextMismatch {
        slip: TextFault::WrongByte {
            offset,
            expected: wanted,
            actual: found,
        }
        .into(),
        difference: Some(Difference {
            expected: hex(expected),
            actual: hex(actual),
            start: "00 ".len() * (offset - from),
            expected_length: width(wanted),
            actual_length: width(found),
            grid: None,
        }),
        line: 0,
        offset,
    }))
}
