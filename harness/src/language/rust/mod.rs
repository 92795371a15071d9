//! Rust.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::crash::{Crash, regex};
use super::job::{Compile, EXECUTABLE, Job, Plan, as_argument, words};
use super::support::{Facts, Support};
use super::tool::{Tool, ask, beside};
use crate::outcome::{Files, Passing, Spelling, folder_and_name};

static FACTS: Facts = Facts {
    key: "rust",
    name: "Rust",
    extensions: &["rs"],
    headers: &[],
    products: &["rlib", "rmeta"],
    commands: &["rustc"],
    companions: &["cargo"],
    launcher: None,
    install: "Rust, from rustup.rs",
    packages: &["build-essential", "rustc"],
    environment: &[],
    is_compiled: true,
    starts_beside_entry: true,
    takes_draws: false,
    spelling: Spelling {
        nothing: "None",
        ..Spelling::NEUTRAL
    },
    show: |expression| format!("dbg!({expression});"),
    grammar: None,
    echo: r#"fn main() { print!("{}", std::io::stdin().lines().next().unwrap().unwrap()); }"#,
    idle: |_| "fn main() {}".into(),
};

pub struct Rust;

impl Support for Rust {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn examine(&self, path: &Path) -> Result<Tool> {
        let sysroot = PathBuf::from(ask(path, &["--print", "sysroot"])?.trim());
        let mut tool = Tool::at(beside(&sysroot.join("bin/rustc"), "rustc"));
        if let Ok(linker) = which::which("cc") {
            tool.readable.extend(Tool::at(linker).readable);
        }
        Ok(tool)
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        job.require_own_protocol("a Rust program")?;
        let tool = job.workshop.tool(FACTS.key)?;
        let (folder, name) = folder_and_name(&job.program.entry);
        let mut argv = vec![tool.path()];
        argv.extend(words(&[
            "--crate-name=program",
            "-Copt-level=1",
            "-Coverflow-checks=on",
            "-Cstrip=symbols",
            "-Awarnings",
            "-o",
            EXECUTABLE,
        ]));
        let flags = job.options.build_flags;
        if !flags.iter().any(|flag| flag.starts_with("--edition")) {
            argv.push("--edition=2021".into());
        }
        argv.extend_from_slice(flags);
        argv.push(as_argument(name));
        let compile = Compile {
            argv,
            folder: folder.to_owned(),
            files: job.files.clone(),
            ..Compile::default()
        };
        let made: Files = job.workshop.compile(compile)?.or_failure(job.files)?;
        Ok(job.start_executable(made, &tool))
    }

    fn find_crash(&self, text: &str) -> Option<Crash> {
        static PANIC: LazyLock<Regex> =
            LazyLock::new(|| regex(r"thread 'main'[^\n]* (panic)ked at [^\n]*\n([^\r\n]*)"));
        Some(Crash::from_match(text, &PANIC.captures(text)?))
    }
}
