//! What went wrong, as data. `report::wording` turns it into sentences.

mod missing;
mod rule;
mod step;
mod test;

pub use missing::{Clue, Missing};
pub use rule::{Construct, ImportVerb, RuleFault, RuleSubject};
use serde::{Deserialize, Serialize};
pub use step::{Member, StepFault, StepName};
pub use test::TestFault;

use super::{DrawingSlip, Input, Limit, Limits, TextSlip, Verdict};

/// Any text here may come from a student's program.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Our trouble or the suite's, in the words of the error.
    Unmarked {
        why: String,
    },
    /// Read from a record that holds only its words.
    Recorded {
        message: String,
        heading: String,
    },
    Missing(Missing),
    /// In the words of the compiler.
    CompileError {
        error: String,
    },
    /// An interpreter refused a file as it loaded it.
    SyntaxError {
        language: String,
        error: String,
    },
    CompilerStopped(Limit),
    BuildTooLarge {
        most: u64,
    },
    Exceeded {
        limit: Limit,
        limits: Limits,
    },
    Exception {
        /// The step or test that was running, if it was not the whole program.
        during: Option<String>,
        name: String,
        message: String,
    },
    Signal(i32),
    Leak {
        bytes: u64,
    },
    BadAccess(Access),
    Text {
        stream: Stream,
        slip: TextSlip,
    },
    /// The prompt appeared only after its input was read.
    LatePrompt {
        prompt: String,
    },
    EndedEarly {
        taken: usize,
        given: usize,
        next: Input,
        prompt: Option<String>,
    },
    WantsMoreInput {
        given: usize,
    },
    FileNotWritten {
        name: String,
    },
    /// In the words of the suite's checker or player.
    Rejected {
        message: Option<String>,
    },
    WrongExit {
        status: i32,
        wanted: Option<i32>,
    },
    OutOfDraws {
        given: usize,
    },
    Step {
        step: StepName,
        fault: StepFault,
    },
    Drawing(DrawingSlip),
    DrawsTooMuch {
        call: Option<String>,
    },
    Test {
        name: String,
        fault: TestFault,
    },
    Rule(RuleFault),
    /// A case that this one needs did not pass. It has no name if students must not know of it.
    Needs {
        case: Option<String>,
    },
}

/// Where a text was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stream {
    Output,
    Errors,
    File(String),
    /// What one step printed; the step is as it would be written in code.
    Step(String),
}

/// A use of memory that is not the program's to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    OutsideAllocation,
    OutsideArray,
    AfterFree,
    AfterReturn,
    DoubleFree,
    BadFree,
    Other,
}

impl Cause {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unmarked { .. } | Self::Recorded { .. } => Verdict::Error,
            Self::Missing(_) => Verdict::MissingProgram,
            Self::CompileError { .. }
            | Self::SyntaxError { .. }
            | Self::CompilerStopped(_)
            | Self::BuildTooLarge { .. } => Verdict::BuildFailed,
            Self::Exceeded { limit, .. } => match limit {
                Limit::Cpu | Limit::Wall => Verdict::Timeout,
                Limit::Memory | Limit::Processes => Verdict::MemoryLimit,
                Limit::Output | Limit::Disk => Verdict::OutputLimit,
            },
            Self::DrawsTooMuch { .. } => Verdict::OutputLimit,
            Self::Exception { .. } | Self::Signal(_) => Verdict::Crashed,
            Self::Leak { .. } | Self::BadAccess(_) => Verdict::MemoryError,
            Self::Text { .. }
            | Self::LatePrompt { .. }
            | Self::FileNotWritten { .. }
            | Self::Rejected { .. }
            | Self::Drawing(_) => Verdict::WrongOutput,
            Self::EndedEarly { .. } => Verdict::EndedEarly,
            Self::WantsMoreInput { .. } => Verdict::WantsMoreInput,
            Self::WrongExit { .. } => Verdict::WrongExit,
            Self::OutOfDraws { .. } => Verdict::WrongValue,
            Self::Step { fault, .. } => fault.verdict(),
            Self::Test { fault, .. } => fault.verdict(),
            Self::Rule(_) => Verdict::RuleBroken,
            Self::Needs { .. } => Verdict::Skipped,
        }
    }

    /// Its name in JSON results.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unmarked { .. } => "unmarked",
            Self::Recorded { .. } => "recorded",
            Self::Missing(missing) => missing.kind(),
            Self::CompileError { .. } => "compile_error",
            Self::SyntaxError { .. } => "syntax_error",
            Self::CompilerStopped(_) => "compiler_stopped",
            Self::BuildTooLarge { .. } => "build_too_large",
            Self::Exceeded { limit, .. } => match limit {
                Limit::Cpu => "cpu_limit",
                Limit::Wall => "wall_limit",
                Limit::Memory => "memory_limit",
                Limit::Processes => "process_limit",
                Limit::Output => "output_limit",
                Limit::Disk => "disk_limit",
            },
            Self::Exception { .. } => "exception",
            Self::Signal(_) => "signal",
            Self::Leak { .. } => "leak",
            Self::BadAccess(_) => "bad_access",
            Self::Text { slip, .. } => slip.kind(),
            Self::LatePrompt { .. } => "late_prompt",
            Self::EndedEarly { .. } => "ended_early",
            Self::WantsMoreInput { .. } => "wants_more_input",
            Self::FileNotWritten { .. } => "file_not_written",
            Self::Rejected { .. } => "rejected",
            Self::WrongExit { .. } => "wrong_exit",
            Self::OutOfDraws { .. } => "out_of_draws",
            Self::Step { fault, .. } => fault.kind(),
            Self::Drawing(slip) => slip.kind(),
            Self::DrawsTooMuch { .. } => "draws_too_much",
            Self::Test { fault, .. } => fault.kind(),
            Self::Rule(fault) => fault.kind(),
            Self::Needs { .. } => "needs",
        }
    }

    /// The cause without what varies between students, files and cases. Failures with the same one form a group.
    pub fn shared(&self) -> Self {
        match self.clone() {
            Self::Recorded { heading, .. } => Self::Recorded {
                message: String::new(),
                heading,
            },
            Self::Missing(missing) => Self::Missing(missing.shared()),
            Self::Exceeded { limit, .. } => Self::Exceeded {
                limit,
                limits: Limits::default(),
            },
            Self::Exception { name, .. } => Self::Exception {
                during: None,
                name,
                message: String::new(),
            },
            Self::Leak { .. } => Self::Leak { bytes: 0 },
            Self::Text { slip, .. } => Self::Text {
                stream: Stream::Output,
                slip: slip.shared(),
            },
            Self::LatePrompt { .. } => Self::LatePrompt {
                prompt: String::new(),
            },
            Self::EndedEarly { prompt, .. } => Self::EndedEarly {
                taken: 0,
                given: 0,
                next: Input::End,
                prompt,
            },
            Self::WantsMoreInput { .. } => Self::WantsMoreInput { given: 0 },
            Self::Rejected { message } => Self::Rejected {
                message: message.and_then(|message| Some(message.lines().next()?.to_owned())),
            },
            Self::WrongExit { status, .. } => Self::WrongExit {
                status,
                wanted: None,
            },
            Self::OutOfDraws { .. } => Self::OutOfDraws { given: 0 },
            Self::Step { step, fault } => Self::Step {
                step: step.shared(),
                fault: fault.shared(),
            },
            Self::Drawing(slip) => Self::Drawing(slip.shared()),
            Self::DrawsTooMuch { .. } => Self::DrawsTooMuch { call: None },
            Self::Test { name, fault } => Self::Test {
                name: if fault.is_about_the_test() {
                    name
                } else {
                    String::new()
                },
                fault: fault.shared(),
            },
            same => same,
        }
    }

    /// Whether a mark would be a guess, so that a class's marking must hold the work.
    pub fn needs_a_person(&self) -> bool {
        matches!(self, Self::Missing(missing) if missing.needs_a_person())
    }

    /// Whether it was settled before the case's input played any part.
    pub fn precedes_the_run(&self) -> bool {
        matches!(
            self,
            Self::Missing(_)
                | Self::CompileError { .. }
                | Self::CompilerStopped(_)
                | Self::BuildTooLarge { .. }
        )
    }

    /// Whether the program got as far as what the case checks, so that the case's hint may apply.
    pub fn reached_the_check(&self) -> bool {
        match self {
            Self::Unmarked { .. } | Self::SyntaxError { .. } | Self::Needs { .. } => false,
            Self::Step { fault, .. } => fault.reached_the_check(),
            Self::Test { fault, .. } => fault.reached_the_check(),
            other => !other.precedes_the_run(),
        }
    }
}
