//! Building the suite's reference, with our own rights: it is the instructor's.

use std::collections::btree_map::Entry;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::language;
use crate::outcome::{File, Files, Limits, MB};
use crate::process::{Status, is_executable, run_trusted};
use crate::submission::Submission;
use crate::suite::Suite;

const REFERENCE_BUILD: Limits = Limits {
    cpu: Duration::from_secs(3600),
    wall: Duration::from_secs(3600),
    output: 64 * MB,
    disk: 1 << 40,
    ..Limits::TOOL
};

pub(super) fn build(suite: &Suite) -> Result<Submission> {
    let reference = suite.reference.as_ref().context(
        "the suite has no reference: add `reference = { path = \"...\" }` to suite.toml",
    )?;
    if let Some(build) = &reference.build {
        let run = run_trusted(build, &suite.folder, String::new(), REFERENCE_BUILD)
            .context("cannot build the reference")?;
        ensure!(
            run.status == Status::Exited(0),
            "the reference does not build:\n{}{}",
            run.last_turn(),
            run.stderr
        );
    }
    match ready_programs(suite, &reference.path) {
        Some(files) => Ok(Submission {
            files,
            ..Submission::default()
        }),
        None => Submission::read(&reference.path, &suite.own_paths),
    }
}

/// Just the executables, if `folder` has one for every program and no source: it may be a compiler's whole output.
fn ready_programs(suite: &Suite, folder: &Path) -> Option<Files> {
    let entries: Vec<_> = fs::read_dir(folder).ok()?.flatten().collect();
    let is_source =
        |entry: &fs::DirEntry| language::of(&entry.file_name().to_string_lossy()).is_some();
    if entries.iter().any(is_source) {
        return None;
    }
    let mut files = Files::new();
    for (_, case) in suite.cases() {
        let launch = &case.trial.setup.launch;
        let program = launch.program.as_ref().filter(|_| launch.run.is_none())?;
        let wanted = format!("{program}{}", env::consts::EXE_SUFFIX);
        let entry = entries
            .iter()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(&wanted))?;
        if let Entry::Vacant(place) = files.entry(wanted) {
            let path = Some(entry.path()).filter(|path| {
                path.metadata()
                    .is_ok_and(|metadata| is_executable(path, &metadata))
            })?;
            place.insert(File {
                bytes: fs::read(path).ok()?.into(),
                executable: true,
            });
        }
    }
    Some(files)
}
