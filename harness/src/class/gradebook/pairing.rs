//! Pairing students with a gradebook's rows. One column decides for the whole class, since a number that is one
//! student's in this column may be another's in the next.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::export::Gradebook;
use super::headings::{IDS, Key, points_possible};
use crate::class::matching::{Index, NOT_UTF_8};
use crate::class::table::Table;
use crate::submission::{Download, Layout, Student};

pub struct Pairing {
    /// What was compared.
    pub by: String,
    pub rows: Vec<PairedRow>,
}

pub struct PairedRow {
    pub row: usize,
    pub listed: Student,
    /// The index of that student's entry in the download.
    pub handin: Option<usize>,
}

/// For each row that exactly one student claims, the index of their entry.
type Owners = HashMap<usize, usize>;

pub fn pair(gradebook: &Gradebook, download: &Download) -> Result<Pairing> {
    let table = &gradebook.table;
    let names = Key::names(table);
    let own_key = own_key(table, download.layout);
    // These number students in ways of their own, which mean nothing in any other column.
    let has_private_ids = matches!(
        download.layout,
        Layout::Canvas | Layout::Moodle | Layout::Brightspace
    );
    let keys = match &own_key {
        Some(key) => vec![key.clone()],
        None if has_private_ids => Vec::new(),
        None => keys(gradebook),
    };
    let by_id = keys
        .iter()
        .rev()
        .map(|key| (owners_by_id(key, download), key));
    let best = by_id.max_by_key(|(owners, _)| owners.len());
    let (owners, key) = match best.filter(|(owners, _)| !owners.is_empty()) {
        Some((owners, key)) => (owners, Some(key)),
        None if own_key.is_none() => (owners_by_name(&names, download), None),
        None => (Owners::new(), None),
    };
    if owners.is_empty() {
        bail!(
            "no row of the gradebook is that of a student who handed in, such as {}. {}",
            download.handins[0].student.id,
            why_none_match(table, download, own_key.is_none())
        );
    }
    key.map_or(Ok(()), |key| refuse_repeats(table, key))?;

    let id_columns = table.columns(&IDS);
    let maximums = points_possible(table);
    let paired = |row: usize| {
        let aliases = id_columns
            .iter()
            .map(|&column| table.rows[row].text(column).to_owned());
        let aliases: Vec<_> = aliases.collect();
        let name = names.texts[row].clone();
        let id = key
            .map(|key| &key.texts[row])
            .into_iter()
            .chain(&aliases)
            .chain([&name])
            .find(|id| !id.is_empty())?
            .clone();
        Some(PairedRow {
            row,
            listed: Student { id, name, aliases },
            handin: owners.get(&row).copied(),
        })
    };
    Ok(Pairing {
        by: key.unwrap_or(&names).name.clone(),
        rows: (0..table.rows.len())
            .filter(|row| Some(*row) != maximums)
            .filter_map(paired)
            .collect(),
    })
}

fn why_none_match(table: &Table, download: &Download, names_were_tried: bool) -> String {
    if download.handins.iter().all(|handin| handin.is_anonymous) {
        "The download is anonymous: download it again once the names are revealed, or leave out --gradebook.".into()
    } else if names_were_tried && !table.is_unicode() {
        format!("{NOT_UTF_8}.")
    } else {
        "Is it this course's?".into()
    }
}

/// The column that holds the very ids which this LMS's downloads use.
fn own_key(table: &Table, layout: Layout) -> Option<Key> {
    let headed = |heading| Some(Key::of(table, *table.columns(&[heading]).first()?));
    match layout {
        Layout::Canvas => headed("id"),
        Layout::Blackboard => headed("username"),
        Layout::Moodle => Key::participants(table),
        Layout::Plain | Layout::Gradescope | Layout::Brightspace => None,
    }
}

/// Every column of ids, and the part of each email address before the `@`.
fn keys(gradebook: &Gradebook) -> Vec<Key> {
    let table = &gradebook.table;
    let mut columns = table.columns(&IDS);
    columns.extend(table.columns(&["student"]));
    if columns.is_empty() {
        columns.extend((0..table.header.len()).filter(|&column| column != gradebook.column));
    }
    let keys: Vec<_> = columns
        .into_iter()
        .map(|column| Key::of(table, column))
        .collect();
    let login = |text: &String| {
        text.split_once('@')
            .map_or("", |(login, _)| login)
            .to_owned()
    };
    let logins = keys.iter().map(|key| Key {
        name: key.name.clone(),
        texts: key.texts.iter().map(login).collect(),
    });
    keys.iter()
        .cloned()
        .chain(logins)
        .chain(Key::participants(table))
        .collect()
}

fn owners_by_id(key: &Key, download: &Download) -> Owners {
    // An id that is repeated is refused later, if this column is chosen.
    let mut seen = HashSet::new();
    let ids = key.texts.iter().map(String::as_str).enumerate();
    let index = Index::of_ids(ids.filter(|(_, id)| seen.insert(*id)));
    owners(download, |student| {
        [&student.id]
            .into_iter()
            .chain(&student.aliases)
            .find_map(|id| index.find(id))
    })
}

fn owners_by_name(names: &Key, download: &Download) -> Owners {
    let index = Index::of_names(names.texts.iter().map(String::as_str).enumerate());
    owners(download, |student| {
        index.find(if student.name.is_empty() {
            &student.id
        } else {
            &student.name
        })
    })
}

/// A row that two students claim is neither's.
fn owners(download: &Download, find: impl Fn(&Student) -> Option<usize>) -> Owners {
    let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, handin) in download.handins.iter().enumerate() {
        if let Some(row) = find(&handin.student) {
            claims.entry(row).or_default().push(index);
        }
    }
    let sole = claims
        .into_iter()
        .filter(|(_, claimants)| claimants.len() == 1);
    sole.map(|(row, claimants)| (row, claimants[0])).collect()
}

fn refuse_repeats(table: &Table, key: &Key) -> Result<()> {
    let mut lines = HashMap::new();
    for (row, id) in table
        .rows
        .iter()
        .zip(&key.texts)
        .filter(|(_, id)| !id.is_empty())
    {
        if let Some(first) = lines.insert(id, row.line) {
            bail!(
                "lines {first} and {} of the gradebook both have the {} {id}: remove one",
                row.line,
                key.name
            );
        }
    }
    Ok(())
}
