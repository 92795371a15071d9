//! Mousehunt, question 5: training for as long as the player likes.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::mousehunt::dialogue::training;
use references::steps::{self, Program};

fn main() -> ExitCode {
    steps::run(RepeatedTraining)
}

struct RepeatedTraining;

impl Program for RepeatedTraining {
    fn main(&mut self, console: &mut Console) -> Result {
        training::train_repeatedly(console).map(drop)
    }
}
