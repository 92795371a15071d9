//! Each slip is named, on the right line.

use super::*;
use crate::compare::text;

/// Rows of expected text, actual text, a phrase of the message, and the line at fault.
#[track_caller]
fn explains(how: &Comparison, context: &Context, rows: &[(&str, &str, &str, usize)]) {
    for &(expected, actual, phrase, line) in rows {
        let found = text(expected, actual, how, context).unwrap();
        assert!(
            found.message.contains(phrase) && found.line == line,
            "{actual:?}: {found:#?}"
        );
    }
}

#[test]
fn slips_within_a_line() {
    let rows = [
        (
            "a\nCaught a Brown mouse!",
            "a\nCaught a brown mouse!",
            "case): `brown` should be `Brown`",
            1,
        ),
        ("total 199", "total\u{a0}199", "no-break space", 0),
        ("it's", "it’s", "curly apostrophe", 0),
        ("cat", "cаt", "Cyrillic", 0),
        ("é", "e\u{301}", "accent", 0),
        ("©", "\u{fffd}", "not UTF-8", 0),
        ("ok", "\x1b[32mok\x1b[0m", "colour", 0),
        ("Gold: 5", "Gold:5", "space is missing after `Gold:`", 0),
        ("Hi Ann!", "Hi Ann !", "remove the space after `Ann`", 0),
        ("a b", "a\tb", "1 space after `a`, not 1 tab", 0),
        ("Name:", "Name: #", "`#`", 0),
        (
            "You have 125 gold",
            "You have 115 gold",
            "`115` should be `125`",
            0,
        ),
        ("2.50", "2.5", "written differently", 0),
        ("Hello, Ann.", "Hello, Ann", "`.` is missing after `Ann`", 0),
        (
            "You receive it.",
            "You recieve it.",
            "spelling: `recieve` should be `receive`",
            0,
        ),
        (
            "Welcome to the shop",
            "Welcome to shop",
            "`the` is missing",
            0,
        ),
        (
            "Welcome to the shop",
            "Goodbye",
            "should be `Welcome to the shop`",
            0,
        ),
    ];
    explains(&mode(Mode::Lines), &LAST, &rows);
    explains(
        &Comparison {
            ignore_case: true,
            ..within(0.1, Mode::Lines)
        },
        &LAST,
        &[("A 1 2", "a 1.05 3", "`3`", 0)],
    );
}

#[test]
fn slips_among_lines() {
    let rows = [
        ("one\ntwo\nthree", "one\nthree", "`two` is missing", 1),
        ("one\nthree", "one\ntwo\nthree", "`two` should not", 1),
        ("one\n\ntwo", "one\ntwo", "blank line is missing", 1),
        ("one\ntwo", "one\n\ntwo", "extra blank line", 1),
        ("one\ntwo\nthree", "one\nthree\ntwo", "wrong order", 1),
        ("one\ntwo", "onetwo", "line break is missing", 0),
        ("Total: 5", "Total:\n5", "extra line break", 0),
        ("one\ntwo\nthree", "one\n", "stops too soon", 1),
        ("one", "", "Nothing was printed", 0),
    ];
    explains(&mode(Mode::Lines), &LAST, &rows);
    explains(
        &mode(Mode::Words),
        &LAST,
        &[("a b c d e", "a\nb d\ne", "`c` is missing", 1)],
    );
    explains(
        &mode(Mode::Unordered),
        &LAST,
        &[
            ("pear\napple", "apple\nPear", "capital", 1),
            ("a", "a\na", "many", 1),
        ],
    );
    explains(
        &mode(Mode::Regex),
        &LAST,
        &[("a+\n\\d+\nc", "aa\nx\nc", "regular expression", 1)],
    );
}

#[test]
fn slips_at_the_end() {
    let prompts = [
        ("a\nName: ", "a\nName:\n", "same line", 1),
        ("Name:\n", "Name: ", "next line", 0),
        ("Name:\n", "", "first", 0),
    ];
    explains(&mode(Mode::Lines), &BEFORE_INPUT, &prompts);
    let endings = [
        ("done\n", "done \n", "space at the end of the line", 0),
        ("done\n", "done", "newline at the end", 0),
        ("done\n", "done\r\n", "carriage return", 0),
        ("done\n", "done\n\n", "extra blank line", 0),
    ];
    explains(&mode(Mode::Exact), &LAST, &endings);
}

#[test]
fn a_pattern_blames_the_line_that_is_nearly_right() {
    let rows = [
        (
            "...\nYou have [..] gold.\n...",
            "Shop\nMenu\nYou have 5 Gold.\nBye",
            "`Gold` should be `gold`",
            2,
        ),
        (
            "...\nMenu\n1. Buy\n...\nBye",
            "Menu\nx\nMenu\n1. buy\ny\nBye",
            "`buy`",
            3,
        ),
        ("Hi [..]!", "Hi Bob.", "`.` should be `!`", 0),
        ("Hi [..]!", "Good day", "form", 0),
        (
            "Shall we continue [..] hunt?",
            "Shall we continue hunting?",
            "form",
            0,
        ),
        (
            "Shall we continue [..] hunt?",
            "Shall we continue hunt?",
            "form",
            0,
        ),
        (
            "...\n[..] 355,[..] 230\n...",
            "Your gold is now: 7",
            "`[..]` stands for any text",
            1,
        ),
        (
            "[..]\n[..]\nPress Enter",
            "A story.\nPress Enter",
            "A line is missing before `Press Enter`",
            2,
        ),
        ("...\n\nGo on?", "a\nb", "`Go on?` is missing", 2),
        ("...\nTotal\n...", "a\nb\n", "`Total` is missing", 2),
        ("a\n[new]\n", "a\n", "message was expected", 1),
    ];
    explains(&mode(Mode::Pattern), &LAST, &rows);
}

#[test]
fn one_slip_has_one_cause() {
    let cause = |expected, actual| {
        text(expected, actual, &mode(Mode::Lines), &LAST)
            .unwrap()
            .cause
    };
    assert_eq!(
        cause("Ann got a Brown one", "Ann got a brown one"),
        cause("x\nBrown!", "x\nbrown!")
    );
    assert_eq!(
        cause("Gold: 5", "Gold: 6"),
        cause("a\nGold: 70", "a\nGold: 7")
    );
    assert_eq!(
        cause("a\nYou have 5 gold\nb", "a\nb"),
        cause("You have 12 gold\nc", "c")
    );
}
