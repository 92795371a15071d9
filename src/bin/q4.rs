//! Mousehunt, question 4: one round of training.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::mousehunt::dialogue::training;
use references::steps::{self, Program};

fn main() -> ExitCode {
    steps::run(Training)
}

struct Training;

impl Program for Training {
    fn main(&mut self, console: &mut Console) -> Result {
        training::train_once(console).map(drop)
    }
}
