//! What each mode accepts and refuses.

use super::*;
use crate::compare::{matches, nearest, text, visible};

#[track_caller]
fn judge(how: &Comparison, context: &Context, expected: &str, right: &[&str], wrong: &[&str]) {
    for actual in right {
        assert!(
            matches(expected, actual, how, context),
            "{expected:?} should accept {actual:?}"
        );
    }
    for actual in wrong {
        assert!(
            text(expected, actual, how, context).is_err(),
            "{expected:?} should refuse {actual:?}"
        );
    }
}

#[test]
fn literal_modes_match_the_whole() {
    judge(
        &mode(Mode::Lines),
        &LAST,
        "4\n",
        &["4", "4 \r\n\n"],
        &["14\n", "\n4\n", " 4", "4\n4\n", "", "4\u{a0}"],
    );
    judge(
        &mode(Mode::Lines),
        &LAST,
        "[..]\n...",
        &["[..]\n..."],
        &["a\nb"],
    );
    judge(
        &mode(Mode::Lines),
        &BEFORE_INPUT,
        "Name: ",
        &["Name:"],
        &["Name: \n"],
    );
    judge(
        &mode(Mode::Lines),
        &BEFORE_INPUT,
        "Name:\n",
        &["Name: \r\n"],
        &["Name:", "Name:\n\n"],
    );
    judge(
        &mode(Mode::Exact),
        &LAST,
        "a\n",
        &["a\n"],
        &["a", "a \n", "a\r\n", "a\n\n"],
    );
    judge(
        &mode(Mode::Words),
        &BEFORE_INPUT,
        "a b",
        &[" a\n\tb\n"],
        &["ab", "a b c", "a"],
    );
    judge(
        &mode(Mode::Unordered),
        &LAST,
        "a\na\nb",
        &["b\na \na\n"],
        &["a\nb\nb", "a\nb", "a\n\na\nb"],
    );
    judge(
        &Comparison {
            ignore_case: true,
            ..mode(Mode::Unordered)
        },
        &LAST,
        "é\nB",
        &["b\nÉ"],
        &["b\ne"],
    );
}

#[test]
fn a_regex_matches_the_whole() {
    judge(
        &mode(Mode::Regex),
        &LAST,
        r"\d|x",
        &["4", "x\r\n"],
        &["44", "4x", "4\n\n", r"\d|x"],
    );
    judge(
        &mode(Mode::Regex),
        &LAST,
        "a+\nb\n",
        &["aa\r\nb\n", "a\nb"],
        &["a\n"],
    );
    judge(
        &mode(Mode::Regex),
        &BEFORE_INPUT,
        r"\w+:",
        &["Name: "],
        &["Name:\n"],
    );
}

#[test]
fn tolerance_covers_decimal_numbers_only() {
    let how = within(0.1, Mode::Lines);
    judge(
        &how,
        &LAST,
        "x=1.0m.",
        &["x=1.1m.", "x=.9m.", "x=1m.", "x=10e-1m."],
        &["x=1.1001m.", "x=-1m.", "y=1m.", "x=nanm."],
    );
    judge(&how, &LAST, "0.00", &["-0.00"], &["0x0", "1e999", ""]);
    judge(
        &how,
        &LAST,
        "12345678901234567890",
        &[],
        &["12345678901234567891"],
    );
    let relative = Comparison {
        tolerance: Some(Tolerance {
            absolute: None,
            relative: Some(0.29),
        }),
        ..how
    };
    judge(&relative, &LAST, "100", &["129", "71"], &["130", "70.9"]);
    judge(
        &within(1.0, Mode::Unordered),
        &LAST,
        "1 5\n2 1",
        &["1 1\n2 5"],
        &["1 1\n2 1"],
    );
    judge(
        &within(0.1, Mode::Pattern),
        &LAST,
        "[..] is 2.5[..]",
        &["it is 2.55 m"],
        &["it is 2.7 m"],
    );
}

#[test]
fn wildcards_may_be_empty() {
    let how = mode(Mode::Pattern);
    judge(
        &how,
        &LAST,
        "a\n...\nb [..]\n",
        &["a\nb", "a\nb 1\nx\nb 2\n"],
        &["a\nb 1\nc", "x\na\nb", "a\nbc"],
    );
    judge(&how, &LAST, "ab[..]ba", &["abba"], &["aba"]);
    judge(
        &how,
        &LAST,
        "[...]\nwait[...]",
        &["...\nwait..."],
        &["x\nwait..."],
    );
    judge(&how, &LAST, "a\n\n...\n", &["a\n\n", "a\n\nb"], &["a\nb"]);
    judge(
        &how,
        &BEFORE_INPUT,
        "a\n...\n",
        &["a\n", "a\nRows: "],
        &["b\n"],
    );
    judge(
        &how,
        &BEFORE_INPUT,
        "...\nRows:",
        &["a\nRows: "],
        &["a\nRows:\n"],
    );
}

#[test]
fn a_repeated_prompt_is_not_new() {
    let context = Context {
        before_input: true,
        earlier: &["Title\nWelcome! Rows: "],
    };
    let (right, wrong) = (
        ["Too big\nRows: ", "Too big. Rows: ", "No\n"],
        ["Rows: ", "\nTitle\nRows:\n", ""],
    );
    judge(
        &mode(Mode::Pattern),
        &context,
        "...\n[new]\n...\n",
        &right,
        &wrong,
    );
    judge(
        &extracting(r"\b[018]( +[018])* *$", Mode::Pattern),
        &context,
        "[new]\n",
        &right,
        &["Rows: ", "No\n0 0\n"],
    );
}

#[test]
fn extract_reads_only_the_program() {
    let how = extracting(r"\d+$", Mode::Lines);
    judge(
        &how,
        &BEFORE_INPUT,
        "1\n2\n",
        &["a 1 \r\nb\nc 2"],
        &["1\n2\n3", "2"],
    );
    judge(&how, &LAST, "a 1", &[], &["a 1"]);
    assert_eq!(
        text("1\n2", "x\n1\ny\n3\n", &how, &LAST).unwrap_err().line,
        3
    );
}

#[test]
fn large_and_repetitive_output_gets_a_short_answer() {
    for actual in [
        "a".repeat(200_000),
        "a\n".repeat(30_000),
        "1 ".repeat(50_000),
    ] {
        for kind in [
            Mode::Lines,
            Mode::Exact,
            Mode::Words,
            Mode::Unordered,
            Mode::Pattern,
        ] {
            let found = text(
                "...\na[..]a[..]a[..]b\n...\nb",
                &actual,
                &within(0.1, kind),
                &LAST,
            )
            .unwrap_err();
            assert!(format!("{found:?}").len() < 1000, "{kind:?}");
        }
    }
}

#[test]
fn suggests_only_names_that_are_near() {
    assert_eq!(nearest("main", ["maze", "mian"]), Some("mian"));
    assert_eq!(
        nearest("is_one_word", ["is_valid_name", "is_valid_one_word"]),
        Some("is_valid_one_word")
    );
    assert_eq!(
        nearest("is_one_word", ["is_one_words", "isOneWord"]),
        Some("isOneWord")
    );
    assert_eq!(nearest("q1", ["q2", "shop"]), None);
}

#[test]
fn draws_what_a_terminal_would_hide_or_obey() {
    assert_eq!(visible("é\t猫 e\u{301} नमस्ते"), "é\t猫 e\u{301} नमस्ते");
    assert_eq!(
        visible("\x1b[2J\u{202e}\u{200b}\u{9b}"),
        "‹ESC›[2J‹U+202E›‹U+200B›‹U+009B›"
    );
}

#[test]
fn values_are_equal_whatever_their_spelling_and_order() {
    use crate::outcome::{Spelling, Value};
    let value = |json| serde_json::from_str::<Value>(json).unwrap();
    let equal = |expected: &Value, actual: &Value, how: &Comparison| {
        crate::compare::values(expected, actual, how, Spelling::NEUTRAL).is_ok()
    };
    let pairs = [
        ("[1, 0]", "[1.0, -0.0]"),
        ("1e20", r#"{"number": "100000000000000000000"}"#),
        (
            r#"{"map": [["1", 2], ["a", 3]]}"#,
            r#"{"map": [["a", 3], [1, 2]]}"#,
        ),
        (r#"{"set": [1, 2]}"#, r#"{"set": [2.0, 1]}"#),
    ];
    for (expected, actual) in pairs {
        assert!(
            equal(&value(expected), &value(actual), &Comparison::default()),
            "{expected}"
        );
    }
    assert!(equal(
        &value("[0.2]"),
        &Value::List(vec![Value::Float(0.1 + 0.2)]),
        &within(0.1, Mode::Lines)
    ));
    assert!(equal(
        &Value::Float(f64::NAN),
        &value(r#"{"number": "nan"}"#),
        &Comparison::default()
    ));
}
