//! Making sure that a right program can give what a case expects: its regexes are valid, and it fits the limit.

use super::comparison::{AGAIN, Comparison, Mode, NEW};
use super::diagnostic::Diagnostic;
use super::origin::Origin;
use super::scalars;
use super::trial::{Content, Exchange, RunCase};
use crate::outcome::{MB, size_in_words};

/// A text that a case expects, with the key that holds it.
struct Expected<'a> {
    key: &'static str,
    text: &'a str,
    comparison: &'a Comparison,
}

pub(super) fn check_regexes(run: &RunCase, origin: Origin<'_>) -> Result<(), Diagnostic> {
    let files = run.expect_files.iter().filter_map(|file| {
        Some(Expected {
            key: "expect_files",
            text: file.content.as_text()?,
            comparison: &run.comparison,
        })
    });
    streams(run)
        .into_iter()
        .chain(files)
        .chain(steps(run))
        .filter(|expected| expected.comparison.mode == Mode::Regex)
        .try_for_each(|Expected { key, text, .. }| {
            let regex = scalars::regex(text);
            regex.map(drop).map_err(|why| origin.fault(key, why))
        })
}

/// An output limit with room to spare, for line ends and trailing spaces that do not count.
pub(super) fn room_for(run: &RunCase) -> u64 {
    let size = size(run, |expected| expected.text.len());
    (2 * size).next_multiple_of(MB)
}

pub(super) fn check_fits(
    run: &RunCase,
    limit: u64,
    case_name: &str,
    origin: Origin<'_>,
) -> Result<(), Diagnostic> {
    let least = size(run, |expected| expected.least_size());
    if least <= limit {
        return Ok(());
    }
    let title = format!(
        "the case \"{case_name}\" expects {} of output, which is over its limit of {}",
        size_in_words(least),
        size_in_words(limit)
    );
    Err(origin
        .setting_fault("limits.output", title)
        .advise("raise `output`, or leave it out and the limit will fit each case"))
}

fn size(run: &RunCase, measure: impl Fn(&Expected<'_>) -> usize) -> u64 {
    let bytes = match &run.exchange {
        Exchange::Pipes {
            stdout: Some(Content::Bytes(file)),
            ..
        } => file.bytes.len(),
        _ => 0,
    };
    let in_streams: usize = streams(run).iter().map(&measure).sum();
    let in_steps: usize = steps(run).map(|expected| measure(&expected)).sum();
    // The streams cover what the steps print too.
    (bytes + in_streams).max(in_steps) as u64
}

fn streams(run: &RunCase) -> Vec<Expected<'_>> {
    let expected = |key, text| Expected {
        key,
        text,
        comparison: &run.comparison,
    };
    match &run.exchange {
        Exchange::Dialogue(turns) => turns
            .iter()
            .map(|turn| expected("dialogue", turn.shown.as_str()))
            .collect(),
        Exchange::Player(_) => Vec::new(),
        Exchange::Pipes { stdout, stderr, .. } => {
            let stdout = stdout.as_ref().and_then(Content::as_text);
            let stdout = stdout.map(|text| expected("stdout", text));
            let stderr = stderr.as_deref().map(|text| expected("stderr", text));
            stdout.into_iter().chain(stderr).collect()
        }
    }
}

fn steps(run: &RunCase) -> impl Iterator<Item = Expected<'_>> {
    run.steps().iter().filter_map(|step| {
        Some(Expected {
            key: "steps",
            text: step.stdout.as_deref()?,
            comparison: &step.comparison,
        })
    })
}

impl Expected<'_> {
    /// What a program that prints this very text needs. A wildcard may stand for nothing.
    fn least_size(&self) -> usize {
        let has_wildcard = |line: &&str| ["..", NEW, AGAIN].iter().any(|sign| line.contains(sign));
        match self.comparison.mode {
            Mode::Regex => 0,
            Mode::Pattern => {
                let lines = self.text.split_inclusive('\n');
                lines.filter(|line| !has_wildcard(line)).map(str::len).sum()
            }
            _ => self.text.len(),
        }
    }
}
