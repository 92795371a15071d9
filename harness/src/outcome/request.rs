//! What one step asks of a program. It holds nothing of what is expected, so it may enter the sandbox.

use serde::{Deserialize, Serialize};

use super::value::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Calls a function, or a method of the latest object.
    Call { name: String, args: Vec<Value> },
    /// Makes an object, which later steps use.
    New { class: String, args: Vec<Value> },
    /// Reads a variable or field.
    Get { name: String },
    /// Gives a variable or field a value.
    Set { name: String, value: Value },
    /// Runs statements in the student's language.
    Do { code: String },
    /// Evaluates an expression in the student's language.
    Eval { code: String },
}

impl Request {
    /// The function, class or variable that it names, or else its code.
    pub fn subject(&self) -> &str {
        match self {
            Self::Call { name, .. } | Self::Get { name } | Self::Set { name, .. } => name,
            Self::New { class, .. } => class,
            Self::Do { code } | Self::Eval { code } => code,
        }
    }

    pub fn args(&self) -> &[Value] {
        match self {
            Self::Call { args, .. } | Self::New { args, .. } => args,
            _ => &[],
        }
    }

    pub fn args_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Call { args, .. } | Self::New { args, .. } => args,
            _ => &mut [],
        }
    }

    /// Whether it is written in one language, rather than in the protocol's neutral form.
    pub fn is_code(&self) -> bool {
        matches!(self, Self::Do { .. } | Self::Eval { .. })
    }
}
