//! The decisions of every kind, read and kept together.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::adjustment::{Change, Part};
use super::adjustments::Adjustments;
use super::history::History;
use super::manual::ManualMarks;
use super::patches::Patches;
use super::roster::Roster;
use crate::class::folder::Folder;
use crate::class::people::{ClassList, Person};
use crate::submission::Download;
use crate::suite::{Manual, Suite};

/// What the command line gave.
pub struct DecisionFiles<'a> {
    pub manual: Option<&'a Path>,
    pub adjust: &'a [PathBuf],
    pub roster: Option<&'a Path>,
    pub patches: Option<&'a Path>,
}

pub struct Decisions {
    pub manual: ManualMarks,
    pub adjustments: Adjustments,
    pub roster: Roster,
    pub patches: Patches,
    history: History,
}

impl Decisions {
    /// Writes nothing. The roster may add people to `class`, and so settles the names in the folder too.
    pub fn gather(
        out: &Path,
        given: &DecisionFiles,
        suite: &Suite,
        download: &Download,
        class: &mut ClassList,
    ) -> Result<(Self, Folder)> {
        let mut history = History::new();
        let roster = Roster::gather(out, given.roster, class, &mut history)?;
        let folder = Folder::new(
            out,
            &class.people.iter().map(Person::id).collect::<Vec<_>>(),
        );
        let decisions = Self {
            roster,
            manual: ManualMarks::gather(out, given.manual, suite, class, &mut history)?,
            adjustments: Adjustments::gather(out, given.adjust, suite, class, &mut history)?,
            patches: Patches::gather(&folder, given.patches, download, class, &mut history)?,
            history,
        };
        Ok((decisions, folder))
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        self.history.keep(out)?;
        self.manual.keep(out)?;
        self.adjustments.keep(out)?;
        self.roster.keep(out)?;
        self.patches.keep(out)
    }

    /// Whether a person has had a say on what the cases gave this student.
    pub fn adjusts_cases(&self, person: usize, class: &ClassList) -> bool {
        let adjustments = self.adjustments.in_force(person, class);
        adjustments
            .iter()
            .any(|adjustment| !matches!(adjustment.part, Part::Manual(_)))
    }

    /// Whether anyone has a mark for it. Until then it is no part of the total.
    pub fn has_begun(&self, part: &Manual, class: &ClassList) -> bool {
        let name = Part::Manual(part.name.clone());
        let mut adjustments =
            (0..class.people.len()).flat_map(|person| self.adjustments.in_force(person, class));
        self.manual.has_any(part)
            || adjustments.any(|adjustment| {
                adjustment.part == name && matches!(adjustment.change, Change::Set(_))
            })
    }
}
