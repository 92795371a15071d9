//! The files of tests in a bundle. The suite has already cut the hidden tests out of those that a framework runs.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::contents::Contents;
use crate::language;
use crate::outcome::{File, folder_and_name, stem};
use crate::report::text::full_name;
use crate::suite::{Case, Kind, Suite, Test, test_files};

pub fn carry(suite: &Suite, keeps: &dyn Fn(&Case) -> bool, contents: &mut Contents) -> Result<()> {
    let kept = suite.cases().filter(|(_, case)| keeps(case));
    let files: BTreeSet<&str> = kept
        .filter_map(|(_, case)| Some(case.trial.test_name()?.file))
        .collect();
    let mut all = files
        .into_iter()
        .flat_map(|file| test_files(&suite.folder, file));
    all.try_for_each(|file| contents.add(&file, &suite.folder.join(&file)))
}

/// The source of a test that a command reports on cannot be cut, since we do not know its framework.
pub fn ensure_none_reported(suite: &Suite, keeps: &dyn Fn(&Case) -> bool) -> Result<()> {
    let kept: Vec<&Case> = suite
        .cases()
        .map(|(_, case)| case)
        .filter(|case| keeps(case))
        .collect();
    for (question, case) in suite.cases().filter(|(_, case)| !keeps(case)) {
        let Kind::Test(Test::Reported { name, .. }) = &case.trial.kind else {
            continue;
        };
        let is_public_too = kept.iter().any(|other| {
            matches!(&other.trial.kind, Kind::Test(Test::Reported { name: same, .. }) if same == name)
        });
        // A report joins a test's own name to those of its groups.
        let own_name = name
            .rsplit(['.', ':', '>', '/'])
            .next()
            .unwrap_or(name)
            .trim();
        let alike = kept
            .iter()
            .filter(|other| other.trial.setup.launch == case.trial.setup.launch);
        let mut given = alike.flat_map(|other| {
            other
                .trial
                .setup
                .support
                .iter()
                .chain(&other.trial.setup.files)
        });
        if let Some((file, _)) = given.find(|(_, file)| !is_public_too && has(file, own_name)) {
            bail!(
                "students would get {file}, which holds the test of {}, and that case is not public. \
                 Move the hidden tests to a file of their own, and give only their cases that `support` and a `run` for it",
                full_name(&question.id, &case.name)
            );
        }
    }
    Ok(())
}

/// The files that students get although only hidden tests name them. A program may open one by itself, so they stay.
pub fn doubtful(suite: &Suite, keeps: &dyn Fn(&Case) -> bool) -> Vec<String> {
    let kept = suite.cases().filter(|(_, case)| keeps(case));
    let given: Vec<_> = kept
        .flat_map(|(_, case)| &case.trial.setup.support)
        .collect();
    let names: BTreeSet<&String> = given.iter().map(|(name, _)| *name).collect();
    let is_doubtful = |name: &&String| {
        let own = folder_and_name(name).1;
        let mut cut = suite.redactions.0.iter();
        cut.any(|redaction| has(&redaction.whole, own) && redaction.name != **name)
            && !given.iter().any(|(_, file)| has(file, own))
    };
    let warning = |name| {
        format!(
            "students get {name}, which only hidden tests name. To keep it from them, list it in the `support` of those cases alone"
        )
    };
    // A model solution that hidden tests compare with is often imported at the top of a file that has public tests too.
    let is_only_imported = |name: &&String| {
        let count = |file: &File| file.text().matches(stem(name)).count();
        let mut cut = suite
            .redactions
            .0
            .iter()
            .filter(|redaction| redaction.name != **name);
        let mut users = given
            .iter()
            .filter(|(other, file)| other != name && count(file) > 0);
        language::is_code(name)
            && users.all(|(_, file)| count(file) == 1)
            && cut.any(|file| count(&file.whole) > 1 && file.public.as_ref().map(count) == Some(1))
    };
    let import_warning = |name| {
        format!(
            "students get {name}, which only hidden tests seem to use. To keep it from them, import it inside those tests, and list it in the `support` of their cases alone"
        )
    };
    let named = names.iter().copied().filter(is_doubtful).map(warning);
    let imported = names
        .iter()
        .copied()
        .filter(is_only_imported)
        .map(import_warning);
    named.chain(imported).collect()
}

fn has(file: &File, text: &str) -> bool {
    !text.is_empty() && file.text().contains(text)
}
