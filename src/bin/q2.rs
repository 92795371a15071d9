//! Mousehunt, question 2: Larry tries to pronounce a name.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::mousehunt::dialogue::greeting;
use references::mousehunt::rules::name;
use references::steps::{self, Action, Program, Reply, Step};

fn main() -> ExitCode {
    steps::run(Greeting::default())
}

#[derive(Default)]
struct Greeting {
    name: Option<String>,
}

impl Program for Greeting {
    const NAMES: &[&str] = &[
        "name",
        "is_valid_length",
        "is_valid_start",
        "is_one_word",
        "is_valid_name",
    ];

    fn main(&mut self, console: &mut Console) -> Result {
        self.name = Some(greeting::greet(console)?);
        Ok(())
    }

    fn answer(&mut self, step: &Step, _: &mut Console) -> Result<Reply> {
        // No variable exists until the program has run.
        let Some(typed) = self.name.as_deref() else {
            return Ok(Reply::missing(&[]));
        };
        Ok(match step.action()? {
            Action::Get("name") => Reply::value(typed),
            Action::Get(variable) if let Some(check) = name::check_called(variable) => {
                Reply::value(check(typed))
            }
            _ => Reply::missing(Self::NAMES),
        })
    }
}
