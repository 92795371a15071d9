//! Marking a class with `grade`.

mod downloads;
mod gradebooks;
mod regrading;
