//! Finding one assignment among a course's files: its tests, and any solution and starter that are kept apart.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::tree::{Tree, below};
use super::{exercism, gradescope, listed};
use crate::language::{FoundTest, LANGUAGES, Language, Role, TestReader};
use crate::outcome::{File, Files, folder_and_name, stem};

const SOLUTIONS: [&str; 9] = [
    "solution",
    "solutions",
    "reference",
    "ref",
    "sol",
    "soln",
    "answer",
    "answers",
    "model_solution",
];
const STARTERS: [&str; 9] = [
    "starter",
    "starter_code",
    "framework",
    "skeleton",
    "template",
    "scaffold",
    "stub",
    "stubs",
    "handout",
];
/// What stands at the top of one of Helsinki's exercises.
const TMC_MARKER: &str = ".tmcproject.yml";

pub struct Project {
    pub language: Language,
    pub reader: &'static dyn TestReader,
    /// By their paths from its top, without the solution, the starter, hidden files and the build tools' folders.
    pub files: Files,
    pub tests: Vec<FoundTest>,
    pub solution: Files,
    pub starter: Files,
    /// The names, without folders, of the files that its settings say students hand in.
    pub handed_in: BTreeSet<String>,
    /// Only one test file was asked for, so the others may have nothing to do with it.
    pub is_one_file: bool,
    /// The test files of other languages.
    pub other_tests: Vec<String>,
}

pub fn has_tests(tree: &Tree) -> bool {
    readers().any(|(_, reader)| !tests_of(reader, &tree.files, None).is_empty())
}

impl Project {
    /// `None` if there are no tests.
    pub fn find(tree: &Tree) -> Result<Option<Self>> {
        let mut found: Vec<_> = readers()
            .map(|(language, reader)| {
                (
                    language,
                    reader,
                    tests_of(reader, &tree.files, tree.chosen.as_deref()),
                )
            })
            .collect();
        found.sort_by_key(|(.., tests)| tests.len());
        let Some((language, reader, tests)) = found.pop().filter(|(.., tests)| !tests.is_empty())
        else {
            return Ok(None);
        };
        let top = top_of(reader, &tree.files, &tests)?;
        let mut files = below(&tree.files, &top);
        let tests: Vec<_> = tests
            .iter()
            .filter_map(|test| test.file.strip_prefix(&top))
            .collect();
        let mut project = Self {
            language,
            reader,
            files: Files::new(),
            tests: Vec::new(),
            solution: exercism::solution(&files),
            starter: Files::new(),
            handed_in: &exercism::handed_in(&files) | &gradescope::handed_in(&files),
            is_one_file: tree.chosen.is_some(),
            other_tests: file_names(found.iter().flat_map(|(.., tests)| tests))
                .into_iter()
                .map(str::to_owned)
                .collect(),
        };
        project
            .solution
            .extend(set_apart(reader, &mut files, &tests, &SOLUTIONS));
        project.starter = set_apart(reader, &mut files, &tests, &STARTERS);
        // They may also stand beside the project, as `solution/` does beside `autograder/`.
        let mut around = tree.files.clone();
        around.retain(|name, _| !name.starts_with(&top));
        for (own, folders) in [
            (&mut project.solution, SOLUTIONS),
            (&mut project.starter, STARTERS),
        ] {
            if own.is_empty() {
                *own = set_apart(reader, &mut around, &[], &folders);
            }
        }
        files.retain(|name, _| !is_hidden(name) && !is_in_tools_folder(reader, name));
        let chosen = tree
            .chosen
            .as_deref()
            .and_then(|name| name.strip_prefix(&top));
        project.tests = tests_of(reader, &files, chosen);
        project.files = files;
        Ok(Some(project))
    }

    pub fn test_files(&self) -> BTreeSet<&str> {
        file_names(&self.tests)
    }

    /// Changes what could not run here in the tests and their helpers, and says what it changed.
    pub fn adapt(&mut self) -> Vec<String> {
        let test_files: BTreeSet<String> =
            self.test_files().into_iter().map(str::to_owned).collect();
        let mut notes = Vec::new();
        for (name, file) in &mut self.files {
            let Ok(source) = str::from_utf8(&file.bytes) else {
                continue;
            };
            let is_source = self.language.facts().is_source(name);
            if let Some(adapted) = is_source.then(|| self.reader.adapt(source)).flatten() {
                *file = File::new(adapted.source);
                notes.extend(
                    test_files
                        .contains(name)
                        .then(|| format!("{}.", adapted.note)),
                );
            }
        }
        self.tests = self.reader.outline(&self.files).tests;
        self.tests.retain(|test| test_files.contains(&test.file));
        notes
    }
}

fn readers() -> impl Iterator<Item = (Language, &'static dyn TestReader)> {
    LANGUAGES
        .iter()
        .filter_map(|language| Some((*language, language.test_reader()?)))
}

fn file_names<'a>(tests: impl IntoIterator<Item = &'a FoundTest>) -> BTreeSet<&'a str> {
    tests.into_iter().map(|test| test.file.as_str()).collect()
}

/// A solution may have a function whose name starts as a test's does, and a base class's file is not run by itself.
fn tests_of(reader: &dyn TestReader, files: &Files, chosen: Option<&str>) -> Vec<FoundTest> {
    let mut tests = reader.outline(files).tests;
    tests.retain(|test| chosen.map_or(!is_hidden(&test.file), |chosen| test.file == chosen));
    let holders = file_names(&tests);
    let is_test_file = |file: &&str| {
        let name = stem(file).to_lowercase();
        let is_used = || {
            let mut others = holders.iter().filter(|other| *other != file);
            others.any(|other| {
                reader
                    .needs(files, other)
                    .files
                    .iter()
                    .any(|used| used == file)
            })
        };
        name.starts_with("test")
            || ((name.ends_with("test") || name.ends_with("tests")) && name != "conftest")
            || (reader.role(file, &files[*file].text()) == Role::Testing && !is_used())
    };
    let test_files: BTreeSet<String> = holders
        .iter()
        .copied()
        .filter(is_test_file)
        .map(str::to_owned)
        .collect();
    tests.retain(|test| test_files.contains(&test.file));
    tests
}

/// The folder, empty or ending in `/`, of the one project that holds the tests.
fn top_of(reader: &dyn TestReader, files: &Files, tests: &[FoundTest]) -> Result<String> {
    if files.contains_key(gradescope::SCRIPT) {
        return Ok(String::new());
    }
    let is_top = |folder: &&str| {
        let markers = reader.layout().markers.iter().chain(&exercism::SETTINGS);
        let mut markers = markers.chain(&[gradescope::SCRIPT, TMC_MARKER]);
        let is_a_version =
            folder.matches('/').count() == 1 && is_one_of(folder, &[SOLUTIONS, STARTERS].concat());
        is_a_version || markers.any(|marker| files.contains_key(&format!("{folder}{marker}")))
    };
    let top = |file| {
        let mut folders = std::iter::successors(Some(folder_and_name(file).0), |folder| {
            Some(folder_and_name(folder.strip_suffix('/')?).0)
        });
        folders.find(is_top).unwrap_or_default()
    };
    let mut tops: Vec<&str> = BTreeSet::from_iter(file_names(tests).into_iter().map(top))
        .into_iter()
        .collect();
    // A starter and a solution may each have a copy of the tests.
    for copies in [STARTERS, SOLUTIONS] {
        if !tops.iter().all(|top| is_one_of(top, &copies)) {
            tops.retain(|top| !is_one_of(top, &copies));
        }
    }
    match tops[..] {
        [top] => Ok(top.to_owned()),
        _ => bail!(
            "there are {} projects here: {}. Import each into a suite of its own",
            tops.len(),
            listed(
                tops.iter()
                    .map(|top| if top.is_empty() { "./" } else { top })
            )
        ),
    }
}

/// Takes the top folders with these names out of `files`, and gives what the first holds, apart from tests.
fn set_apart(reader: &dyn TestReader, files: &mut Files, tests: &[&str], names: &[&str]) -> Files {
    let tests: BTreeSet<&str> = tests
        .iter()
        .copied()
        .filter(|test| !is_one_of(test, names))
        .collect();
    let folders = files.keys().filter(|name| is_one_of(name, names));
    let folders = folders.filter_map(|name| Some(format!("{}/", name.split_once('/')?.0)));
    let mut folders: BTreeSet<String> = folders.collect();
    // One that the tests name is a package of the students' code.
    let mut others = files.clone();
    others.retain(|name, _| !is_one_of(name, names));
    for test in tests.iter().filter(|test| others.contains_key(**test)) {
        let absent = reader.needs(&others, test).absent;
        folders.retain(|folder| !absent.iter().any(|path| path.starts_with(folder)));
    }
    let mut apart = folders
        .first()
        .map(|folder| below(files, folder))
        .unwrap_or_default();
    files.retain(|name, _| !folders.iter().any(|folder| name.starts_with(folder)));
    let own_tests = tests_of(reader, &apart, None);
    let own_tests = file_names(&own_tests);
    apart.retain(|name, _| {
        !own_tests.contains(name.as_str()) && !is_hidden(name) && !is_in_tools_folder(reader, name)
    });
    apart
}

/// Whether a path's first folder has one of these names.
fn is_one_of(path: &str, names: &[&str]) -> bool {
    let first = path.split_once('/').map_or("", |(first, _)| first);
    names.contains(&first.to_lowercase().replace('-', "_").as_str())
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.contains("/.")
}

fn is_in_tools_folder(reader: &dyn TestReader, name: &str) -> bool {
    is_one_of(name, reader.layout().tooling)
}
