//! Mousehunt, question 3: applies one name function to an argument, as in `name is_valid_name g8rthunt`.

use std::env;
use std::process::ExitCode;

use references::console::Console;
use references::mousehunt::rules::name;
use references::steps::{self, Action, Program, Reply, Step};
use references::{Result, Stop};

fn main() -> ExitCode {
    steps::run(NameFunctions)
}

struct NameFunctions;

impl Program for NameFunctions {
    const NAMES: &[&str] = &[
        "is_valid_length",
        "is_valid_start",
        "is_one_word",
        "is_valid_name",
    ];

    fn main(&mut self, console: &mut Console) -> Result {
        let args: Vec<_> = env::args_os()
            .skip(1)
            .map(|arg| arg.to_string_lossy().into_owned())
            .collect();
        match &args[..] {
            [function, name] if let Some(check) = name::check_called(function) => {
                console.say(if check(name) { "True" } else { "False" })
            }
            _ => Err(Stop::fault(
                "usage",
                format!("name {} NAME", Self::NAMES.join("|")),
            )),
        }
    }

    fn answer(&mut self, step: &Step, _: &mut Console) -> Result<Reply> {
        match step.action()? {
            Action::Call(function) if let Some(check) = name::check_called(function) => step
                .apply(&format!("{function}(name)"), |(name,): (String,)| {
                    Ok(check(&name))
                }),
            _ => Ok(Reply::missing(Self::NAMES)),
        }
    }
}
