//! Tools for those who write suites.

pub mod bundle;
pub mod check;
pub mod doctor;
pub mod import;
pub mod pack;
