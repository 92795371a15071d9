//! Wrong values.

use crate::compare::{show, values};
use crate::outcome::{Spelling, Value};
use crate::report::wording::slip::value;
use crate::suite::Comparison;

const CAPITALISED: Spelling = Spelling {
    nothing: "None",
    truth: "True",
    falsehood: "False",
};

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn each_is_explained_in_the_spelling_of_its_language() {
    let rows = [
        ("false", "true", "True, but False was expected."),
        (
            "true",
            r#""True""#,
            r#"the string "True", but the boolean True was expected. Give the value itself"#,
        ),
        ("true", "1", "the number 1, but the boolean True"),
        ("42", "null", "nothing (None), but the number 42"),
        ("2.5", "2", "whole-number division"),
        ("0.3", "0.30000000000000004", "rounded"),
        (
            "9007199254740993",
            "9007199254740992.0",
            "but 9007199254740993 was",
        ),
        (
            "[[0], [8]]",
            "[[0], [1]]",
            "in which [1][0] is 1, but 8 was expected",
        ),
        ("[1, 2, 3]", "[3, 2, 1]", "reverse order"),
        ("[1, 2, 3]", "[2, 1, 3]", "wrong order"),
        (
            "[1, 2]",
            "[1]",
            "1 item instead of 2. The item 2 is missing.",
        ),
        ("[1]", r#"{"set": [1]}"#, "A set has no order"),
        (r#""Brown""#, r#""brown""#, "capital"),
        (r#""a""#, r#""a ""#, "space at the end of the string"),
        (
            r#""Cross the line!""#,
            r#""Cross the line""#,
            r#""Cross the line", but "Cross the line!" was expected."#,
        ),
        (
            r#"{"map": [["a", 1]]}"#,
            r#"{"map": [["b", 1]]}"#,
            r#"The key "a" is missing"#,
        ),
        (
            r#"{"other": "a generator"}"#,
            r#"{"other": "a generator"}"#,
            "a generator",
        ),
    ];
    for (expected, actual, part) in rows {
        let found = values(
            &parsed(expected),
            &parsed(actual),
            &Comparison::default(),
            CAPITALISED,
        )
        .unwrap_err();
        let sentence = value(&found.slip).sentence;
        assert!(sentence.contains(part), "{sentence}");
        assert!(
            found
                .difference
                .is_none_or(|difference| difference.expected != difference.actual)
        );
    }
}

#[test]
fn one_fault_is_one_group() {
    let shared = |expected, actual| {
        let found = values(
            &parsed(expected),
            &parsed(actual),
            &Comparison::default(),
            CAPITALISED,
        );
        found.unwrap_err().slip.shared()
    };
    assert_eq!(shared("5", "4"), shared("[1, 20]", "[1, 33]"));
    assert_eq!(shared("true", "false"), shared("false", "true"));
    assert_eq!(
        value(&shared("[1, 2]", "[]")).heading,
        "give a list with too few items"
    );
    assert_eq!(
        value(&shared("1", "null")).heading,
        "give nothing instead of a number"
    );
}

#[test]
fn a_large_value_is_shown_briefly() {
    let mixed = parsed(r#"[null, 1.0, "a\n", {"map": [[1, true]]}]"#);
    assert_eq!(
        show(&mixed, Spelling::NEUTRAL),
        r#"[null, 1.0, "a\n", {1: true}]"#
    );
    let long = Value::List(vec![Value::Integer(7); 10_000]);
    assert_eq!(show(&long, Spelling::NEUTRAL).chars().count(), 81);
}
