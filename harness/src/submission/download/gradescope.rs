//! Gradescope's export: a folder for each submission, and a list of who made it and when.

use std::collections::HashMap;

use anyhow::Result;

use super::handin::{Handin, Sorted, Student, Submitted};
use super::store::{Item, Store};

const LIST: &str = "submission_metadata.yml";

#[derive(Default)]
struct Listed {
    submitters: Vec<Student>,
    submitted: Option<Submitted>,
}

/// Every member of a group gets the group's work. `None` if this is not such an export.
pub(super) fn split(store: &Store, items: &[Item]) -> Result<Option<Sorted>> {
    let Some(list) = items
        .iter()
        .find(|item| item.name == LIST && !item.is_folder)
    else {
        return Ok(None);
    };
    let mut list = read_list(store, list)?;
    let mut sorted = Sorted::default();
    for item in items.iter().filter(|item| item.name != LIST) {
        let listed = list.remove(&item.name).unwrap_or_default();
        let handin = Handin {
            submitted: listed.submitted,
            group: (listed.submitters.len() > 1).then(|| item.name.clone()),
            ..Handin::new(&item.name, "", &item.name, item)
        };
        if listed.submitters.is_empty() && item.is_folder {
            sorted.handins.push(handin.clone());
        } else if listed.submitters.is_empty() {
            sorted.strays.push(item.name.clone());
        }
        for mut student in listed.submitters {
            if student.id.is_empty() {
                let email = student.aliases.iter().find(|email| !email.is_empty());
                student.id = email.unwrap_or(&item.name).clone();
            }
            sorted.handins.push(Handin {
                student,
                ..handin.clone()
            });
        }
    }
    Ok(Some(sorted))
}

/// By folder. The list is read a line at a time, since the results that it also holds can run to hundreds of megabytes.
fn read_list(store: &Store, list: &Item) -> Result<HashMap<String, Listed>> {
    let mut folders: HashMap<String, Listed> = HashMap::new();
    let mut folder = String::new();
    let mut is_in_submitters = false;
    store.each_line(list, |line| {
        let text = line.trim_start();
        match line.len() - text.len() {
            0 if !text.is_empty() => {
                folder = scalar(text.trim_end_matches(':'));
                is_in_submitters = false;
            }
            2 if !text.starts_with('-') => {
                is_in_submitters = text == ":submitters:";
                if let Some(time) = text.strip_prefix(":created_at: ") {
                    folders.entry(folder.clone()).or_default().submitted =
                        Some(Submitted::read(&scalar(time)));
                }
            }
            _ if is_in_submitters => {
                let students = &mut folders.entry(folder.clone()).or_default().submitters;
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
    Ok(folders)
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
