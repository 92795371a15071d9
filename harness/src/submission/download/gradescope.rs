//! Gradescope's export: a folder for each submission, and a list of who made it.

use std::collections::HashMap;

use anyhow::Result;

use super::store::{Item, Store};
use super::{Handin, Student};

const LIST: &str = "submission_metadata.yml";

/// Every member of a group gets the group's work. `None` if this is not such an export.
pub(super) fn split(store: &Store, items: &[Item]) -> Result<Option<(Vec<Handin>, Vec<String>)>> {
    let Some(list) = items
        .iter()
        .find(|item| item.name == LIST && !item.is_folder)
    else {
        return Ok(None);
    };
    let submitters = submitters(store, list)?;
    let (mut handins, mut strays) = (Vec::new(), Vec::new());
    for item in items.iter().filter(|item| item.name != LIST) {
        let handin = Handin::new(&item.name, "", &item.name, item);
        match submitters.get(&item.name) {
            Some(students) => handins.extend(students.iter().map(|student| {
                let id = [&student.id]
                    .into_iter()
                    .chain(&student.aliases)
                    .find(|id| !id.is_empty());
                Handin {
                    student: Student {
                        id: id.unwrap_or(&item.name).clone(),
                        ..student.clone()
                    },
                    ..handin.clone()
                }
            })),
            None if item.is_folder => handins.push(handin),
            None => strays.push(item.name.clone()),
        }
    }
    Ok(Some((handins, strays)))
}

/// By folder. The list is read a line at a time, since the results that it also holds can run to hundreds of megabytes.
fn submitters(store: &Store, list: &Item) -> Result<HashMap<String, Vec<Student>>> {
    let mut submitters: HashMap<String, Vec<Student>> = HashMap::new();
    let (mut folder, mut is_within) = (String::new(), false);
    store.each_line(list, |line| {
        let text = line.trim_start();
        match line.len() - text.len() {
            0 if !text.is_empty() => {
                (folder, is_within) = (scalar(text.trim_end_matches(':')), false)
            }
            2 if !text.starts_with('-') => is_within = text == ":submitters:",
            _ if is_within => {
                let students = submitters.entry(folder.clone()).or_default();
                students.extend(text.starts_with('-').then(Student::default));
                match (
                    students.last_mut(),
                    text.trim_start_matches(['-', ' ']).split_once(": "),
                ) {
                    (Some(student), Some((":name", name))) => student.name = scalar(name),
                    (Some(student), Some((":sid", id))) => student.id = scalar(id),
                    (Some(student), Some((":email", email))) => student.aliases.push(scalar(email)),
                    _ => {}
                }
            }
            _ => {}
        }
    })?;
    Ok(submitters)
}

fn scalar(text: &str) -> String {
    match text
        .strip_prefix('\'')
        .and_then(|text| text.strip_suffix('\''))
    {
        Some(quoted) => quoted.replace("''", "'"),
        None if ["~", "null"].contains(&text) => String::new(),
        None => serde_json::from_str(text).unwrap_or_else(|_| text.to_owned()),
    }
}
