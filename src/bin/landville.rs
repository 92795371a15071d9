//! LandVille, answering to the names that the assignment gives its Java class.

use std::process::ExitCode;

use references::Result;
use references::console::Console;
use references::landville::dialogue;
use references::landville::land::Land;
use references::steps::{self, Action, Program, Reply, Step};

fn main() -> ExitCode {
    steps::run(LandVille::default())
}

#[derive(Default)]
struct LandVille {
    land: Option<Land>,
}

impl Program for LandVille {
    const NAMES: &[&str] = &["land", "hasHouse", "displayLand", "clearLand", "buildHouse"];

    fn main(&mut self, console: &mut Console) -> Result {
        dialogue::play(console)
    }

    fn answer(&mut self, step: &Step, console: &mut Console) -> Result<Reply> {
        match (step.action()?, &mut self.land) {
            (Action::New("LandVille"), _) => self.construct(step),
            (Action::New(_), _) | (_, None) => Ok(Reply::missing(&["LandVille"])),
            (Action::Get("land"), Some(land)) => {
                Ok(Reply::value(land.plots.clone()).with("private", true))
            }
            (Action::Get("hasHouse"), Some(land)) => {
                Ok(Reply::value(land.has_house).with("private", true))
            }
            (Action::Set("land"), Some(land)) => Ok(step.assign(&mut land.plots)),
            (Action::Set("hasHouse"), Some(land)) => Ok(step.assign(&mut land.has_house)),
            (Action::Call("displayLand"), Some(land)) => {
                step.apply("displayLand()", |[]: [(); 0]| console.say(land))
            }
            (Action::Call("clearLand"), Some(land)) => step.apply("clearLand()", |[]: [(); 0]| {
                land.clear();
                Ok(())
            }),
            (Action::Call("buildHouse"), Some(land)) => step
                .apply("buildHouse(rows, columns)", |(rows, columns)| {
                    dialogue::build_house(console, land, rows, columns)
                }),
            _ => Ok(Reply::missing(Self::NAMES)),
        }
    }
}

impl LandVille {
    fn construct(&mut self, step: &Step) -> Result<Reply> {
        let mut refused = false;
        let reply = step.apply("LandVille(rows, columns)", |(rows, columns)| {
            self.land = Land::new(rows, columns);
            refused = self.land.is_none();
            Ok(())
        })?;
        Ok(if refused {
            Reply::raised("IllegalArgumentException", "a side must be from 1 to 10")
        } else {
            reply
        })
    }
}
