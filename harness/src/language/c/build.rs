//! Compiling and linking a program.

use super::facts::Dialect;
use crate::language::job::{Compile, Compiled, EXECUTABLE, Job, Plan, as_argument, words};
use crate::outcome::{Passing, folder_and_name};

/// Gives every unset local variable the same wild value, so that using one fails on every run and not by luck.
const FILL_UNSET: &str = "-ftrivial-auto-var-init=pattern";

#[derive(Clone, Copy)]
pub enum Purpose {
    Marking,
    /// It says where it crashes, and is never marked.
    Diagnosis,
}

pub fn build(dialect: &Dialect, job: &Job, purpose: Purpose) -> Passing<Plan> {
    let sources = &job.program.sources;
    // Alone first, so that another question's broken file costs this one nothing.
    let mut compiled = compile(dialect, job, &sources[..1], purpose)?;
    if compiled.made.is_none() && sources.len() > 1 && is_link_failure(&compiled.messages) {
        compiled = compile(dialect, job, sources, purpose)?;
    }
    let made = compiled.or_failure(job.files)?;
    Ok(job.start_executable(made, &*job.workshop.tool(dialect.facts.key)?))
}

fn compile(
    dialect: &Dialect,
    job: &Job,
    sources: &[String],
    purpose: Purpose,
) -> Passing<Compiled> {
    let mut argv = vec![job.workshop.tool(dialect.facts.key)?.path()];
    argv.extend(words(&["-w", FILL_UNSET, "-o", EXECUTABLE]));
    argv.extend(words(dialect.flags));
    argv.extend(words(match purpose {
        Purpose::Marking => dialect.optimisation,
        Purpose::Diagnosis => &["-g", "-fsanitize=address"],
    }));
    argv.extend(
        sources
            .iter()
            .map(|file| as_argument(folder_and_name(file).1)),
    );
    argv.extend(words(&["-lm", "-pthread"]));
    argv.extend_from_slice(job.options.build_flags);
    let mut compile = Compile {
        argv,
        folder: folder_and_name(&job.program.entry).0.to_owned(),
        files: job.files.clone(),
        ..Compile::default()
    };
    let compiled = job.workshop.compile(compile.clone())?;
    // Before GCC 12 and Clang 8, compilers refuse this option.
    if compiled.made.is_none() && compiled.messages.contains(FILL_UNSET) {
        compile.argv.retain(|word| word != FILL_UNSET);
        return job.workshop.compile(compile);
    }
    Ok(compiled)
}

fn is_link_failure(messages: &str) -> bool {
    let signs = [
        "undefined reference",
        "Undefined symbols",
        "undefined symbol",
    ];
    signs.iter().any(|sign| messages.contains(sign))
}
