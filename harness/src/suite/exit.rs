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

impl Exit {
    pub fn accepts(self, status: i32) -> bool {
        match self {
            Self::Status(wanted) => wanted == status,
            Self::Nonzero => status != 0,
            Self::Any => true,
        }
    }
}
