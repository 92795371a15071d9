//! A student's files as they are marked: read from the download, mended, and with any tutor's patch laid over them.

use anyhow::Result;
use similar::TextDiff;

use super::decisions::Patch;
use super::inputs::Class;
use crate::mark::Work;
use crate::outcome::{File, Files, stem};
use crate::submission::{Note, Submission};
use crate::suite::Suite;

pub struct Intake {
    pub work: Work,
    /// The files before the patch, if there is one.
    pub unpatched: Option<Files>,
}

impl Intake {
    /// `person` must have handed something in.
    pub fn of(class: &Class, person: usize) -> Result<Self> {
        let suite = class.suite;
        let submission = class
            .download
            .read(&class.download.handins[person], only_program(suite));
        let Some(patch) = class.decisions.patches.get(class.list.people[person].id()) else {
            return Ok(Self {
                work: Work::handed_in(suite, submission?),
                unpatched: None,
            });
        };
        // A patch may stand in for a submission that cannot be read.
        let mut submission = Work::handed_in(suite, submission.unwrap_or_default())
            .submission
            .clone();
        let unpatched = Some(submission.files.clone());
        lay_over(&mut submission, patch)?;
        Ok(Self {
            work: Work::handed_in(suite, submission),
            unpatched,
        })
    }

    pub fn files(&self) -> &Files {
        &self.work.submission.files
    }

    /// What the patch changed, as a unified diff.
    pub fn difference(&self) -> Option<String> {
        let unpatched = self.unpatched.as_ref()?;
        let changed = |(name, new): (&String, &File)| {
            let old = unpatched
                .get(name)
                .cloned()
                .unwrap_or_else(|| File::new(""));
            if old.bytes.contains(&0) || new.bytes.contains(&0) {
                return (old.bytes != new.bytes).then(|| format!("{name} was replaced.\n"));
            }
            // A tutor's editor may have changed every line's end.
            let [old, new] = [&old, new].map(|file| {
                file.text()
                    .lines()
                    .flat_map(|line| [line, "\n"])
                    .collect::<String>()
            });
            let diff = TextDiff::configure()
                .timeout(std::time::Duration::from_secs(1))
                .diff_lines(&old, &new);
            (old != new).then(|| {
                diff.unified_diff()
                    .context_radius(2)
                    .header(name, name)
                    .to_string()
            })
        };
        Some(self.files().iter().filter_map(changed).collect::<String>())
            .filter(|diff| !diff.is_empty())
    }
}

/// A patch may name a file as it was marked, or as it was handed in.
fn lay_over(submission: &mut Submission, patch: &Patch) -> Result<()> {
    let wrapping = format!("{}/", submission.wrapping);
    for (name, mut file) in patch.files()? {
        let mut name = name.strip_prefix(&wrapping).unwrap_or(&name).to_owned();
        for note in &submission.notes {
            if let Note::Renamed { from, to } = note
                && *from == name
            {
                name.clone_from(to);
            }
        }
        file.executable = file.bytes.starts_with(b"#!")
            || submission
                .files
                .get(&name)
                .is_some_and(|old| old.executable);
        submission.files.insert(name, file);
    }
    // They are noted again, if they are still rivals.
    submission
        .notes
        .retain(|note| !matches!(note, Note::RivalCopy { .. }));
    Ok(())
}

fn only_program(suite: &Suite) -> Option<&str> {
    let mut programs = suite
        .cases()
        .map(|(_, case)| case.trial.setup.launch.program.as_deref());
    let first = programs.next()??;
    programs
        .all(|program| program == Some(first))
        .then(|| stem(first))
}
