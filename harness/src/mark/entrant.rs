//! What is being marked: a student's work or the reference, and whatever has been built from it.

use std::collections::HashMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::Fault;
use super::bytecode::Bytecode;
use crate::language::{self, Program};
use crate::mark::flat::Trial;
use crate::outcome::{File, Files, Limits, MB, Verdict};
use crate::process::{Status, is_executable, run_trusted};
use crate::submission::Submission;
use crate::suite::{Language, Suite};

const REFERENCE_BUILD: Limits = Limits {
    cpu: Duration::from_secs(3600),
    wall: Duration::from_secs(3600),
    output: 64 * MB,
    disk: 1 << 40,
    ..Limits::TOOL
};

pub struct Entrant {
    pub submission: Submission,
    pub(super) is_reference: bool,
    /// From the command line. It beats `run` and `program`.
    pub(super) command: Option<Vec<String>>,
    /// Files outside the submission that the command names.
    pub(super) readable: Vec<PathBuf>,
    pub(super) bytecode: Bytecode,
    builds: Mutex<HashMap<BuildKey, Arc<Build>>>,
}

type Build = OnceLock<Result<Files, Fault>>;
/// A build's command, and the suite's files that it could read.
type BuildKey = (Vec<String>, Vec<(String, Arc<[u8]>)>);

impl Entrant {
    pub fn student(suite: &Suite, submission: Submission) -> Self {
        Self::new(suite, submission, None)
    }

    /// With nothing mended.
    pub fn as_it_is(submission: Submission) -> Self {
        Self {
            submission,
            is_reference: false,
            command: None,
            readable: Vec::new(),
            bytecode: Bytecode::default(),
            builds: Mutex::default(),
        }
    }

    /// A word of `command` that names a file here, but not in the submission, is read from where it lies.
    pub fn with_command(suite: &Suite, submission: Submission, command: Vec<String>) -> Self {
        let mut entrant = Self::new(suite, submission, Some(command));
        for (index, word) in entrant.command.iter_mut().flatten().enumerate() {
            let is_on_path = index == 0 && !word.contains(std::path::is_separator);
            let is_given = |name: &str| {
                suite.cases().any(|(_, case)| {
                    case.trial.setup.files.contains_key(name)
                        || case.trial.setup.support.contains_key(name)
                })
            };
            let name = word.trim_start_matches("./").replace('\\', "/");
            if !is_on_path
                && !entrant.submission.files.contains_key(&name)
                && !is_given(&name)
                && Path::new(word).is_file()
                && let Ok(path) = std::path::absolute(&*word)
            {
                *word = path.to_string_lossy().into_owned();
                entrant.readable.push(path);
            }
        }
        entrant
    }

    /// Builds the suite's reference, with our own rights: it is the instructor's.
    pub fn reference(suite: &Suite) -> Result<Self> {
        let reference = suite.reference.as_ref().context(
            "the suite has no reference: add `reference = { path = \"...\" }` to suite.toml",
        )?;
        if let Some(build) = &reference.build {
            let run = run_trusted(build, &suite.folder, String::new(), REFERENCE_BUILD)
                .context("cannot build the reference")?;
            ensure!(
                run.status == Status::Exited(0),
                "the reference does not build:\n{}{}",
                run.last_turn(),
                run.stderr
            );
        }
        let submission = match ready_programs(suite, &reference.path) {
            Some(files) => Submission {
                files,
                ..Submission::default()
            },
            None => Submission::read(&reference.path, &suite.own_paths)?,
        };
        Ok(Self {
            is_reference: true,
            ..Self::student(suite, submission)
        })
    }

    fn new(suite: &Suite, mut submission: Submission, command: Option<Vec<String>>) -> Self {
        let launches = || suite.cases().map(|(_, case)| &case.trial.setup.launch);
        let mut programs: Vec<&str> = launches()
            .map(|launch| launch.program.as_deref().map_or("main", language::stem))
            .collect();
        let commands = launches()
            .flat_map(|launch| [&launch.build, &launch.run])
            .chain([&command])
            .flatten();
        let mut words: Vec<&str> = commands.flatten().map(String::as_str).collect();
        programs.dedup();
        words.dedup();
        programs.extend(words.iter().map(|word| language::stem(word)));
        submission.fit(&programs, &words);
        Self {
            command,
            ..Self::as_it_is(submission)
        }
    }

    /// The trial's `program`, if it was handed in as Python.
    pub fn python_program(&self, trial: &crate::suite::Trial) -> Option<Program> {
        self.python_program_flat(&Trial::of_setup(&trial.setup))
    }

    pub(super) fn python_program_flat(&self, trial: &Trial) -> Option<Program> {
        self.find(&self.submission.files, trial)
            .ok()
            .filter(|program| program.language == Some(Language::Python))
    }

    /// The trial's `program`, among `files`.
    pub(super) fn find(&self, files: &Files, trial: &Trial) -> Result<Program, Fault> {
        let only = trial.launch.language.filter(|_| !self.is_reference);
        language::find(files, trial.launch.program.as_deref(), only)
            .map_err(|failure| Fault::new(Verdict::MissingProgram, failure))
    }

    /// What `build` makes. It is called once for each command and set of `extra` files; other threads wait for it.
    pub(super) fn built(
        &self,
        command: Vec<String>,
        extra: &Files,
        build: impl FnOnce() -> Result<Files, Fault>,
    ) -> Result<Files, Fault> {
        let key = (
            command,
            extra
                .iter()
                .map(|(name, file)| (name.clone(), file.bytes.clone()))
                .collect(),
        );
        let made = self
            .builds
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default()
            .clone();
        made.get_or_init(build).clone()
    }
}

/// Just the executables, if `folder` has one for every program and no source: it may be a compiler's whole output.
fn ready_programs(suite: &Suite, folder: &Path) -> Option<Files> {
    let entries: Vec<_> = fs::read_dir(folder).ok()?.flatten().collect();
    if entries
        .iter()
        .any(|entry| language::of(&entry.file_name().to_string_lossy()).is_some())
    {
        return None;
    }
    let mut files = Files::new();
    for (_, case) in suite.cases() {
        let wanted = case
            .trial
            .setup
            .launch
            .program
            .as_ref()
            .filter(|_| case.trial.setup.launch.run.is_none())?
            .clone()
            + env::consts::EXE_SUFFIX;
        let entry = entries
            .iter()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(&wanted))?;
        if let Entry::Vacant(place) = files.entry(wanted) {
            let path = Some(entry.path()).filter(|path| {
                path.metadata()
                    .is_ok_and(|metadata| is_executable(path, &metadata))
            })?;
            place.insert(File {
                bytes: fs::read(path).ok()?.into(),
                executable: true,
            });
        }
    }
    Some(files)
}
