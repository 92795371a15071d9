//! Text that gives away where it came from: unset memory, an address, a prompt, a note for debugging.

use std::sync::LazyLock;

use regex::Regex;

use crate::compare::draw::{brief, first};
use crate::compare::likeness::numbers_in;
use crate::outcome::slip::LineFault;
use crate::outcome::stray_byte;

/// What compilers, and the allocator as we set it, put in each byte of memory that was given no value.
const FILLER_BYTES: [u8; 2] = [0xFE, 0xAA];
/// How far a sum that began with the filler is taken to stray from it.
const DRIFT: i128 = 100_000;
/// How many characters of a line are searched.
const REACH: usize = 2000;

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid regex")
}

/// What `actual` holds that no change of wording would mend, and `expected` does not.
pub fn unreadable(expected: &str, actual: &str) -> Option<LineFault> {
    let has_stray = |text: &str| text.chars().any(|c| stray_byte(c).is_some());
    if has_stray(actual) && !has_stray(expected) {
        return Some(if has_filler_bytes(actual) {
            LineFault::Filler { number: None }
        } else if actual.strip_prefix(expected).is_some_and(is_end_of_input) {
            LineFault::EndOfInput
        } else {
            LineFault::StrayBytes
        });
    }
    if actual.contains('\0') && !expected.contains('\0') {
        return Some(LineFault::Nul);
    }
    let (expected, actual) = (first(expected, REACH), first(actual, REACH));
    if actual.contains("\x1b[") && !expected.contains("\x1b[") {
        return Some(LineFault::TerminalCodes);
    }
    if let Some(number) = filler_number(actual).filter(|_| filler_number(expected).is_none()) {
        return Some(LineFault::Filler {
            number: Some(brief(number)),
        });
    }
    let shown = address(actual).filter(|_| address(expected).is_none())?;
    Some(LineFault::Address {
        shown: brief(shown),
    })
}

/// -1, as one byte.
fn is_end_of_input(text: &str) -> bool {
    text.chars().map(stray_byte).eq([Some(0xFF)])
}

/// Whether the two differ only in commas that stand between digits, where points should.
pub fn has_decimal_commas(expected: &str, actual: &str) -> bool {
    static COMMA: LazyLock<Regex> = LazyLock::new(|| regex(r"([0-9]),([0-9])"));
    expected != actual && COMMA.replace_all(actual, "$1.$2") == expected
}

/// 0xFE is in no UTF-8 text. 0xAA may be half of a character, so it takes a run of them.
fn has_filler_bytes(text: &str) -> bool {
    let bytes = || text.chars().map(stray_byte);
    let [never_text, may_be_text] = FILLER_BYTES.map(Some);
    bytes().any(|byte| byte == never_text)
        || bytes()
            .zip(bytes().skip(1))
            .any(|pair| pair == (may_be_text, may_be_text))
}

fn filler_number(text: &str) -> Option<&str> {
    numbers_in(text).find(|number| {
        FILLER_BYTES
            .into_iter()
            .any(|byte| is_made_of(number, byte))
    })
}

/// Whether `number` is what a variable of any common type reads as, when each of its bytes is `byte`.
fn is_made_of(number: &str, byte: u8) -> bool {
    let wholes: [i128; 4] = [
        i32::from_ne_bytes([byte; 4]).into(),
        u32::from_ne_bytes([byte; 4]).into(),
        i64::from_ne_bytes([byte; 8]).into(),
        u64::from_ne_bytes([byte; 8]).into(),
    ];
    let whole_part = number
        .split('.')
        .next()
        .and_then(|digits| digits.parse::<i128>().ok());
    let is_whole = whole_part.is_some_and(|found| {
        wholes
            .iter()
            .any(|whole| whole.abs_diff(found) <= DRIFT.unsigned_abs())
    });
    let floats = [
        f32::from_ne_bytes([byte; 4]).into(),
        f64::from_ne_bytes([byte; 8]),
    ];
    let is_near = |found: f64| {
        floats
            .iter()
            .any(|float: &f64| (found / float - 1.0).abs() < 1e-4)
    };
    is_whole || number.parse().is_ok_and(is_near)
}

fn address(text: &str) -> Option<&str> {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?x) <[^\n]*\ at\ 0x[0-9A-Fa-f]+>+
             | (?: \[+[BCDFIJSZ] | \[+L[\w.$]+; | \b(?:[a-z][\w]*\.)*[A-Z][\w$]* ) @[0-9a-f]{6,8}\b
             | \b0x[0-9a-f]{12}\b",
        )
    });
    // An email address goes on with a dot.
    let is_email = |end: usize| {
        text[end..]
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    ADDRESS
        .find(text)
        .filter(|found| !is_email(found.end()))
        .map(|found| found.as_str())
}

pub fn is_no_value(text: &str) -> bool {
    matches!(text.trim(), "None" | "null" | "(null)" | "undefined")
}

pub fn is_not_finite(text: &str) -> bool {
    let word = text.strip_prefix('-').unwrap_or(text);
    ["nan", "inf", "infinity"]
        .iter()
        .any(|name| word.eq_ignore_ascii_case(name))
}

pub fn has_placeholder(text: &str) -> bool {
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\{(?:[A-Za-z_][^{},]*|:[^{},]+|[0-9]?)\}|%[0-9.]*l?[dfs]\b"));
    PLACEHOLDER.is_match(text)
}

/// Such as `Total: `, with the space that follows it.
pub fn is_label(text: &str) -> bool {
    text.contains(char::is_alphabetic) && text.trim_end().ends_with([':', '?', '>', '='])
}

const ASKING: &str = r"(?i:please|enter|input|type|give|choose|what|how)\b";

/// The prompts with which a line opens, and the space after them.
pub fn opening_prompt(line: &str) -> Option<&str> {
    static PROMPTS: LazyLock<Regex> =
        LazyLock::new(|| regex(&format!(r"^(?:{ASKING}[^:?]*[:?] *)+")));
    PROMPTS.find(first(line, REACH)).map(|found| found.as_str())
}

/// Whether a text may ask for input, in which case the program is right to ask too.
pub fn may_prompt(text: &str) -> bool {
    static ASKS: LazyLock<Regex> = LazyLock::new(|| regex(&format!(r"\b{ASKING}|\?|:\s*\z|:.*:")));
    ASKS.is_match(text)
}

pub fn is_debugging(line: &str) -> bool {
    static NOTE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)^\W*(?:debug|dbg)\b|^\W*(?:got )?here\W*[0-9]*$"));
    NOTE.is_match(line)
}
