//! A project's code in three shares: what the suite supplies, the solution, and the starter.

use std::collections::{BTreeMap, BTreeSet};

use super::listed;
use super::project::Project;
use super::sorter::{Sorter, Uses};
use super::tree::is_among_tests;
use crate::author::import::Imported;
use crate::language::Role;
use crate::outcome::{Files, stem};

#[derive(Default)]
pub struct Shares {
    /// The tests, and the code that the suite supplies with them.
    pub given: Files,
    pub solution: Files,
    pub starter: Files,
    /// By test file.
    pub uses: BTreeMap<String, Uses>,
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
        let are_stubs = (roles.contains(&Role::Stub) && !roles.contains(&Role::Written))
            || shares.uses.values().all(|uses| uses.is_unsolved);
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
                "The suite supplies {}, in place of any copy that a student has, and students get what public tests use. If students write one of these, take it out of `support`.",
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
