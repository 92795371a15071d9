//! Blackboard's download: `ASSIGNMENT_USERNAME_attempt_TIME_FILE`, and a receipt for each attempt.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::handin::{Handin, Part, Sorted, Student, Submitted};
use super::store::{Item, Store};
use crate::submission::note::Note;

/// The word "attempt" may be translated.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?_.+?)_[^_]+_([0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(.+))$")
        .expect("the pattern is valid")
});

#[derive(Default)]
struct Attempt<'a> {
    receipt: Option<&'a Item>,
    files: Vec<(&'a str, &'a Item)>,
}

#[derive(Default)]
struct Receipt {
    name: String,
    id: String,
    /// What the student called each file, by its name in the download.
    originals: HashMap<String, String>,
}

/// Each student's last attempt with files.
pub(super) fn split(store: &Store, items: &[Item]) -> Sorted {
    let mut owners: BTreeMap<&str, BTreeMap<&str, Attempt>> = BTreeMap::new();
    let mut strays = Vec::new();
    for item in items {
        let found = ENTRY.captures(&item.name).filter(|_| !item.is_folder);
        let part = |index| {
            found
                .as_ref()
                .and_then(|found| found.get(index))
                .map(|part| part.as_str())
        };
        let (Some(owner), Some(time)) = (part(1), part(2)) else {
            strays.push(item.name.clone());
            continue;
        };
        let attempt = owners.entry(owner).or_default().entry(time).or_default();
        match part(3) {
            Some(file) => attempt.files.push((file, item)),
            None => attempt.receipt = Some(item),
        }
    }
    // Both the assignment and a username may hold `_`. The assignment is what all the names share.
    let first = owners.keys().next().copied().unwrap_or_default();
    let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let assignment = prefixes
        .find(|prefix| owners.keys().all(|owner| owner.starts_with(prefix)))
        .unwrap_or("");
    let handins = owners.iter().filter_map(|(owner, attempts)| {
        // An attempt that is only a comment replaces no files.
        let (time, last) = attempts
            .iter()
            .max_by_key(|(_, attempt)| !attempt.files.is_empty())?;
        let Receipt {
            name,
            id: stated,
            originals,
        } = last
            .receipt
            .map(|item| receipt(store, item))
            .unwrap_or_default();
        let id = if owner.ends_with(&format!("_{stated}")) {
            &stated
        } else {
            &owner[assignment.len()..]
        };
        let parts = last.files.iter().map(|(file, item)| {
            Part::new(originals.get(&item.name).map_or(file, String::as_str), item)
        });
        let note = (attempts.len() > 1).then(|| Note::LastAttempt {
            count: attempts.len(),
            made: (*time).into(),
        });
        let (date, clock) = time.split_at("2027-03-01".len());
        let submitted = Submitted::read(&format!("{date} {}", clock[1..].replace('-', ":")));
        let student = Student {
            id: id.into(),
            name,
            aliases: Vec::new(),
        };
        Some(Handin {
            student,
            parts: parts.collect(),
            notes: note.into_iter().collect(),
            submitted: Some(submitted),
            ..Handin::default()
        })
    });
    Sorted {
        handins: handins.collect(),
        strays,
    }
}

fn receipt(store: &Store, item: &Item) -> Receipt {
    let (mut receipt, mut original) = (Receipt::default(), None);
    // The names of the files say enough without it.
    let _unreadable = store.each_line(item, |line| match line.trim().split_once(": ") {
        // Only the first counts: further down is text that the student typed.
        Some(("Name", who)) if receipt.name.is_empty() => {
            let (name, id) = who
                .trim_end_matches(')')
                .rsplit_once(" (")
                .unwrap_or((who, ""));
            (receipt.name, receipt.id) = (name.into(), id.into());
        }
        Some(("Original filename", name)) => original = Some(name.to_owned()),
        Some(("Filename", name)) => receipt
            .originals
            .extend(original.take().map(|original| (name.into(), original))),
        _ => {}
    });
    receipt
}
