//! Which of a project's code the suite supplies, and which the students write.
//!
//! A file of the students' that the suite supplied would be laid over their own, and then a wrong program would pass.
//! So a file is the students' unless there is a reason to think otherwise, and the import says what it decided.

use std::collections::{BTreeMap, BTreeSet};

use super::listed;
use super::project::Project;
use super::tree::TEST_FOLDERS;
use crate::author::import::Imported;
use crate::language::Role;
use crate::outcome::{Files, folder_and_name, stem};

/// Parts of the names that people give to the helpers of tests.
const HELPER_WORDS: [&str; 9] = [
    "test", "testing", "helper", "util", "fixture", "mock", "fake", "grader", "grading",
];

#[derive(Default)]
pub struct Shares {
    /// The tests, and the code that the suite supplies with them.
    pub given: Files,
    pub solution: Files,
    pub starter: Files,
    /// By test file.
    pub uses: BTreeMap<String, Uses>,
}

/// What one test file uses, directly or not.
#[derive(Default)]
pub struct Uses {
    pub given: BTreeSet<String>,
    /// The students' files, in the order in which they are named.
    own: Vec<String>,
    /// Code that is not in the project, without its extension.
    absent: Vec<String>,
    pub program: Option<String>,
}

struct Sorter<'a> {
    project: &'a Project,
    /// The project, with the solution in the place of any stubs.
    view: Files,
    program: Option<&'a str>,
    /// The names, without folders, of the files that are known to be the students'.
    declared: BTreeSet<&'a str>,
}

impl Shares {
    pub fn of(project: &Project, program: Option<&str>) -> Self {
        let sorter = Sorter::new(project, program);
        let mut shares = Self::default();
        let mut own = BTreeSet::new();
        for test_file in project.test_files() {
            let uses = sorter.uses(test_file);
            let given = uses.given.iter().map(String::as_str).chain([test_file]);
            shares
                .given
                .extend(given.map(|name| (name.to_owned(), sorter.view[name].clone())));
            own.extend(uses.own.clone());
            shares.uses.insert(test_file.to_owned(), uses);
        }

        let mut in_place = project.files.clone();
        in_place.retain(|name, _| own.contains(name) || sorter.is_declared(name));
        in_place.retain(|name, _| !shares.given.contains_key(name));
        let roles: Vec<Role> = in_place
            .iter()
            .map(|(name, file)| project.reader.role(name, &file.text()))
            .collect();
        // Students get the starter, so nothing that may be a solution goes there.
        let are_stubs = roles.contains(&Role::Stub) && !roles.contains(&Role::Written);
        shares.solution = project.solution.clone();
        shares.starter = project.starter.clone();
        if are_stubs && shares.starter.is_empty() {
            shares.starter = in_place.clone();
        }
        if !are_stubs || !project.solution.is_empty() {
            in_place.retain(|name, _| {
                sorter.view.contains_key(name) && !project.solution.contains_key(name)
            });
            shares.solution.extend(in_place);
        }
        for files in [&mut shares.solution, &mut shares.starter] {
            files.retain(|name, _| !shares.given.contains_key(name));
        }
        shares
    }

    pub fn describe(&self, project: &Project, imported: &mut Imported) {
        let extension = project.language.facts().extensions[0];
        let own = self.uses.values().flat_map(|uses| &uses.own);
        let own = own
            .filter(|name| stem(name).starts_with(char::is_alphanumeric))
            .cloned();
        let absent = self.uses.values().flat_map(|uses| &uses.absent);
        let mut own: BTreeSet<_> = own
            .chain(absent.map(|path| format!("{path}.{extension}")))
            .collect();
        if !project.handed_in.is_empty() {
            own.clone_from(&project.handed_in);
        }
        if !own.is_empty() {
            imported.note(format!("Students hand in {}.", listed(&own)));
        } else if !imported.settings.contains_key("program") {
            imported.note("Which file students hand in could not be told from the tests. Name it with --program.");
        }
        let is_of_note = |name: &&String| !self.uses.contains_key(*name) && !is_among_tests(name);
        let helpers: Vec<_> = self.given.keys().filter(is_of_note).collect();
        if !helpers.is_empty() {
            imported.note(format!(
                "The suite supplies {}, in place of any copy that a student has. If students write one of these, take it out of `support`.",
                listed(helpers)
            ));
        }
        if !project.other_tests.is_empty() {
            imported.note(format!(
                "Left out, as they are in another language: {}. Import each by itself.",
                listed(&project.other_tests)
            ));
        }
    }
}

impl<'a> Sorter<'a> {
    fn new(project: &'a Project, program: Option<&'a str>) -> Self {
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
            program,
            declared: solved.into_iter().chain(handed_in).collect(),
        }
    }

    fn uses(&self, test_file: &str) -> Uses {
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
        // Where the program itself is not here, what is here is no part of a solution.
        let is_unsolved = match self.program {
            Some(program) => self.view.keys().all(|name| stem(name) != stem(program)),
            None => uses
                .absent
                .iter()
                .any(|path| is_named_after(test_file, folder_and_name(path).1)),
        };
        for file in reached.into_iter().skip(1) {
            let is_helper = self.is_named_as_helper(&file) && !named_by_own.contains(&file);
            if self.is_given(&file) || is_helper || (is_unsolved && !self.may_be_set(&file)) {
                uses.given.insert(file);
            } else {
                uses.own.push(file);
            }
        }
        uses.program = self.program_of(test_file, &uses);
        uses
    }

    fn is_declared(&self, file: &str) -> bool {
        let is_program = self
            .program
            .is_some_and(|program| stem(program) == stem(file));
        let is_named = is_program || self.declared.contains(folder_and_name(file).1);
        is_named && self.project.language.facts().is_source(file) && !is_among_tests(file)
    }

    /// Once some of the students' files are known, they all are.
    fn is_given(&self, file: &str) -> bool {
        let is_program = self
            .program
            .is_some_and(|program| stem(program) == stem(file));
        let is_for_tests = !self.project.language.facts().is_source(file)
            || is_among_tests(file)
            || self.role(file) == Role::Testing;
        !is_program && !self.is_declared(file) && (!self.declared.is_empty() || is_for_tests)
    }

    /// Only at the top: a package's own folder holds the students' code.
    fn is_named_as_helper(&self, file: &str) -> bool {
        let name = stem(file).to_lowercase();
        let has_word = name
            .split('_')
            .any(|part| HELPER_WORDS.contains(&part.trim_end_matches('s')));
        has_word && !file.contains('/') && !self.may_be_set(file)
    }

    /// Whether there is a sign that students are set to write it.
    fn may_be_set(&self, file: &str) -> bool {
        let mut test_files = self.project.test_files().into_iter();
        self.is_declared(file)
            || self.role(file) == Role::Stub
            || test_files.any(|test_file| is_named_after(test_file, stem(file)))
    }

    fn role(&self, file: &str) -> Role {
        self.project.reader.role(file, &self.view[file].text())
    }

    /// The students' file that the test file is named after, or else the first that it uses.
    fn program_of(&self, test_file: &str, uses: &Uses) -> Option<String> {
        let own = uses
            .own
            .iter()
            .chain(&self.project.handed_in)
            .map(|file| stem(file));
        let own: Vec<&str> = own
            .filter(|name| name.starts_with(char::is_alphanumeric))
            .collect();
        let absent: BTreeSet<&str> = uses
            .absent
            .iter()
            .map(|path| folder_and_name(path).1)
            .collect();
        let names = own.iter().chain(&absent);
        let namesake = names
            .filter(|name| is_named_after(test_file, name))
            .max_by_key(|name| name.len());
        // Among several that are absent, any may be a library.
        let only_absent = absent.first().filter(|_| absent.len() == 1);
        namesake
            .or(own.first())
            .or(only_absent)
            .map(|name| (*name).to_owned())
    }
}

fn is_named_after(test_file: &str, name: &str) -> bool {
    stem(test_file)
        .to_lowercase()
        .contains(&name.to_lowercase())
}

pub fn is_among_tests(file: &str) -> bool {
    let mut folders = folder_and_name(file).0.split('/');
    folders.any(|folder| TEST_FOLDERS.contains(&folder))
}
