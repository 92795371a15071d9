//! The hunt.

use crate::Result;
use crate::console::Console;
use crate::draws::Draws;
use crate::mousehunt::rules::command;
use crate::mousehunt::rules::hunt::{Attempt, Hunt};
use crate::mousehunt::rules::hunter::Hunter;

pub fn join(console: &mut Console, hunter: &mut Hunter, draws: &mut Draws) -> Result {
    let mut hunt = Hunt::default();
    loop {
        let answer = ask_for_horn(console)?;
        if answer == "stop hunt" {
            return Ok(());
        }
        console.say(match hunt.attempt(hunter, answer == "yes", draws)? {
            Attempt::NoHorn => "Do nothing.",
            Attempt::NoCheese => "Nothing happens. You are out of cheese!",
            Attempt::Missed => "Nothing happens.",
            Attempt::Caught => "Caught a Brown mouse!",
        })?;
        console.say(format!(
            "My gold: {}, My points: {}",
            hunter.gold, hunter.points
        ))?;
        console.blank_line()?;

        if hunt.is_discouraging() {
            if command(&console.ask("Do you want to continue the hunt? ")?) == "no" {
                return Ok(());
            }
            hunt.persevere();
        }
    }
}

pub fn ask_for_horn(console: &mut Console) -> Result<String> {
    console.say("Sound the horn to call for the mouse...")?;
    Ok(command(
        &console.ask(r#"Sound the horn by typing "yes": "#)?,
    ))
}
