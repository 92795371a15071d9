//! Telling from its names which LMS made a download, and whose each entry is.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::store::{Item, Store};
use super::{Handin, blackboard, gradescope};

const MOST_WRAPPINGS: usize = 4;
const ARCHIVES: [&str; 9] = [
    ".tar.gz", ".tar.xz", ".tar.bz2", ".zip", ".tgz", ".tar", ".rar", ".7z", ".gz",
];
/// Beside the students' folders, these are the instructor's own.
const PAPERWORK: [&str; 11] = [
    ".csv", ".tsv", ".xls", ".xlsx", ".md", ".txt", ".json", ".yml", ".toml", ".html", ".log",
];

/// A name, or a file's name, may itself hold `_1_`. So long numbers are tried first.
static CANVAS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"^(?<late>LATE_)?(?<id>anon_[[:alnum:]]+)_(?:\d+_)?(?<file>.+)$",
        r"^(?<name>[\w-]*?)(?<late>_LATE|_late)?_(?<id>\d{3,})_\d{3,}_(?<file>.+)$",
        r"^(?<name>[\w-]*?)(?<late>_LATE|_late)?_(?<id>\d+)_\d+_(?<file>.+)$",
        r"^(?<name>[\w-]*?)(?<late>_LATE|_late)?_(?<id>\d+)_(?<file>(?:text|link)\.html)$",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.*?)_(\d+)_assignsubmission_[[:alnum:]]+_?(.*)$").expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A folder, a zip or a file for each student.
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
}

/// The layout, what was handed in, and the names of what is nobody's.
type Split = (Layout, Vec<Handin>, Vec<String>);

pub(super) fn split(store: &Store, top: Item) -> Result<Split> {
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
    let (handins, strays) = sorted(&items, |item| plain(item, slug.as_deref()));
    Ok((Layout::Plain, handins, strays))
}

pub fn is_archive(name: &str) -> bool {
    ending(name, &ARCHIVES).is_some()
}

fn of_an_lms(store: &Store, items: &[Item]) -> Result<Option<Split>> {
    if let Some((handins, strays)) = gradescope::split(store, items)? {
        return Ok(Some((Layout::Gradescope, handins, strays)));
    }
    let splits = [
        (Layout::Moodle, sorted(items, moodle)),
        (Layout::Blackboard, blackboard::split(store, items)),
        (Layout::Canvas, sorted(items, canvas)),
    ];
    let fits = |handins: &[Handin], strays: &[String]| {
        handins.len()
            > strays
                .iter()
                .filter(|name| ending(name, &PAPERWORK).is_none())
                .count()
    };
    let mut splits = splits
        .into_iter()
        .map(|(layout, (handins, strays))| (layout, handins, strays));
    Ok(splits.find(|(_, handins, strays)| fits(handins, strays)))
}

fn sorted(items: &[Item], owner: impl Fn(&Item) -> Option<Handin>) -> (Vec<Handin>, Vec<String>) {
    let (mut handins, mut strays) = (Vec::new(), Vec::new());
    for item in items {
        match owner(item) {
            Some(handin) => handins.push(handin),
            None => strays.push(item.name.clone()),
        }
    }
    (handins, strays)
}

fn canvas(item: &Item) -> Option<Handin> {
    let found = CANVAS
        .iter()
        .find_map(|pattern| pattern.captures(&item.name))
        .filter(|_| !item.is_folder)?;
    let mut handin = Handin::new(
        &found["id"],
        found.name("name").map_or("", |name| name.as_str()),
        &found["file"],
        item,
    );
    handin.notes.extend(
        found
            .name("late")
            .map(|_| "Canvas says that this was handed in late.".into()),
    );
    Some(handin)
}

fn moodle(item: &Item) -> Option<Handin> {
    let (_, [name, id, file]) = MOODLE.captures(&item.name)?.extract();
    Some(Handin::new(id, name, file, item))
}

fn plain(item: &Item, slug: Option<&str>) -> Option<Handin> {
    let name = item.name.as_str();
    let id = match ending(name, &ARCHIVES) {
        _ if item.is_folder => name,
        Some(end) => &name[..name.len() - end.len()],
        None if ending(name, &PAPERWORK).is_some() => return None,
        None => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
    };
    let login = slug
        .and_then(|slug| id.strip_prefix(slug))
        .filter(|login| !login.is_empty());
    Some(Handin::new(login.unwrap_or(id), "", name, item))
}

fn ending(name: &str, endings: &[&'static str]) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    endings.iter().copied().find(|end| name.ends_with(end))
}
