//! A value from any language, in the neutral form of the steps protocol.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Nothing,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
    Map {
        map: Vec<(Value, Value)>,
    },
    Set {
        set: Vec<Value>,
    },
    /// What JSON cannot hold: `nan`, `inf`, `-inf`, or the digits of a very large whole number.
    Number {
        number: String,
    },
    /// Described in words. It equals nothing.
    Other {
        other: String,
    },
}
