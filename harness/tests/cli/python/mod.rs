//! Python programs.

mod agreement;
mod beginners;
mod diagnosis;
mod frameworks;
mod layouts;
pub mod marked;
mod notebooks;
mod sameness;
mod steps;
mod turtle;
mod versions;
mod warm;
