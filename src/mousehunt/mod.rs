//! Mousehunt: a text game in which a hunter trains, buys cheese and catches mice.

pub mod dialogue;
pub mod rules;
