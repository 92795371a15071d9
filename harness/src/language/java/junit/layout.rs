//! Putting a student's sources where the tests open them. The compiler finds them anywhere, but a test that reads one does not.

use super::super::facts::FACTS;
use super::super::outline::Outline;
use crate::outcome::{Files, folder_and_name};

const MAVEN_TESTS: &str = "src/test/java/";
const MAVEN_SOURCES: &str = "src/main/java/";
const PLAIN_SOURCES: &str = "src/";

pub fn arrange(own: &mut Files, tests: &Files) {
    let Some(root) = root_named_in(tests) else {
        return;
    };
    let sources = own.iter().filter(|(name, _)| FACTS.is_source(name));
    let mut moves: Vec<_> = sources
        .map(|(name, file)| {
            (
                name.clone(),
                place(root, &Outline::read(name, &file.text())),
            )
        })
        .collect();
    // Of several copies, the one that is already in such a project is the work, and a deeper one a backup.
    moves.sort_by_key(|(from, to)| (!from.ends_with(to), from.len()));
    for (from, to) in moves {
        let is_a_test = tests.keys().any(|test| name_of(test) == name_of(&from));
        if !is_a_test
            && !own.contains_key(&to)
            && let Some(file) = own.remove(&from)
        {
            own.insert(to, file);
        }
    }
}

fn root_named_in(tests: &Files) -> Option<&'static str> {
    let is_named = tests.values().any(|file| {
        let text = file.text();
        ["\"src\"", "\"src/", "\"./src"]
            .iter()
            .any(|start| text.contains(start))
    });
    let is_maven = tests.keys().any(|name| name.starts_with(MAVEN_TESTS));
    is_named.then_some(if is_maven {
        MAVEN_SOURCES
    } else {
        PLAIN_SOURCES
    })
}

fn place(root: &str, source: &Outline) -> String {
    let packages = source.package.split_terminator('.');
    let folders: String = packages.map(|part| format!("{part}/")).collect();
    format!("{root}{folders}{}", name_of(&source.file))
}

fn name_of(path: &str) -> &str {
    folder_and_name(path).1
}
