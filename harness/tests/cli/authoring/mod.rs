//! The tools for writing and handing out suites.

pub mod bundles;
mod editing;
mod explore;
mod imports;
mod mutate;
mod record;
