//! Running a failed case again under Probe.java, and making sense of what that notes.

use tree_sitter::Node;

use super::classes::is_from;
use super::grammar::GRAMMAR;
use super::launch::Probe;
use super::outline::{Outline, tokens};
use super::prepare;
use crate::language::diagnosis::{Diagnosis, Inquiry, Trace};
use crate::language::job::{Job, Task};
use crate::outcome::{Cause, Files, Insight, Lead, Limit, Location, Verdict};
use crate::process::Status;
use crate::rules::reader::parts;

const LOOPS: [&str; 4] = [
    "while_statement",
    "for_statement",
    "do_statement",
    "enhanced_for_statement",
];

/// The student's own files that the program was compiled from.
struct Sources<'a> {
    outlines: Vec<&'a Outline>,
    files: &'a Files,
}

/// One line that the probe wrote.
struct Finding<'a> {
    word: &'a str,
    /// The student's, from the outermost inwards.
    frames: Vec<Frame<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Frame<'a> {
    file: &'a str,
    method: &'a str,
    line: usize,
}

pub fn diagnose(job: &Job, inquiry: &Inquiry) -> Option<Diagnosis> {
    let probe = match (inquiry.lead, &inquiry.failure.cause) {
        (Lead::Printed { step, offset }, _) => Probe::Printed { step, offset },
        (
            Lead::Stopped,
            Cause::Exceeded {
                limit: Limit::Cpu | Limit::Wall | Limit::Output,
                ..
            },
        ) => Probe::Stopped,
        _ => Probe::Input,
    };
    let project = prepare::project(job);
    let launch = prepare::launch(job, &project, Some(probe)).ok()?;
    let start = match job.task {
        Task::Test { file, .. } => file,
        _ => &job.program.entry,
    };
    let is_own = |outline: &&Outline| !project.is_supplied(outline);
    let sources = Sources {
        outlines: launch.sources.iter().copied().filter(is_own).collect(),
        files: job.files,
    };
    let reads_input = sources
        .outlines
        .iter()
        .any(|source| source.words.contains("in"));
    let mut diagnosis = Diagnosis::default();
    if probe != Probe::Input || reads_input {
        let trace = (inquiry.rerun)(&launch.plan(job, Some(probe)).ok()?)?;
        diagnosis = sources.explain(probe, &trace, inquiry.failure.verdict);
    }
    if inquiry.failure.verdict != Verdict::Crashed {
        let used = project.used_by(&[project.file(start)?]);
        let slip = used
            .into_iter()
            .filter(is_own)
            .find_map(|source| compared_strings(source, job.files));
        diagnosis.insights.extend(slip.map(Insight::Advice));
    }
    Some(diagnosis)
}

impl<'a> Sources<'a> {
    fn explain(&self, probe: Probe, trace: &'a Trace, verdict: Verdict) -> Diagnosis {
        let findings: Vec<Finding> = trace
            .findings
            .lines()
            .map(|line| self.finding(line))
            .collect();
        let first = |word| {
            let finding = findings.iter().find(|finding| finding.word == word)?;
            self.location(*finding.frames.last()?)
        };
        let mut diagnosis = Diagnosis::default();
        let mut advise = |advice| diagnosis.insights.push(Insight::Advice(advice));
        // The rerun went another way from here on, so it can tell nothing more.
        if let Some(reader) = first("starved") {
            advise(format!(
                "{} makes a second reader on System.in. The first had already taken in the lines that the second wants. Make one Scanner, and use it everywhere.",
                named(&reader)
            ));
            return diagnosis;
        }
        if let Some(closer) = first("closed") {
            advise(format!(
                "{} closes a reader on System.in, which closes System.in itself, so nothing can be read after that. Do not close it until the program ends.",
                named(&closer)
            ));
        } else if let Some(call) = first("leftover") {
            advise(format!(
                "{} calls `nextLine()` and gets an empty string: the `nextInt()`, `nextDouble()` or `next()` before it left the end of its line unread. Call `nextLine()` once more in between.",
                named(&call)
            ));
        }
        let last_read = findings
            .iter()
            .rfind(|finding| finding.word.starts_with("read"));
        let (location, insight) = match probe {
            _ if verdict == Verdict::WantsMoreInput => {
                let waiting = last_read.filter(|finding| finding.word == "reading");
                (
                    waiting.and_then(|finding| self.location(*finding.frames.last()?)),
                    Insight::StoppedHere,
                )
            }
            // At a terminal, errors are part of the output.
            Probe::Printed { step, .. } => {
                let counts_errors = step.is_none() && trace.run.stderr.is_empty();
                (
                    first(if counts_errors { "terminal" } else { "output" }),
                    Insight::PrintedHere,
                )
            }
            Probe::Stopped if matches!(trace.run.status, Status::Exceeded(_)) => {
                (self.stuck_at(&findings), Insight::StoppedHere)
            }
            Probe::Stopped | Probe::Input => return diagnosis,
        };
        diagnosis
            .insights
            .extend(location.is_some().then_some(insight));
        diagnosis.location = location;
        diagnosis
    }

    /// The line at which the program slept, or else the loop that it never left.
    fn stuck_at(&self, findings: &[Finding]) -> Option<Location> {
        let is_sample = |finding: &&Finding| {
            matches!(finding.word, "running" | "asleep") && !finding.frames.is_empty()
        };
        let samples: Vec<_> = findings.iter().filter(is_sample).collect();
        let late = &samples[samples.len() / 2..];
        let last = &late.last()?.frames;
        if late
            .iter()
            .all(|sample| sample.word == "asleep" && sample.frames == *last)
        {
            return self.location(*last.last()?);
        }
        // The samples agree down to the method that holds the loop, and may differ in its line and below.
        let lines_at = |depth: usize| -> Option<Vec<usize>> {
            let line = |sample: &&Finding| {
                let frame = sample.frames.get(depth)?;
                (sample.frames[..depth] == last[..depth] && frame.method == last[depth].method)
                    .then_some(frame.line)
            };
            late.iter().map(line).collect()
        };
        let looping = (0..last.len()).rev().find_map(|depth| {
            let line = loop_around(&self.files[last[depth].file].text(), &lines_at(depth)?)?;
            Some(Frame {
                line,
                ..last[depth]
            })
        });
        // With no loop it is a recursion. Its last line is named, so that every rerun names the same.
        let innermost = late.iter().filter_map(|sample| sample.frames.last());
        let recursive = || {
            innermost
                .copied()
                .filter(|frame| frame.method == last[last.len() - 1].method)
                .max_by_key(|frame| frame.line)
        };
        self.location(looping.or_else(recursive)?)
    }

    fn finding(&self, line: &'a str) -> Finding<'a> {
        let mut fields = line.split('\t');
        let word = fields.next().unwrap_or_default();
        let frame = |field: &'a str| {
            let mut words = field.split(' ');
            let class = words.next()?;
            let source = self.outlines.iter().find(|source| is_from(class, source))?;
            Some(Frame {
                file: &source.file,
                method: words.next()?,
                line: words.next()?.parse().ok()?,
            })
        };
        Finding {
            word,
            frames: fields.rev().filter_map(frame).collect(),
        }
    }

    fn location(&self, frame: Frame) -> Option<Location> {
        Location::among(self.files, frame.file, frame.line)
    }
}

/// The first line of the innermost loop that holds all of `lines`.
fn loop_around(source: &str, lines: &[usize]) -> Option<usize> {
    let holds_all = |node: &Node| {
        let own = node.start_position().row + 1..=node.end_position().row + 1;
        lines.iter().all(|line| own.contains(line))
    };
    let tree = GRAMMAR.parse(source);
    let mut pending = vec![tree.root_node()];
    let mut innermost = None;
    while let Some(node) = pending.pop() {
        if LOOPS.contains(&node.kind()) {
            innermost = innermost.max(Some(node.start_position().row + 1));
        }
        pending.extend(parts(node).into_iter().filter(holds_all));
    }
    innermost
}

/// Advice on the first place where `==` or `!=` stands beside a string literal.
fn compared_strings(source: &Outline, files: &Files) -> Option<String> {
    let text = files[&source.file].text();
    let literal = tokens(&text)
        .filter(|token| token.as_str().starts_with('"'))
        .find(|literal| {
            let before = text[..literal.start()].trim_end();
            let after = text[literal.end()..].trim_start();
            let stands_alone = !after.starts_with(['.', '+']);
            stands_alone
                && ["==", "!="]
                    .iter()
                    .any(|sign| before.ends_with(sign) || after.starts_with(sign))
        })?;
    let line = text[..literal.start()].matches('\n').count() + 1;
    Some(format!(
        "{} compares strings with `==` or `!=`. That asks whether they are the same object, not whether they hold the same text: use `equals`.",
        named(&Location::among(files, &source.file, line)?)
    ))
}

fn named(location: &Location) -> String {
    format!("Line {} of {}", location.line, location.file)
}
