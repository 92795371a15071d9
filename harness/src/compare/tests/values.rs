//! Values: what is equal, and how the rest is explained.

use super::*;
use crate::compare::{show, values};
use crate::outcome::Value;

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn equal_values() {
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
        assert_eq!(
            values(&value(expected), &value(actual), &Comparison::default()),
            None
        );
    }
    assert_eq!(
        values(
            &value("[0.2]"),
            &Value::List(vec![Value::Float(0.1 + 0.2)]),
            &within(0.1, Mode::Lines)
        ),
        None
    );
    assert_eq!(
        values(
            &Value::Float(f64::NAN),
            &value(r#"{"number": "nan"}"#),
            &Comparison::default()
        ),
        None
    );
}

#[test]
fn unequal_values() {
    let rows = [
        (
            "true",
            r#""True""#,
            r#"the string "True", but the boolean true was expected: leave out the quotes or str()"#,
        ),
        ("true", "1", "the number 1, but the boolean true"),
        ("42", "null", "nothing, but the number 42"),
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
        ("[1, 2]", "[2, 1]", "wrong order"),
        ("[1, 2]", "[1]", "1 item instead of 2"),
        ("[1]", r#"{"set": [1]}"#, "a set has no order"),
        (r#""Brown""#, r#""brown""#, "capital"),
        (r#""a""#, r#""a ""#, "space at the end of the string"),
        (
            r#"{"map": [["a", 1]]}"#,
            r#"{"map": [["b", 1]]}"#,
            r#"the key "a" is missing"#,
        ),
        (
            r#"{"other": "a generator"}"#,
            r#"{"other": "a generator"}"#,
            "a generator",
        ),
    ];
    for (expected, actual, phrase) in rows {
        let found = values(&value(expected), &value(actual), &Comparison::default()).unwrap();
        assert!(found.message.contains(phrase), "{found:#?}");
        assert!(
            found
                .difference
                .is_none_or(|difference| difference.expected != difference.actual)
        );
    }
}

#[test]
fn a_large_value_is_shown_briefly() {
    assert_eq!(
        show(&value(r#"[null, 1.0, "a\n", {"map": [[1, true]]}]"#)),
        r#"[nothing, 1.0, "a\n", {1: true}]"#
    );
    assert_eq!(
        show(&Value::List(vec![Value::Integer(7); 10_000]))
            .chars()
            .count(),
        81
    );
}
