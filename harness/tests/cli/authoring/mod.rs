//! The tools for writing and handing out suites.

mod bundled_keys;
pub mod bundles;
mod course;
mod editing;
mod explore;
mod hidden_tests;
mod imports;
mod mutate;
mod record;
mod recorded_code;
mod unit_imports;
mod unnamed_tests;
