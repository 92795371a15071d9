//! JUnit 4 and 5.

mod gaps;
mod jars;
mod layout;
mod packages;
mod run;

use anyhow::Result;
pub use layout::arrange;
pub use run::{launch, project, review};

use crate::language::framework::Framework;
use crate::language::job::Workshop;

pub struct Junit;

impl Framework for Junit {
    fn name(&self) -> &'static str {
        "junit"
    }

    fn find(&self, _: &dyn Workshop) -> Result<String> {
        jars::versions()
    }
}
