//! The rules of Mousehunt. Nothing here reads or prints.

pub mod hunt;
pub mod hunter;
pub mod name;
pub mod shop;
pub mod training;

/// A typed command as the rules know it: letter case and surrounding spaces do not count.
pub fn command(typed: &str) -> String {
    typed.trim().to_lowercase()
}
