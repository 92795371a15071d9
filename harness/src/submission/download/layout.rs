//! Telling from its names which LMS made a download, and whose each entry is.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::handin::{Handin, Sorted, Submitted};
use super::store::{Item, Store};
use super::{blackboard, brightspace, gradescope};
use crate::submission::archive::{archive_stem, is_archive};
use crate::submission::note::Note;

const MOST_WRAPPINGS: usize = 4;
/// Beside the students' folders, these are the instructor's own.
const PAPERWORK: [&str; 11] = [
    ".csv", ".tsv", ".xls", ".xlsx", ".md", ".txt", ".json", ".yml", ".toml", ".html", ".log",
];

/// A name, or a file's name, may itself hold `_1_`. So long numbers are tried first.
static CANVAS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"^(?<late>LATE_)?(?<id>anon_[[:alnum:]]+)_(?:(?<upload>\d+)_)?(?<file>.+)$",
        r"^(?<name>[\w-]*?)(?<late>_LATE|_late)?_(?<id>\d{3,})_(?<upload>\d{3,})_(?<file>.+)$",
        r"^(?<name>[\w-]*?)(?<late>_LATE|_late)?_(?<id>\d+)_(?<upload>\d+)_(?<file>.+)$",
        r"^(?<name>[\w-]*?)(?<late>_LATE|_late)?_(?<id>\d+)_(?<file>(?:text|link)\.html)$",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});
/// The default team has no number.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[[:alnum:]]+_?(?<file>.*)$")
        .expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A folder, a zip or a file for each student.
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

pub(super) fn split(store: &Store, top: Item) -> Result<(Layout, Sorted)> {
    let mut plain_folder = top.clone();
    let mut folder = top.clone();
    for depth in 0..MOST_WRAPPINGS {
        let items = store.children(&folder)?;
        if let Some(split) = of_an_lms(store, &items)? {
            return Ok(split);
        }
        // Zipping a class's folder wraps it. A folder that was named on the command line is taken at its word.
        let holds_students = items.len() > 1
            && items
                .iter()
                .any(|item| item.is_folder || is_archive(&item.name));
        if depth == 1 && store.is_zip() && (holds_students || folder.name == top.name) {
            plain_folder = folder;
        }
        match <[Item; 1]>::try_from(items) {
            Ok([only]) if only.is_folder => folder = only,
            _ => break,
        }
    }
    let items = store.children(&plain_folder)?;
    // GitHub Classroom clones SLUG-LOGIN into SLUG-submissions.
    let slug = plain_folder
        .name
        .strip_suffix("-submissions")
        .map(|slug| format!("{slug}-"));
    let sorted = Sorted::by(&items, |item| plain(item, slug.as_deref()));
    Ok((Layout::Plain, sorted))
}

fn of_an_lms(store: &Store, items: &[Item]) -> Result<Option<(Layout, Sorted)>> {
    if let Some(sorted) = gradescope::split(store, items)? {
        return Ok(Some((Layout::Gradescope, sorted)));
    }
    let splits = [
        (Layout::Moodle, Sorted::by(items, moodle)),
        (Layout::Blackboard, blackboard::split(store, items)),
        (Layout::Brightspace, brightspace::split(items)),
        (Layout::Canvas, Sorted::by(items, canvas)),
    ];
    let fits = |sorted: &Sorted| {
        let strays = sorted.strays.iter().filter(|name| !is_paperwork(name));
        sorted.handins.len() > strays.count()
    };
    Ok(splits.into_iter().find(|(_, sorted)| fits(sorted)))
}

fn canvas(item: &Item) -> Option<Handin> {
    let found = CANVAS
        .iter()
        .find_map(|pattern| pattern.captures(&item.name))
        .filter(|_| !item.is_folder)?;
    let name = found.name("name").map(|name| name.as_str());
    let mut handin = Handin::new(&found["id"], name.unwrap_or_default(), &found["file"], item);
    handin.is_anonymous = name.is_none();
    handin.parts[0].attachment = found
        .name("upload")
        .map(|upload| item.name[..upload.end()].into());
    if found.name("late").is_some() {
        handin.submitted = Some(Submitted::Late);
        handin.notes.push(Note::LateOnCanvas);
    }
    Some(handin)
}

fn moodle(item: &Item) -> Option<Handin> {
    let found = MOODLE.captures(&item.name)?;
    let name = &found["name"];
    let id = found.name("id").map_or(name, |id| id.as_str());
    Some(Handin {
        is_anonymous: name == "Participant",
        ..Handin::new(id, name, &found["file"], item)
    })
}

fn plain(item: &Item, slug: Option<&str>) -> Option<Handin> {
    let name = item.name.as_str();
    let id = match archive_stem(name) {
        _ if item.is_folder => name,
        Some(stem) => stem,
        None if is_paperwork(name) => return None,
        None => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
    };
    let login = slug
        .and_then(|slug| id.strip_prefix(slug))
        .filter(|login| !login.is_empty());
    Some(Handin::new(login.unwrap_or(id), "", name, item))
}

fn is_paperwork(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    PAPERWORK.iter().any(|extension| name.ends_with(extension))
}
