//! The four styles, and the construction sign. Each draws with the turtle's home at the middle of a floor's base.

pub mod books;
pub mod deco;
pub mod garden;
pub mod pagoda;
pub mod works;

use super::turtle::Turtle;

pub struct Architecture {
    pub floor_height: f64,
    /// Takes the floor's level, counted from 0.
    pub floor: fn(&mut Turtle, u8),
    /// Takes the number of floors beneath it.
    pub roof: fn(&mut Turtle, u8),
}
