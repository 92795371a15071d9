//! The suite's files that hold tests which are not public, and what students may see of each.

use super::trial::Trial;
use crate::language;
use crate::outcome::{File, folder_and_name, stem};

#[derive(Clone, Debug, Default)]
pub struct Redactions(pub Vec<Redaction>);

#[derive(Clone, Debug)]
pub struct Redaction {
    pub name: String,
    pub whole: File,
    /// `None` if students may see none of it.
    pub public: Option<File>,
}

impl Redactions {
    /// What students may see of a file. A copy under another name is cut as the original is.
    pub fn public_version(&self, name: &str, file: File) -> Option<File> {
        match self
            .0
            .iter()
            .find(|redaction| redaction.whole.bytes == file.bytes)
        {
            Some(redaction) => redaction.public.clone(),
            None => {
                let is_derived = self.0.iter().any(|redaction| redaction.is_source_of(name));
                (!is_derived).then_some(file)
            }
        }
    }

    /// The trial with each of its files whole again.
    pub fn undone(&self, trial: &Trial) -> Trial {
        let mut trial = trial.clone();
        for Redaction { name, whole, .. } in &self.0 {
            if let Some(file) = trial.setup.support.get_mut(name) {
                *file = whole.clone();
            }
        }
        trial
    }
}

impl Redaction {
    /// Whether `other` is what a compiler made of this file, or an editor's backup of it.
    fn is_source_of(&self, other: &str) -> bool {
        let own = folder_and_name(&self.name).1;
        let other = folder_and_name(other).1.trim_start_matches(['.', '#']);
        let is_compiled =
            language::is_product(other) && other.split(['.', '$']).next() == Some(stem(own));
        is_compiled || (other != own && other.starts_with(own))
    }
}
