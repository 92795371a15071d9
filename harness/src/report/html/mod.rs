//! One HTML file that works offline: a class's report, or `--format html`.
//! The page is the same for any data. Results go in as JSON, and the scripts show them only ever as text.

mod assets;
mod case;
mod class;
mod document;
mod files;
pub mod input;
mod result;
mod store;
mod student;

pub use class::ClassPage;
pub use result::render;
