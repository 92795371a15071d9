//! Cityscapes: prints a city as SVG, and answers to the names that the assignment gives its functions.

use std::env;
use std::process::ExitCode;

use fastrand::Rng;
use references::cityscapes::plan::{self, Building};
use references::cityscapes::{build_city, skyline, svg};
use references::console::Console;
use references::draws::Draws;
use references::steps::{self, Action, Program, Reply, Step};
use references::{Result, Stop};
use serde_json::{Value, json};

const USAGE: &str =
    "cityscapes [--seed NUMBER | PLAN] > city.svg, with a PLAN such as \"[[2, 'D', 6, 'X']]\"";

fn main() -> ExitCode {
    steps::run(Cityscapes)
}

struct Cityscapes;

impl Program for Cityscapes {
    const NAMES: &[&str] = &["build_city", "random_plan"];

    fn main(&mut self, console: &mut Console) -> Result {
        let arguments: Vec<_> = env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        let plan = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => plan::random_plan(&mut Draws::from_env()?)?,
            ["--help" | "-h"] => return console.say(format!("Usage: {USAGE}")),
            ["--seed", seed] => seeded(seed)?,
            [word] if word.starts_with("--seed=") => seeded(&word["--seed=".len()..])?,
            [text] if !text.starts_with('-') => plan::parse(text)?,
            _ => return Err(Stop::fault("usage", USAGE)),
        };
        console.say(svg::document(
            &skyline(&plan),
            &format!("A city at dusk: {}", plan::to_text(&plan)),
        ))
    }

    fn answer(&mut self, step: &Step, console: &mut Console) -> Result<Reply> {
        match step.action()? {
            Action::Call("build_city") => {
                let mut shapes = Vec::new();
                let reply = step.apply("build_city(plan)", |(list,): (Value,)| {
                    shapes = build_city(&plan::from_list(&list)?);
                    Ok(())
                })?;
                Ok(reply.with("drawing", json!({ "shapes": shapes })))
            }
            Action::Call("random_plan") => step.apply("random_plan()", |[]: [(); 0]| {
                let plan = plan::random_plan(&mut Draws::from_env()?)?;
                console.say(plan::to_text(&plan))?;
                Ok(plan::to_list(&plan))
            }),
            _ => Ok(Reply::missing(Self::NAMES)),
        }
    }
}

fn seeded(seed: &str) -> Result<Vec<Building>> {
    let seed = seed
        .parse()
        .map_err(|_| Stop::fault("--seed", "expected a whole number that is 0 or more"))?;
    plan::random_plan(&mut Draws::Generated(Rng::with_seed(seed)))
}
