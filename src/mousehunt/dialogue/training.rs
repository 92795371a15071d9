//! Training with Larry in the Meadow.

use super::hunt::ask_for_horn;
use crate::Result;
use crate::console::Console;
use crate::mousehunt::rules::command;
use crate::mousehunt::rules::hunter::Trap;
use crate::mousehunt::rules::training::{LEFT_HAND, Lesson, RIGHT_HAND, lesson, trap_in};

pub fn train_once(console: &mut Console) -> Result<Trap> {
    travel(console)?;
    round(console)
}

/// Trains until the player says no, and returns the trap of the last round.
pub fn train_repeatedly(console: &mut Console) -> Result<Trap> {
    travel(console)?;
    loop {
        let trap = round(console)?;
        console.blank_line()?;
        if command(&console.ask(r#"Press Enter to continue training and "no" to stop training: "#)?)
            == "no"
        {
            return Ok(trap);
        }
    }
}

fn travel(console: &mut Console) -> Result {
    console.say("Larry: The name's Larry, and I turn beginners into hunters.")?;
    console.say("Larry: Boots on! Your first lesson is out in the Meadow.")?;
    console.ask("Press Enter to travel to the Meadow...")?;
    console.say("You follow Larry down a winding lane.")?;
    console.say("Larry: Here we are. That tent is yours.")
}

fn round(console: &mut Console) -> Result<Trap> {
    let trap = choose_trap(console)?;
    let sounded_horn = ask_for_horn(console)? == "yes";
    match lesson(trap.is_some(), sounded_horn) {
        Lesson::Caught => {
            console.say("Caught a Brown mouse!")?;
            console.say("Larry: That is all there is to it.")?;
            console.say("Larry: The King will be glad of you.")?;
        }
        Lesson::HalfReady => {
            console.say("Nothing happens.")?;
            console.say("To catch a mouse, you need both trap and cheese!")?;
        }
        Lesson::Unready => console.say("Nothing happens.")?,
    }
    Ok(trap.unwrap_or(Trap::CardboardAndHook))
}

fn choose_trap(console: &mut Console) -> Result<Option<Trap>> {
    console.say("Larry: No hunter gets far without a trap.")?;
    console.ask("Press Enter to view traps that Larry is holding...")?;
    console.say("Larry is holding...")?;
    console.say(format!("Left: {}", LEFT_HAND.name()))?;
    console.say(format!("Right: {}", RIGHT_HAND.name()))?;

    let trap = trap_in(&command(
        &console.ask(r#"Select a trap by typing "left" or "right": "#)?,
    ));
    if let Some(trap) = trap {
        console.say("Larry: Excellent choice.")?;
        console.say(format!(r#"Your "{}" is now set!"#, trap.name()))?;
        console.say("Larry: No mouse visits an empty trap.")?;
        console.say("Larry baits it with a cheddar from his pocket.")?;
    } else {
        console.say("Invalid command! No trap selected.")?;
        console.say("Larry: Empty-handed, then. Let's see how that goes.")?;
    }
    Ok(trap)
}
