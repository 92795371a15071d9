//! What a platform's machine must install to mark a suite.

use std::collections::BTreeSet;

use crate::language::{LANGUAGES, Language, Requirements, TestSetting};
use crate::suite::{Case, Kind, Suite, Test};

/// Ubuntu's packages for each language that the cases accept, and for checkers.
pub fn of_languages(cases: &[&Case]) -> BTreeSet<&'static str> {
    let is_accepted = |language: &&Language| {
        cases.iter().any(|case| match case.trial.test_name() {
            Some(test) => language.facts().is_source(test.file),
            None => case
                .trial
                .setup
                .launch
                .language
                .is_none_or(|only| only == **language),
        })
    };
    // The first language is the one in which most checkers are written.
    let languages = LANGUAGES.iter().filter(is_accepted).chain(&LANGUAGES[..1]);
    let packages = languages.flat_map(|language| language.facts().packages);
    packages.copied().collect()
}

/// The test frameworks, and the libraries that the cases' files use.
pub fn of_tests(suite: &Suite, cases: &[&Case]) -> Requirements {
    let setups = || cases.iter().map(|case| &case.trial.setup);
    let mut all = Requirements::default();
    for language in LANGUAGES {
        let runners = cases.iter().filter_map(|case| match &case.trial.kind {
            Kind::Test(Test::Framework { runner, file, .. })
                if language.facts().is_source(file) =>
            {
                Some(runner.as_str())
            }
            _ => None,
        });
        let setting = TestSetting {
            suite_folder: &suite.folder,
            runners: runners.collect(),
            support: setups().flat_map(|setup| setup.support.clone()).collect(),
            classpath: setups().flat_map(|setup| &setup.launch.classpath).collect(),
        };
        if let Some(reader) = language.test_reader() {
            let own = reader.requirements(&setting);
            all.packages.extend(own.packages);
            all.commands.extend(own.commands);
        }
    }
    all
}

/// Shell commands of one line each, for root. There are none if nothing is needed.
pub fn commands(requirements: Requirements) -> Vec<String> {
    if requirements.packages.is_empty() {
        return requirements.commands;
    }
    let packages = Vec::from_iter(BTreeSet::from_iter(requirements.packages)).join(" ");
    let install = format!(
        "env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends {packages}"
    );
    ["apt-get update".to_owned(), install]
        .into_iter()
        .chain(requirements.commands)
        .collect()
}
