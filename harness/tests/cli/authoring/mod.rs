//! The tools for writing and handing out suites.

mod bundled_keys;
pub mod bundles;
mod editing;
mod explore;
mod imports;
mod mutate;
mod record;
