//! A value written as a short literal.

use crate::compare::characters::visible;
use crate::compare::draw::{first, shorten};
use crate::outcome::{Spelling, Value};

const LONGEST: usize = 80;

pub fn show(value: &Value, spelling: Spelling) -> String {
    visible(&literal(value, spelling, LONGEST))
}

/// At most `most` characters and an ellipsis, however large the value is.
pub fn literal(value: &Value, spelling: Spelling, most: usize) -> String {
    let mut text = String::new();
    write(value, spelling, &mut text, most);
    shorten(&text, most)
}

fn write(value: &Value, spelling: Spelling, out: &mut String, most: usize) {
    match value {
        Value::Nothing => out.push_str(spelling.nothing),
        Value::Bool(true) => out.push_str(spelling.truth),
        Value::Bool(false) => out.push_str(spelling.falsehood),
        Value::Integer(whole) => out.push_str(&whole.to_string()),
        Value::Float(number) => out.push_str(&format!("{number:?}").to_lowercase()),
        Value::Number { number: text } | Value::Other { other: text } => {
            out.push_str(first(text, most + 1))
        }
        Value::Text(text) => {
            let escaped = first(text, most).replace('\\', r"\\").replace('"', "\\\"");
            out.extend([
                "\"",
                &escaped.replace('\n', r"\n").replace('\t', r"\t"),
                "\"",
            ]);
        }
        Value::List(items) => write_all(items, ['[', ']'], out, most, |item, out| {
            write(item, spelling, out, most)
        }),
        Value::Set { set } if set.is_empty() => out.push_str("set()"),
        Value::Set { set } => write_all(set, ['{', '}'], out, most, |item, out| {
            write(item, spelling, out, most)
        }),
        Value::Map { map } => write_all(map, ['{', '}'], out, most, |(key, item), out| {
            write(key, spelling, out, most);
            out.push_str(": ");
            write(item, spelling, out, most);
        }),
    }
}

fn write_all<T>(
    items: &[T],
    [open, close]: [char; 2],
    out: &mut String,
    most: usize,
    one: impl Fn(&T, &mut String),
) {
    out.push(open);
    for (index, item) in items.iter().enumerate() {
        if out.len() > most * char::MAX_LEN_UTF8 {
            return;
        }
        out.push_str(if index > 0 { ", " } else { "" });
        one(item, out);
    }
    out.push(close);
}
