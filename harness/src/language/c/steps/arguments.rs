//! A step's neutral values, written as code of the types that the student's function takes.

use std::fmt::Write;

use super::interface::{Parameter, Passing};
use crate::language::c::facts::Dialect;
use crate::outcome::Value;

/// The variables that a call needs first, and what stands between its brackets.
#[derive(Default)]
pub struct Arguments {
    pub declarations: String,
    pub list: String,
}

/// How values are spelt, as far as the type that receives them is known.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub dialect: &'a Dialect,
    /// The receiving type as it is written, or nothing.
    pub receiver: &'a str,
}

/// `prefix` starts the names of the variables.
pub fn arguments(
    dialect: &Dialect,
    values: &[Value],
    parameters: &[Parameter],
    prefix: &str,
) -> Arguments {
    let mut arguments = Arguments::default();
    let mut list = Vec::new();
    for (index, value) in values.iter().enumerate() {
        let name = format!("{prefix}_{index}");
        let declaration = match parameters.get(index) {
            Some(parameter) => {
                let sizes = Sizes { parameters, values };
                declaration(dialect, parameter, value, &name, sizes)
            }
            None => untyped(dialect, value, &name),
        };
        let receiver = parameters
            .get(index)
            .map_or("", |parameter| &parameter.before);
        list.push(match declaration {
            Some(declaration) => {
                arguments.declarations += &declaration;
                name
            }
            None => Style { dialect, receiver }.literal(value),
        });
    }
    arguments.list = list.join(", ");
    arguments
}

/// For dimensions that name other parameters, as in `int grid[rows][columns]`.
#[derive(Clone, Copy)]
struct Sizes<'a> {
    parameters: &'a [Parameter],
    values: &'a [Value],
}

impl Sizes<'_> {
    fn filled_in(self, text: &str) -> String {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        let pieces = text.split_inclusive(|c| !is_in_name(c)).map(|piece| {
            let word = piece.trim_end_matches(|c| !is_in_name(c));
            let mut pairs = self.parameters.iter().zip(self.values);
            match pairs.find(|(parameter, _)| !word.is_empty() && parameter.name == word) {
                Some((_, Value::Integer(size))) => piece.replacen(word, &size.to_string(), 1),
                _ => piece.to_owned(),
            }
        });
        pieces.collect()
    }
}

/// A variable for what the function may change, or what a literal cannot say.
fn declaration(
    dialect: &Dialect,
    parameter: &Parameter,
    value: &Value,
    name: &str,
    sizes: Sizes,
) -> Option<String> {
    let before = &parameter.before;
    let after = sizes.filled_in(&parameter.after);
    let style = Style {
        dialect,
        receiver: before,
    };
    match (&parameter.passing, value) {
        (Passing::Array { .. }, _) if before.ends_with("void") => untyped(dialect, value, name),
        (Passing::Array { length }, Value::Text(_) | Value::List(_) | Value::Map { .. }) => {
            let (count, items) = match value {
                Value::Text(text) => (text.len() + 1, string(text)),
                Value::List(items) if items.is_empty() => (1, "{}".into()),
                Value::List(items) => (items.len(), style.rows(items, &after)),
                _ => (1, format!("{{{}}}", style.literal(value))),
            };
            let length = match sizes.filled_in(length.trim_start_matches("static")) {
                declared if declared.is_empty() => count.to_string(),
                declared => format!("({declared}) > {count} ? ({declared}) : {count}"),
            };
            Some(format!("{before} {name}[{length}]{after} = {items}; "))
        }
        (Passing::Value, Value::Map { .. } | Value::List(_)) if dialect.is_c() => Some(format!(
            "{before} {name}{after} = {}; ",
            style.literal(value)
        )),
        (Passing::Reference, _) if !before.contains("const") => Some(format!(
            "{before} {name}{after} = {}; ",
            style.literal(value)
        )),
        _ => None,
    }
}

/// With no parameter to go by, a list is of the type of its items.
fn untyped(dialect: &Dialect, value: &Value, name: &str) -> Option<String> {
    let style = Style {
        dialect,
        receiver: "",
    };
    let literal = style.literal(value);
    match value {
        Value::List(items) if dialect.is_c() => Some(format!(
            "{} {name}[] = {literal}; ",
            style.type_of_items(items)
        )),
        Value::List(items) => Some(format!(
            "std::vector<{}> {name} = {literal}; ",
            style.type_of_items(items)
        )),
        Value::Text(_) if !dialect.is_c() => Some(format!("std::string {name} = {literal}; ")),
        _ => None,
    }
}

impl Style<'_> {
    pub fn literal(self, value: &Value) -> String {
        let is_c = self.dialect.is_c();
        match value {
            Value::Nothing | Value::Other { .. } => if is_c { "0" } else { "nullptr" }.into(),
            Value::Bool(truth) if is_c => u8::from(*truth).to_string(),
            Value::Bool(truth) => truth.to_string(),
            Value::Integer(i64::MIN) => "(-9223372036854775807 - 1)".into(),
            Value::Integer(whole) => whole.to_string(),
            Value::Float(number) if number.is_finite() => format!("{number:?}"),
            Value::Float(number) => special(&number.to_string().to_lowercase()),
            Value::Number { number } => special(number),
            Value::Text(text) if text.len() == 1 && self.takes_characters() => {
                format!("'\\{:o}'", text.as_bytes()[0])
            }
            Value::Text(text) => string(text),
            // Two bare literals in braces would be taken for the ends of one string.
            Value::List(items) | Value::Set { set: items }
                if !is_c && self.receiver.contains("string") =>
            {
                braced(items.iter().map(|item| match item {
                    Value::Text(text) => format!("std::string({})", string(text)),
                    other => self.literal(other),
                }))
            }
            Value::List(items) | Value::Set { set: items } => {
                braced(items.iter().map(|item| self.literal(item)))
            }
            Value::Map { map } => braced(map.iter().map(|(key, item)| self.entry(key, item))),
        }
    }

    /// The items of an array. Rows that the array only points to need a place of their own.
    fn rows(self, items: &[Value], dimensions: &str) -> String {
        let row_type = self.receiver.strip_suffix('*');
        braced(items.iter().map(|item| match (item, row_type) {
            (Value::List(_), Some(base)) if self.dialect.is_c() => {
                format!("({base}[]){}", self.literal(item))
            }
            (Value::Text(text), Some(_)) if self.dialect.is_c() => {
                format!("(char[]){{{}}}", string(text))
            }
            (Value::Text(text), _) if !dimensions.is_empty() => string(text),
            _ => self.literal(item),
        }))
    }

    fn entry(self, key: &Value, item: &Value) -> String {
        match key {
            Value::Text(field) if !self.receiver.contains("map<") => {
                let inner = Self {
                    receiver: "",
                    ..self
                };
                format!(".{field} = {}", inner.literal(item))
            }
            // A key in TOML is always text.
            Value::Text(digits)
                if digits.parse::<i64>().is_ok() && !self.receiver.contains("string,") =>
            {
                format!("{{{digits}, {}}}", self.literal(item))
            }
            _ => format!("{{{}, {}}}", self.literal(key), self.literal(item)),
        }
    }

    fn takes_characters(self) -> bool {
        let mut words = self.receiver.split(|c: char| !c.is_alphanumeric());
        words.any(|word| word == "char") && !self.receiver.contains('*')
    }

    fn type_of_items(self, items: &[Value]) -> String {
        match items.first() {
            _ if items.iter().any(|item| matches!(item, Value::Float(_))) => "double".into(),
            Some(Value::Text(_)) if self.dialect.is_c() => "const char *".into(),
            Some(Value::Text(_)) => "std::string".into(),
            Some(Value::Bool(_)) if !self.dialect.is_c() => "bool".into(),
            Some(Value::List(inner)) if !self.dialect.is_c() => {
                format!("std::vector<{}>", self.type_of_items(inner))
            }
            _ => "int".into(),
        }
    }
}

/// In octal, since a hexadecimal escape would swallow the letters after it.
pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        if byte == b' ' || (byte.is_ascii_graphic() && !b"\"\\?".contains(&byte)) {
            literal.push(byte.into());
        } else {
            let _ = write!(literal, "\\{byte:03o}");
        }
    }
    literal + "\""
}

fn special(number: &str) -> String {
    match number {
        "nan" => "__builtin_nan(\"\")".into(),
        "inf" => "__builtin_inf()".into(),
        "-inf" => "-__builtin_inf()".into(),
        digits => format!("{digits}ULL"),
    }
}

fn braced(items: impl Iterator<Item = String>) -> String {
    format!("{{{}}}", items.collect::<Vec<_>>().join(", "))
}
