//! Where each student's files lie in the output folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::names::{file_names, folded};

pub struct Folder {
    pub path: PathBuf,
    /// Each student's file name, by id.
    names: HashMap<String, String>,
}

impl Folder {
    /// The folders in it that are written to, beside the folder itself.
    pub const WRITTEN: [&str; 4] = ["results", "feedback", "work", "replaced"];

    pub fn new(path: &Path, ids: &[&str]) -> Self {
        Self {
            path: path.into(),
            names: file_names(ids),
        }
    }

    pub fn record(&self, id: &str) -> PathBuf {
        self.path
            .join("results")
            .join(format!("{}.json", self.names[id]))
    }

    /// The last record with a mark, once one without has taken its place.
    pub fn replaced_record(&self, id: &str) -> PathBuf {
        self.path
            .join("replaced")
            .join(format!("{}.json", self.names[id]))
    }

    pub fn feedback(&self, id: &str) -> PathBuf {
        self.path
            .join("feedback")
            .join(format!("{}.txt", self.names[id]))
    }

    pub fn work(&self, id: &str) -> PathBuf {
        self.path.join("work").join(&self.names[id])
    }

    /// The id of the student whose files have this name.
    pub fn owner(&self, name: &str) -> Option<&str> {
        let (id, _) = self.names.iter().find(|(_, own)| *own == name)?;
        Some(id)
    }

    /// The names of the records that are of none of these students.
    pub fn other_records<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Vec<String> {
        let known: HashSet<_> = ids.map(|id| folded(&self.names[id])).collect();
        let names = records(&self.path)
            .into_iter()
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        names
            .filter(|name| !known.contains(&folded(name)))
            .collect()
    }
}

/// In the order of their names.
pub(super) fn records(out: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(out.join("results"))
        .into_iter()
        .flatten()
        .flatten();
    let mut paths: Vec<_> = files.map(|file| file.path()).collect();
    paths.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "json")
    });
    paths.sort();
    paths
}
