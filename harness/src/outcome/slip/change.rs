//! One change to make within a line.

use serde::{Deserialize, Serialize};

use super::form::fixed_part;

/// Put `expected` in place of `actual`. Either may be empty, and a long one is cut short.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Change {
    pub kind: ChangeKind,
    pub expected: String,
    pub actual: String,
    /// Where the change is first needed.
    pub position: Position,
    /// How often the line needs this same change.
    pub times: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    Start,
    End,
    After(String),
    Before(String),
    /// The place of a number among those of its line, from 1.
    Nth(usize),
    Anywhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Spacing,
    LetterCase,
    Punctuation,
    Spelling,
    /// A word has one character too many or too few, at its start or its end.
    WordEnd,
    Number(NumberFault),
    /// `actual` is one character that passes for `expected`.
    LookAlike,
    /// `actual` is one character that cannot be seen.
    Invisible,
    /// `expected` is one character that is not on a keyboard.
    SpecialCharacter,
    /// What stands between the items also follows the last.
    TrailingSeparator,
    /// A prompt or a label opens a line that is otherwise right.
    Prompt,
    /// The `#` that marks an input or a comment in an example.
    CopiedHash,
    /// A language's word for the lack of a value.
    NoValue,
    /// Such as `{name}` or `%d`, printed as it was written.
    Placeholder,
    /// Such as `\n` or `/t`, printed as it was written.
    WrittenEscape,
    /// A character printed as its code, or a number printed as a character.
    CharacterCode,
    /// How often one symbol should stand in a row, and how often it does.
    Repeats {
        expected: usize,
        actual: usize,
    },
    /// Numbers are missing or extra at one end of a series.
    Items,
    /// The other of two answers, such as "odd" for "even".
    Opposite,
    Text,
}

/// How a number differs from the expected one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NumberFault {
    /// It agrees as far as both go, and should have this many decimal places.
    DecimalPlaces(usize),
    LeadingZeros,
    /// One of the two has an exponent.
    Notation,
    NegativeZero,
    /// It is the whole part of the expected number.
    LostFraction,
    /// The expected number is its whole part, or the nearest whole number.
    KeptFraction,
    /// A value that is the expected one rounded, or the other way round.
    Rounded,
    /// The last decimal place is one out.
    Rounding,
    /// It agrees to six digits or more, as a single-precision number would.
    LostPrecision,
    /// It is the expected number, wrapped round to this many bits.
    Overflow(u32),
    /// An infinity, or not a number.
    NotFinite,
    /// It is these two numbers side by side, where their sum was expected.
    Joined([String; 2]),
    Sign,
    OneTooLarge,
    OneTooSmall,
    /// It is this many times the expected number.
    TimesTooLarge(u32),
    TimesTooSmall(u32),
    OutsideTolerance,
    Wrong,
}

impl NumberFault {
    /// Whether the value is right and only the way of writing it is wrong.
    pub fn is_format(&self) -> bool {
        matches!(
            self,
            Self::DecimalPlaces(_) | Self::LeadingZeros | Self::Notation | Self::NegativeZero
        )
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::LostFraction => "lost_fraction",
            Self::Overflow(_) => "overflow",
            _ if self.is_format() => "number_format",
            _ => "wrong_number",
        }
    }

    /// One bug is 1 out in one case and 7 out in the next, so most of these are one group.
    pub(super) fn shared(&self) -> Self {
        match self {
            Self::LostFraction | Self::Overflow(_) => self.clone(),
            _ if self.is_format() => Self::Notation,
            _ => Self::Wrong,
        }
    }
}

impl Change {
    pub fn once(kind: ChangeKind, expected: String, actual: String, position: Position) -> Self {
        Self {
            kind,
            expected,
            actual,
            position,
            times: 1,
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match &self.kind {
            ChangeKind::Spacing => "spacing",
            ChangeKind::LetterCase => "letter_case",
            ChangeKind::Punctuation => "punctuation",
            ChangeKind::Spelling => "spelling",
            ChangeKind::WordEnd => "word_end",
            ChangeKind::Number(fault) => fault.kind(),
            ChangeKind::LookAlike => "look_alike_character",
            ChangeKind::Invisible => "invisible_character",
            ChangeKind::SpecialCharacter => "special_character",
            ChangeKind::TrailingSeparator => "trailing_separator",
            ChangeKind::Prompt => "unwanted_prompt",
            ChangeKind::CopiedHash => "copied_hash",
            ChangeKind::NoValue => "no_value_printed",
            ChangeKind::Placeholder => "placeholder_printed",
            ChangeKind::WrittenEscape => "escape_printed",
            ChangeKind::CharacterCode => "character_code",
            ChangeKind::Repeats { .. } => "symbol_count",
            ChangeKind::Items => "item_count",
            ChangeKind::Opposite => "opposite_answer",
            ChangeKind::Text => "wrong_text",
        }
    }

    pub(super) fn is_certain(&self) -> bool {
        match &self.kind {
            ChangeKind::Number(fault) => fault.is_format(),
            ChangeKind::Text => self.expected.is_empty() || self.actual.is_empty(),
            ChangeKind::Items | ChangeKind::Opposite => false,
            _ => true,
        }
    }

    pub(super) fn shared(&self) -> Self {
        let bare = Self {
            kind: self.kind.clone(),
            expected: String::new(),
            actual: String::new(),
            position: Position::Anywhere,
            times: 1,
        };
        let with_texts = |text: fn(&str) -> String| Self {
            expected: text(&self.expected),
            actual: text(&self.actual),
            ..bare.clone()
        };
        match &self.kind {
            ChangeKind::Number(fault) => Self {
                kind: ChangeKind::Number(fault.shared()),
                position: self.position.label(),
                ..bare
            },
            ChangeKind::Spacing => self.shared_spacing(bare),
            ChangeKind::Repeats { .. } => Self {
                kind: ChangeKind::Repeats {
                    expected: 0,
                    actual: 0,
                },
                ..bare
            },
            ChangeKind::Punctuation
            | ChangeKind::LookAlike
            | ChangeKind::Invisible
            | ChangeKind::SpecialCharacter => with_texts(str::to_owned),
            ChangeKind::NoValue => Self {
                actual: self.actual.clone(),
                ..bare
            },
            ChangeKind::LetterCase | ChangeKind::Spelling => with_texts(fixed_part),
            ChangeKind::Text if self.is_certain() => with_texts(|text| {
                if text.contains(char::is_alphanumeric) {
                    fixed_part(text)
                } else {
                    text.trim().into()
                }
            }),
            ChangeKind::Text => Self {
                position: self.position.label(),
                ..bare
            },
            _ => bare,
        }
    }

    /// Keeps whether there is too much or too little, and the punctuation beside it. A word there may be data.
    fn shared_spacing(&self, bare: Self) -> Self {
        let (expected, actual) = match (self.expected.contains('\t'), self.actual.contains('\t')) {
            (true, false) => ("\t", ""),
            (false, true) => ("", "\t"),
            _ if self.expected.len() > self.actual.len() => (" ", ""),
            _ => ("", " "),
        };
        let mark = |c: Option<char>| c.filter(|c| ":,.!?;=$%".contains(*c)).map(String::from);
        let position = match &self.position {
            Position::After(word) => mark(word.chars().next_back()).map(Position::After),
            Position::Before(word) => mark(word.chars().next()).map(Position::Before),
            edge => Some(edge.clone()),
        };
        Self {
            expected: expected.into(),
            actual: actual.into(),
            position: position.unwrap_or(Position::Anywhere),
            ..bare
        }
    }
}

impl Position {
    /// The word beside a value, if there is one that names it.
    fn label(&self) -> Self {
        let named = |word: &str| Some(fixed_part(word)).filter(|word| !word.is_empty());
        match self {
            Self::After(word) => named(word).map(Self::After),
            Self::Before(word) => named(word).map(Self::Before),
            _ => None,
        }
        .unwrap_or(Self::Anywhere)
    }
}
