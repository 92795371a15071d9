//! Mousehunt, question 7: the whole game.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::draws::Draws;
use references::mousehunt::dialogue::game;
use references::steps::{self, Program};

fn main() -> ExitCode {
    steps::run(Game)
}

struct Game;

impl Program for Game {
    fn main(&mut self, console: &mut Console) -> Result {
        game::play(console, &mut Draws::from_env()?)
    }
}
