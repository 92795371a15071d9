//! The title screen.

use crate::Result;
use crate::console::Console;

pub const TITLE: &str = "Mousehunt";
pub const LOGO: &str = r"       ____()()
      /      @@
`~~~~~\_;m__m._>o";
pub const AUTHOR: &str = "An INFO1110/COMP9001 Student";

pub fn credits() -> String {
    format!("Inspired by Mousehunt© Hitgrab\nProgrammer - {AUTHOR}\nMice art - Joan Stark")
}

pub fn show(console: &mut Console) -> Result {
    console.say([TITLE, LOGO, &credits()].join("\n\n"))
}
