//! From a submission to the files that a case runs in, compiled if they need it.

use std::sync::PoisonError;

use anyhow::anyhow;

use super::{Entrant, Fault, Marker, excerpt, faults};
use crate::language::{self, Program, crash, java, native};
use crate::mark::flat::Trial;
use crate::outcome::{Failure, Files, Limits, MB, Verdict};
use crate::process::{Silent, Status};
use crate::submission::MOST_BYTES;
use crate::suite::Language;

/// A submission that is ready to run.
pub(super) struct Built {
    pub files: Files,
    /// The working folder within `files`: empty, or ending in `/`.
    pub folder: String,
    pub start: Start,
}

pub(super) enum Start {
    Command(Vec<String>),
    Program(Program),
}

impl Built {
    pub fn language(&self) -> Option<Language> {
        match &self.start {
            Start::Program(program) => program.language,
            Start::Command(_) => None,
        }
    }
}

impl Marker {
    /// A `diagnostic` build of C or C++ says where it crashes.
    pub(super) fn build(
        &self,
        entrant: &Entrant,
        trial: &Trial,
        diagnostic: bool,
    ) -> Result<Built, Fault> {
        let launch = &trial.launch;
        let given: Files = trial
            .support
            .iter()
            .chain(&trial.files)
            .map(|(name, file)| (name.clone(), file.clone()))
            .collect();
        let mut code = given.clone();
        code.retain(|name, _| {
            language::is_code(name) || (launch.build.is_some() && trial.support.contains_key(name))
        });
        let mut files = entrant.submission.files.clone();
        // What an earlier build or run left in the student's folder must not pass for the work of this one.
        let is_stale = |name: &str| {
            let is_expected = |(expected, _): &(String, _)| {
                name == expected || name.ends_with(&format!("/{expected}"))
            };
            name.starts_with(java::CLASSES)
                || (trial.expect_files.iter().any(is_expected) && !language::is_code(name))
        };
        files.retain(|name, _| !is_stale(name));
        files.extend(code.clone());

        // A reference that came ready-built has nothing for the students' build to work on.
        let is_ready = entrant.is_reference
            && entrant
                .submission
                .files
                .values()
                .all(|file| file.executable);
        let mut made = Files::new();
        if let Some(command) = launch.build.as_ref().filter(|_| !is_ready) {
            made = entrant.built(command.clone(), &code, || {
                self.compile(command, &files, "", trial)
            })?;
            files.extend(made.clone());
        }
        if let Some(command) = entrant.command.as_ref().or(launch.run.as_ref()) {
            files.extend(given);
            let start = match &command[..] {
                // Known for what it is, such a program can be called, given draws and started warm.
                [python, file]
                    if python == "python3"
                        && language::of(file) == Some(Language::Python)
                        && files.contains_key(file) =>
                {
                    Start::Program(Program {
                        file: file.clone(),
                        language: Some(Language::Python),
                    })
                }
                _ => Start::Command(command.clone()),
            };
            return Ok(Built {
                files,
                folder: String::new(),
                start,
            });
        }

        // What the suite's own build made comes before the source that it was made from.
        let ready = language::find(&made, launch.program.as_deref(), None)
            .ok()
            .filter(|program| program.language.is_none());
        let program = ready.map_or_else(|| entrant.find(&files, trial), Ok)?;
        let is_java = program.language == Some(Language::Java);
        let folder = if is_java || given.contains_key(&program.file) {
            ""
        } else {
            language::folder_and_name(&program.file).0
        };
        let within = |laid: &Files| {
            laid.iter()
                .map(|(name, file)| (format!("{folder}{name}"), file.clone()))
                .collect::<Files>()
        };
        if !is_java {
            files.extend(within(&code));
        }
        match program.language {
            None | Some(Language::Python) => {}
            Some(Language::Java) => {
                let tool = self.toolchains.language(Language::Java)?;
                let compile = || {
                    let tidy = java::tidy(&files);
                    self.compile(&java::build_command(&tool, &tidy), &tidy, "", trial)
                };
                let classes = entrant.built(vec!["javac".into()], &code, compile)?;
                files.extend(classes);
            }
            Some(language) => {
                let key = vec![program.file.clone(), diagnostic.to_string()];
                let made = entrant.built(key, &code, || {
                    self.compile_native(language, &program, &files, trial, diagnostic)
                })?;
                files.extend(made);
            }
        }
        files.extend(within(&given));
        Ok(Built {
            files,
            folder: folder.to_owned(),
            start: Start::Program(program),
        })
    }

    fn compile_native(
        &self,
        language: Language,
        program: &Program,
        files: &Files,
        trial: &Trial,
        diagnostic: bool,
    ) -> Result<Files, Fault> {
        let tool = self.toolchains.language(language)?;
        let (folder, name) = language::folder_and_name(&program.file);
        let compile = |sources: &[&str]| {
            let mut argv = native::build_command(&tool, language, sources, diagnostic);
            self.compile(&argv, files, folder, trial).or_else(|fault| {
                // Before GCC 12 and Clang 8, compilers refuse this option.
                if !fault.failure.message.contains(native::FILL_UNSET) {
                    return Err(fault);
                }
                argv.retain(|word| word != native::FILL_UNSET);
                self.compile(&argv, files, folder, trial)
            })
        };
        // Alone first, so that another question's broken file costs this one nothing.
        compile(&[name]).or_else(|fault| {
            let companions = native::companions(program, files);
            match fault
                .failure
                .excerpt
                .as_deref()
                .is_some_and(native::is_link_failure)
                && !companions.is_empty()
            {
                true => compile(&[&[name], &companions[..]].concat()),
                false => Err(fault),
            }
        })
    }

    /// Runs a build in the sandbox, and gives the files that it made.
    pub(super) fn compile(
        &self,
        argv: &[String],
        files: &Files,
        folder: &str,
        trial: &Trial,
    ) -> Result<Files, Fault> {
        let mut slot = self.runner.slot()?;
        slot.lay_to_build(files)?;
        let mut command = self.command(&slot, argv, files, folder)?;
        command.limits = Limits::TOOL;
        command
            .readable
            .extend(trial.launch.allow_read.iter().cloned());
        let run = {
            let _shared = self.turn.read().unwrap_or_else(PoisonError::into_inner);
            slot.run(command, &mut Silent)?
        };
        let messages = excerpt::without_folder(&(run.printed() + &run.stderr), slot.work());
        match run.status {
            Status::Exited(0) => slot.changes(MOST_BYTES)?.ok_or_else(|| {
                let message = format!("The built program takes more than {} MB.", MOST_BYTES / MB);
                Fault::say(Verdict::BuildFailed, message, "build too large a program")
            }),
            Status::Exited(_) => Err(build_failure(&messages, files)),
            Status::Exceeded(limit) => {
                let what = faults::limit(limit, &Limits::TOOL).failure.cause;
                let failure = Failure::new(
                    format!("The compiler was stopped: your code makes it {what}."),
                    format!("make the compiler {what}"),
                );
                Err(Fault::new(
                    Verdict::BuildFailed,
                    Failure {
                        excerpt: Some(excerpt::head(&messages)),
                        ..failure
                    },
                ))
            }
            other => Err(anyhow!("the build command `{}` broke down ({other:?})", argv[0]).into()),
        }
    }
}

fn build_failure(messages: &str, files: &Files) -> Fault {
    let is_error = |line: &&str| line.contains("error") || native::is_link_failure(line);
    let first = messages
        .lines()
        .find(is_error)
        .or(messages.lines().last())
        .unwrap_or("the build failed with no message");
    let from_first = &messages[messages.find(first).unwrap_or(0)..];
    let location = crash::locate(from_first, files);
    let what = first
        .split_once("error: ")
        .or(first.split_once("]: "))
        .map_or(first, |(_, what)| what);
    let what = excerpt::clip(
        what.find("undefined reference")
            .map_or(what, |start| &what[start..])
            .trim_end_matches('.'),
    );
    let place = location.as_ref().map_or(String::new(), |place| {
        format!(" at {}, line {}", place.file, place.line)
    });
    let is_late = what.contains("expected") && what.contains(';') && what.contains("before");
    let advice = if is_late {
        " The `;` may be missing from the line above."
    } else {
        ""
    };
    let message = format!(
        "Your code does not compile. The first error is{place}: {what}.{advice} Mend that one first; it may cause the others."
    );
    let failure = Failure::new(
        message,
        format!("have code that does not compile: `{what}`"),
    );
    Fault::new(
        Verdict::BuildFailed,
        Failure {
            location,
            excerpt: Some(excerpt::head(messages)),
            ..failure
        },
    )
}
