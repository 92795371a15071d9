//! One member of a class.

use crate::submission::time::WrittenTime;
use crate::submission::{Student, Submitted};

#[derive(Default)]
pub struct Person {
    pub student: Student,
    /// The index of their entry in the download.
    pub handin: Option<usize>,
    /// Their row of the gradebook.
    pub row: Option<usize>,
    pub group: Option<String>,
    /// When their work came, by the download or the worksheet.
    pub submitted: Option<Submitted>,
    /// When it came by the roster, which overrules those.
    pub submitted_by_roster: Option<WrittenTime>,
    /// An extension.
    pub due: Option<WrittenTime>,
}

impl Person {
    pub fn id(&self) -> &str {
        &self.student.id
    }

    pub fn label(&self) -> String {
        let Student { id, name, .. } = &self.student;
        if name.is_empty() || name == id {
            id.clone()
        } else {
            format!("{id} ({name})")
        }
    }
}
