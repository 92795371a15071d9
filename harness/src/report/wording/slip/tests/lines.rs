//! Slips within one line.

use super::{mode, never_says, says, says_in};
use crate::compare::{Context, visible};
use crate::outcome::bytes_as_text;
use crate::suite::{Comparison, Mode, Tolerance};

#[test]
fn characters_spacing_and_words() {
    says(&[
        (
            "Caught a Brown mouse!",
            "Caught a brown mouse!",
            "case): `brown` should be `Brown`.",
        ),
        (
            "HELLO BIG WIDE WORLD",
            "hello big wide world",
            "capital letters",
        ),
        (
            "total 199",
            "total\u{a0}199",
            "no-break space (U+00A0) in place of an ordinary space",
        ),
        ("it's", "it’s", "curly apostrophe"),
        ("Wait...", "Wait…", "one-character ellipsis"),
        ("cat", "cаt", "Cyrillic"),
        ("cat", "cat\0", "only marks the end of a string"),
        ("é", "e\u{301}", "accent"),
        ("ok", "\x1b[32mok\x1b[0m", "colour"),
        ("Gold: 5", "Gold:5", "add 1 space after `Gold:`"),
        ("Hi Ann!", "Hi Ann !", "remove 1 space before `!`"),
        ("Cost: $5", "Cost: $ 5", "remove 1 space after `$`"),
        ("a b", "a\tb", "1 space after `a`, not 1 tab"),
        ("1 2 3 4", "1234", "likewise in 2 more places"),
        (
            "0 0 8",
            "0  0  8",
            "1 space after `0`, not 2 spaces, and likewise in 1 more place",
        ),
        ("Ann        7   2.50", "Ann 7 2.50", "fixed width"),
        ("   1   2  10", "1 2 10", "fixed width"),
        ("Name:", "Name: #", "`#`"),
        ("Hello, Ann.", "Hello, Ann", "`.` is missing at the end"),
        (
            "Hello, Ann!",
            "hello Ann",
            "Also, `,` is missing after `hello`; and `!` is missing at the end",
        ),
        (
            "You receive it.",
            "You recieve it.",
            "spelling: `recieve` should be `receive`",
        ),
        (
            "Welcome to the shop",
            "Welcome to shop",
            "`the` is missing after `to`",
        ),
        (
            "The total cost is 5",
            "The price is 5",
            "`price` should be `total cost`",
        ),
        (
            "Welcome to the shop",
            "Goodbye",
            "should be `Welcome to the shop`",
        ),
        ("7 is prime", "7 is not prime", "remove `not` after `is`"),
        ("Sum: 6", "The sum is 6", "Every number is right"),
        ("olleh", "olle", "One character is missing"),
        ("Enter n: 120", "120", "`Enter n:` is missing at the start"),
        ("1 2 3", "1,2,3", "should be a space"),
        ("1,000", "1000", "`,` is missing after `1`"),
        ("4 is even", "4 is odd", "opposite answer"),
        ("-----", "----", "`-` 4 times"),
    ]);
}

#[test]
fn numbers() {
    says(&[
        (
            "You have 125 gold",
            "You have 115 gold",
            "after `have` is wrong: `115` should be `125`.",
        ),
        ("Average: 3.50", "Average: 3.00", "whole-number division"),
        ("Average: 3.5", "Average: 3", "whole-number division"),
        ("Boxes: 3", "Boxes: 3.5", "A whole number is wanted"),
        ("Boxes: 3", "Boxes: 3.0", "no decimal point"),
        ("2.50", "2.5", "have 2 decimal places"),
        ("Area: 78.54", "Area: 78.539816", "have 2 decimal places"),
        ("0.3", "0.30000000000000004", "have 1 decimal place"),
        (
            "1.00 2.00 3.00 4.00 5.00",
            "1.0 2.0 3.0 4.0 5.0",
            "have 2 decimal places",
        ),
        ("2.67", "2.66", "round rather than cut off"),
        ("09:05", "9:5", "zeros in front"),
        ("1000000", "1e+06", "notation"),
        ("0.00", "-0.00", "no minus sign"),
        ("Count: 5", "Count: 4", "1 too small"),
        ("Change: 3", "Change: -3", "sign"),
        ("Rate: 45.0%", "Rate: 0.45%", "100 times too small"),
        ("13! = 6227020800", "13! = 1932053504", "32-bit"),
        ("51090942171709440000", "-4249290049419214848", "64-bit"),
        ("3.141592654", "3.141592741", "`double`"),
        ("Mean: 0.00", "Mean: -nan", "dividing by zero"),
        ("2 + 3 = 5", "2 + 3 = 23", "side by side"),
        ("Total: 42", "Total: 1230", "side by side"),
        (
            "1 2 3 4 5",
            "0 1 2 3 4",
            "Every number in this line is 1 too small",
        ),
        (
            "1 2 3 4 5",
            "1 2 3 4",
            "`5` is missing at the end of the line. If a loop",
        ),
        (
            "1 2 3",
            "1 2 3 4",
            "remove `4` at the end of the line. If a loop",
        ),
        ("0 1 8 0", "0 1 1 0", "The 3rd number"),
        ("Next: B", "Next: 66", "numeric code"),
    ]);
    let tolerance = Some(Tolerance {
        absolute: Some(0.1),
        relative: None,
    });
    let how = Comparison {
        ignore_case: true,
        tolerance,
        ..mode(Mode::Lines)
    };
    says_in(
        &how,
        &Context::default(),
        &[("A 1 2", "a 1.05 7", "`7` should be `2`. A small difference")],
    );
}

#[test]
fn what_was_printed_in_place_of_a_value() {
    says(&[
        ("1, 2, 3", "1, 2, 3, ", "extra `,` after the last item"),
        ("[1, 2]", "[1, 2, ]", "extra `,` after the last item"),
        ("a -> b", "a -> b ->", "after the last item"),
        ("5", "Enter a: Enter b: 5", "Remove `Enter a: Enter b:`"),
        ("5", "Result: 5", "no prompt or label"),
        ("Sum = 6", "Enter n: Sum = 9", "Also, `9` should be `6`"),
        ("Area: 12", "Area: None", "returns nothing"),
        ("Hello, Ann!", "Hello, null!", "returns nothing"),
        ("Hello, Ann!", "Hello, {name}!", "placeholder"),
        ("Total: 5", "Total: %d 5", "placeholder"),
        ("Done", "Done/n", "one backslash"),
        ("apple: 3", "('apple', 3)", "whole collection"),
        ("a b c", "['a', 'b', 'c']", "whole collection"),
        ("Total: 5", "('Total:', 5)", "whole collection"),
        (
            "Rex (3)",
            "<__main__.Dog object at 0x7f3a2c1d5e50>",
            "kept in memory",
        ),
        ("[1, 2]", "[I@1b6d3586", "kept in memory"),
        ("Pet: Rex", "Pet: Dog@4e25154f", "`Dog@4e25154f`"),
        ("x = 4", "x = 0x7ffd5e8a3b4c", "kept in memory"),
        ("Mean: 2.67", "Mean: 2,67", "not a comma"),
        ("1101", "1011", "back to front"),
        ("10 20 30", "30 20 10", "back to front"),
        ("1 2 3 5", "1 3 2 5", "wrong order"),
        ("Min: 2 Max: 9", "Min: 9 Max: 2", "wrong order"),
    ]);
}

#[test]
fn unset_memory_is_never_blamed_on_an_encoding() {
    let unended = bytes_as_text(b"cat\xfe\xfe\xfe\x7f");
    let latin = bytes_as_text(b"caf\xe9");
    says(&[
        ("cat", &unended, r"'\0'"),
        ("Sum: 6", "Sum: -16843004", "never given a value"),
        ("6", "-72340172838076674", "never given a value"),
        ("1.5", "-5.31401e+303", "never given a value"),
        ("1.50", "-1.69474e+38", "never given a value"),
        ("café", &latin, "bytes that are not text"),
        ("cat", &bytes_as_text(b"cat\xff"), "`EOF`"),
    ]);
    never_says(&[
        ("cat", &unended, "encoding"),
        ("-16843010", "-16843011", "never given"),
    ]);
    assert_eq!(visible(&latin), "caf‹0xE9›");
}

#[test]
fn a_coincidence_is_not_called_a_cause() {
    never_says(&[
        ("5", "14", "side by side"),
        ("odd", "add", "spelling"),
        ("Result: even", "Result: odd", "spelling"),
        ("1", "0", "loop"),
        ("0 1 0", "1 0 0", "order"),
        ("3000000000", "7", "overflow"),
        ("ann@example.com", "Ann@abcdef.com", "memory"),
        ("Time: 10:30", "Time: 11:30", "prompt"),
        ("Hello Ann", "Hello Ann,", "last item"),
        ("  *", " *", "back to front"),
    ]);
}
