//! Failures grouped by their cause, what each cost, and the cases that the class's strongest students cast doubt on.

mod doubt;
mod groups;

pub use groups::{Analysis, FailureGroup, Failures, HeavyLoss};
