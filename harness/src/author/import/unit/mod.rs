//! A course's unit tests: a file, a folder, a project, or a Gradescope autograder.
//!
//! `tree` reads the files, `project` finds the tests and the solution among them, `sorter` decides which code is
//! the students' and which the suite's, and `cases` writes a case for each test. Nothing is run.

mod cases;
mod data;
mod exercism;
mod gradescope;
mod project;
mod sessions;
mod shares;
mod sorter;
mod tree;

use std::path::Path;

use anyhow::Result;

use self::project::Project;
pub use self::sessions::has_sessions;
use self::shares::Shares;
use self::tree::Tree;
use super::{Imported, table};
use crate::language;
use crate::outcome::{Files, extension};
use crate::suite::STARTER;

const REFERENCE: &str = "reference";
/// Longer lists of names in a note are cut short.
const MOST_NAMES: usize = 6;

/// Whether a folder has tests that a framework would run, or at least no files of input and output.
pub fn is_likeliest_in(folder: &Path) -> bool {
    let is_of_a_run =
        |name: &String| ["in", "out"].contains(&extension(name).to_lowercase().as_str());
    Tree::read(folder)
        .is_ok_and(|tree| !tree.files.keys().any(is_of_a_run) || project::has_tests(&tree))
}

pub fn read(source: &Path, imported: &mut Imported) -> Result<()> {
    let tree = Tree::read(source)?;
    let Some(mut project) = Project::find(&tree)? else {
        sessions::read(&tree, imported);
        if imported.cases == 0 {
            imported.note(why_none(&tree));
        }
        return Ok(());
    };
    let program = imported
        .settings
        .get("program")
        .and_then(|name| name.as_str());
    let program = program.map(str::to_owned);
    project
        .adapt()
        .into_iter()
        .for_each(|note| imported.note(note));
    let shares = Shares::of(&project, program.as_deref());
    let mut recipe = project.reader.recipe(&project.files, &shares.given);
    let data = data::of(&project, &shares, &recipe);

    let language = project.language.facts().key;
    imported.settings.insert("language".into(), language.into());
    // Tests that were written with no limit in mind often need more than a case's defaults.
    let limits = table([("cpu", "10s".into()), ("memory", "768MB".into())]);
    imported.settings.insert("limits".into(), limits.into());
    let own_jars = recipe.classpath.iter().chain(&recipe.kept);
    let own_jars =
        own_jars.filter_map(|name| Some((name.clone(), project.files.get(name)?.clone())));
    imported.files.extend(own_jars);
    imported.files.extend(shares.given.clone());
    imported.files.extend(data.clone());
    if !recipe.classpath.is_empty() {
        imported
            .settings
            .insert("classpath".into(), recipe.classpath.clone().into());
    }
    add_work(&shares.solution, &shares.starter, imported);
    shares.describe(&project, imported);
    let notes = std::mem::take(&mut recipe.notes);
    cases::write(&project, &shares, &data, recipe.visibility, imported);
    notes.into_iter().for_each(|note| imported.note(note));
    gradescope::describe(&project.files, imported);
    let left = data::left_out(&project, &shares, imported);
    if !left.is_empty() && !project.is_one_file {
        imported.note(format!(
            "Left out, since no test names them: {}. Add any that the tests need to `support`.",
            listed(left)
        ));
    }
    describe_reference(imported);
    Ok(())
}

fn why_none(tree: &Tree) -> String {
    if tree.files.contains_key(".cs50.yml") {
        return "check50's checks are not unit tests. Write each as a `dialogue`, or use `turnmark record --new`.".into();
    }
    let runners = language::frameworks().map(|(_, framework)| framework.name());
    format!(
        "It looked for .in and .out files, doctests, and the tests of {}. For another framework, write a case with \
         `runner` set to \"tap\", \"xml\" or \"unity\". To name another kind of source, pass --from session, ed, classroom or kattis.",
        listed(runners)
    )
}

fn add_work(solution: &Files, starter: &Files, imported: &mut Imported) {
    for (folder, files) in [(REFERENCE, solution), (STARTER, starter)] {
        let moved = files
            .iter()
            .map(|(name, file)| (format!("{folder}/{name}"), file.clone()));
        imported.files.extend(moved);
    }
    if !solution.is_empty() {
        let reference = table([("path", REFERENCE.into())]);
        imported
            .settings
            .insert("reference".into(), reference.into());
    }
}

fn describe_reference(imported: &mut Imported) {
    imported.note(if imported.settings.contains_key("reference") {
        "The solution is in reference/. Try the suite on it with `turnmark check`."
    } else {
        "There is no solution here. Add one as `reference`, so that `turnmark check` can try the tests."
    });
}

fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let names: Vec<String> = names
        .into_iter()
        .map(|name| name.as_ref().to_owned())
        .collect();
    match names.split_at_checked(MOST_NAMES) {
        Some((first, rest)) if rest.len() > 1 => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
