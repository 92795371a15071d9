//! Which step each of the compiler's errors is about.

use std::sync::LazyLock;

use regex::Regex;

use super::step::names;
use crate::language::c::messages::{undefined, unknown_name, with_plain_quotes};
use crate::language::crash::regex;
use crate::outcome::{Request, clip};

pub struct StepError {
    pub step: usize,
    /// In the words of the compiler.
    pub text: String,
    /// The name that it could not find.
    pub absent: Option<String>,
    pub is_from_linker: bool,
}

impl StepError {
    pub fn is_about_access(&self) -> bool {
        self.text.contains("private") || self.text.contains("protected")
    }
}

/// Makes the compiler name the step of this index as the file of the lines that follow.
pub fn line_marker(step: usize) -> String {
    format!("\n#line 1 \"turnmark step {step}\"\n")
}

/// In the order of the steps.
pub fn of_steps(said: &str, requests: &[Request]) -> Vec<StepError> {
    let mut errors = from_compiler(said);
    errors.retain(|error| error.step < requests.len());
    if errors.is_empty() {
        errors = from_linker(said, requests);
    }
    errors.sort_by_key(|error| error.step);
    errors
}

fn from_compiler(said: &str) -> Vec<StepError> {
    static STEP: LazyLock<Regex> = LazyLock::new(|| regex(r"^turnmark step ([0-9]+):[0-9]"));
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^[^|]*?:[0-9]+: (?:fatal )?error: (.*?)(?: \[-W[^ ]*\])?$"));
    static NO_MEMBER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"no member named '(\w+)'|'(\w+)' is not a member of"));
    let step_of = |line: &str| STEP.captures(line)?[1].parse::<usize>().ok();
    let lines: Vec<_> = said.lines().collect();
    let mut errors = Vec::new();
    // An error inside a template or a macro has its step on another line: before it with GCC, or in a note after it.
    let mut requirer = None;
    for (index, line) in lines.iter().enumerate() {
        if line.contains("required from") {
            requirer = step_of(line).or(requirer);
        }
        let Some(found) = ERROR.captures(line) else {
            continue;
        };
        let mut notes = lines[index + 1..]
            .iter()
            .take_while(|line| !ERROR.is_match(line) && !line.contains("warning:"));
        let step = step_of(line)
            .or(requirer.take())
            .or_else(|| notes.find_map(|note| step_of(note)));
        let plain = with_plain_quotes(&found[1]);
        let absent = unknown_name(&plain).or_else(|| {
            let member = NO_MEMBER.captures(&plain)?;
            Some(member.get(1).or(member.get(2))?.as_str())
        });
        errors.extend(step.map(|step| StepError {
            step,
            text: clip(&found[1]),
            absent: absent.map(str::to_owned),
            is_from_linker: false,
        }));
    }
    errors
}

fn from_linker(said: &str, requests: &[Request]) -> Vec<StepError> {
    static STEP: LazyLock<Regex> = LazyLock::new(|| regex(r"turnmark step ([0-9]+):"));
    let error = |symbol: String| {
        let name = symbol.rsplit("::").next()?.to_owned();
        let mut mentioned = requests.iter().map(names);
        // A step uses an operator or a destructor without naming it, but the linker may say where it did.
        let placed = || {
            let lines = said.lines().filter(|line| line.contains(&symbol));
            let mut steps = lines.filter_map(|line| STEP.captures(line)?[1].parse().ok());
            steps.find(|step| *step < requests.len())
        };
        Some(StepError {
            step: mentioned
                .position(|names| names.contains(&name))
                .or_else(placed)?,
            text: String::new(),
            absent: Some(name),
            is_from_linker: true,
        })
    };
    undefined(said).into_iter().filter_map(error).collect()
}
