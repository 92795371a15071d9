//! Python programs.

mod agreement;
mod marked;
mod turtle;
mod warm;
