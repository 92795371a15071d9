//! What is being marked: a student's work or the reference, and whatever has been built from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use anyhow::Result;

use super::batch::Batch;
use super::find::{Found, Located, Sought, find};
use super::observation::Observation;
use super::reference;
use crate::language::{self, Compile, Compiled, Language};
use crate::outcome::{Files, Memo, Passing, extension, folder_and_name, stem};
use crate::submission::{Note, Submission};
use crate::suite::{Launch, Setup, Suite};

#[derive(Default)]
pub struct Work {
    pub(super) id: WorkId,
    pub submission: Submission,
    pub(super) is_reference: bool,
    /// From the command line. It beats `run` and `program`.
    pub(super) command: Option<Vec<String>>,
    /// Files outside the submission that the command names.
    pub(super) readable: Vec<PathBuf>,
    /// The names of all the programs and files of code that the suite knows of, without extensions.
    pub(super) expected: Vec<String>,
    pub(super) located: Memo<Search, Passing<Arc<Located>>>,
    pub(super) builds: Memo<Compile, Passing<Compiled>>,
    /// The runs that several cases share, by the fingerprint of what they have in common.
    pub(super) shared_runs: Memo<String, Passing<Arc<Observation>>>,
    pub(super) batches: Vec<Batch>,
    pub(super) runs: AtomicUsize,
}

/// No two in this process are the same.
pub(super) struct WorkId(pub u64);

impl Default for WorkId {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// All that decides where a case's program is.
#[derive(PartialEq)]
pub(super) struct Search {
    pub launch: Launch,
    /// The suite's files that a build may read.
    pub code: Files,
    /// The files that the run must write.
    pub outputs: Vec<String>,
    /// The case needs something built into the program, which the suite's own build does not do.
    pub needs_source: bool,
    /// The language and the file of a framework's test.
    pub test: Option<(Language, String)>,
}

impl Work {
    pub fn student(suite: &Suite, submission: Submission) -> Self {
        Self::new(suite, submission, None)
    }

    /// As [`Self::student`], for work that was handed in and so cannot be renamed by its author any more.
    pub fn handed_in(suite: &Suite, submission: Submission) -> Self {
        let mut work = Self::student(suite, submission);
        work.adopt_lone_source(suite);
        work
    }

    /// With nothing mended.
    pub fn as_it_is(submission: Submission) -> Self {
        Self {
            submission,
            ..Self::default()
        }
    }

    /// A word of `command` that names a file here, but not in the submission, is read from where it lies.
    pub fn with_command(suite: &Suite, submission: Submission, command: Vec<String>) -> Self {
        let mut work = Self::new(suite, submission, Some(command));
        for (index, word) in work.command.iter_mut().flatten().enumerate() {
            let is_on_path = index == 0 && !word.contains(std::path::is_separator);
            let name = word.trim_start_matches("./").replace('\\', "/");
            let is_known = work.submission.files.contains_key(&name)
                || setups(suite)
                    .flat_map(given_names)
                    .any(|given| *given == name);
            if !is_on_path
                && !is_known
                && Path::new(word).is_file()
                && let Ok(path) = std::path::absolute(&*word)
            {
                *word = path.to_string_lossy().into_owned();
                work.readable.push(path);
            }
        }
        work
    }

    pub fn reference(suite: &Suite) -> Result<Self> {
        Ok(Self {
            is_reference: true,
            ..Self::student(suite, reference::build(suite)?)
        })
    }

    /// The language of the program that these settings name, if it was handed in as source.
    pub fn language(&self, launch: &Launch) -> Option<Language> {
        self.find(&self.submission.files, launch).ok()?.language
    }

    pub(super) fn find(&self, files: &Files, launch: &Launch) -> Passing<Found> {
        find(files, &self.sought(launch))
    }

    pub(super) fn sought<'a>(&'a self, launch: &'a Launch) -> Sought<'a> {
        Sought {
            name: launch.program.as_deref(),
            only: launch.language.filter(|_| !self.is_reference),
            expected: &self.expected,
        }
    }

    fn new(suite: &Suite, mut submission: Submission, command: Option<Vec<String>>) -> Self {
        let launches = || setups(suite).map(|setup| &setup.launch);
        let commands = launches()
            .flat_map(|launch| [&launch.build, &launch.run])
            .chain([&command]);
        let mut words: Vec<&str> = commands.flatten().flatten().map(String::as_str).collect();
        words.sort_unstable();
        words.dedup();
        let mut programs: Vec<&str> = launches().map(program_name).collect();
        programs.extend(words.iter().map(|word| stem(word)));
        programs.extend(used_by_the_suite(suite));
        programs.sort_unstable();
        programs.dedup();
        submission.fit(&programs, &words);

        let given = setups(suite).flat_map(given_names).map(|name| stem(name));
        let mut expected: Vec<&str> = programs.into_iter().chain(given).collect();
        expected.sort_unstable();
        expected.dedup();
        Self {
            expected: expected.into_iter().map(str::to_owned).collect(),
            command,
            batches: Batch::all_in(suite),
            ..Self::as_it_is(submission)
        }
    }

    /// In a suite with one program, the only source file is that program, whatever it is called.
    fn adopt_lone_source(&mut self, suite: &Suite) {
        let mut launches = setups(suite).map(|setup| &setup.launch);
        let Some(launch) = launches.next().filter(|launch| launch.program.is_some()) else {
            return;
        };
        let wanted = program_name(launch);
        let given: Vec<&String> = setups(suite).flat_map(given_names).collect();
        let is_supplied = given
            .iter()
            .any(|name| stem(name) == wanted && language::of(name).is_some());
        if is_supplied || launches.any(|other| program_name(other) != wanted) {
            return;
        }
        let files = &self.submission.files;
        let is_own_source = |name: &&String| language::of(name).is_some() && !given.contains(name);
        let [lone] = files.keys().filter(is_own_source).collect::<Vec<_>>()[..] else {
            return;
        };
        let is_accepted = launch
            .language
            .is_none_or(|only| Some(only) == language::of(lone));
        if !is_accepted
            || self
                .find(files, launch)
                .is_ok_and(|found| found.language.is_some())
        {
            return;
        }
        let from = lone.clone();
        let to = format!("{}{wanted}.{}", folder_and_name(&from).0, extension(&from));
        if let Some(file) = self.submission.files.remove(&from) {
            self.submission.files.insert(to.clone(), file);
            self.submission.notes.push(Note::Renamed { from, to });
        }
    }
}

fn setups(suite: &Suite) -> impl Iterator<Item = &Setup> {
    suite.cases().map(|(_, case)| &case.trial.setup)
}

fn given_names(setup: &Setup) -> impl Iterator<Item = &String> {
    setup.support.keys().chain(setup.files.keys())
}

fn program_name(launch: &Launch) -> &str {
    launch.program.as_deref().map_or("main", stem)
}

/// The words of a program that the suite supplies, among which are the names of the student's files that it uses.
fn used_by_the_suite(suite: &Suite) -> Vec<&str> {
    let mut supplied: Vec<&[u8]> = Vec::new();
    for setup in setups(suite) {
        for (name, file) in setup.support.iter().chain(&setup.files) {
            let is_program =
                language::of(name).is_some() && stem(name) == program_name(&setup.launch);
            if is_program && !supplied.contains(&&*file.bytes) {
                supplied.push(&file.bytes);
            }
        }
    }
    let texts = supplied.into_iter().flat_map(<[u8]>::utf8_chunks);
    texts
        .flat_map(|text| super::find::words(text.valid()))
        .collect()
}
