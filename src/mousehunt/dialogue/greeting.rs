//! Larry asks for a name and thinks aloud about it.

use crate::Result;
use crate::console::Console;
use crate::mousehunt::rules::name::{
    is_one_word, is_valid_length, is_valid_name, is_valid_start, length,
};

/// Returns the name as it was typed.
pub fn greet(console: &mut Console) -> Result<String> {
    console.say("Larry: What's ye name, Hunter?")?;
    let name = console.read_line()?;
    let passes = |check: fn(&str) -> bool| if check(&name) { "True" } else { "False" };

    console.say(format!("Larry: Is '{name}' a name I can pronounce?"))?;
    console.say(format!(
        "It has a length of {} which is between 1 to 9 characters? {}!",
        length(&name),
        passes(is_valid_length)
    ))?;
    console.say(format!(
        "It starts with an alphabet? {}",
        passes(is_valid_start)
    ))?;
    console.say(format!("It is a single word? {}", passes(is_one_word)))?;
    console.say(format!(
        "Larry: I can pronounce this name --- {}",
        passes(is_valid_name)
    ))?;
    Ok(name)
}
