//! Which of a submission's files belong to one program.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::facts::Dialect;
use super::outline::Outline;
use super::syntax::Parsed;
use crate::language::crash::regex;
use crate::outcome::{Files, folder_and_name, stem};

const BUILD_SCRIPTS: [&str; 3] = ["makefile", "gnumakefile", "cmakelists.txt"];

#[derive(Clone, Copy)]
pub struct Project<'a> {
    pub dialect: &'a Dialect,
    pub files: &'a Files,
}

/// An `#include` of one of the submission's own files.
pub struct Inclusion<'a> {
    pub written: String,
    pub file: &'a str,
}

impl<'a> Project<'a> {
    /// The files that could be the program, when none has the name that is `wanted`.
    pub fn entries<'s>(self, sources: Vec<&'s str>, wanted: Option<&str>) -> Vec<&'s str> {
        let programs: Vec<_> = sources
            .iter()
            .copied()
            .filter(|file| self.outline(file).is_program)
            .collect();
        let is_one_project = programs.len() == 1 && sources.len() > 1;
        match wanted {
            None if programs.is_empty() => sources,
            None => programs,
            // Without such a sign, the one `main` may be the answer to another question.
            Some(name) if is_one_project && (name == "main" || self.has_target(name)) => programs,
            Some(_) => Vec::new(),
        }
    }

    /// `entry`, all that it includes, and the files that define what those need or what is `also_needed`.
    pub fn used_by(self, entry: &str, also_needed: &[String]) -> Vec<String> {
        let mut used = self.with_inclusions(entry);
        let mut spare: Vec<_> = self
            .sources()
            .filter(|file| !used.iter().any(|own| own == file))
            .map(|file| (file, self.outline(file)))
            .filter(|(_, outline)| !outline.is_program)
            .collect();
        let mut defined = HashSet::new();
        let mut needed: HashSet<_> = also_needed.iter().cloned().collect();
        let mut read = 0;
        while !spare.is_empty() {
            for file in &used[read..] {
                let outline = self.outline(file);
                defined.extend(outline.defined);
                needed.extend(outline.needed);
            }
            read = used.len();
            let is_lacking = |name: &String| {
                !defined.contains(name) && needed.contains(name.rsplit("::").nth(1).unwrap_or(name))
            };
            // Of `list.c` and `old/list copy.c`, the first is the one that is meant.
            let best = spare
                .iter()
                .filter(|(_, outline)| outline.defined.iter().any(is_lacking))
                .map(|(file, _)| *file)
                .min_by_key(|file| {
                    let has_header = used.iter().any(|header| stem(header) == stem(file));
                    (!has_header, distance(entry, file), file.len())
                });
            let Some(best) = best else { break };
            for file in self.with_inclusions(best) {
                spare.retain(|(other, _)| *other != file);
                if !used.contains(&file) {
                    used.push(file);
                }
            }
        }
        used
    }

    /// Those of the `used` files that the compiler is given. It reaches the rest through `#include`.
    pub fn units(self, used: &[String]) -> Vec<String> {
        let inclusions = used.iter().flat_map(|file| self.inclusions(file));
        let included: HashSet<_> = inclusions.map(|inclusion| inclusion.file).collect();
        let is_unit = |file: &&String| {
            **file == used[0]
                || (self.dialect.facts.is_source(file) && !included.contains(file.as_str()))
        };
        used.iter().filter(is_unit).cloned().collect()
    }

    /// The only program that uses what `library` defines.
    pub fn caller_of(self, library: &str) -> Option<&'a str> {
        let defined = self.outline(library).defined;
        let mut callers = self.sources().filter(|file| {
            let outline = self.outline(file);
            let is_used = |name: &String| {
                !outline.defined.contains(name)
                    && name.split("::").any(|part| outline.needed.contains(part))
            };
            outline.is_program && defined.iter().any(is_used)
        });
        callers.next().filter(|_| callers.next().is_none())
    }

    pub fn sources(self) -> impl Iterator<Item = &'a str> {
        let names = self.files.keys().map(String::as_str);
        names.filter(move |file| self.dialect.facts.is_source(file))
    }

    pub fn parse(self, file: &str) -> Parsed {
        Parsed::new(self.dialect.grammar, &self.files[file].text())
    }

    pub fn outline(self, file: &str) -> Outline {
        Outline::of(&self.parse(file))
    }

    pub fn with_inclusions(self, file: &str) -> Vec<String> {
        let mut found = vec![file.to_owned()];
        let mut read = 0;
        while let Some(next) = found.get(read) {
            for Inclusion { file, .. } in self.inclusions(next) {
                if !found.iter().any(|known| known == file) {
                    found.push(file.to_owned());
                }
            }
            read += 1;
        }
        found
    }

    pub fn inclusions(self, file: &str) -> Vec<Inclusion<'a>> {
        static INCLUDE: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"(?mR)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)"#));
        let text = self.files[file].text();
        let directives = INCLUDE.captures_iter(&text);
        directives
            .filter_map(|found| {
                let written = found[2].to_owned();
                let file = self.resolve(file, &written, &found[1] == "\"")?;
                Some(Inclusion { written, file })
            })
            .collect()
    }

    /// The file beside `from`, or else the nearest whose path ends as is `written`.
    fn resolve(self, from: &str, written: &str, is_quoted: bool) -> Option<&'a str> {
        let beside = normalised(&format!("{}{written}", folder_and_name(from).0));
        if is_quoted && let Some((file, _)) = self.files.get_key_value(&beside) {
            return Some(file);
        }
        // A file of the student's must not take the place of one of the library's by chance.
        let ending = if is_quoted {
            format!("/{written}")
        } else {
            format!("/include/{written}")
        };
        let names = self.files.keys().map(String::as_str);
        names
            .filter(|file| format!("/{file}").ends_with(&ending))
            .min_by_key(|file| distance(from, file))
    }

    fn has_target(self, name: &str) -> bool {
        self.files.iter().any(|(path, file)| {
            BUILD_SCRIPTS.contains(&folder_and_name(path).1.to_lowercase().as_str())
                && file
                    .text()
                    .split([' ', '\t', '\r', '\n', ':', '=', '(', ')', '/'])
                    .any(|word| word == name)
        })
    }
}

/// A path without `.` and `..`.
pub fn normalised(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// How many folders must be left and entered to get from one file to another.
fn distance(from: &str, to: &str) -> usize {
    let [from, to] = [from, to].map(|file| folder_and_name(file).0.split_terminator('/'));
    let pairs = from.clone().zip(to.clone());
    let shared = pairs.take_while(|(left, right)| left == right).count();
    from.count() + to.count() - 2 * shared
}
