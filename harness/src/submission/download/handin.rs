//! One student's entry in a download: whose it is, when it came, and where its files lie.

use serde::{Deserialize, Serialize};

use super::store::Item;
use crate::submission::note::Note;
use crate::submission::time::WrittenTime;

/// Who a student is, as far as the download says.
#[derive(Clone, Debug, Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// Other ids of theirs, such as an email address.
    pub aliases: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Handin {
    pub student: Student,
    pub submitted: Option<Submitted>,
    /// The name of the group whose members all have this same work.
    pub group: Option<String>,
    /// Whether the LMS hides whose it is.
    pub is_anonymous: bool,
    pub(super) parts: Vec<Part>,
    pub(super) notes: Vec<Note>,
    /// The entries that could each be the work, if it is not clear which is.
    pub(super) rivals: Vec<String>,
}

/// What is known of when work was handed in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Submitted {
    At(WrittenTime),
    /// Canvas tells no more than this.
    Late,
    Unreadable(String),
}

/// A folder gives what it holds. A file is given `name`.
#[derive(Clone)]
pub(super) struct Part {
    pub name: String,
    pub item: Item,
    /// Canvas's name for the upload, up to and with the number that it needs to take feedback back.
    pub attachment: Option<String>,
}

/// A download's entries, sorted by owner.
#[derive(Default)]
pub(super) struct Sorted {
    pub handins: Vec<Handin>,
    /// The names of what is nobody's.
    pub strays: Vec<String>,
}

impl Handin {
    pub(super) fn new(id: &str, name: &str, file: &str, item: &Item) -> Self {
        Self {
            student: Student {
                id: id.into(),
                name: name.into(),
                aliases: Vec::new(),
            },
            parts: vec![Part::new(file, item)],
            ..Self::default()
        }
    }
}

impl Part {
    pub fn new(name: &str, item: &Item) -> Self {
        Self {
            name: name.into(),
            item: item.clone(),
            attachment: None,
        }
    }
}

impl Submitted {
    /// A date with no time of day cannot say how late work is.
    pub fn read(text: &str) -> Self {
        match WrittenTime::read(text, None) {
            Ok(time) if time.time.is_some() => Self::At(time),
            _ => Self::Unreadable(text.into()),
        }
    }
}

impl Sorted {
    pub fn by(items: &[Item], owner: impl Fn(&Item) -> Option<Handin>) -> Self {
        let mut sorted = Self::default();
        for item in items {
            match owner(item) {
                Some(handin) => sorted.handins.push(handin),
                None => sorted.strays.push(item.name.clone()),
            }
        }
        sorted
    }
}
