//! Compiling with javac, warm where that is allowed.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::classes::{self, CLASSES};
use super::facts::FACTS;
use super::jvm;
use super::outline::Outline;
use super::project::Project;
use crate::language::job::{Compile, Compiled, Job, embedded, words};
use crate::outcome::{File, Files, Passing, folder_and_name, stem};
use crate::process::Resident;

const OPTIONS: [&str; 9] = [
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    // With the names of variables, a NullPointerException says which one was null.
    "-g",
    // The usual way to join strings adds a third to the time that a small program takes.
    "-XDstringConcat=inline",
    "-Xmaxerrs",
    "1000",
    "-Xlint:none",
];
/// The beginnings of flags that change javac's JVM, or run other code in it.
const NEED_OWN_JVM: [&str; 5] = ["-J", "-proc", "--proc", "-Xplugin", "@"];
const RESIDENT: &str = "turnmark/Resident.java";

#[derive(Clone, Copy)]
pub struct Javac<'a> {
    pub job: &'a Job<'a>,
    /// Jars and folders, by their absolute paths.
    pub libraries: &'a [PathBuf],
    pub flags: &'a [String],
}

impl Javac<'_> {
    /// Compiles the sources among `files`. Any classes among them are on the class path.
    pub fn compile(&self, files: Files) -> Passing<Compiled> {
        let tool = self.job.workshop.tool(FACTS.key)?;
        let mut argv = vec![tool.path()];
        argv.extend(jvm::for_javac().iter().map(|option| format!("-J{option}")));
        let source = || {
            Ok(embedded(&[(
                RESIDENT,
                include_str!("driver/Resident.java"),
            )]))
        };
        let installed = self.job.workshop.install("java/javac", &source)?;
        let resident = self.resident(tool.beside("java"), &installed, argv.len());
        argv.extend(words(&OPTIONS));
        argv.extend(jvm::class_path(
            &[&[CLASSES.into()], self.libraries].concat(),
        )?);
        argv.extend(words(&["-d", CLASSES]));
        argv.extend_from_slice(self.flags);
        let sources = files.keys().filter(|name| FACTS.is_source(name));
        argv.extend(sources.map(|name| format!("./{name}")));
        let readable = self.readable(&installed);
        self.job.workshop.compile(Compile {
            argv,
            files,
            readable,
            resident,
            ..Compile::default()
        })
    }

    /// Compiles `sources`, whose texts are in `texts`. What it says and makes names each file as the student did.
    pub fn compile_sources(&self, sources: &[&Outline], texts: &Files) -> Passing<Compiled> {
        // In UTF-8, with no byte-order mark.
        let tidy = |source: &&Outline| (place(source), File::new(&*texts[&source.file].text()));
        let mut compiled = self.compile(sources.iter().map(tidy).collect())?;
        for source in sources {
            let place = place(source);
            compiled.messages = compiled.messages.replace(&place, &source.file);
            let name = folder_and_name(&place).1;
            let has_namesake =
                |other: &String| *other != source.file && folder_and_name(other).1 == name;
            if let Some(made) = &mut compiled.made
                && (place != source.file || texts.keys().any(has_namesake))
            {
                name_in_traces(made, source)?;
            }
        }
        Ok(compiled)
    }

    /// Compiles the whole project if that works, and otherwise only what is `needed`. Gives the files that it took.
    pub fn compile_with_the_rest<'p>(
        &self,
        project: &'p Project,
        needed: Vec<&'p Outline>,
    ) -> Passing<(Vec<&'p Outline>, Compiled)> {
        let all = project.with_the_rest(&needed);
        if let Ok(compiled @ Compiled { made: Some(_), .. }) =
            self.compile_sources(&all, self.job.files)
        {
            return Ok((all, compiled));
        }
        let compiled = self.compile_sources(&needed, self.job.files)?;
        Ok((needed, compiled))
    }

    /// A JVM that stands in for the first `replaces` words of the command. It never runs a student's code.
    fn resident(&self, java: String, installed: &Path, replaces: usize) -> Option<Resident> {
        let needs_own_jvm =
            |flag: &String| NEED_OWN_JVM.iter().any(|start| flag.starts_with(start));
        if !self.job.options.may_be_warm || self.flags.iter().any(needs_own_jvm) {
            return None;
        }
        let mut argv = vec![java];
        argv.extend(jvm::for_javac());
        argv.push(installed.join(RESIDENT).to_string_lossy().into_owned());
        Some(Resident { argv, replaces })
    }

    /// A resident serves only builds that may read the same, so this is kept alike for all that it can be.
    fn readable(&self, installed: &Path) -> Vec<PathBuf> {
        let ours = installed
            .ancestors()
            .find(|folder| folder.ends_with("java"))
            .unwrap_or(installed);
        let classpath = self.job.options.classpath;
        let is_covered = |path: &PathBuf| {
            path.starts_with(ours) || path.starts_with("/usr") || classpath.contains(path)
        };
        let others = self.libraries.iter().filter(|path| !is_covered(path));
        classpath
            .iter()
            .chain(others)
            .cloned()
            .chain([ours.to_owned()])
            .collect()
    }
}

/// Where javac is given a file. It must be named as its public class is, so any other becomes a folder that holds it.
fn place(source: &Outline) -> String {
    match &source.public_type {
        Some(class) if class != stem(&source.file) => format!("{}/{class}.java", source.file),
        _ => source.file.clone(),
    }
}

/// Makes stack traces give the whole path of a file that its name alone would not lead to.
fn name_in_traces(made: &mut Files, source: &Outline) -> Result<()> {
    let mut classes = classes::read(made)?;
    for class in classes.iter_mut().filter(|class| class.is_from(source)) {
        class.code.change_source_file(&source.file);
    }
    made.extend(classes::write(&classes)?);
    Ok(())
}
