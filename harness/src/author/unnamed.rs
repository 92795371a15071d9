//! The tests that a suite's files have, and that no case names.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result};
use toml::Table;
use toml_edit::DocumentMut;

use super::{pack, test_cases, write};
use crate::language::{self, FoundTest, TestName};
use crate::mark::{Marker, Work};
use crate::outcome::Visibility;
use crate::suite::{Case, Kind, Question, Suite, Test, Trial};

/// The keys of a case that say nothing of how its test is run.
const OWN_KEYS: [&str; 6] = ["name", "test", "needs", "hint", "weight", "visibility"];

pub struct Unnamed<'a> {
    pub question: &'a Question,
    /// The place of a case in that question whose test stands beside this one.
    neighbour: usize,
    /// A test that a command reports on has only its name, as its file.
    test: FoundTest,
    /// That of the least visible test beside it.
    visibility: Visibility,
}

/// Those beside the tests of `suite`, which may be one question of `whole`. The frameworks themselves are asked if
/// there is a reference for the tests to load.
pub fn find<'a>(
    suite: &'a Suite,
    whole: &Suite,
    marker: &Marker,
    reference: Option<&Work>,
) -> Vec<Unnamed<'a>> {
    let mut asked = HashSet::new();
    let mut unnamed = Vec::new();
    for question in &suite.questions {
        for (neighbour, case) in question.cases.iter().enumerate() {
            let Some(origin) = origin(&case.trial).filter(|origin| asked.insert(origin.clone()))
            else {
                continue;
            };
            let cases = whole.cases().map(|(_, case)| case);
            let beside: Vec<&Case> = cases
                .filter(|other| self::origin(&other.trial).as_ref() == Some(&origin))
                .collect();
            let trial = suite.redactions.undone(&case.trial);
            let tests = match trial.test_name() {
                Some(name) => in_file(name.file, &trial, &beside, marker, reference),
                None => in_report(&trial, whole, marker, reference),
            };
            unnamed.extend(tests.into_iter().map(|test| {
                Unnamed {
                    question,
                    neighbour,
                    test,
                    visibility: beside
                        .iter()
                        .map(|case| case.visibility)
                        .max()
                        .unwrap_or_default(),
                }
            }));
        }
    }
    unnamed
}

impl Unnamed<'_> {
    pub fn id(&self) -> String {
        test_cases::id(&self.test)
    }

    /// The text of the question's file, with a case for this test at its end.
    pub fn added_to(&self, text: &str) -> Result<String> {
        let mut document: DocumentMut = text.parse()?;
        let written: Table = text.parse()?;
        let cases = written.get("case").and_then(|cases| cases.as_array());
        let cases = cases.context("the question file has changed meanwhile")?;
        let mut test = self.test.clone();
        // To show a test is for the instructor to decide: it cannot be undone.
        let visibility = *test.visibility.get_or_insert(self.visibility);
        let name = test_cases::name(&test, visibility == Visibility::Public, false);
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let is_free = |name: &String| {
            cases
                .iter()
                .all(|case| case.get("name").and_then(|own| own.as_str()) != Some(name))
        };
        let name = [name.clone()].into_iter().chain(numbered).find(is_free);

        let mut case = Table::from_iter([("name".into(), name.unwrap_or_default().into())]);
        case.extend(test_cases::keys(&test));
        let neighbour = cases.get(self.neighbour).and_then(|case| case.as_table());
        let settings = neighbour
            .into_iter()
            .flatten()
            .filter(|(key, _)| !OWN_KEYS.contains(&key.as_str()));
        case.extend(settings.map(|(key, value)| (key.clone(), value.clone())));
        let case = pack::keys(&case);
        match document
            .get_mut("case")
            .and_then(|cases| cases.as_array_mut())
        {
            Some(inline) => {
                let table = case
                    .parse::<DocumentMut>()?
                    .as_table()
                    .clone()
                    .into_inline_table();
                inline.push_formatted(toml_edit::Value::from(table).decorated("\n  ", ""));
                Ok(document.to_string())
            }
            None => Ok(write::appended(text, &format!("[[case]]\n{case}"))),
        }
    }
}

/// What tests have in common if they come from one file, or from one report.
fn origin(trial: &Trial) -> Option<String> {
    match &trial.kind {
        Kind::Test(Test::Framework { file, .. }) => Some(file.clone()),
        Kind::Test(Test::Reported { report, args, .. }) => {
            Some(serde_json::json!([trial.setup.launch, report, args]).to_string())
        }
        Kind::Rules(_) | Kind::Run(_) => None,
    }
}

fn in_file(
    file: &str,
    trial: &Trial,
    beside: &[&Case],
    marker: &Marker,
    reference: Option<&Work>,
) -> Vec<FoundTest> {
    let reader = language::of(file).and_then(|language| language.test_reader());
    let outline = reader
        .map(|reader| reader.outline(&trial.setup.support))
        .unwrap_or_default();
    // A reference that cannot load the tests fails their cases, which is reported in its own place.
    let listed = reference.and_then(|reference| marker.tests_beside(reference, trial).ok());
    let listed = listed
        .filter(|listed| !listed.is_empty())
        .unwrap_or_else(|| {
            let read = outline
                .tests
                .iter()
                .filter(|test| test.file == file && !test.is_template);
            read.map(|test| test.within.clone()).collect()
        });
    let names: Vec<TestName> = beside
        .iter()
        .filter_map(|case| case.trial.test_name())
        .collect();
    // A case may spell its test's name in another way than the framework lists it.
    let respelt = names
        .iter()
        .filter(|name| !listed.iter().any(|within| name.covers(within)));
    let respelt = respelt.flat_map(|name| outline.named(*name));
    let respelt: BTreeSet<&Vec<String>> = respelt.map(|test| &test.within).collect();
    let is_named = |within: &Vec<String>| {
        respelt.contains(within) || names.iter().any(|name| name.covers(within))
    };
    let described = listed
        .iter()
        .filter(|within| !is_named(within))
        .map(|within| {
            let read = outline
                .named(TestName { file, within })
                .first()
                .copied()
                .cloned();
            FoundTest {
                file: file.to_owned(),
                within: within.clone(),
                ..read.unwrap_or_default()
            }
        });
    described.filter(|test| !test.is_skipped).collect()
}

fn in_report(
    trial: &Trial,
    whole: &Suite,
    marker: &Marker,
    reference: Option<&Work>,
) -> Vec<FoundTest> {
    let named = whole
        .cases()
        .filter_map(|(_, case)| match &case.trial.kind {
            Kind::Test(Test::Reported { name, .. }) => Some(name.as_str()),
            _ => None,
        });
    let named: Vec<&str> = named.collect();
    let others =
        reference.and_then(|reference| marker.reported_besides(reference, trial, &named).ok());
    let tests = others.into_iter().flatten().map(|name| FoundTest {
        file: name,
        ..FoundTest::default()
    });
    tests.collect()
}
