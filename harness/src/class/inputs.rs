//! All that a run of `grade` starts from, read and checked before anything is marked or written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::decisions::{DecisionFiles, Decisions};
use super::folder::{Assignment, Folder};
use super::gradebook::{Gradebook, Worksheet};
use super::people::ClassList;
use crate::submission::Download;
use crate::suite::Suite;

/// What the command line gave.
pub struct Inputs<'a> {
    pub submissions: &'a Path,
    /// Canonical paths that are no student's.
    pub left_out: &'a [PathBuf],
    pub out: &'a Path,
    pub gradebook: Option<&'a Path>,
    pub column: Option<&'a str>,
    pub comments: bool,
    pub decisions: DecisionFiles<'a>,
}

pub struct Class<'a> {
    pub(super) suite: &'a Suite,
    pub(super) download: Download,
    pub(super) list: ClassList,
    pub(super) gradebook: Option<Gradebook>,
    pub(super) decisions: Decisions,
    pub(super) folder: Folder,
    pub(super) assignment: Assignment,
    worksheet: Worksheet,
}

impl<'a> Class<'a> {
    /// Writes nothing.
    pub fn read(suite: &'a Suite, inputs: &Inputs) -> Result<Self> {
        let mut download = Download::open(inputs.submissions, inputs.left_out)?;
        let mut assignment = Assignment::claim(inputs.out, suite)?;
        let read = |path| Gradebook::read(path, &suite.title, inputs.column);
        let gradebook = inputs.gradebook.map(read).transpose()?;
        ensure!(
            !inputs.comments || gradebook.as_ref().is_some_and(Gradebook::takes_comments),
            "--comments needs a gradebook with a column for feedback. Canvas's has none: upload feedback.zip there"
        );
        assignment.comments |= inputs.comments;

        let kept = Worksheet::kept(inputs.out)?;
        let knew_teams = kept.has_teams();
        let given = gradebook
            .as_ref()
            .and_then(|gradebook| Worksheet::of(gradebook, &download));
        let worksheet = given.unwrap_or(kept);
        let successors = worksheet.share_out_teams(&mut download);
        let successors = if knew_teams {
            HashMap::new()
        } else {
            successors
        };
        let mut list = ClassList::new(&download, gradebook.as_ref(), &worksheet, successors)?;
        let (decisions, folder) =
            Decisions::gather(inputs.out, &inputs.decisions, suite, &download, &mut list)?;
        Ok(Self {
            suite,
            download,
            list,
            gradebook,
            decisions,
            folder,
            assignment,
            worksheet,
        })
    }

    /// Writes down all that later runs will need.
    pub fn keep(&self) -> Result<()> {
        let out = &self.folder.path;
        self.assignment.keep(out)?;
        self.decisions.keep(out)?;
        self.worksheet.keep(out)
    }
}
