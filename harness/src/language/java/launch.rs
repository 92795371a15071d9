//! From compiled classes to a plan that starts them.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::classes::{self, CLASSES, Class};
use super::facts::FACTS;
use super::outline::Outline;
use super::{driver, jvm, redirect, warm};
use crate::language::job::{Job, Plan, Task};
use crate::outcome::{Limits, folder_and_name};
use crate::process::Resident;

/// Where Maven and Gradle keep the files that a program reads through its class path.
const RESOURCES: [&str; 5] = [
    "src/test/resources",
    "src/main/resources",
    "main/resources",
    "resources",
    ".",
];

/// The JVM of one case.
pub struct Launch<'a> {
    pub classes: Vec<Class>,
    /// The files that they were compiled from.
    pub sources: Vec<&'a Outline>,
    /// The class to start, and its arguments.
    pub command: Vec<String>,
    /// Jars and folders, by their absolute paths.
    pub libraries: Vec<PathBuf>,
    /// Whether a warm JVM may keep all of those loaded from one case to the next.
    pub libraries_are_stateless: bool,
    pub variables: Vec<(String, String)>,
    pub limits: Limits,
}

/// A question for the driver's probe, in a diagnostic rerun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Printed { step: Option<usize>, offset: usize },
    Stopped,
    Input,
}

/// The suite's `classpath`.
pub fn libraries(job: &Job) -> Result<Vec<PathBuf>> {
    for library in job.options.classpath {
        ensure!(
            library.exists(),
            "`classpath` names {}, which is not on this machine",
            library.display()
        );
    }
    Ok(job.options.classpath.to_vec())
}

impl Launch<'_> {
    pub fn plan(mut self, job: &Job, probe: Option<Probe>) -> Result<Plan> {
        let options = &job.options;
        let is_test = matches!(job.task, Task::Test { .. } | Task::ListTests { .. });
        let resources = self.resource_folders();
        let is_warm = options.may_be_warm
            && probe != Some(Probe::Stopped)
            && resources.is_empty()
            && self.libraries_are_stateless
            && warm::admits(&self.classes, |class| self.is_the_suites(job, class));
        self.redirect(job, probe, is_warm)?;
        let is_driven = self.command[0].starts_with("turnmark.");
        if is_driven || is_warm || options.has_draws || options.has_seed {
            self.libraries.insert(0, driver::install(job)?);
        }

        let tool = job.workshop.tool(FACTS.key)?;
        let mut java = vec![tool.beside("java")];
        java.extend(if is_test {
            jvm::for_tests(&options.limits)
        } else {
            jvm::for_program(&options.limits)
        });
        java.extend(
            (options.build_flags.iter())
                .find(|flag| *flag == "--enable-preview")
                .cloned(),
        );
        java.extend_from_slice(&job.program.options);
        let mut argv = java.clone();
        argv.extend(jvm::class_path(
            &[&self.libraries[..], &[CLASSES.into()], &resources].concat(),
        )?);
        let mut resident = None;
        if is_warm {
            java.extend(jvm::class_path(&self.libraries)?);
            java.push("turnmark.Host".into());
            resident = Some(Resident {
                argv: java,
                replaces: argv.len(),
            });
        }
        argv.extend(self.command);
        self.variables
            .extend(probe.map(|probe| ("TURNMARK_PROBE".into(), probe.question())));
        self.limits.memory += jvm::OVERHEAD;
        let [_, exported] = jvm::class_path(&[options.classpath, &[CLASSES.into()]].concat())?;
        Ok(Plan {
            made: classes::write(&self.classes)?,
            argv,
            tool: Some(tool),
            variables: self.variables,
            readable: self.libraries,
            limits: self.limits,
            resident,
            announces: options.should_announce,
            has_findings: is_test || probe.is_some(),
            is_driven,
            exported: vec![("CLASSPATH".into(), exported)],
            ..Plan::default()
        })
    }

    fn redirect(&mut self, job: &Job, probe: Option<Probe>, is_warm: bool) -> Result<()> {
        for Class { code, .. } in &mut self.classes {
            if job.options.has_draws || job.options.has_seed {
                redirect::chance(code)?;
            }
            if job.options.should_announce {
                redirect::console(code);
            }
            if probe.is_some() {
                redirect::input(code);
            }
            // In a step or a test an exit is rare, and ends a warm JVM as it does any other.
            if is_warm && matches!(job.task, Task::Program) {
                redirect::exit(code);
            }
        }
        Ok(())
    }

    /// The script of a case's steps comes from no file.
    fn is_the_suites(&self, job: &Job, class: &Class) -> bool {
        let source = self.sources.iter().find(|source| class.is_from(source));
        source.is_none_or(|source| job.options.supplied.contains(&source.file))
    }

    /// An IDE puts the files beside the sources on the class path. So do we, for code that looks there.
    fn resource_folders(&self) -> Vec<PathBuf> {
        let looks_there = |source: &&Outline| {
            let mut words = source.words.iter();
            words.any(|word| word.contains("Resource") || word == "CsvFileSource")
        };
        if !self.sources.iter().any(looks_there) {
            return Vec::new();
        }
        let roots = self.sources.iter().map(|source| {
            let folder = folder_and_name(&source.file).0.trim_end_matches('/');
            format!(
                "./{}",
                folder
                    .strip_suffix(&source.package.replace('.', "/"))
                    .unwrap_or(folder)
            )
        });
        let mut folders: Vec<PathBuf> = roots.map(PathBuf::from).collect();
        folders.sort();
        folders.dedup();
        folders.extend(RESOURCES.map(PathBuf::from));
        folders
    }
}

impl Probe {
    /// As Probe.java reads it.
    fn question(self) -> String {
        match self {
            Self::Printed { step: None, offset } => format!("printed -1 {offset}"),
            Self::Printed {
                step: Some(step),
                offset,
            } => format!("printed {step} {offset}"),
            Self::Stopped => "stopped".into(),
            Self::Input => "input".into(),
        }
    }
}
