//! A whole class's work, as a folder or a zip, split by student. Files are read only when a student's turn comes.

mod blackboard;
mod gradescope;
mod layout;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use layout::{Layout, is_archive};
use store::{Item, Store};

use super::Submission;
use super::gather::Gatherer;

const MOST_STUDENTS: usize = 100_000;

pub struct Download {
    pub layout: Layout,
    /// In the order of their ids, which differ.
    pub handins: Vec<Handin>,
    /// The names of what belongs to no student.
    pub strays: Vec<String>,
    store: Store,
}

/// Who a student is, as far as the download says.
#[derive(Clone, Debug, Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// Other ids of theirs, such as an email address.
    pub aliases: Vec<String>,
}

/// Where one student's work lies.
#[derive(Clone, Default)]
pub struct Handin {
    pub student: Student,
    /// A folder gives what it holds. A file is given the name beside it.
    parts: Vec<(String, Item)>,
    notes: Vec<String>,
    /// Why it is not clear what they handed in.
    doubt: Option<String>,
}

impl Download {
    /// `left_out` holds canonical paths that are no student's.
    pub fn open(path: &Path, left_out: &[PathBuf]) -> Result<Self> {
        let open = || {
            let (store, top) = Store::open(path, left_out)?;
            let (layout, found, strays) = layout::split(&store, top)?;
            anyhow::Ok(Self {
                layout,
                handins: joined(found, layout),
                strays,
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

    /// A lone file that is named after its student is read as `program`, if the suite has just that one.
    pub fn read(&self, handin: &Handin, program: Option<&str>) -> Result<Submission> {
        if let Some(doubt) = &handin.doubt {
            bail!("{doubt}");
        }
        let mut gatherer = Gatherer::default();
        gatherer.submission.notes.clone_from(&handin.notes);
        for (name, item) in &handin.parts {
            let is_renamed = self.layout == Layout::Plain && !item.is_folder && !is_archive(name);
            let extension = name.rfind('.').map_or("", |dot| &name[dot..]);
            let new = program
                .filter(|_| is_renamed)
                .map(|program| format!("{program}{extension}"));
            gatherer
                .submission
                .notes
                .extend(new.iter().map(|new| format!("Read {name} as {new}.")));
            self.store
                .gather(item, new.as_ref().unwrap_or(name), &mut gatherer)?;
        }
        gatherer.finish()
    }
}

impl Handin {
    fn new(id: &str, name: &str, file: &str, item: &Item) -> Self {
        let student = Student {
            id: id.into(),
            name: name.into(),
            aliases: Vec::new(),
        };
        Self {
            student,
            parts: vec![(file.into(), item.clone())],
            ..Self::default()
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
            let names: Vec<_> = earlier
                .parts
                .iter()
                .map(|(_, item)| item.name.as_str())
                .collect();
            earlier.doubt = Some(format!(
                "there is more than one submission: {}",
                names.join(", ")
            ));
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
