//! Mousehunt, question 1: the title screen.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::mousehunt::dialogue::title;
use references::steps::{self, Action, Program, Reply, Step};

fn main() -> ExitCode {
    steps::run(TitleScreen)
}

struct TitleScreen;

impl Program for TitleScreen {
    const NAMES: &[&str] = &["title", "logo", "author", "credits"];

    fn main(&mut self, console: &mut Console) -> Result {
        title::show(console)
    }

    fn answer(&mut self, step: &Step, _: &mut Console) -> Result<Reply> {
        Ok(match step.action()? {
            Action::Get("title") => Reply::value(title::TITLE),
            Action::Get("logo") => Reply::value(title::LOGO),
            Action::Get("author") => Reply::value(title::AUTHOR),
            Action::Get("credits") => Reply::value(title::credits()),
            _ => Reply::missing(Self::NAMES),
        })
    }
}
