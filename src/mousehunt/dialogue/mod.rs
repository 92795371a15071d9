//! What Mousehunt says and asks, one file for each part of the game.

pub mod game;
pub mod greeting;
pub mod hunt;
pub mod shop;
pub mod title;
pub mod training;
