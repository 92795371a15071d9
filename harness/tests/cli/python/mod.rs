//! Python programs.

mod turtle;
mod warm;
