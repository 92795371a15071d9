//! What people decided: manual marks, adjustments, the roster and patches. Each is kept in the output folder, changed by
//! any new file of its kind, and checked before anything is written.

mod adjustment;
mod adjustments;
mod adjustments_csv;
mod all;
mod history;
mod manual;
mod patches;
mod roster;

pub use adjustment::{Adjustment, Change, Part};
pub use all::{DecisionFiles, Decisions};
pub use patches::Patch;
