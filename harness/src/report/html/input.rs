//! What a class's report is given. Students are numbered as they were added, and cases as in the suite.

use serde::Serialize;

use crate::outcome::{Files, Marks};
use crate::suite::Suite;

/// One student, beside the staff's view of their result.
pub struct StudentEntry<'a> {
    /// As `--adjust` takes it.
    pub id: &'a str,
    pub name: &'a str,
    /// As in `grades.csv`: `marked`, `missing` or `error`.
    pub status: &'static str,
    pub total: Option<Marks>,
    /// Why they have no total, in a sentence.
    pub note: Option<String>,
    /// Why a person should look although they have a total: most of their marks went to one cause.
    pub review: Option<String>,
    pub group: Option<&'a str>,
    /// The first member of their group, or else themselves. A decision on one member is a decision on them all.
    pub first_member: usize,
    pub unadjusted: Unadjusted,
    /// When the work came, as it is shown.
    pub submitted: Option<String>,
    /// Such as "2 days late".
    pub late: Option<String>,
    /// Every adjustment ever made, oldest first.
    pub adjustments: Vec<AdjustmentEntry>,
    /// The files as they were marked, by the paths that failures' locations use. Some may not be text.
    pub files: &'a Files,
    /// What a tutor's patch changed, as a unified diff.
    pub patch: Option<&'a str>,
}

/// What the page needs, beside the cases' scores, to work a total out again while a tutor changes it.
pub struct Unadjusted {
    /// Whether the work is held for a person.
    pub is_held: bool,
    /// The cases whose scores do not count until a person has settled them.
    pub cases_in_doubt: Vec<usize>,
    /// What `--manual` gave for each manual part.
    pub manual: Vec<Option<Marks>>,
    /// The share of the available marks that lateness takes. `None` if the time cannot be read.
    pub late_share: Option<Marks>,
}

/// A row of `--adjust`, with its cells as that file would have them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AdjustmentEntry {
    pub part: String,
    pub set: String,
    pub add: String,
    pub reason: String,
    pub by: String,
    /// In RFC 3339.
    pub when: String,
    /// False once it has been replaced or withdrawn, and for a withdrawal itself.
    pub is_in_force: bool,
}

/// What is known only once every student has been added.
pub struct ClassEntry<'a> {
    pub suite: &'a Suite,
    /// Tells this assignment from others, and stays the same over regrades.
    pub assignment: &'a str,
    /// The cases, and the manual parts that anyone has a mark for.
    pub out_of: Marks,
    /// For each manual part, whether anyone has a mark for it.
    pub begun: &'a [bool],
    /// The command's own count, such as "4 students: 3 marked, 1 missing".
    pub counts: String,
    /// Those that cast doubt on a case first, then the largest.
    pub failures: Vec<FailureEntry>,
    /// The cases that nobody passes, although some pass nearly everything else.
    pub never_passed: &'a [usize],
    /// Sets of students who handed in the same code.
    pub identical: &'a [Vec<usize>],
}

/// The failures of one cause.
pub struct FailureEntry {
    /// The same over regrades, so that a link to it lasts.
    pub id: String,
    /// It reads on after "3 students".
    pub heading: String,
    pub students: Vec<FailingStudent>,
    /// The cases that the strongest students fail in this way.
    pub doubted: Vec<usize>,
    pub example_student: usize,
    pub example_case: usize,
}

pub struct FailingStudent {
    pub student: usize,
    pub cases: Vec<usize>,
    /// What this cause cost them, before any adjustment.
    pub cost: Marks,
}
