//! The whole game, from the title screen to the main menu.

use super::{hunt, shop, title, training};
use crate::Result;
use crate::console::Console;
use crate::draws::Draws;
use crate::mousehunt::rules::hunter::Hunter;
use crate::mousehunt::rules::{command, name};

const MENU: &str = "\
1. Exit game
2. Join the Hunt
3. The Cheese Shop";

pub fn play(console: &mut Console, draws: &mut Draws) -> Result {
    title::show(console)?;
    console.blank_line()?;

    console.say("What's ye name, Hunter?")?;
    let typed = console.read_line()?;
    let name = name::or_default(&typed);
    console.say(format!("Welcome to the Kingdom, Hunter {name}!"))?;

    let mut hunter = Hunter::default();
    console.say("New here? Larry can show you the ropes.")?;
    if command(&console.ask(r#"Press "Enter" to start training or "skip" to Start Game: "#)?)
        != "skip"
    {
        console.blank_line()?;
        hunter.trap = training::train_repeatedly(console)?;
    }

    loop {
        console.blank_line()?;
        console.say(format!("What do ye want to do now, Hunter {name}?"))?;
        console.say(MENU)?;
        match console.read_line()?.trim() {
            "1" => return Ok(()),
            "2" => hunt::join(console, &mut hunter, draws)?,
            "3" => shop::visit(console, &mut hunter)?,
            _ => {}
        }
    }
}
