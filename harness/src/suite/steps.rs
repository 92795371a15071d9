//! `steps`: calls, objects and variables, and what each must give.

use serde::Serialize;

use super::file::StepTable;
use super::{Comparison, Scene};
use crate::outcome::Value;

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub action: Action,
    pub name: String,
    pub args: Vec<Value>,
    pub expectation: Option<Expectation>,
    pub private: Option<bool>,
    pub stdout: Option<String>,
    pub comparison: Comparison,
    /// For one of `scenes`. Its `name` is empty if it is the whole program's drawing.
    pub scene: Option<Scene>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Action {
    Call,
    New,
    Get,
}

#[derive(Clone, Debug, Serialize)]
pub enum Expectation {
    Returns(Value),
    Raises(String),
}

impl Step {
    pub(super) fn new(table: &StepTable, of_case: &Comparison) -> Result<Self, String> {
        let (action, name) = match (&table.call, &table.new, &table.get) {
            (Some(name), None, None) => (Action::Call, name),
            (None, Some(name), None) => (Action::New, name),
            (None, None, Some(name)) => (Action::Get, name),
            _ => return Err("a step has exactly one of `call`, `new` and `get`".into()),
        };
        let expectation = match (&table.returns, table.returns_none, &table.raises) {
            (None, None, None) => None,
            (Some(expected), None, None) => Some(Expectation::Returns(value(expected)?)),
            (None, Some(true), None) => Some(Expectation::Returns(Value::Nothing)),
            (None, None, Some(exception)) => Some(Expectation::Raises(exception.clone())),
            (None, Some(false), None) => {
                return Err("`returns_none = false` checks nothing: give `returns`".into());
            }
            _ => {
                return Err(
                    "a step has at most one of `returns`, `returns_none` and `raises`".into(),
                );
            }
        };
        let args = table
            .args
            .iter()
            .flatten()
            .map(value)
            .collect::<Result<Vec<_>, _>>()?;
        match action {
            Action::Get if table.args.is_some() => return Err("`get` takes no `args`".into()),
            Action::Call | Action::New if table.private.is_some() => {
                return Err("`private` goes with `get`".into());
            }
            Action::New if matches!(expectation, Some(Expectation::Returns(_))) => {
                return Err("`new` returns nothing to check: add a `get` or `call` step".into());
            }
            _ if args.iter().any(is_not_finite) => {
                return Err("an argument cannot be inf or nan".into());
            }
            _ => {}
        }
        let comparison = Comparison {
            mode: table.compare.unwrap_or(of_case.mode),
            extract: table
                .extract
                .as_ref()
                .map_or(&of_case.extract, |pattern| &pattern.0)
                .clone(),
            ..of_case.clone()
        };
        Ok(Self {
            action,
            name: name.clone(),
            args,
            expectation,
            private: table.private,
            stdout: table.stdout.clone(),
            comparison,
            scene: None,
        })
    }

    pub(super) fn asserts_something(&self) -> bool {
        self.action == Action::Get
            || self.expectation.is_some()
            || self.stdout.is_some()
            || self.scene.as_ref().is_some_and(Scene::asserts_something)
    }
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
