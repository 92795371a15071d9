//! The output folder: whose it is, who may write in it, and where each file lies.

mod assignment;
pub mod files;
mod layout;
mod lock;
mod names;

pub use assignment::Assignment;
pub use layout::Folder;
pub use lock::{Access, Lock};
