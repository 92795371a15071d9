//! `steps`: calls, objects, variables and code, and what each must give.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::comparison::{Comparison, Mode};
use super::scalars::Pattern;
use crate::outcome::{Request, Value};

/// The `type` whose `returns` has no order.
pub const SET_TYPE: &str = "set";

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub request: Request,
    pub expectation: Option<Expectation>,
    /// The value as its language shows it.
    pub shows: Option<String>,
    /// The language's name for the value's type.
    pub type_name: Option<String>,
    pub private: Option<bool>,
    pub stdout: Option<String>,
    pub comparison: Comparison,
}

#[derive(Clone, Debug, Serialize)]
pub enum Expectation {
    /// With `type = "set"`, the array that was written is a `Value::Set`.
    Returns(Value),
    Raises {
        name: String,
        message: Option<String>,
    },
}

/// One step: `call`, `new`, `get`, `set`, `do` or `eval`, and what it must give.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StepTable {
    /// The function or method to call.
    call: Option<String>,
    /// The class to make an object of. Later steps use that object.
    new: Option<String>,
    /// The variable or field to read.
    get: Option<String>,
    /// The variable or field to give `value` to.
    set: Option<String>,
    /// Statements in the student's language. Later steps see the names that they make.
    #[serde(rename = "do")]
    statements: Option<String>,
    /// An expression in the student's language.
    eval: Option<String>,
    /// The arguments of `call` or `new`.
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    args: Option<Vec<toml::Value>>,
    /// What `set` gives.
    #[schemars(with = "Option<serde_json::Value>")]
    value: Option<toml::Value>,
    /// The expected value.
    #[schemars(with = "Option<serde_json::Value>")]
    returns: Option<toml::Value>,
    /// Whether the value must be None or null.
    returns_none: Option<bool>,
    /// The expected value as its language shows it, compared as text.
    shows: Option<String>,
    /// The language's name for the value's type. With "set", `returns` has no order.
    #[serde(rename = "type")]
    type_name: Option<String>,
    /// The name of the exception that the step must raise.
    raises: Option<String>,
    /// The text of the exception that `raises` names.
    message: Option<String>,
    /// Whether the field of `get` must be private, or must not be.
    private: Option<bool>,
    /// What this step must print.
    stdout: Option<String>,
    /// How this step's `stdout` is compared, if not as the case says.
    compare: Option<Mode>,
    /// This step's `extract`, if not the case's.
    extract: Option<Pattern>,
}

impl Step {
    pub(super) fn asserts_something(&self) -> bool {
        // A variable must exist, and statements may hold assertions of their own.
        matches!(self.request, Request::Get { .. } | Request::Do { .. })
            || self.checks_its_value()
            || self.stdout.is_some()
    }

    /// Whether it is an expression with nothing said of it, which `record` fills in.
    pub fn is_blank(&self) -> bool {
        matches!(self.request, Request::Eval { .. }) && !self.asserts_something()
    }

    /// Whether it says what the step must give or raise.
    pub fn checks_its_value(&self) -> bool {
        self.expectation.is_some() || self.shows.is_some() || self.type_name.is_some()
    }
}

impl StepTable {
    pub(super) fn read(&self, of_case: &Comparison) -> Result<Step, String> {
        let request = self.request()?;
        let expectation = self.expectation()?;
        let wants_a_value = matches!(expectation, Some(Expectation::Returns(_)))
            || self.shows.is_some()
            || self.type_name.is_some();
        if let Some(why) = gives_no_value(&request).filter(|_| wants_a_value) {
            return Err(why.into());
        }
        if wants_a_value && self.raises.is_some() {
            return Err("a step that `raises` has no value for `shows` or `type` to check".into());
        }
        if self.private.is_some() && self.get.is_none() {
            return Err("`private` goes with `get`".into());
        }
        let extract = self.extract.as_ref();
        Ok(Step {
            request,
            expectation,
            shows: self.shows.clone(),
            type_name: self.type_name.clone(),
            private: self.private,
            stdout: self.stdout.clone(),
            comparison: Comparison {
                mode: self.compare.unwrap_or(of_case.mode),
                extract: extract
                    .map_or(&of_case.extract, |pattern| &pattern.0)
                    .clone(),
                ..of_case.clone()
            },
        })
    }

    fn request(&self) -> Result<Request, String> {
        let actions = [
            ("call", &self.call),
            ("new", &self.new),
            ("get", &self.get),
            ("set", &self.set),
            ("do", &self.statements),
            ("eval", &self.eval),
        ];
        let mut given = actions
            .into_iter()
            .filter_map(|(key, text)| Some((key, text.clone()?)));
        let (Some((key, text)), None) = (given.next(), given.next()) else {
            return Err(
                "a step has exactly one of `call`, `new`, `get`, `set`, `do` and `eval`".into(),
            );
        };
        if text.trim().is_empty() {
            return Err(format!("`{key}` cannot be empty"));
        }
        if self.args.is_some() && self.call.is_none() && self.new.is_none() {
            return Err(format!("`{key}` takes no `args`"));
        }
        if self.value.is_some() && self.set.is_none() {
            return Err("`value` goes with `set`; what a step must give is `returns`".into());
        }
        let args = arguments(self.args.as_deref().unwrap_or_default())?;
        Ok(match key {
            "call" => Request::Call { name: text, args },
            "new" => Request::New { class: text, args },
            "get" => Request::Get { name: text },
            "set" => Request::Set {
                name: text,
                value: argument(self.value.as_ref().ok_or("`set` needs a `value`")?)?,
            },
            "do" => Request::Do { code: text },
            _ => Request::Eval { code: text },
        })
    }

    fn expectation(&self) -> Result<Option<Expectation>, String> {
        if self.message.is_some() && self.raises.is_none() {
            return Err("`message` goes with `raises`".into());
        }
        Ok(match (&self.returns, self.returns_none, &self.raises) {
            (None, None, None) => None,
            (Some(expected), None, None) => Some(Expectation::Returns(match value(expected)? {
                Value::List(set) if self.type_name.as_deref() == Some(SET_TYPE) => {
                    Value::Set { set }
                }
                other => other,
            })),
            (None, Some(true), None) => Some(Expectation::Returns(Value::Nothing)),
            (None, None, Some(name)) => Some(Expectation::Raises {
                name: name.clone(),
                message: self.message.clone(),
            }),
            (None, Some(false), None) => {
                return Err("`returns_none = false` checks nothing: give `returns`".into());
            }
            _ => {
                return Err(
                    "a step has at most one of `returns`, `returns_none` and `raises`".into(),
                );
            }
        })
    }
}

/// What to tell an author who expects a value of a step that has none.
fn gives_no_value(request: &Request) -> Option<&'static str> {
    match request {
        Request::New { .. } => Some("`new` returns nothing to check: add a `get` or `call` step"),
        Request::Set { .. } => Some("`set` returns nothing to check: add a `get` step"),
        Request::Do { .. } => Some("`do` returns nothing to check: use `eval` for an expression"),
        Request::Call { .. } | Request::Get { .. } | Request::Eval { .. } => None,
    }
}

pub(super) fn arguments(written: &[toml::Value]) -> Result<Vec<Value>, String> {
    written.iter().map(argument).collect()
}

fn argument(written: &toml::Value) -> Result<Value, String> {
    Some(value(written)?)
        .filter(|argument| !is_not_finite(argument))
        .ok_or_else(|| "an argument cannot be inf or nan".into())
}

fn value(written: &toml::Value) -> Result<Value, String> {
    Ok(match written {
        toml::Value::Boolean(truth) => Value::Bool(*truth),
        toml::Value::Integer(number) => Value::Integer(*number),
        toml::Value::Float(number) if number.is_finite() => Value::Float(*number),
        toml::Value::Float(number) => Value::Number {
            number: number.to_string().to_lowercase(),
        },
        toml::Value::String(text) => Value::Text(text.clone()),
        toml::Value::Array(items) => {
            Value::List(items.iter().map(value).collect::<Result<_, _>>()?)
        }
        toml::Value::Table(table) => {
            let pairs = table
                .iter()
                .map(|(key, item)| Ok((Value::Text(key.clone()), value(item)?)));
            Value::Map {
                map: pairs.collect::<Result<_, String>>()?,
            }
        }
        toml::Value::Datetime(moment) => {
            return Err(format!(
                "a date is not a value: write \"{moment}\" in quotes"
            ));
        }
    })
}

fn is_not_finite(value: &Value) -> bool {
    match value {
        Value::Number { .. } => true,
        Value::List(items) => items.iter().any(is_not_finite),
        Value::Map { map } => map.iter().any(|(_, item)| is_not_finite(item)),
        _ => false,
    }
}
