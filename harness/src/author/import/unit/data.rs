//! Which of a project's other files are data that the tests may read.

use std::collections::BTreeSet;

use super::gradescope;
use super::project::Project;
use super::shares::Shares;
use super::tree::is_among_tests;
use crate::author::import::Imported;
use crate::language::{self, FoundTest, Recipe, Secrets};
use crate::outcome::{File, Files, extension, folder_and_name, stem};

const DATA: [&str; 10] = [
    "txt",
    "csv",
    "tsv",
    "json",
    "xml",
    "dat",
    "in",
    "out",
    "ans",
    "properties",
];
const DOCUMENTS: [&str; 4] = ["md", "pdf", "rst", "html"];

/// Other files, such as an autograder's deploy key, must not reach students.
pub fn of(project: &Project, shares: &Shares, recipe: &Recipe) -> Files {
    let code = text_of(shares.given.values().chain(shares.solution.values()));
    let is_named = |name: &str| {
        let (folder, own) = folder_and_name(name);
        let inner = folder
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or_default();
        let is_quoted = |quote: char| {
            [quote, '/']
                .iter()
                .any(|end| code.contains(&format!("{quote}{inner}{end}")))
        };
        (own.contains('.') && code.contains(own))
            || code.contains(&format!("\"{own}\""))
            || code.contains(&format!("'{own}'"))
            || (!inner.is_empty() && ['"', '\''].into_iter().any(is_quoted))
    };
    let looks_like_data = |name: &str| {
        is_among_tests(name) || name.contains("/resources/") || DATA.contains(&extension(name))
    };
    let mut data = project.files.clone();
    data.retain(|name, _| {
        let is_other = language::is_code(name)
            || is_tooling(project, name)
            || recipe.classpath.contains(name)
            || shares.given.contains_key(name)
            // It would be read as a question.
            || (extension(name) == "toml" && !name.contains('/'));
        !is_other && (is_named(name) || (!project.is_one_file && looks_like_data(name)))
    });
    data
}

/// The data and the helpers that only hidden tests name, which students must not get.
pub fn secret<'a>(
    project: &Project,
    shares: &'a Shares,
    tests: &[FoundTest],
    data: &'a Files,
) -> BTreeSet<&'a str> {
    let names = |is_public: bool| -> Vec<_> {
        let chosen = tests.iter().filter(|test| test.is_public() == is_public);
        chosen.map(FoundTest::name).collect()
    };
    let secrets = Secrets {
        files: &shares.given,
        shown: &shares.given.keys().map(String::as_str).collect(),
        public: &names(true),
        secret: &names(false),
    };
    let versions = language::withhold(project.reader, &secrets).unwrap_or_default();
    let public = shares
        .given
        .iter()
        .filter_map(|(name, whole)| versions.get(name).map_or(Some(whole), Option::as_ref));
    let public = text_of(
        public
            .chain(shares.solution.values())
            .chain(shares.starter.values()),
    );
    let whole = text_of(shares.given.values());
    let is_secret = |name: &&str| {
        let own = if language::is_code(name) {
            stem(name)
        } else {
            folder_and_name(name).1
        };
        // With no solution to read, there is no telling what a program uses by itself.
        let is_known = is_among_tests(name) || !shares.solution.is_empty();
        // A file that makes its folder a package is used without being named.
        let is_used_by_name = own.starts_with(char::is_alphanumeric);
        is_known && is_used_by_name && whole.contains(own) && !public.contains(own)
    };
    let all = data.keys().chain(shares.given.keys());
    all.map(String::as_str).filter(is_secret).collect()
}

fn text_of<'a>(files: impl Iterator<Item = &'a File>) -> String {
    files.map(File::text).collect()
}

/// What the suite has no copy of, apart from what plainly belongs to another tool or is for people to read.
pub fn left_out(project: &Project, shares: &Shares, imported: &Imported) -> Vec<String> {
    let is_taken = |name: &str| {
        imported.files.contains_key(name)
            || shares.solution.contains_key(name)
            || shares.starter.contains_key(name)
    };
    let is_of_note = |name: &&String| {
        !is_taken(name)
            && !is_tooling(project, name)
            && !DOCUMENTS.contains(&extension(name))
            && !project.files[*name].bytes.is_empty()
    };
    project.files.keys().filter(is_of_note).cloned().collect()
}

fn is_tooling(project: &Project, name: &str) -> bool {
    let layout = project.reader.layout();
    let mut known = layout.markers.iter().chain(layout.tooling);
    known.any(|known| *known == name)
        || [gradescope::SCRIPT, gradescope::SETUP].contains(&name)
        || language::is_product(name)
}
