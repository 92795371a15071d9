//! A question for each test file, with a case for each of its tests.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use super::project::Project;
use super::shares::Shares;
use super::{data, listed};
use crate::author::import::{Imported, table};
use crate::author::pack::number;
use crate::author::test_cases;
use crate::language::FoundTest;
use crate::outcome::{Files, Marks, Visibility, stem};

/// `default` is the visibility of a test that states none.
pub fn write(
    project: &Project,
    shares: &Shares,
    data: &Files,
    default: Option<Visibility>,
    imported: &mut Imported,
) {
    let (skipped, tests): (Vec<_>, Vec<_>) = project.tests.iter().partition(|test| test.is_skipped);
    let is_weighted = tests.iter().any(|test| test.weight.is_some());
    let mut remarks: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    remarks.insert(
        "Tests that the source skips were left out",
        skipped.iter().map(|test| own_name(test)).collect(),
    );
    let mut completed = Vec::new();
    for test in tests {
        let mut remark = |text| remarks.entry(text).or_default().extend([own_name(test)]);
        test.not_carried_over.iter().for_each(|text| remark(text));
        if is_weighted && test.weight.is_none() {
            remark("A test with no weight earns nothing, as on Gradescope");
        }
        if test.is_template {
            remark(
                "Some tests are made only as their file loads, so one case stands for their whole class",
            );
        }
        completed.push(FoundTest {
            weight: test.weight.or(is_weighted.then(Marks::default)),
            visibility: test.visibility.or(default),
            ..test.clone()
        });
    }

    let secret = data::secret(project, shares, &completed, data);
    for (file, uses) in &shares.uses {
        let own: Vec<_> = completed
            .iter()
            .filter(|test| test.file == *file)
            .cloned()
            .collect();
        let mut own = without_templates(own);
        own.sort_by_key(|test| test.number.as_deref().map(numeric_order));
        let mut settings = Table::new();
        if let Some(program) = uses
            .program
            .clone()
            .filter(|_| !imported.settings.contains_key("program"))
        {
            settings.insert("program".into(), program.into());
        }
        settings.extend(
            own.first()
                .map(|test| ("runner".into(), test.runner.into())),
        );
        let unasked = project.reader.companions(file);
        let given = uses.given.iter().chain(data.keys());
        let given = given
            .filter(|name| !unasked.contains(name))
            .map(String::as_str);
        let given: BTreeSet<&str> = given.collect();
        let for_hidden = shortened(given.clone(), &imported.files);
        let support = if own.iter().any(FoundTest::is_public) {
            shortened(&given - &secret, &imported.files)
        } else {
            for_hidden.clone()
        };
        let for_hidden = Some(for_hidden).filter(|all| *all != support);
        settings.extend((!support.is_empty()).then(|| ("support".into(), support.into())));
        if is_weighted {
            settings.insert(
                "marks".into(),
                number(own.iter().filter_map(|test| test.weight).sum()),
            );
        }
        let cases = own.iter().map(|test| {
            let is_shared = |other: &FoundTest| {
                other.within != test.within && own_name(other) == own_name(test)
            };
            let is_public = test.is_public();
            let mut case = table([(
                "name",
                test_cases::name(test, is_public, own.iter().any(is_shared)).into(),
            )]);
            case.extend(test_cases::keys(test));
            let support = for_hidden.clone().filter(|_| !is_public);
            case.extend(support.map(|all| ("support".into(), all.into())));
            case
        });
        imported.question(&free_id(file, imported), settings, cases.collect());
    }

    if completed
        .iter()
        .any(|test| test.visibility == Some(Visibility::Private))
    {
        imported.note("The tests that Gradescope hid are private. Set `release` to show students their verdicts from some date.");
    }
    for (text, names) in remarks.into_iter().filter(|(_, names)| !names.is_empty()) {
        imported.note(format!("{text} ({}).", listed(names)));
    }
}

fn own_name(test: &FoundTest) -> &str {
    test.within.last().map_or(&test.file, String::as_str)
}

/// The names of the tests that a template makes are not known, so its class or file becomes one test.
fn without_templates(mut tests: Vec<FoundTest>) -> Vec<FoundTest> {
    while let Some(place) = tests.iter().position(|test| test.is_template) {
        let mut group = FoundTest {
            runner: tests[place].runner,
            file: tests[place].file.clone(),
            within: tests[place].within.clone(),
            ..FoundTest::default()
        };
        group.within.pop();
        let members: Vec<_> = tests
            .extract_if(.., |test| group.name().covers(&test.within))
            .collect();
        group.weight = members.iter().map(|test| test.weight).sum();
        let visibilities = members.iter().filter_map(|test| test.visibility);
        group.visibility = visibilities.max();
        tests.insert(place.min(tests.len()), group);
    }
    tests
}

/// 1.2 comes before 1.10.
fn numeric_order(number: &str) -> Vec<u64> {
    let parts = number.split(|c: char| !c.is_ascii_digit());
    parts.filter_map(|part| part.parse().ok()).collect()
}

/// The names, with a folder in place of its files wherever all of them are among the names.
fn shortened(names: BTreeSet<&str>, all: &Files) -> Vec<Value> {
    let is_whole = |folder: &&str| {
        let inside = format!("{folder}/");
        let mut files = all.keys().filter(|name| name.starts_with(&inside));
        files.clone().count() > 1 && files.all(|name| names.contains(name.as_str()))
    };
    let shortest = names.iter().map(|name| {
        let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        folders.find(is_whole).unwrap_or(name)
    });
    BTreeSet::from_iter(shortest)
        .into_iter()
        .map(Value::from)
        .collect()
}

fn free_id(file: &str, imported: &Imported) -> String {
    let numbered = (2..).map(|number| format!("{}-{number}", stem(file)));
    let mut ids = [stem(file).to_owned()].into_iter().chain(numbered);
    let free = ids.find(|id| id != "suite" && !imported.files.contains_key(&format!("{id}.toml")));
    free.unwrap_or_default()
}
