//! Running a failed case again under Probe.java, and making sense of what that notes.

use super::classes::is_from;
use super::habits::REVIEW;
use super::launch::Probe;
use super::loops::{self, Loop};
use super::outline::{Outline, tokens};
use super::prepare;
use crate::language::diagnosis::{Diagnosis, Inquiry, Trace};
use crate::language::job::{Job, Task};
use crate::outcome::{Cause, Files, Insight, Lead, Limit, Location, Verdict};
use crate::process::Status;

/// The student's own files that the program was compiled from.
struct Sources<'a> {
    outlines: Vec<&'a Outline>,
    files: &'a Files,
    loops: Vec<Loop>,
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
    let mut files = job.files.clone();
    let mut loops = Vec::new();
    if probe == Probe::Stopped {
        loops = loops::mark(&mut files, job.options.supplied);
    }
    let launch = prepare::launch(
        &Job {
            files: &files,
            ..*job
        },
        &project,
        Some(probe),
    )
    .ok()?;
    let start = match job.task {
        Task::Test { file, .. } => file,
        _ => &job.program.entry,
    };
    let is_own = |outline: &&Outline| !project.is_supplied(outline);
    let sources = Sources {
        outlines: launch.sources.iter().copied().filter(is_own).collect(),
        files: job.files,
        loops,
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
    REVIEW.add_to(&mut diagnosis, job, inquiry.failure, &[]);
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
        let sampled: Vec<usize> = (0..findings.len())
            .filter(|index| is_sample(&&findings[*index]))
            .collect();
        // Samples grow further apart, so the last few cover most of the time.
        let late = &findings[*sampled.get(sampled.len() * 3 / 4)?..];
        let samples: Vec<_> = late.iter().filter(is_sample).collect();
        let last = &samples.last()?.frames;
        if samples
            .iter()
            .all(|sample| sample.word == "asleep" && sample.frames == *last)
        {
            return self.location(*last.last()?);
        }
        let has_restarted = |number: usize| {
            let word = format!("loop-{number}");
            late.iter().any(|finding| finding.word == word)
        };
        let endless = last.iter().rev().find_map(|frame| {
            let around = self.loops.iter().enumerate().filter(|(number, found)| {
                found.file == frame.file
                    && found.lines.contains(&frame.line)
                    && !has_restarted(*number)
            });
            let line = around.map(|(_, found)| *found.lines.start()).max()?;
            Some(Frame { line, ..*frame })
        });
        // With no such loop it is a recursion. Every rerun must name the same line, so the first is taken.
        let is_recursive = |frame: &&Frame| {
            last.iter()
                .filter(|other| other.method == frame.method)
                .count()
                > 1
        };
        let callers = samples
            .iter()
            .flat_map(|sample| &sample.frames[..sample.frames.len() - 1]);
        let recursive = || {
            callers
                .filter(is_recursive)
                .min_by_key(|frame| frame.line)
                .copied()
        };
        self.location(endless.or_else(recursive)?)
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
