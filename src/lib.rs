//! Reference solutions to the assignments in `cases/`.
//!
//! Each assignment keeps its rules, which never read or print, apart from its dialogues. [`steps`] starts every binary.

pub mod cityscapes;
pub mod console;
pub mod draws;
pub mod landville;
pub mod mousehunt;
pub mod steps;
mod stop;

pub use stop::{Result, Stop};
