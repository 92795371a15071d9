//! The options that every command which runs programs shares, and the `Marker` that they make.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::Result;

use crate::mark::Marker;
use crate::process::{Policy, Runner};
use crate::suite::Suite;

#[derive(clap::Args)]
#[command(next_help_heading = "Running programs")]
pub struct Engine {
    /// How many programs to run at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Whether programs are kept from your files and the network [default: auto; for grade, required]
    #[arg(long, value_name = "WHEN")]
    isolation: Option<Policy>,
    /// Start every interpreter and compiler afresh, instead of keeping one warm
    #[arg(long)]
    cold: bool,
}

impl Engine {
    pub fn jobs(&self) -> usize {
        self.jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
    }

    /// Isolated programs can read neither the suite and its reference nor `secrets`.
    pub fn marker(&self, suite: &Suite, secrets: &[&Path], default: Policy) -> Result<Marker> {
        let outside = suite
            .own_paths
            .iter()
            .filter(|path| !path.starts_with(&suite.folder));
        let own = [&suite.folder]
            .into_iter()
            .chain(suite.reference.iter().map(|reference| &reference.path))
            .chain(outside);
        let secrets: Vec<_> = own
            .cloned()
            .chain(secrets.iter().map(PathBuf::from))
            .collect();
        let marker = Marker::new(
            Runner::new(self.isolation.unwrap_or(default), &secrets, self.jobs())?,
            self.cold,
        );
        if let Some(why) = marker.machine.runner.shortfall() {
            static SAID: Once = Once::new();
            SAID.call_once(|| {
                super::warn(&format!(
                    "programs are not isolated, so run only code that you trust: {why}"
                ))
            });
        }
        Ok(marker)
    }
}
