//! `turnmark doctor`.

use anyhow::Result;

use super::Exit;
use super::check::tell;
use crate::author::check::Level;
use crate::author::doctor;
use crate::mark::Marker;
use crate::process::{Policy, Runner};

/// Try a small program in each language through the real sandbox, and say what to mend
#[derive(clap::Args)]
pub struct Doctor {}

impl Doctor {
    pub(super) fn execute(&self) -> Result<Exit> {
        let marker = Marker::new(Runner::new(Policy::Auto, &[], 1)?, false);
        let remarks = doctor::examine(&marker).inspect(|remark| {
            tell(remark);
        });
        Ok(
            if remarks
                .filter(|remark| remark.level == Level::Fault)
                .count()
                == 0
            {
                Exit::Passed
            } else {
                Exit::Failed
            },
        )
    }
}
