//! Who is in the class, as the download, the gradebook and the roster tell it.

mod finder;
mod list;
mod person;

pub use finder::{Finder, student_column};
pub use list::ClassList;
pub use person::Person;
