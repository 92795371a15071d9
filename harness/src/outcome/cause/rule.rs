//! The ways in which source code can break a rule.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleFault {
    Uses(RuleSubject),
    Lacks(RuleSubject),
    Imports {
        verb: ImportVerb,
        name: String,
        allowed: Vec<String>,
    },
    /// What `function` imports is known only when the program runs.
    ImportsUnseen {
        verb: ImportVerb,
        function: String,
        allowed: Vec<String>,
    },
}

/// What a rule names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleSubject {
    Construct(Construct),
    /// A function, a class, a reserved word or an operator.
    Name(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportVerb {
    Import,
    Include,
}

/// The pieces of syntax that have one name in every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Construct {
    For,
    While,
    In,
    If,
    Lambda,
    Global,
    Class,
    MainGuard,
    Comprehension,
    Try,
    Break,
    Continue,
    Goto,
    Switch,
    Recursion,
}

impl RuleFault {
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Uses(_) => "forbidden",
            Self::Lacks(_) => "required",
            Self::Imports { .. } | Self::ImportsUnseen { .. } => "import_not_allowed",
        }
    }
}

impl Construct {
    /// The construct that a rule means by this name.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "for" => Self::For,
            "while" => Self::While,
            "in" => Self::In,
            "if" => Self::If,
            "lambda" => Self::Lambda,
            "global" => Self::Global,
            "class" => Self::Class,
            "main_guard" => Self::MainGuard,
            "comprehension" => Self::Comprehension,
            "try" => Self::Try,
            "break" => Self::Break,
            "continue" => Self::Continue,
            "goto" => Self::Goto,
            "switch" => Self::Switch,
            "recursion" => Self::Recursion,
            _ => return None,
        })
    }
}
