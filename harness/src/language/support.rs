//! What a language must provide. Only `facts` and `prepare` are needed to run programs.

use std::path::Path;

use anyhow::Result;

use super::crash::{Crash, Exception, Reading};
use super::diagnosis::{Diagnosis, Inquiry, Trace};
use super::framework::{Expectations, Framework};
use super::job::{Job, Plan};
use super::test_source::TestReader;
use super::tool::Tool;
use crate::outcome::{File, Files, Passing, Spelling, extension};
use crate::rules::Grammar;

pub trait Support: Sync {
    fn facts(&self) -> &'static Facts;

    /// Looks behind one of `Facts::commands`, found at `path`, for the real tool and what it needs to read.
    fn examine(&self, path: &Path) -> Result<Tool> {
        Ok(Tool::at(path.to_owned()))
    }

    /// The files among `sources` that could be the program, when none has its name. `wanted` is the suite's `program`.
    fn entries<'a>(
        &self,
        _files: &Files,
        sources: Vec<&'a str>,
        wanted: Option<&str>,
    ) -> Vec<&'a str> {
        if wanted.is_none() {
            sources
        } else {
            Vec::new()
        }
    }

    /// The files of code that the program which starts at `entry` uses, itself first.
    fn sources(&self, _files: &Files, entry: &str) -> Vec<String> {
        vec![entry.to_owned()]
    }

    /// One of the student's source files as the language's tools should be given it, if that is not as it was saved.
    fn readable(&self, _name: &str, _file: &File) -> Option<File> {
        None
    }

    /// Arranges the student's files as a framework's tests expect them. It may choose the working folder.
    fn arrange_for_tests(&self, _own: &mut Files, _expected: &Expectations) -> Option<String> {
        None
    }

    /// What a suite's `run` command comes to, if it does no more than start a program in this language.
    fn recognise(&self, _argv: &[String], _files: &Files) -> Option<Invocation> {
        None
    }

    /// Builds the program for one case, and says how to start it.
    fn prepare(&self, job: &Job) -> Passing<Plan>;

    /// Whether this output of a plan's `resident` could have been different from a fresh process. If so, one is run instead.
    fn may_show_resident(&self, _output: &str) -> bool {
        false
    }

    /// Fails a run in which the instruments that `prepare` built in have found a fault.
    fn review(&self, _job: &Job, _trace: &Trace) -> Passing {
        Ok(())
    }

    /// The uncaught exception that a program's last words report in this language's way.
    fn find_crash(&self, _text: &str) -> Option<Crash> {
        None
    }

    fn read_exception(&self, exception: &Exception, files: &Files) -> Reading {
        Reading::plain(exception, files)
    }

    /// What one of its compiler's errors means, for a beginner. `line` is the code that it points to.
    fn explain_compile_error(&self, _error: &str, _line: &str) -> Option<String> {
        None
    }

    /// Looks into a failure, perhaps by running the case again. It has no say in any verdict.
    fn diagnose(&self, _job: &Job, _inquiry: &Inquiry) -> Diagnosis {
        Diagnosis::default()
    }

    fn frameworks(&self) -> &'static [&'static dyn Framework] {
        &[]
    }

    fn test_reader(&self) -> Option<&'static dyn TestReader> {
        None
    }
}

pub struct Facts {
    /// As a suite's `language` spells it.
    pub key: &'static str,
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Other files that its compiler reads.
    pub headers: &'static [&'static str],
    /// The extensions of what its compiler makes.
    pub products: &'static [&'static str],
    /// The commands that may be its compiler or interpreter, best first.
    pub commands: &'static [&'static str],
    /// Other commands that are installed beside that one.
    pub companions: &'static [&'static str],
    /// What stands before a program's name at a shell's prompt, as a regex.
    pub launcher: Option<&'static str>,
    pub install: &'static str,
    /// Ubuntu's packages for it.
    pub packages: &'static [&'static str],
    pub environment: &'static [(&'static str, &'static str)],
    pub is_compiled: bool,
    /// Whether a program starts in its own file's folder. If not, it starts at the top of the submission.
    pub starts_beside_entry: bool,
    /// Whether turnmark can script its programs' `random` draws.
    pub takes_draws: bool,
    pub spelling: Spelling,
    /// A statement that evaluates an expression and, where the language can, prints its value.
    pub show: fn(&str) -> String,
    pub grammar: Option<&'static Grammar>,
    /// A right program that prints the digit which it is given. Its file is named `Main`.
    pub echo: &'static str,
    /// A program of the given name that does nothing.
    pub idle: fn(&str) -> String,
}

/// A command, understood.
pub struct Invocation {
    pub entry: String,
    /// The interpreter, if it is not the usual one.
    pub command: Option<String>,
    /// What the command passes to the interpreter.
    pub options: Vec<String>,
    /// What it passes to the program.
    pub args: Vec<String>,
}

impl Facts {
    pub fn is_source(&self, file: &str) -> bool {
        self.extensions.contains(&extension(file))
    }

    pub fn is_code(&self, file: &str) -> bool {
        self.is_source(file) || self.headers.contains(&extension(file))
    }
}
