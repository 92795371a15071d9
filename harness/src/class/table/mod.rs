//! CSV files: read however a spreadsheet saved them, and written so that one runs nothing in them.

mod cells;
mod read;
mod text;

pub use cells::Row;
pub use read::{Cell, Table};
pub use text::{csv_line, guarded, heading, number, unguarded};
