//! What is wrong within one line, or one string.

use serde::{Deserialize, Serialize};

use super::change::{Change, ChangeKind, NumberFault, Position};
use super::form::fixed_part;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineFault {
    /// Making `first` and the `further` changes mends the line, unless it needs `unnamed` more.
    Changes {
        first: Change,
        further: Vec<Change>,
        unnamed: usize,
        /// Whether every change is of the same kind as the first.
        all_alike: bool,
    },
    /// What our builds put in unset memory: as bytes, or as this number.
    Filler {
        number: Option<String>,
    },
    /// Bytes that are not text.
    StrayBytes,
    /// The character whose code is 0.
    Nul,
    /// The byte 0xFF, last of all: the value that means the end of input, printed as a character.
    EndOfInput,
    /// Numbers are written with a comma in place of the point.
    DecimalComma,
    TerminalCodes,
    /// An accented letter is one character on one side, and two on the other.
    Accent,
    /// Where an object is kept, in place of what it holds.
    Address {
        shown: String,
    },
    /// A whole collection, with its brackets, in place of its items.
    Brackets,
    /// The right characters or items, from last to first.
    Backwards,
    /// The right items in another order.
    Reordered,
    /// Every number is out by the same amount.
    Shifted {
        by: i64,
    },
    /// The numbers are right, and the words around them are quite different.
    Reworded {
        expected: String,
    },
    /// Too far from the expected line for a change to be named.
    Unrelated {
        expected: String,
    },
}

impl LineFault {
    pub fn of(change: Change) -> Self {
        Self::Changes {
            first: change,
            further: Vec::new(),
            unnamed: 0,
            all_alike: true,
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Changes { first, .. } => first.kind(),
            Self::Filler { .. } => "filler",
            Self::StrayBytes => "stray_bytes",
            Self::Nul => "nul_printed",
            Self::EndOfInput => "end_of_input_printed",
            Self::DecimalComma => "decimal_comma",
            Self::TerminalCodes => "terminal_codes",
            Self::Accent => "accent",
            Self::Address { .. } => "address_printed",
            Self::Brackets => "collection_printed",
            Self::Backwards => "backwards",
            Self::Reordered => "items_out_of_order",
            Self::Shifted { .. } => "numbers_shifted",
            Self::Reworded { .. } => "wrong_wording",
            Self::Unrelated { .. } => "wrong_line",
        }
    }

    pub(super) fn is_certain(&self) -> bool {
        match self {
            Self::Changes {
                first,
                further,
                unnamed,
                all_alike,
            } => {
                (*unnamed == 0 || *all_alike)
                    && first.is_certain()
                    && further.iter().all(Change::is_certain)
            }
            Self::Filler { .. }
            | Self::StrayBytes
            | Self::Nul
            | Self::Shifted { .. }
            | Self::Unrelated { .. } => false,
            _ => true,
        }
    }

    pub(super) fn shared(&self) -> Self {
        match self {
            Self::Changes { first, .. } => Self::of(first.shared()),
            Self::Filler { .. } => Self::Filler { number: None },
            Self::Address { .. } => Self::Address {
                shown: String::new(),
            },
            Self::Backwards => Self::Reordered,
            Self::Shifted { .. } => Self::of(Change {
                kind: ChangeKind::Number(NumberFault::Wrong),
                expected: String::new(),
                actual: String::new(),
                position: Position::Anywhere,
                times: 1,
            }),
            Self::Reworded { expected } => Self::Reworded {
                expected: fixed_part(expected),
            },
            // A sentence is the same in every case, while a word or two is an answer.
            Self::Unrelated { expected } if expected.split_whitespace().count() > 2 => {
                Self::Unrelated {
                    expected: fixed_part(expected),
                }
            }
            Self::Unrelated { .. } => Self::Unrelated {
                expected: String::new(),
            },
            _ => self.clone(),
        }
    }
}
