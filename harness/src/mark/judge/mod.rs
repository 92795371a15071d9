//! From what happened to a finding. Nothing here starts a process.

mod conduct;
mod evidence;
mod order;
mod output;
mod scenes;
mod steps;
mod test;
mod unpassed;
mod value;
mod written;

pub(super) use evidence::at_end;
pub(super) use order::{after_checker, before_checker, explained};
pub(super) use scenes::gallery;
pub(super) use test::{listing, test};
pub use value::is_same_type;
pub use written::written;
