//! `--patches`: files that a tutor mended, to be laid over a student's own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::history::History;
use crate::class::folder::{Folder, files};
use crate::class::hash::hash;
use crate::class::people::ClassList;
use crate::outcome::{File, Files};
use crate::submission::{Download, Submission, is_clutter};

const FILE: &str = "patches.json";

#[derive(Default)]
pub struct Patches {
    by_student: BTreeMap<String, Patch>,
    /// Those who have a patch but no submission in this download.
    pub unknown: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// The hash of the submission that it was made for.
    made_for: String,
    /// In base64, by path.
    files: BTreeMap<String, String>,
}

impl Patches {
    /// Those kept in `folder`, replaced by the folder that `given` has for each student. An empty one withdraws.
    pub fn gather(
        folder: &Folder,
        given: Option<&Path>,
        download: &Download,
        class: &ClassList,
        history: &mut History,
    ) -> Result<Self> {
        let finder = class.finder();
        let kept = files::kept::<BTreeMap<String, Patch>>(&folder.path.join(FILE))?.into_iter();
        let mut patches = Self {
            by_student: kept
                .map(|(student, patch)| (finder.id_of_kept(&student), patch))
                .collect(),
            unknown: Vec::new(),
        };
        if let Some(given) = given {
            let add = patches.add(given, folder, download, class, history);
            add.with_context(|| format!("cannot use the patches in {}", given.display()))?;
        }
        let has_handin = |student: &str| {
            finder
                .find(student)
                .is_some_and(|person| class.marked_as(person) == Some(person))
        };
        patches.unknown = patches
            .by_student
            .keys()
            .filter(|student| !has_handin(student))
            .cloned()
            .collect();
        Ok(patches)
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::keep(&out.join(FILE), &self.by_student)
    }

    pub fn get(&self, student: &str) -> Option<&Patch> {
        self.by_student.get(student)
    }

    fn add(
        &mut self,
        given: &Path,
        folder: &Folder,
        download: &Download,
        class: &ClassList,
        history: &mut History,
    ) -> Result<()> {
        let finder = class.finder();
        let mut entries = fs::read_dir(given)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || is_clutter(&name) {
                continue;
            }
            ensure!(
                entry.path().is_dir(),
                "{name} is not in a folder named after its student"
            );
            let person = finder
                .find(folder.owner(&name).unwrap_or(&name))
                .or_else(|| Some(class.group_named(&name)?[0]));
            let person = person.with_context(|| format!("\"{name}\" is not the id or the name of exactly one student or group of this class"))?;
            let members = [person].into_iter().chain(class.members(person));
            let submitter = members.filter_map(|member| class.marked_as(member)).next();
            let submitter =
                submitter.with_context(|| format!("{name} handed in nothing to patch"))?;
            let student = class.people[submitter].id();
            let files = Submission::read(&entry.path(), &[])?.files;
            let mut patch = Patch {
                made_for: Patch::fingerprint(download, submitter),
                files: files
                    .iter()
                    .map(|(name, file)| (name.clone(), BASE64_STANDARD.encode(&file.bytes)))
                    .collect(),
            };
            let old = self.by_student.remove(student);
            match old {
                // The same patch, given again out of habit, is no sign that anyone has seen a newer submission.
                Some(old) if old.files == patch.files => patch = old,
                None if files.is_empty() => {}
                _ if files.is_empty() => {
                    history.add_from_file(given, student, "", "patch withdrawn")
                }
                _ => {
                    let names: Vec<_> = files.keys().map(String::as_str).collect();
                    history.add_from_file(
                        given,
                        student,
                        "",
                        &format!("patched {}", names.join(", ")),
                    );
                }
            }
            if !files.is_empty() {
                self.by_student.insert(student.into(), patch);
            }
        }
        Ok(())
    }
}

impl Patch {
    pub fn files(&self) -> Result<Files> {
        let file = |(name, text): (&String, &String)| {
            Ok((name.clone(), File::new(BASE64_STANDARD.decode(text)?)))
        };
        self.files.iter().map(file).collect()
    }

    /// Whether the student has handed in something else since it was made.
    pub fn is_outdated(&self, download: &Download, handin: usize) -> bool {
        self.made_for != Self::fingerprint(download, handin)
    }

    /// Of the contents alone, since names and permissions change as a download is zipped and unzipped.
    fn fingerprint(download: &Download, handin: usize) -> String {
        let files = download
            .read(&download.handins[handin], None)
            .unwrap_or_default()
            .files;
        let mut contents: Vec<_> = files
            .values()
            .map(|file| hash(&File::new(&file.bytes)))
            .collect();
        contents.sort();
        hash(&contents)
    }
}
