//! What the settings of one of Exercism's exercises say of its files.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::language;
use crate::outcome::{Files, folder_and_name};

/// In the track's repository, and in a downloaded exercise.
pub const SETTINGS: [&str; 2] = [".meta/config.json", ".exercism/config.json"];

#[derive(Default, Deserialize)]
struct Settings {
    files: Lists,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lists {
    /// What the student writes.
    solution: Vec<String>,
    /// The model solution, in a practice exercise and in a concept exercise.
    example: Vec<String>,
    exemplar: Vec<String>,
    /// What the student is given to read.
    editor: Vec<String>,
}

pub fn handed_in(files: &Files) -> BTreeSet<String> {
    let own = lists(files).solution.into_iter();
    own.map(|path| name(&path).to_owned()).collect()
}

/// The model solution, under the names that a student's files have.
pub fn solution(files: &Files) -> Files {
    let lists = lists(files);
    let listed: Vec<&String> = lists.example.iter().chain(&lists.exemplar).collect();
    let Some(first) = lists.solution.first() else {
        return Files::new();
    };
    let mut solution = Files::new();
    for (path, file) in files {
        let place = listed.iter().position(|other| *other == path);
        // A model with a folder of its own may have more files there than are listed.
        let folder = folder_and_name(path).0;
        let is_beside = folder.matches('/').count() > 1
            && language::is_code(path)
            && listed
                .iter()
                .any(|other| folder_and_name(other).0 == folder);
        let is_given = lists.editor.iter().any(|given| name(given) == name(path));
        if (place.is_none() && !is_beside) || is_given {
            continue;
        }
        let namesake = lists.solution.iter().find(|own| name(own) == name(path));
        let counterpart = place
            .and_then(|place| lists.solution.get(place))
            .filter(|_| !is_beside);
        let beside = || format!("{}{}", folder_and_name(first).0, name(path));
        solution.insert(
            namesake.or(counterpart).cloned().unwrap_or_else(beside),
            file.clone(),
        );
    }
    solution
}

fn lists(files: &Files) -> Lists {
    let settings = SETTINGS.iter().find_map(|name| files.get(*name));
    let settings = settings.and_then(|file| serde_json::from_str::<Settings>(&file.text()).ok());
    settings.unwrap_or_default().files
}

fn name(path: &str) -> &str {
    folder_and_name(path).1
}
