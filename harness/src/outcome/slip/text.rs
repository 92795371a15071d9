//! What is wrong with a text that a program printed or wrote.

use serde::{Deserialize, Serialize};

use super::change::{ChangeKind, NumberFault, Position};
use super::form::{Form, fixed_part};
use super::line::LineFault;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextSlip {
    pub fault: TextFault,
    /// The line at fault, from 1, where it lies too deep in the text to be found by eye.
    pub line_number: Option<usize>,
    /// Whether only what `extract` finds was compared.
    pub extracted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextFault {
    Line(LineFault),
    /// The line does not fit a form with gaps.
    WrongForm {
        form: Form,
    },
    /// The line has the form, but what stands in a gap is not allowed there.
    WrongGap {
        form: Form,
        line: String,
    },
    /// The text is wrong, and nothing can be said of what it should be.
    Unexpected,
    NothingPrinted {
        moment: Moment,
    },
    /// The text is right as far as it goes, and `missing` lines should follow, or an unknown number if that is 0.
    StopsShort {
        next: Form,
        missing: usize,
        moment: Moment,
        in_series: bool,
    },
    /// `extract` finds nothing at all.
    NothingFound {
        wanted: Form,
    },
    NoNewMessage,
    /// `in_series` is set where the lines beside them are alike, as if from the same loop.
    MissingLines {
        first: Form,
        count: usize,
        in_series: bool,
    },
    /// A line that may say anything is missing.
    MissingFreeLine {
        before: Form,
    },
    MissingBlankLines {
        count: usize,
    },
    ExtraLines {
        first: String,
        count: usize,
        look: ExtraLook,
    },
    /// `in_series` is set where a blank line stands in place of the first of a run of like lines.
    ExtraBlankLines {
        count: usize,
        in_series: bool,
    },
    /// All the lines are there, and `next` belongs here.
    OutOfOrder {
        next: Form,
    },
    /// This many lines are right, but run from last to first.
    UpsideDown {
        count: usize,
    },
    /// A grid's rows are printed as its columns.
    Transposed,
    /// Each of this many lines has its numbers out by the same amount.
    Shifted {
        count: usize,
        by: i64,
    },
    /// Each of these two lines has the number that belongs in the other.
    SwappedNumbers {
        lines: [String; 2],
    },
    /// What was printed for the last round, `carried`, is added to this round's result.
    CarriedOver {
        expected: String,
        actual: String,
        carried: String,
    },
    /// The line is `lines` expected lines run together.
    MissingLineBreak {
        after: String,
        lines: usize,
    },
    /// An expected line is spread over `lines` lines.
    ExtraLineBreak {
        after: String,
        lines: usize,
        mid_sentence: bool,
    },
    NewlineAfterPrompt {
        prompt: String,
    },
    NoNewlineAfterPrompt {
        prompt: String,
    },
    MissingFinalNewline,
    ExtraFinalNewline,
    /// The first byte that differs, from 0. A side that has ended there has none.
    WrongByte {
        offset: usize,
        expected: Option<u8>,
        actual: Option<u8>,
    },
}

/// What follows a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    BeforeInput,
    AfterLastInput,
    /// The text is all that the program prints.
    WholeRun,
}

/// What an unwanted line appears to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExtraLook {
    Prompt,
    Debugging,
    /// A language's word for the lack of a value.
    NoValue,
    /// An expected line, once too often.
    Repeat,
    /// Like the lines beside it, as from one more turn of a loop.
    FurtherRound,
    /// Like the one line that is wanted next, as from a print inside the loop that works it out.
    Unfinished,
    /// It follows all that was expected.
    AfterTheEnd,
    Other,
}

impl From<TextFault> for TextSlip {
    fn from(fault: TextFault) -> Self {
        Self {
            fault,
            line_number: None,
            extracted: false,
        }
    }
}

impl TextSlip {
    pub fn kind(&self) -> &'static str {
        match &self.fault {
            TextFault::Line(fault) => fault.kind(),
            TextFault::WrongForm { .. } | TextFault::WrongGap { .. } => "wrong_form",
            TextFault::Unexpected => "unexpected_text",
            TextFault::NothingPrinted { .. } => "nothing_printed",
            TextFault::StopsShort { .. } => "stops_short",
            TextFault::NothingFound { .. } => "nothing_found",
            TextFault::NoNewMessage => "no_new_message",
            TextFault::MissingLines { .. } | TextFault::MissingFreeLine { .. } => "missing_line",
            TextFault::MissingBlankLines { .. } => "missing_blank_line",
            TextFault::ExtraLines { .. } => "extra_line",
            TextFault::ExtraBlankLines { .. } => "extra_blank_line",
            TextFault::OutOfOrder { .. } => "lines_out_of_order",
            TextFault::UpsideDown { .. } => "upside_down",
            TextFault::Transposed => "transposed",
            TextFault::Shifted { .. } => "numbers_shifted",
            TextFault::SwappedNumbers { .. } => "numbers_swapped",
            TextFault::CarriedOver { .. } => "carried_over",
            TextFault::MissingLineBreak { .. } => "missing_line_break",
            TextFault::ExtraLineBreak { .. } => "extra_line_break",
            TextFault::NewlineAfterPrompt { .. } => "newline_after_prompt",
            TextFault::NoNewlineAfterPrompt { .. } => "no_newline_after_prompt",
            TextFault::MissingFinalNewline => "missing_final_newline",
            TextFault::ExtraFinalNewline => "extra_final_newline",
            TextFault::WrongByte { .. } => "wrong_byte",
        }
    }

    /// Whether the slip names a definite change to make, and does more than restate the difference.
    pub fn is_certain(&self) -> bool {
        match &self.fault {
            TextFault::Line(fault) => fault.is_certain(),
            TextFault::ExtraLines { look, .. } => {
                matches!(
                    look,
                    ExtraLook::Prompt | ExtraLook::Debugging | ExtraLook::NoValue
                )
            }
            TextFault::WrongForm { .. }
            | TextFault::WrongGap { .. }
            | TextFault::Unexpected
            | TextFault::Shifted { .. }
            | TextFault::NothingPrinted { .. }
            | TextFault::StopsShort { .. }
            | TextFault::NothingFound { .. }
            | TextFault::NoNewMessage
            | TextFault::MissingLines { .. }
            | TextFault::WrongByte { .. } => false,
            _ => true,
        }
    }

    /// Whether the text merely stops short, so that no statement printed anything wrong.
    pub fn is_missing_text(&self) -> bool {
        matches!(
            self.fault,
            TextFault::NothingPrinted { .. }
                | TextFault::StopsShort { .. }
                | TextFault::NothingFound { .. }
                | TextFault::NoNewMessage
                | TextFault::WrongByte { actual: None, .. }
        )
    }

    /// Whether whole lines are missing before something that was printed.
    pub fn lacks_lines(&self) -> bool {
        matches!(
            self.fault,
            TextFault::MissingLines { .. }
                | TextFault::MissingBlankLines { .. }
                | TextFault::MissingFreeLine { .. }
        )
    }

    pub fn has_extra_line_break(&self) -> bool {
        matches!(
            self.fault,
            TextFault::ExtraLineBreak { .. }
                | TextFault::ExtraBlankLines { .. }
                | TextFault::ExtraFinalNewline
                | TextFault::NewlineAfterPrompt { .. }
        )
    }

    pub fn lacks_end_of_line(&self) -> bool {
        matches!(&self.fault, TextFault::Line(LineFault::Changes { first, .. })
            if first.kind == ChangeKind::Text && first.actual.is_empty() && first.position == Position::End)
    }

    /// The bare difference, for when its cause is known and need not be guessed from its look.
    pub fn without_guess(&self) -> Self {
        let mut slip = self.clone();
        if let TextFault::Line(LineFault::Changes { first, .. }) = &mut slip.fault {
            match &mut first.kind {
                ChangeKind::Number(fault)
                    if !fault.is_format() && !matches!(fault, NumberFault::Overflow(_)) =>
                {
                    *fault = NumberFault::Wrong
                }
                ChangeKind::Opposite => first.kind = ChangeKind::Text,
                _ => {}
            }
        }
        slip
    }

    /// Whether the text shows what our builds put in unset memory.
    pub fn is_filler(&self) -> bool {
        matches!(self.fault, TextFault::Line(LineFault::Filler { .. }))
    }

    pub fn shared(&self) -> Self {
        self.fault.shared().into()
    }
}

impl TextFault {
    fn shared(&self) -> Self {
        let none = String::new;
        match self {
            Self::Line(fault) => Self::Line(fault.shared()),
            Self::WrongForm { form } | Self::WrongGap { form, .. } => Self::WrongForm {
                form: form.shared(),
            },
            Self::StopsShort {
                next,
                moment,
                in_series,
                ..
            } => Self::StopsShort {
                next: next.shared(),
                in_series: *in_series,
                missing: 1,
                moment: *moment,
            },
            Self::NothingFound { .. } => Self::NothingFound {
                wanted: Form::default(),
            },
            Self::MissingLines {
                first, in_series, ..
            } => Self::MissingLines {
                first: first.shared(),
                count: 1,
                in_series: *in_series,
            },
            Self::MissingFreeLine { before } => Self::MissingFreeLine {
                before: before.shared(),
            },
            Self::MissingBlankLines { .. } => Self::MissingBlankLines { count: 1 },
            // Each student words a prompt or a note in their own way.
            Self::ExtraLines { first, look, .. } => Self::ExtraLines {
                first: match look {
                    ExtraLook::Prompt | ExtraLook::Debugging | ExtraLook::FurtherRound => none(),
                    _ => fixed_part(first),
                },
                count: 1,
                look: *look,
            },
            Self::ExtraBlankLines { .. } => Self::ExtraBlankLines {
                count: 1,
                in_series: false,
            },
            Self::OutOfOrder { .. } | Self::UpsideDown { .. } => Self::OutOfOrder {
                next: Form::default(),
            },
            Self::Shifted { by, .. } => Self::Shifted {
                count: 0,
                by: by.signum(),
            },
            Self::SwappedNumbers { .. } => Self::SwappedNumbers {
                lines: Default::default(),
            },
            Self::CarriedOver { .. } => Self::CarriedOver {
                expected: none(),
                actual: none(),
                carried: none(),
            },
            Self::MissingLineBreak { .. } => Self::MissingLineBreak {
                after: none(),
                lines: 2,
            },
            Self::ExtraLineBreak { .. } => Self::ExtraLineBreak {
                after: none(),
                lines: 2,
                mid_sentence: false,
            },
            Self::NewlineAfterPrompt { .. } => Self::NewlineAfterPrompt { prompt: none() },
            Self::NoNewlineAfterPrompt { .. } => Self::NoNewlineAfterPrompt { prompt: none() },
            Self::WrongByte { .. } => Self::WrongByte {
                offset: 0,
                expected: None,
                actual: None,
            },
            _ => self.clone(),
        }
    }
}
