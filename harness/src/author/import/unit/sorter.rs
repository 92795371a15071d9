//! Which of the files that a test uses are the students', and which the suite must supply.
//!
//! A file of the students' that the suite supplied would be laid over their own, and then a wrong program would pass.
//! So a file is the students' unless there is a reason to think otherwise.

use std::collections::BTreeSet;

use super::gradescope;
use super::project::Project;
use super::tree::is_among_tests;
use crate::language::Role;
use crate::outcome::{Files, folder_and_name, stem};

/// Parts of the names that people give to the helpers of tests.
const HELPER_WORDS: [&str; 9] = [
    "test", "testing", "helper", "util", "fixture", "mock", "fake", "grader", "grading",
];

/// What one test file uses, directly or not.
#[derive(Default)]
pub struct Uses {
    pub given: BTreeSet<String>,
    /// The students' files, in the order in which they are named.
    pub own: Vec<String>,
    /// Code that is not in the project, without its extension.
    pub absent: Vec<String>,
    pub program: Option<String>,
    /// The program itself is not in the project, so what is there is no solution.
    pub is_unsolved: bool,
}

pub struct Sorter<'a> {
    project: &'a Project,
    /// The project, with the solution in the place of any stubs.
    pub view: Files,
    /// The one that the instructor named.
    program: Option<&'a str>,
    /// The names, without folders, of the files that are known to be the students'.
    declared: BTreeSet<&'a str>,
}

impl<'a> Sorter<'a> {
    pub fn new(project: &'a Project, program: Option<&'a str>) -> Self {
        let is_code = |name: &&String| project.language.facts().is_source(name);
        let is_work = |name: &&String| {
            project.reader.role(name, &project.solution[*name].text()) != Role::Testing
        };
        let solved = project.solution.keys().filter(is_code).filter(is_work);
        let solved: BTreeSet<&str> = solved.map(|name| folder_and_name(name).1).collect();
        let mut view = project.files.clone();
        view.retain(|name, _| !solved.contains(folder_and_name(name).1) || is_among_tests(name));
        for (name, file) in &project.solution {
            view.entry(name.clone()).or_insert_with(|| file.clone());
        }
        let handed_in = project.handed_in.iter().map(String::as_str);
        Self {
            project,
            view,
            program: program.map(stem),
            declared: solved.into_iter().chain(handed_in).collect(),
        }
    }

    pub fn uses(&self, test_file: &str) -> Uses {
        let reader = self.project.reader;
        let mut reached = vec![test_file.to_owned()];
        let companions = reader.companions(test_file).into_iter();
        reached.extend(companions.filter(|name| self.view.contains_key(name)));
        let mut uses = Uses::default();
        let mut named_by_own = BTreeSet::new();
        let mut next = 0;
        while let Some(file) = reached.get(next).cloned() {
            let mut needs = reader.needs(&self.view, &file);
            needs.files.retain(|used| *used != file);
            if next == 0 || self.is_given(&file) || self.is_named_as_helper(&file) {
                uses.absent.extend(needs.absent);
            } else {
                named_by_own.extend(needs.files.clone());
            }
            for used in needs.files {
                if !reached.contains(&used) {
                    reached.push(used);
                }
            }
            next += 1;
        }
        let mut absent = uses.absent.iter().map(|path| folder_and_name(path).1);
        uses.is_unsolved =
            absent.any(|name| self.program == Some(name) || is_named_after(test_file, name));
        let used = reached.split_off(1);
        let is_likely_given = |file: &String| {
            (self.is_named_as_helper(file) && !named_by_own.contains(file))
                || (uses.is_unsolved && !self.may_be_set(file))
        };
        let (mut given, mut own): (Vec<_>, Vec<_>) = used
            .into_iter()
            .partition(|file| self.is_given(file) || is_likely_given(file));
        // The tests must test something, even if it is called `utils`.
        if own.is_empty() && uses.absent.is_empty() && !uses.is_unsolved {
            own.extend(given.extract_if(.., |file| !self.is_given(file)));
        }
        uses.given = given.into_iter().collect();
        uses.own = own;
        uses.program = self.program_of(test_file, &uses);
        uses
    }

    /// Whether the project's settings, its solution or the instructor name it as the students'.
    pub fn is_declared(&self, file: &str) -> bool {
        let is_listed = self.declared.contains(folder_and_name(file).1) && !is_among_tests(file);
        self.is_source(file) && (is_listed || self.program == Some(stem(file)))
    }

    /// Once some of the students' files are listed, they all are.
    fn is_given(&self, file: &str) -> bool {
        if self.is_declared(file) {
            return false;
        }
        if !self.declared.is_empty() || !self.is_source(file) {
            return true;
        }
        let mut test_files = self.project.test_files().into_iter();
        let is_tested = test_files.any(|test_file| subject(test_file) == words(stem(file)));
        !is_tested && (is_among_tests(file) || self.role(file) == Role::Testing)
    }

    /// Only at the top: a package's own folder holds the students' code.
    fn is_named_as_helper(&self, file: &str) -> bool {
        let is_helper_word = |word: &String| HELPER_WORDS.contains(&word.trim_end_matches('s'));
        words(stem(file)).iter().any(is_helper_word)
            && !file.contains('/')
            && !self.may_be_set(file)
    }

    /// Whether there is a sign that students are set to write it. A project's `src` is theirs, but not an autograder's.
    fn may_be_set(&self, file: &str) -> bool {
        let mut test_files = self.project.test_files().into_iter();
        self.is_declared(file)
            || self.role(file) == Role::Stub
            || (file.starts_with("src/") && !self.project.files.contains_key(gradescope::SCRIPT))
            || test_files.any(|test_file| is_named_after(test_file, stem(file)))
    }

    fn is_source(&self, file: &str) -> bool {
        self.project.language.facts().is_source(file)
    }

    fn role(&self, file: &str) -> Role {
        self.project.reader.role(file, &self.view[file].text())
    }

    /// The students' file that the test file is named after, or else the first that it uses.
    fn program_of(&self, test_file: &str, uses: &Uses) -> Option<String> {
        let files = uses.own.iter().chain(&self.project.handed_in);
        let mut own: Vec<&str> = files.map(|file| stem(file)).collect();
        own.retain(|name| name.starts_with(char::is_alphanumeric));
        let absent = uses.absent.iter().map(|path| folder_and_name(path).1);
        let absent: BTreeSet<&str> = absent.collect();
        let namesakes = own
            .iter()
            .chain(&absent)
            .filter(|name| is_named_after(test_file, name));
        // Among several that are absent, any may be a library.
        let only_absent = absent.first().filter(|_| absent.len() == 1);
        let chosen = namesakes
            .max_by_key(|name| name.len())
            .or(own.first())
            .or(only_absent);
        chosen.map(|name| (*name).to_owned())
    }
}

fn is_named_after(test_file: &str, name: &str) -> bool {
    let name = words(name);
    !name.is_empty()
        && subject(test_file)
            .windows(name.len())
            .any(|part| part == name)
}

/// The words of a test file's name that say what it tests.
fn subject(test_file: &str) -> Vec<String> {
    let mut words = words(stem(test_file));
    words.retain(|word| !word.starts_with("test"));
    words
}

/// `bank` and `account`, of `bank_account` or `BankAccount`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let humps = letters.chunk_by(|left, right| left.is_uppercase() || !right.is_uppercase());
    let spaced: Vec<String> = humps.map(String::from_iter).collect();
    let spaced = spaced.join("_").to_lowercase();
    let words = spaced.split(['_', '-']).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}
