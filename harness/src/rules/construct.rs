//! The pieces of syntax that a rule can name.

use super::Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Construct {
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

    /// The construct that this reserved word opens. Words are found even where the code around them does not parse.
    pub fn of_keyword(word: &str, grammar: Grammar) -> Option<Self> {
        Self::named(word).filter(|construct| match construct {
            Self::MainGuard | Self::Comprehension | Self::Recursion => false,
            Self::Lambda => grammar == Grammar::Python,
            Self::Switch => grammar != Grammar::Python,
            _ => construct.exists_in(grammar),
        })
    }

    pub fn exists_in(self, grammar: Grammar) -> bool {
        match self {
            Self::In | Self::Global | Self::MainGuard | Self::Comprehension => {
                grammar == Grammar::Python
            }
            Self::Lambda | Self::Class | Self::Try => grammar != Grammar::C,
            Self::Goto => grammar == Grammar::C,
            _ => true,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::For => "a `for` loop",
            Self::While => "a `while` loop",
            Self::In => "the `in` operator",
            Self::If => "an `if`",
            Self::Lambda => "a lambda",
            Self::Global => "a `global` statement",
            Self::Class => "a class",
            Self::MainGuard => "the guard `if __name__ == \"__main__\":`",
            Self::Comprehension => "a comprehension",
            Self::Try => "a `try` block",
            Self::Break => "a `break`",
            Self::Continue => "a `continue`",
            Self::Goto => "a `goto`",
            Self::Switch => "a `switch` or `match`",
            Self::Recursion => {
                "recursion (a function that calls itself, directly or through others)"
            }
        }
    }
}
