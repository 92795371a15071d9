//! The files of a framework's tests in a bundle, which must hold no test that is left out.

use anyhow::{Result, bail};

use super::contents::Contents;
use crate::outcome::Files;
use crate::report::text::full_name;
use crate::suite::{Case, Kind, Suite, Test};

pub fn carry(suite: &Suite, keeps: &dyn Fn(&Case) -> bool, contents: &mut Contents) -> Result<()> {
    let kept = suite.cases().filter(|(_, case)| keeps(case));
    kept.filter_map(|(_, case)| file_of(case))
        .try_for_each(|file| contents.add(file, &suite.folder.join(file)))
}

pub fn ensure_none_withheld(
    suite: &Suite,
    keeps: &dyn Fn(&Case) -> bool,
    files: &Files,
) -> Result<()> {
    for (question, case) in suite.cases().filter(|(_, case)| !keeps(case)) {
        let Some(file) = file_of(case) else { continue };
        if files.get(file).map(|taken| &taken.bytes) == Some(&case.trial.setup.support[file].bytes)
        {
            bail!(
                "students would get {file}, which holds the test of {}, and that case is not public. \
                 Give the public tests a file of their own",
                full_name(&question.id, &case.name)
            );
        }
    }
    Ok(())
}

fn file_of(case: &Case) -> Option<&str> {
    match &case.trial.kind {
        Kind::Test(Test::Framework { file, .. }) => Some(file),
        _ => None,
    }
}
