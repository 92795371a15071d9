//! turnmark: an autograder. `docs/architecture.md` maps the modules; each imports only from those below it.

mod cli;

mod class;

mod author;
mod report;

mod mark;

mod compare;
mod language;
mod rules;

mod process;
mod submission;
mod suite;

mod outcome;

fn main() -> std::process::ExitCode {
    cli::main()
}
