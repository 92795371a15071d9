//! The command line: one file for each command. Only this module prints or exits.

mod bundle;
mod check;
mod completions;
mod doctor;
mod engine;
mod explore;
mod format;
mod grade;
mod import;
mod init;
mod pictures;
mod player;
mod progress;
mod record;
mod run;
mod schema;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::compare::visible;
use crate::report::explanation::{RED, YELLOW};
use crate::suite::Diagnostic;

/// Marks programs as a tutor at a terminal would, and says in plain words what went wrong.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(
    after_help = "Exit status: 0 all passed, 1 something failed, 2 a wrong call, a faulty suite or our own error."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Grade(grade::Grade),
    Init(init::Init),
    Record(record::Record),
    Check(check::Check),
    Explore(explore::Explore),
    Bundle(bundle::Bundle),
    Import(import::Import),
    Doctor(doctor::Doctor),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed = 0,
    Failed = 1,
    Trouble = 2,
}

pub fn main() -> ExitCode {
    if let Some(status) = crate::process::serve_as_helper() {
        return status.into();
    }
    crate::process::on_interrupt(|| std::process::exit(130));
    let command = Arguments::parse().command;
    // A panic is our own error too, and must not end with some other status.
    let outcome = std::panic::catch_unwind(|| match command {
        Command::Run(run) => run.execute(),
        Command::Grade(grade) => grade.execute(),
        Command::Init(init) => init.execute(),
        Command::Record(record) => record.execute(),
        Command::Check(check) => check.execute(),
        Command::Explore(explore) => explore.execute(),
        Command::Bundle(bundle) => bundle.execute(),
        Command::Import(import) => import.execute(),
        Command::Doctor(doctor) => doctor.execute(),
        Command::Schema(schema) => schema.execute(),
        Command::Completions(completions) => completions.execute(),
    });
    let exit = outcome
        .unwrap_or(Ok(Exit::Trouble))
        .unwrap_or_else(|error| {
            complain(&error);
            Exit::Trouble
        });
    (exit as u8).into()
}

/// Writes results, in colour if the terminal and NO_COLOR allow. A reader that has gone away is no error.
fn print(text: &str) -> Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn warn(text: &str) {
    let _ = writeln!(
        anstream::stderr(),
        "{YELLOW}warning{YELLOW:#}: {}",
        visible(text)
    );
}

fn complain(error: &anyhow::Error) {
    let text = match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => diagnostic.render(&Renderer::styled()),
        None => {
            format!(
                "{RED}error{RED:#}: {}",
                format!("{error:#}")
                    .lines()
                    .map(visible)
                    .collect::<Vec<_>>()
                    .join("\n")
            )
        }
    };
    let _ = writeln!(anstream::stderr(), "{text}");
}
