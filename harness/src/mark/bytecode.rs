//! Compiling a Python submission once instead of in every case. It changes nothing but the time taken.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use super::{Entrant, Marker};
use crate::language::{self, python};
use crate::outcome::{File, Limits, MB};
use crate::process::{Command, Silent, Slot, Status, read_plain_file};
use crate::suite::Language;

/// Compiling costs about as much as two runs, so a submission with few cases does without.
const RUNS_BEFORE: usize = 3;
/// Each run reads all of it, so only a submission of an ordinary size gains.
const MOST_SOURCE: usize = 128 << 10;
const OUTPUT: &str = "bytecode";

#[derive(Default)]
pub(super) struct Bytecode {
    runs: AtomicUsize,
    compiled: OnceLock<File>,
}

impl Marker {
    /// Points a warm command at the bytecode, if there is any yet. The working folder must hold the submission.
    pub(super) fn offer_bytecode(
        &self,
        entrant: &Entrant,
        slot: &mut Slot<'_>,
        command: &mut Command,
    ) -> Result<()> {
        let Bytecode { runs, compiled } = &entrant.bytecode;
        if runs.fetch_add(1, Ordering::Relaxed) == RUNS_BEFORE
            && let Some(file) = precompile(entrant, slot, command)?
        {
            compiled.get_or_init(|| file);
        }
        if let Some(file) = compiled.get() {
            let folder = slot.put_aside(OUTPUT, file)?;
            command.variables.push((
                "TURNMARK_BYTECODE".into(),
                folder.join(OUTPUT).to_string_lossy().into_owned(),
            ));
            command.readable.push(folder);
        }
        Ok(())
    }
}

fn precompile(entrant: &Entrant, slot: &mut Slot<'_>, like: &Command) -> Result<Option<File>> {
    let sources = || {
        entrant
            .submission
            .files
            .iter()
            .filter(|(name, _)| language::of(name) == Some(Language::Python))
    };
    let Some(warm) = like.warm.as_ref().filter(|_| {
        sources()
            .map(|(name, file)| name.len() + file.bytes.len())
            .sum::<usize>()
            < MOST_SOURCE
    }) else {
        return Ok(None);
    };
    let output = slot.temporary().join(OUTPUT);
    let paths = [output.clone()]
        .into_iter()
        .chain(sources().take(100).map(|(name, _)| slot.work().join(name)));
    let script = warm.argv[1].replace(python::WARM, python::PRECOMPILE);
    let argv = [like.argv[0].clone(), script]
        .into_iter()
        .chain(paths.map(|path| path.to_string_lossy().into_owned()));
    let command = Command {
        argv: argv.collect(),
        variables: Vec::new(),
        limits: Limits::default(),
        ..like.clone()
    };
    let status = slot.run(command, &mut Silent)?.status;
    let bytes = read_plain_file(slot.temporary(), OUTPUT, 4 * MB)
        .filter(|bytes| status == Status::Exited(0) && bytes.len() < 4 * MB as usize);
    let _ = std::fs::remove_file(output);
    Ok(bytes.map(File::new))
}
