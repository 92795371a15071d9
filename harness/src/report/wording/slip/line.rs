//! What is wrong within one line or string, in words.

use super::change::{change, edit};
use super::number::COUNTING;
use super::phrases::{Medium, counted, out_by, quote, words};
use crate::outcome::slip::{Change, ChangeKind, LineFault, Position};
use crate::report::wording::Words;

pub fn line(fault: &LineFault, medium: Medium) -> Words {
    let (verb, noun) = (medium.verb(), medium.noun());
    let unset = format!("{verb} a variable or buffer that was never given a value");
    let disorder = format!("{verb} the right items in the wrong order");
    match fault {
        LineFault::Changes {
            first,
            further,
            unnamed,
            all_alike,
        } => {
            let mut words = change(first, medium);
            if !further.is_empty() {
                let edits: Vec<_> = further.iter().map(|each| edit(each, medium)).collect();
                words.sentence += &format!(" Also, {}.", edits.join("; and "));
            }
            if *unnamed > 0 {
                let how = if *all_alike { "in the same way " } else { "" };
                words.sentence += &format!(
                    " This {noun} differs {how}in {}.",
                    counted(*unnamed, "more place")
                );
            }
            if further
                .iter()
                .chain([first])
                .any(|change| is_padding(change, *unnamed))
            {
                words.sentence += " If these spaces line up columns, give each value a fixed width in its format.";
            }
            words
        }
        LineFault::Filler {
            number: Some(number),
        } => words(
            format!(
                "{} comes from a variable or array element that was never given a value.",
                quote(number)
            ),
            unset,
        ),
        LineFault::Filler { number: None } => words(
            format!(
                "This {noun} has bytes from memory that was never given a value. Either a string lacks the \
                 `'\\0'` that ends it, or a variable or buffer is used before it is filled."
            ),
            unset,
        ),
        LineFault::StrayBytes => words(
            format!(
                "This {noun} has bytes that are not text. They can come from a number used as a character, a \
                 string with no end mark, or a character that is cut in half or in another encoding."
            ),
            format!("{verb} bytes that are not text"),
        ),
        LineFault::Nul => words(
            format!(
                "This {noun} has the invisible null character, `'\\0'`. It only marks the end of a string and must not be \
                 printed: check whether a loop goes one place too far, or uses a character that was never set."
            ),
            format!("{verb} the character that ends a string"),
        ),
        LineFault::EndOfInput => words(
            format!(
                "This {noun} ends with `EOF`, printed as if it were a character. Test for `EOF` straight after each \
                 read, before you use what was read."
            ),
            format!("{verb} `EOF` as a character"),
        ),
        LineFault::DecimalComma => words(
            "Write a point before the decimals, not a comma. If your program sets a locale or a language, remove that.",
            "write a comma for the decimal point",
        ),
        LineFault::TerminalCodes => words(
            format!(
                "This {noun} has terminal codes, such as those for colour or for clearing the screen. Use plain \
                 text only."
            ),
            format!("{verb} terminal escape codes"),
        ),
        LineFault::Accent => words(
            "An accented letter is stored differently: as one character on one side, and as a letter and a \
             separate accent on the other. Copy it from the expected text.",
            "store an accented letter differently",
        ),
        LineFault::Address { shown } => words(
            format!(
                "{} says where something is kept in memory, not what it holds. Use its contents instead: the \
                 items of a collection, the fields of an object, the value at a pointer, or the result of calling \
                 a function.",
                quote(shown)
            ),
            format!("{verb} an address in place of a value"),
        ),
        LineFault::Brackets => words(
            "The items are right, but they are shown as a whole collection, with its brackets. Take them one by \
             one, or join them into a string.",
            format!("{verb} a whole collection in place of its items"),
        ),
        LineFault::Backwards => words(
            format!("This {noun} is back to front: it has the right contents in reverse order."),
            disorder,
        ),
        LineFault::Reordered => words(
            format!("This {noun} has the right items in the wrong order."),
            disorder,
        ),
        LineFault::Shifted { by } => words(
            format!("Every number in this {noun} is {}. {COUNTING}", out_by(*by)),
            format!("{verb} a wrong number"),
        ),
        LineFault::Reworded { expected } => words(
            format!(
                "Every number is right, but the words must be exactly as the task gives them: {}.",
                quote(expected)
            ),
            format!("{verb} their own words in place of {}", quote(expected)),
        ),
        LineFault::Unrelated { expected } if expected.is_empty() => words(
            format!("This {noun} should be empty."),
            format!("{verb} the wrong text"),
        ),
        LineFault::Unrelated { expected } => words(
            format!("This {noun} should be {}.", quote(expected)),
            format!("{verb} something else in place of {}", quote(expected)),
        ),
    }
}

/// Spaces at the start of a line, and nowhere else, are an indent.
fn is_padding(change: &Change, unnamed: usize) -> bool {
    change.kind == ChangeKind::Spacing
        && change.expected.starts_with("  ")
        && (change.position != Position::Start || unnamed > 0)
}
