//! Which of a submission's files a program uses. Among them may be backups, other questions and the student's own tests.

use std::cmp::Reverse;

use super::facts::FACTS;
use super::outline::Outline;
use crate::outcome::{Files, folder_and_name, stem};

pub struct Project<'a> {
    pub outlines: Vec<Outline>,
    /// The files that are the suite's.
    supplied: &'a [String],
}

impl<'a> Project<'a> {
    pub fn read(files: &Files, supplied: &'a [String]) -> Self {
        // Eclipse adds a module-info.java that means nothing to a beginner's program.
        let is_read = |name: &str| FACTS.is_source(name) && !stem(name).ends_with("-info");
        let sources = files.iter().filter(|(name, _)| is_read(name));
        Self {
            outlines: sources
                .map(|(name, file)| Outline::read(name, &file.text()))
                .collect(),
            supplied,
        }
    }

    pub fn file(&self, name: &str) -> Option<&Outline> {
        self.outlines.iter().find(|outline| outline.file == name)
    }

    pub fn is_supplied(&self, outline: &Outline) -> bool {
        self.supplied.contains(&outline.file)
    }

    /// The files that could be the program `wanted`, when none has its name.
    pub fn entries(&self, wanted: Option<&str>) -> Vec<&Outline> {
        let outlines = || self.outlines.iter();
        let Some(wanted) = wanted else {
            let reach = |outline: &&Outline| (outline.has_main, self.used_by(&[outline]).len());
            return outlines().rev().max_by_key(reach).into_iter().collect();
        };
        let is_wanted = |name: &String| name.eq_ignore_ascii_case(wanted);
        let mut found: Vec<_> = outlines()
            .filter(|outline| outline.types.iter().any(is_wanted))
            .collect();
        if found.is_empty() {
            found.extend(outlines().filter(|outline| outline.inner_types.iter().any(is_wanted)));
        }
        found
    }

    /// `roots`, then every file that they use, directly or not.
    pub fn used_by<'p>(&'p self, roots: &[&'p Outline]) -> Vec<&'p Outline> {
        let mut used = roots.to_vec();
        let mut next = 0;
        while let Some(&user) = used.get(next) {
            next += 1;
            self.add_used(user, self.is_supplied(user), &mut used);
        }
        used
    }

    /// As `used_by`, with what a case's `steps` use. They are outlined as if they were a file.
    pub fn used_with_steps<'p>(
        &'p self,
        roots: &[&'p Outline],
        steps: &Outline,
    ) -> Vec<&'p Outline> {
        let mut roots = self.used_by(roots);
        let mut named: Vec<_> = self.outlines.iter().collect();
        named.retain(|outline| outline.types.iter().any(|name| steps.words.contains(name)));
        self.add_best(named, roots[0], &mut roots);
        self.used_by(&roots)
    }

    /// `used`, and each other file of the student's that could be compiled beside them. If that works, one build serves
    /// every question, and reflection finds any class.
    pub fn with_the_rest<'p>(&'p self, used: &[&'p Outline]) -> Vec<&'p Outline> {
        let is_test = |outline: &Outline| {
            outline.imports_from("org.junit.") || outline.imports_from("junit.")
        };
        let mut rest: Vec<_> = self.outlines.iter().collect();
        rest.retain(|outline| !self.is_supplied(outline) && !is_test(outline));
        let mut all = used.to_vec();
        self.add_best(rest, used[0], &mut all);
        all
    }

    /// The files with a `main` that use `entry`. Of several copies of one, it gives the best.
    pub fn starters_of<'p>(&'p self, entry: &'p Outline) -> Vec<&'p Outline> {
        let uses_entry = |outline: &Outline| {
            let used = self.used_by(&[outline]);
            used.iter().any(|other| other.file == entry.file)
        };
        let mut starters: Vec<_> = self.outlines.iter().collect();
        starters.retain(|outline| outline.has_main && uses_entry(outline));
        let mut best = Vec::new();
        self.add_best(starters, entry, &mut best);
        best
    }

    /// The suite's code may name a class in a string, for reflection.
    fn add_used<'p>(&'p self, user: &Outline, reflects: bool, used: &mut Vec<&'p Outline>) {
        let uses = |other: &Outline, name: &String| {
            refers_to(user, other, name) || (reflects && user.quoted.contains(name))
        };
        let is_used = |other: &&Outline| other.types.iter().any(|name| uses(other, name));
        let candidates: Vec<_> = self.outlines.iter().filter(is_used).collect();
        self.add_best(candidates.clone(), user, used);
        // A file that repeats one class may be the only one with another. Then javac should name the repeat.
        for other in candidates {
            let is_lacking = |name: &String| {
                let has_it =
                    |one: &&Outline| one.package == other.package && one.types.contains(name);
                name == stem(&other.file)
                    && refers_to(user, other, name)
                    && !used.iter().any(has_it)
            };
            if other.types.iter().any(is_lacking) {
                used.push(other);
            }
        }
    }

    /// Adds each candidate that declares no class which a better one, or one in `chosen`, declares too.
    fn add_best<'p>(
        &self,
        mut candidates: Vec<&'p Outline>,
        near: &Outline,
        chosen: &mut Vec<&'p Outline>,
    ) {
        candidates.sort_by_key(|other| {
            let shared = (folder_and_name(&near.file).0.split('/'))
                .zip(folder_and_name(&other.file).0.split('/'))
                .take_while(|(ours, theirs)| ours == theirs);
            (
                !self.is_supplied(other),
                other.chief_type() != stem(&other.file),
                Reverse(shared.count()),
                other.types.len(),
                other.file.len(),
            )
        });
        for candidate in candidates {
            let clashes = |other: &&Outline| {
                other.package == candidate.package
                    && other
                        .types
                        .iter()
                        .any(|name| candidate.types.contains(name))
            };
            if !chosen.iter().any(clashes) {
                chosen.push(candidate);
            }
        }
    }
}

/// Whether `name`, in `user`, can mean the type of that name in `other`.
fn refers_to(user: &Outline, other: &Outline, name: &str) -> bool {
    if !user.words.contains(name) || user.inner_types.contains(name) {
        return false;
    }
    let ending = format!(".{name}");
    if let Some(imported) = user.imports.iter().find(|path| path.ends_with(&ending)) {
        return *imported == other.qualified(name);
    }
    let is_spelt_out = || {
        other
            .package
            .split('.')
            .all(|part| user.words.contains(part))
    };
    user.package == other.package || is_spelt_out()
}
