//! What marking asks of a language for one case, what it lends the language, and what it gets back.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::tool::Tool;
use crate::outcome::{File, Files, Limits, Passing, Request, folder_and_name};
use crate::process::{Resident, Warm};

/// In the `variables` of a plan, and in the `argv` of one with a `tool`, this stands for the run's temporary folder.
pub const TEMPORARY: &str = "{temporary}";

/// What a compiler is told to call the program, which it leaves beside the entry.
pub const EXECUTABLE: &str = if cfg!(windows) {
    ".program.exe"
} else {
    ".program"
};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub workshop: &'a dyn Workshop,
    pub program: &'a Program,
    /// The submission, with the suite's code laid over it.
    pub files: &'a Files,
    pub task: Task<'a>,
    pub options: Options<'a>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub entry: String,
    /// The name by which the suite asks for it.
    pub name: Option<String>,
    /// The working folder within the submission: empty, or ending in `/`.
    pub folder: String,
    /// The files of code that it uses, `entry` first.
    pub sources: Vec<String>,
    /// The interpreter that the suite's `run` names, if it is not the usual one.
    pub command: Option<String>,
    /// What the suite's `run` passes to the interpreter.
    pub options: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Task<'a> {
    /// Run it from start to end.
    Program,
    /// Answer these steps, which are also in the file `$TURNMARK_STEPS`; with `main`, after running it.
    Steps { main: bool, requests: &'a [Request] },
    /// As steps, recording what each draws.
    Scenes,
    /// Run one test of the suite's `file`, or all that are `within` a class, and report to `$TURNMARK_RESULTS`.
    Test {
        runner: &'a str,
        file: &'a str,
        within: &'a [String],
    },
    /// Report the tests that `file` has, and run none.
    ListTests { runner: &'a str, file: &'a str },
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub limits: Limits,
    pub build_flags: &'a [String],
    pub classpath: &'a [PathBuf],
    /// The names in `Job::files` that are the suite's.
    pub supplied: &'a [String],
    pub memcheck: bool,
    pub skip_sleep: bool,
    /// `$TURNMARK_RANDOM` will be set.
    pub has_draws: bool,
    /// `$TURNMARK_SEED` will be set.
    pub has_seed: bool,
    /// The backend cannot see reads, so the program should print `$TURNMARK_WAITING` before each.
    pub should_announce: bool,
    /// An interpreter may be kept running between cases.
    pub may_be_warm: bool,
    /// Tests to answer in place of the task's own, each answer giving its test's place here as `member`.
    pub batch: &'a [Vec<String>],
    /// In place of the task's own test, run all those of its file in one process, and go on after a failure.
    pub runs_all_in_order: bool,
}

/// The services that marking lends to a language.
pub trait Workshop: Sync {
    /// The compiler or interpreter of the language with this key.
    fn tool(&self, language: &str) -> Result<Arc<Tool>>;

    /// A program on the PATH.
    fn command(&self, word: &str) -> Result<Arc<Tool>>;

    /// Runs a build in the sandbox, once for each submission.
    fn compile(&self, compile: Compile) -> Passing<Compiled>;

    /// The folder that holds what `make` gives, which is called once for each name, whatever the submission.
    fn install(&self, name: &str, make: &dyn Fn() -> Result<Files>) -> Result<PathBuf>;

    /// How many runs this submission has had.
    fn runs_so_far(&self) -> usize;
}

/// A build and all that it can read. Two that are equal are done once.
#[derive(Clone, Default, PartialEq)]
pub struct Compile {
    pub argv: Vec<String>,
    /// Where it runs, within `files`.
    pub folder: String,
    pub files: Files,
    pub readable: Vec<PathBuf>,
    pub warm: Option<Warm>,
    pub resident: Option<Resident>,
}

#[derive(Clone)]
pub struct Compiled {
    /// The files that it made or changed; `None` if it failed.
    pub made: Option<Files>,
    pub messages: String,
}

/// How to start a program for one case.
#[derive(Clone, Default)]
pub struct Plan {
    /// Laid over the job's files.
    pub made: Files,
    /// With a `tool`, it starts with an absolute path. Without, with a command or with `./` and a file in the working folder.
    pub argv: Vec<String>,
    /// The tool whose files and variables the run needs.
    pub tool: Option<Arc<Tool>>,
    pub variables: Vec<(String, String)>,
    pub readable: Vec<PathBuf>,
    pub limits: Limits,
    pub warm: Option<Warm>,
    pub resident: Option<Resident>,
    /// A file of ours that is kept outside the program's folders.
    pub aside: Option<Aside>,
    /// The program prints `$TURNMARK_WAITING` before each read.
    pub announces: bool,
    /// Its instruments write to the file `$TURNMARK_FINDINGS`.
    pub has_findings: bool,
    /// One of turnmark's own drivers answers the steps.
    pub is_driven: bool,
    /// The file in `made` that is the whole program, for a suite's `run` to use.
    pub executable: Option<String>,
    /// What a suite's `run` needs in order to find the rest of `made`.
    pub exported: Vec<(String, String)>,
}

#[derive(Clone)]
pub struct Aside {
    /// The variable that will hold its path.
    pub variable: &'static str,
    pub file: File,
}

impl Job<'_> {
    /// The entry's path from the working folder, spelt so that it cannot be taken for an option.
    pub fn entry_argument(&self) -> String {
        as_argument(&self.program.entry[self.program.folder.len()..])
    }

    /// The plan that starts [`EXECUTABLE`], which is in `made`.
    pub fn start_executable(&self, made: Files, compiler: &Tool) -> Plan {
        let file = format!("{}{EXECUTABLE}", folder_and_name(&self.program.entry).0);
        Plan {
            made,
            argv: vec![format!("./{}", &file[self.program.folder.len()..])],
            readable: compiler.readable.clone(),
            limits: self.options.limits,
            executable: Some(file),
            ..Plan::default()
        }
    }

    /// Whether the program answers to one of the protocol's variables by itself.
    pub fn reads_variable(&self, variable: &str) -> bool {
        self.files
            .values()
            .any(|file| file.text().contains(variable))
    }

    /// For a language with no driver: a case that would pass or fail by luck is not run.
    pub fn require_own_protocol(&self, language: &str) -> Result<()> {
        let needs = [
            (
                self.options.has_draws,
                "TURNMARK_RANDOM",
                "script the random draws",
            ),
            (
                self.options.has_seed,
                "TURNMARK_SEED",
                "seed the random numbers",
            ),
            (
                !matches!(self.task, Task::Program),
                "TURNMARK_STEPS",
                "call the functions",
            ),
        ];
        for (is_needed, variable, what) in needs {
            if is_needed && !self.reads_variable(variable) {
                bail!("turnmark cannot {what} of {language}, unless it reads {variable} itself");
            }
        }
        Ok(())
    }
}

/// A file named like an option must not become one.
pub fn as_argument(file: &str) -> String {
    if file.starts_with(['-', '@']) {
        format!("./{file}")
    } else {
        file.to_owned()
    }
}

/// Files of our own, from their names and texts.
pub fn embedded(sources: &[(&str, &str)]) -> Files {
    sources
        .iter()
        .map(|&(name, source)| (name.to_owned(), File::new(source)))
        .collect()
}

pub fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}
