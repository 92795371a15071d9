//! Running the compiler on a program's files.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::facts::Dialect;
use super::flags::{Code, KEEP_INLINE, Purpose, STANDARD_NAMES_ONLY, flags, is_filling};
use super::messages;
use super::runtime::{Part, VOID_MAIN};
use super::sources::Project;
use crate::language::crash::regex;
use crate::language::job::{Compile, Compiled, EXECUTABLE, Job, as_argument, words};
use crate::outcome::{File, Passing, folder_and_name};

const VOID_MAIN_FILE: &str = ".turnmark-main.c";
/// The name that `runtime/void_main.c` calls.
const RENAMED_MAIN: &str = "turnmark_void_main";

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub dialect: &'a Dialect,
    pub job: &'a Job<'a>,
    pub purpose: Purpose,
}

/// A file of generated code that includes the entry, and is compiled in its place.
pub struct Driver {
    pub name: String,
    pub source: String,
    pub flags: Vec<String>,
    pub parts: Vec<Part>,
}

impl<'a> Compiler<'a> {
    pub fn project(self) -> Project<'a> {
        Project {
            dialect: self.dialect,
            files: self.job.files,
        }
    }

    /// Links the `used` files. They were chosen by reading the code, so the linker has the last word on them.
    pub fn link(self, used: &[String], driver: Option<&Driver>) -> Passing<Compiled> {
        let project = self.project();
        let compiled = self.link_exactly(used, driver)?;
        if compiled.made.is_some() {
            return Ok(compiled);
        }
        let alone = project.with_inclusions(&used[0]);
        if alone.len() < used.len() {
            let by_itself = self.link_exactly(&alone, driver)?;
            if by_itself.made.is_some() {
                return Ok(by_itself);
            }
        }
        let more = self.with_suppliers(used, &messages::undefined(&compiled.messages));
        if more.len() == used.len() {
            return Ok(compiled);
        }
        self.link_exactly(&more, driver)
    }

    /// Compiles the `used` files without linking them.
    pub fn check(self, used: &[String]) -> Passing<Compiled> {
        let mut compile = self.command(used, Code::Students)?;
        let units = self.project().units(used);
        compile.argv.push("-c".into());
        compile
            .argv
            .extend(units.iter().map(|unit| as_argument(unit)));
        self.run(compile)
    }

    /// `used`, and the files that may define what is `undefined`.
    fn with_suppliers(self, used: &[String], undefined: &[String]) -> Vec<String> {
        let project = self.project();
        let mut more = used.to_vec();
        if undefined.iter().any(|name| name == "main")
            && let Some(caller) = project.caller_of(&used[0])
        {
            more = project.used_by(caller, &[]);
        }
        let names: Vec<_> = undefined
            .iter()
            .filter_map(|name| name.rsplit("::").next())
            .filter(|name| *name != "main")
            .collect();
        for file in project.sources() {
            let text = self.job.files[file].text();
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            if words.any(|word| names.contains(&word)) && !project.outline(file).is_program {
                more.extend(project.with_inclusions(file));
            }
        }
        let mut seen = BTreeSet::new();
        more.retain(|file| seen.insert(file.clone()));
        more
    }

    fn link_exactly(self, used: &[String], driver: Option<&Driver>) -> Passing<Compiled> {
        let code = driver.map_or(Code::Students, |_| Code::WithSteps);
        let mut compile = self.command(used, code)?;
        let mut units = self.project().units(used);
        let mut parts = self.parts();
        if let Some(driver) = driver {
            // Last, so that the objects of the other files are constructed before the steps start.
            units.remove(0);
            units.push(driver.name.clone());
            let source = File::new(&driver.source);
            compile.files.insert(driver.name.clone(), source);
            compile.argv.extend_from_slice(&driver.flags);
            parts.extend(&driver.parts);
        }
        if self.has_void_main(used) {
            compile.argv.push(format!("-Dmain={RENAMED_MAIN}"));
            units.push(VOID_MAIN_FILE.into());
            let source = File::new(VOID_MAIN);
            compile.files.insert(VOID_MAIN_FILE.into(), source);
        }
        let mut inputs: Vec<_> = units.iter().map(|unit| as_argument(unit)).collect();
        for part in parts {
            let path = part.install(self.job.workshop)?;
            inputs.push(path.to_string_lossy().into_owned());
            compile.readable.push(path);
        }
        // A library among the flags must come after the code that uses it.
        compile.argv.splice(1..1, inputs);
        let output = format!("{}{EXECUTABLE}", folder_and_name(&self.job.program.entry).0);
        compile
            .argv
            .extend(words(&["-o", &as_argument(&output), "-lm", "-pthread"]));
        self.run(compile)
    }

    fn parts(self) -> Vec<Part> {
        let mut parts = Vec::new();
        if self.job.options.has_seed && !self.job.reads_variable("TURNMARK_SEED") {
            parts.push(Part::SEED);
        }
        match self.purpose {
            Purpose::Marking if self.job.options.memcheck => parts.push(Part::MEMCHECK),
            Purpose::Tracing => parts.push(Part::PROBE),
            _ => {}
        }
        parts
    }

    /// The compiler with its options, at the top of the submission.
    fn command(self, used: &[String], code: Code) -> Passing<Compile> {
        let mut argv = vec![self.job.workshop.tool(self.dialect.facts.key)?.path()];
        argv.extend(flags(self.dialect, &self.job.options, self.purpose, code));
        for file in used {
            for inclusion in self.project().inclusions(file) {
                let folder = inclusion.file.strip_suffix(&inclusion.written);
                let elsewhere = folder.filter(|folder| *folder != folder_and_name(file).0);
                let flag = elsewhere.map(|folder| format!("-I./{folder}"));
                argv.extend(flag.filter(|flag| !argv.contains(flag)));
            }
        }
        Ok(Compile {
            argv,
            files: self.job.files.clone(),
            ..Compile::default()
        })
    }

    fn run(self, mut compile: Compile) -> Passing<Compiled> {
        let mut compiled = self.job.workshop.compile(compile.clone())?;
        // GCC before 12 and Clang before 8 refuse this option.
        if compiled.made.is_none() && compiled.messages.contains("-ftrivial-auto-var-init") {
            compile.argv.retain(|flag| !is_filling(flag));
            compiled = self.job.workshop.compile(compile.clone())?;
        }
        if compiled.made.is_none()
            && let Some(forgiving) = self.forgiving(compile, &compiled.messages)
        {
            let again = self.job.workshop.compile(forgiving)?;
            if again.made.is_some() {
                compiled = again;
            }
        }
        compiled.messages = messages::tidied(&compiled.messages).replace(RENAMED_MAIN, "main");
        Ok(compiled)
    }

    /// Another way to build right C that our own choice of flags may have broken, going by what the compiler `said`.
    fn forgiving(self, mut compile: Compile, said: &str) -> Option<Compile> {
        if !self.dialect.is_c() {
            return None;
        }
        let has_inline = || {
            compile
                .files
                .values()
                .any(|file| file.text().contains("inline"))
        };
        if messages::clashes_with_library(said) {
            // Standard C leaves names such as `getline` and `y1` to the program, and textbooks use them.
            let mut flags = compile.argv.iter_mut();
            *flags.find(|flag| *flag == self.dialect.standard)? = STANDARD_NAMES_ONLY.into();
        } else if !messages::undefined(said).is_empty() && has_inline() {
            compile.argv.push(KEEP_INLINE.into());
        } else {
            return None;
        }
        Some(compile)
    }

    /// Such a program's exit status would be whatever a register last held.
    fn has_void_main(self, used: &[String]) -> bool {
        static VOID: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[^/\n]*\bvoid\s+main\s*\("));
        static INT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[^/\n]*\bint\s+main\s*\("));
        let has = |form: &Regex| {
            used.iter()
                .any(|file| form.is_match(&self.job.files[file].text()))
        };
        self.dialect.is_c() && has(&VOID) && !has(&INT)
    }
}
