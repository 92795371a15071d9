//! Building a failed program again and running it under the probe.

use std::time::Duration;

use tree_sitter::Node;

use super::debug_info::DebugInfo;
use super::memory::Memory;
use super::snapshot::Snapshot;
use super::values::{Held, held};
use crate::language::c::build::{Build, build};
use crate::language::c::compiler::Compiler;
use crate::language::c::facts::Dialect;
use crate::language::c::flags::Purpose;
use crate::language::c::runtime::Part;
use crate::language::c::sources::Project;
use crate::language::c::syntax::{Parsed, first_line, last_line, within};
use crate::language::diagnosis::Inquiry;
use crate::language::job::{Job, Plan};
use crate::outcome::{Cause, Lead, Limit, Location};
use crate::process::Run;

/// For a program that sleeps.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Lab<'a> {
    pub dialect: &'a Dialect,
    pub job: &'a Job<'a>,
    pub inquiry: &'a Inquiry<'a>,
    /// What the probe watches for.
    pub lead: Lead,
}

/// A run, with what the probe saw of it. Where there is no probe, that is nothing.
pub struct Sighting {
    pub run: Run,
    pub snapshot: Snapshot,
    pub info: DebugInfo,
}

/// A line of the student's, and what its variables held.
#[derive(Clone)]
pub struct Scene {
    pub location: Location,
    pub variables: Vec<Held>,
}

impl<'a> Lab<'a> {
    pub fn project(self) -> Project<'a> {
        Project {
            dialect: self.dialect,
            files: self.job.files,
        }
    }

    pub fn build(self, purpose: Purpose) -> Option<Build> {
        build(Compiler {
            dialect: self.dialect,
            job: self.job,
            purpose,
        })
        .ok()
    }

    pub fn run(self, plan: &Plan) -> Option<Run> {
        Some((self.inquiry.rerun)(plan)?.run)
    }

    pub fn probe(self, mut plan: Plan) -> Option<Sighting> {
        let can_probe =
            cfg!(target_os = "linux").then(|| Part::PROBE.install(self.job.workshop).ok());
        if let Some(probe) = can_probe.flatten() {
            plan.variables
                .push(("LD_PRELOAD".into(), probe.to_string_lossy().into_owned()));
            let watch = self.watch(&plan).into_iter();
            plan.variables
                .extend(watch.map(|(name, value)| (name.into(), value)));
            plan.readable.push(probe);
            plan.has_findings = true;
        }
        let trace = (self.inquiry.rerun)(&plan)?;
        let executable = plan.made.get(plan.executable.as_ref()?);
        let is_needed = executable.filter(|_| trace.findings.contains('\n'));
        Some(Sighting {
            run: trace.run,
            snapshot: Snapshot::parse(&trace.findings),
            info: is_needed
                .and_then(|file| DebugInfo::read(&file.bytes))
                .unwrap_or_default(),
        })
    }

    /// Whether it was stopped while it was busy, and not while it slept or waited.
    pub fn is_looping(self) -> bool {
        matches!(self.inquiry.failure.cause, Cause::Exceeded { limit, .. } if limit != Limit::Wall)
    }

    /// The length of each array that a line declares, as it is written.
    pub fn array_lengths(self, location: &Location) -> Vec<String> {
        let parsed = self.project().parse(&location.file);
        let on_line = parsed.on_line(location.line);
        let arrays = on_line.filter(|node| node.kind() == "array_declarator");
        arrays
            .map(|array| parsed.field(array, "size").to_owned())
            .collect()
    }

    /// Whether the difference in the text already says what to change.
    pub fn is_plain_slip(self) -> bool {
        matches!(&self.inquiry.failure.cause, Cause::Text { slip, .. } if slip.is_certain())
    }

    /// The program's files that are the student's to mend.
    pub fn own_files(self) -> impl Iterator<Item = &'a String> {
        let sources = self.job.program.sources.iter();
        sources.filter(move |file| !self.job.options.supplied.contains(file))
    }

    /// `None` unless the line is the student's.
    pub fn line(self, file: &str, line: usize) -> Option<Location> {
        let is_own = self.job.files.contains_key(file)
            && !self.job.options.supplied.iter().any(|other| other == file);
        is_own.then(|| Location::among(self.job.files, file, line))?
    }

    pub fn line_of_code(self, sighting: &Sighting, code: u64) -> Option<Location> {
        let line = sighting.info.line(code)?;
        self.line(&line.file, line.number)
    }

    /// The calls in progress that are in the student's code, the innermost first.
    pub fn calls(self, sighting: &Sighting) -> impl Iterator<Item = (Location, Memory<'_>)> {
        sighting.snapshot.frames.iter().filter_map(move |&frame| {
            let memory = Memory {
                info: &sighting.info,
                snapshot: &sighting.snapshot,
                frame,
            };
            Some((self.line_of_code(sighting, frame.code)?, memory))
        })
    }

    pub fn scene(self, location: Location, memory: Memory) -> Scene {
        let parsed = self.project().parse(&location.file);
        let variables = held(
            memory,
            &parsed,
            statement_at(&parsed, location.line).into_iter(),
        );
        Scene {
            location,
            variables,
        }
    }

    /// The variables that `runtime/calls.c` reads.
    fn watch(self, plan: &Plan) -> Vec<(&'static str, String)> {
        let watching = |what: &str| ("TURNMARK_WATCH", what.to_owned());
        match (self.lead, &self.inquiry.failure.cause) {
            (Lead::Printed { step, offset }, _) => {
                let mut variables =
                    vec![watching("printed"), ("TURNMARK_OFFSET", offset.to_string())];
                variables.extend(step.map(|step| ("TURNMARK_WATCHED_STEP", step.to_string())));
                variables
            }
            (Lead::Stopped, _) if self.is_looping() => {
                vec![
                    watching("looping"),
                    ("TURNMARK_OFFSET", (plan.limits.output / 2).to_string()),
                ]
            }
            (Lead::Stopped, Cause::Exceeded { .. }) => {
                let halfway = (self.job.options.limits.wall / 2).min(LONGEST_WAIT);
                vec![
                    watching("sleeping"),
                    ("TURNMARK_OFFSET", halfway.as_micros().to_string()),
                ]
            }
            (Lead::Stopped, _) => vec![watching("reading")],
            (Lead::Crashed | Lead::Open, _) => Vec::new(),
        }
    }
}

/// The nodes of a line, and of the rest of any simple statement that runs through it.
fn statement_at(parsed: &Parsed, line: usize) -> Vec<Node<'_>> {
    let mut nodes = within(parsed.root());
    let statement = nodes.find(|node| {
        matches!(node.kind(), "expression_statement" | "return_statement")
            && (first_line(*node)..=last_line(*node)).contains(&line)
    });
    let lines = statement.map_or(line..=line, |statement| {
        first_line(statement)..=last_line(statement)
    });
    lines.flat_map(|line| parsed.on_line(line)).collect()
}
