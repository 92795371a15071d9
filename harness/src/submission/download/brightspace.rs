//! Brightspace's download: for each attempt a folder `USER-ASSIGNMENT - NAME - TIME`, or files named so.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::handin::{Handin, Part, Sorted, Student, Submitted};
use super::store::Item;
use crate::submission::note::Note;
use crate::submission::time::{DateOrder, WrittenTime};

/// A name may hold ` - ` too, so the time is the first part with a digit.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<id>\d+)-\d+ ?- (?<name>.+?) ?- (?<time>[^-]*\d.*?)(?: - (?<file>.+))?$")
        .expect("the pattern is valid")
});

#[derive(Default)]
struct Owner<'a> {
    name: &'a str,
    /// By their times, as written.
    attempts: BTreeMap<&'a str, Vec<Part>>,
}

/// Each student's last attempt.
pub(super) fn split(items: &[Item]) -> Sorted {
    let mut owners: BTreeMap<&str, Owner> = BTreeMap::new();
    let mut strays = Vec::new();
    for item in items {
        let Some(found) = ENTRY.captures(&item.name) else {
            strays.push(item.name.clone());
            continue;
        };
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let owner = owners.entry(part("id")).or_default();
        owner.name = part("name");
        let file = found.name("file").map_or(&*item.name, |file| file.as_str());
        let attempt = owner.attempts.entry(part("time")).or_default();
        attempt.push(Part::new(file, item));
    }
    let times = owners
        .values()
        .flat_map(|owner| owner.attempts.keys().copied());
    let order = DateOrder::shown_by(times);
    let handins = owners
        .into_iter()
        .filter_map(|(id, owner)| last_attempt(id, owner, order));
    Sorted {
        handins: handins.collect(),
        strays,
    }
}

fn last_attempt(id: &str, owner: Owner, order: Option<DateOrder>) -> Option<Handin> {
    let time = |text: &str| {
        WrittenTime::read(text, order)
            .ok()
            .filter(|time| time.time.is_some())
    };
    let count = owner.attempts.len();
    let mut handin = Handin {
        student: Student {
            id: id.into(),
            name: owner.name.into(),
            aliases: Vec::new(),
        },
        ..Handin::default()
    };
    if count > 1 && owner.attempts.keys().any(|text| time(text).is_none()) {
        handin.rivals = owner.attempts.keys().map(|&text| text.into()).collect();
        return Some(handin);
    }
    let (made, parts) = owner
        .attempts
        .into_iter()
        .max_by_key(|(text, _)| time(text))?;
    handin.parts = parts;
    handin.submitted =
        Some(time(made).map_or_else(|| Submitted::Unreadable(made.into()), Submitted::At));
    let made = made.into();
    handin
        .notes
        .extend((count > 1).then_some(Note::LastAttempt { count, made }));
    Some(handin)
}
