//! Marking a class with `grade`.

mod adjustments;
mod downloads;
mod feedback;
mod folder;
mod gradebooks;
mod packaging;
mod patches;
mod regrading;
mod roster;
mod summary;
mod worksheets;
