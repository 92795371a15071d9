//! Tools for those who write suites.

pub mod check;
pub mod doctor;
