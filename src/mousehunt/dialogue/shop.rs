//! The Cheese Shop.

use crate::Result;
use crate::console::Console;
use crate::mousehunt::rules::command;
use crate::mousehunt::rules::hunter::Hunter;
use crate::mousehunt::rules::shop::{CHEDDAR_PRICE, Order, Purchase, order};

const MENU: &str = "
How can I help ye?
1. Buy cheese
2. View inventory
3. Leave shop";

pub fn visit(console: &mut Console, hunter: &mut Hunter) -> Result {
    console.say("Welcome to The Cheese Shop!")?;
    console.say(format!("Cheddar - {CHEDDAR_PRICE} gold"))?;
    loop {
        console.say(MENU)?;
        match console.read_line()?.trim() {
            "1" => buy_cheese(console, hunter.gold)?.settle(hunter),
            "2" => display_inventory(console, hunter.gold, hunter.cheddar, hunter.trap.name())?,
            "3" => return Ok(()),
            _ => {}
        }
    }
}

/// Takes one order. The purchase is empty unless the order was filled.
pub fn buy_cheese(console: &mut Console, gold: u64) -> Result<Purchase> {
    console.say(format!("You have {gold} gold to spend."))?;
    match order(&command(&console.ask("State [cheese quantity]: ")?), gold) {
        Order::Filled(purchase) => {
            // The grammar is the assignment's.
            console.say(format!(
                "Successfully purchase {} cheddar.",
                purchase.bought
            ))?;
            return Ok(purchase);
        }
        Order::TooDear => console.say("Insufficient gold.")?,
        Order::NotPositive => console.say("Must purchase a positive amount of cheese.")?,
        Order::NotUnderstood => console.say("Sorry, did not understand.")?,
        Order::Withdrawn => {}
    }
    Ok(Purchase::default())
}

pub fn display_inventory(console: &mut Console, gold: u64, cheddar: u64, trap: &str) -> Result {
    console.say(format!("Gold - {gold}\nCheddar - {cheddar}\nTrap - {trap}"))
}
