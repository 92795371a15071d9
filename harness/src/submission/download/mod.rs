//! A whole class's work, as a folder or a zip, split by student. Files are read only when a student's turn comes.

mod blackboard;
mod brightspace;
mod gradescope;
mod handin;
mod layout;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use handin::{Handin, Student, Submitted};
pub use layout::Layout;
use store::Store;

use super::Submission;
use super::archive::is_archive;
use super::gather::Gatherer;
use super::mend::is_source;
use super::note::Note;

const MOST_STUDENTS: usize = 100_000;

pub struct Download {
    pub layout: Layout,
    /// In the order of their ids, which differ.
    pub handins: Vec<Handin>,
    /// The names of what belongs to no student.
    pub strays: Vec<String>,
    store: Store,
}

impl Download {
    /// `left_out` holds canonical paths that are no student's.
    pub fn open(path: &Path, left_out: &[PathBuf]) -> Result<Self> {
        let open = || {
            let (store, top) = Store::open(path, left_out)?;
            let (layout, sorted) = layout::split(&store, top)?;
            anyhow::Ok(Self {
                layout,
                handins: joined(sorted.handins, layout),
                strays: sorted.strays,
                store,
            })
        };
        let download =
            open().with_context(|| format!("cannot read the submissions in {}", path.display()))?;
        ensure!(
            !download.handins.is_empty(),
            "there are no submissions in {}: it should hold a folder, a zip or a source file for each student",
            path.display()
        );
        ensure!(
            download.handins.len() <= MOST_STUDENTS,
            "a class may have at most {MOST_STUDENTS} students"
        );
        Ok(download)
    }

    /// Replaces the entries, once more is known of whose they are.
    pub fn regroup(&mut self, handins: Vec<Handin>) {
        self.handins = joined(handins, Layout::Plain);
    }

    /// A lone file that is named after its student is read as `program`, if the suite has just that one.
    pub fn read(&self, handin: &Handin, program: Option<&str>) -> Result<Submission> {
        ensure!(
            handin.rivals.is_empty(),
            "there is more than one submission, and no telling which counts: {}",
            handin.rivals.join("; ")
        );
        let mut gatherer = Gatherer::default();
        gatherer.notes.clone_from(&handin.notes);
        for part in &handin.parts {
            let mut name = part.name.clone();
            let is_loose =
                self.layout == Layout::Plain && !part.item.is_folder && !is_archive(&name);
            if let Some(program) = program.filter(|_| is_loose) {
                let extension = part.name.rfind('.').map_or("", |dot| &part.name[dot..]);
                name = format!("{program}{extension}");
                gatherer.notes.push(Note::Renamed {
                    from: part.name.clone(),
                    to: name.clone(),
                });
            }
            self.store.gather(&part.item, &name, &mut gatherer)?;
        }
        Ok(Submission {
            may_be_numbered: self.layout == Layout::Canvas,
            ..Submission::from_gathered(gatherer)?
        })
    }

    /// The name under which the LMS takes back a file of feedback on `handin`, if it can.
    pub fn feedback_name(&self, handin: &Handin) -> Option<String> {
        match self.layout {
            Layout::Canvas => {
                // The student sees it under their own file's name, so that should be one that opens as text.
                let uploads = handin.parts.iter().filter(|part| part.attachment.is_some());
                let upload = uploads.min_by_key(|part| !is_source(&part.name))?;
                Some(format!("{}_feedback.txt", upload.attachment.as_ref()?))
            }
            Layout::Moodle => {
                let Student { id, name, .. } = &handin.student;
                // Moodle takes the number from after the first `_`, and skips a name that starts with `.` or `~`.
                let words = name.split(|letter: char| !letter.is_alphanumeric());
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                let name = if words.is_empty() {
                    "Participant".into()
                } else {
                    words.join(" ")
                };
                let is_participant = id.bytes().all(|byte| byte.is_ascii_digit());
                is_participant.then(|| format!("{name}_{id}_assignsubmission_file/feedback.txt"))
            }
            _ => None,
        }
    }
}

/// One for each student.
fn joined(found: Vec<Handin>, layout: Layout) -> Vec<Handin> {
    let mut students: BTreeMap<String, Handin> = BTreeMap::new();
    for handin in found {
        let Some(earlier) = students.get_mut(&handin.student.id) else {
            students.insert(handin.student.id.clone(), handin);
            continue;
        };
        earlier.parts.extend(handin.parts);
        // These two give each student one entry, and the others one for each file.
        if matches!(layout, Layout::Plain | Layout::Gradescope) {
            earlier.rivals = earlier
                .parts
                .iter()
                .map(|part| part.item.name.clone())
                .collect();
            earlier.group = None;
        }
    }
    let mut handins: Vec<_> = students.into_values().collect();
    // Numbers go by their value, before names.
    let length = |id: &str| {
        if id.bytes().all(|byte| byte.is_ascii_digit()) {
            id.len()
        } else {
            usize::MAX
        }
    };
    handins.sort_by_cached_key(|handin| {
        (length(&handin.student.id), handin.student.id.to_lowercase())
    });
    handins
}
