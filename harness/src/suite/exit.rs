//! The exit status that a case expects.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Exit {
    Status(i32),
    Nonzero,
    Any,
}

impl Default for Exit {
    fn default() -> Self {
        Self::Status(0)
    }
}
