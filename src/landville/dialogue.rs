//! What LandVille says and asks. The assignment leaves all the wording free.

use super::land::{Land, Refusal, SIDES};
use crate::Result;
use crate::console::Console;

const MENU: &str = "
1. Build a house
2. Display land
3. Clear the land
4. Quit";

pub fn play(console: &mut Console) -> Result {
    let rows = ask_side(console, "Rows of the land: ")?;
    let columns = ask_side(console, "Columns of the land: ")?;
    let mut land = Land::new(rows, columns).expect("ask_side returns only sides within SIDES");

    loop {
        console.say(MENU)?;
        match console.ask("Your choice: ")?.trim().parse() {
            Ok(1) if land.has_house => console.say(explain(Refusal::Occupied))?,
            Ok(1) => {
                let rows = ask_integer(console, "Rows of the house: ")?;
                let columns = ask_integer(console, "Columns of the house: ")?;
                build_house(console, &mut land, rows, columns)?;
            }
            Ok(2) => console.say(&land)?,
            Ok(3) => land.clear(),
            Ok(4) => return Ok(()),
            _ => console.say("That is not on the menu.")?,
        }
    }
}

/// Shows the land with its new house, or says why it cannot be built.
pub fn build_house(console: &mut Console, land: &mut Land, rows: i64, columns: i64) -> Result {
    match land.build_house(rows, columns) {
        Ok(()) => console.say(land),
        Err(refusal) => console.say(explain(refusal)),
    }
}

fn explain(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Occupied => "There is a house here already. Clear the land first.",
        Refusal::TooSmall => "A house needs at least one row and one column.",
        Refusal::TooBig => "That house and its border do not fit on this land.",
    }
}

fn ask_side(console: &mut Console, prompt: &str) -> Result<i64> {
    loop {
        let side = ask_integer(console, prompt)?;
        if SIDES.contains(&side) {
            return Ok(side);
        }
        console.say(format!(
            "A side must be from {} to {} plots long.",
            SIDES.start(),
            SIDES.end()
        ))?;
    }
}

fn ask_integer(console: &mut Console, prompt: &str) -> Result<i64> {
    loop {
        match console.ask(prompt)?.trim().parse() {
            Ok(number) => return Ok(number),
            Err(_) => console.say("Please type a small whole number.")?,
        }
    }
}
