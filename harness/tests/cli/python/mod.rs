//! Python programs.

mod agreement;
pub mod marked;
mod turtle;
mod warm;
