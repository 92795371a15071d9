//! Tools for those who write suites.

pub mod bundle;
pub mod change;
pub mod check;
pub mod doctor;
mod expect;
pub mod explore;
mod handout;
pub mod import;
pub mod init;
pub mod mutate;
pub mod pack;
pub mod record;
mod run_trial;
pub mod session;
mod test_cases;
mod unnamed;
pub mod write;
