//! Keeping the source of tests that are not public out of the files that public cases are given.

use std::collections::BTreeSet;

use super::diagnostic::{Diagnostic, Source};
use super::model::{Case, Question};
use super::redaction::{Redaction, Redactions};
use crate::language::{self, Exposure, LANGUAGES, Leak, Secrets, TestName};
use crate::outcome::{Files, Visibility};

/// A question, and the file from which it was read.
pub(super) struct Written {
    pub question: Question,
    pub source: Source,
}

/// A test that is not public, and where its case is.
struct Secret<'a> {
    name: TestName<'a>,
    source: &'a Source,
    index: usize,
}

pub(super) fn redactions(questions: &[Written]) -> Result<Redactions, Diagnostic> {
    let cases = || questions.iter().flat_map(|written| &written.question.cases);
    let mut redactions = Vec::new();
    for language in LANGUAGES {
        let is_own = |name: &TestName| language.facts().is_source(name.file);
        let mut secret = secret_tests(questions);
        secret.retain(|secret| is_own(&secret.name));
        let Some(reader) = language.test_reader().filter(|_| !secret.is_empty()) else {
            continue;
        };
        let public = || cases().filter(|case| is_public(case));
        let shown = public().flat_map(|case| case.trial.setup.support.keys());
        let shown: BTreeSet<&str> = shown.map(String::as_str).collect();
        let files: Files = cases()
            .flat_map(|case| case.trial.setup.support.clone())
            .collect();
        let public: Vec<_> = public().filter_map(|case| case.trial.test_name()).collect();
        let names: Vec<_> = secret.iter().map(|secret| secret.name).collect();
        let secrets = Secrets {
            files: &files,
            shown: &shown,
            public: &public,
            secret: &names,
        };
        let versions = language::withhold(reader, &secrets)
            .map_err(|Exposure { index, leak }| diagnostic(&secret[index], leak))?;
        for (name, public) in versions {
            if shown.contains(name.as_str()) || names.iter().any(|test| test.file == name) {
                let whole = files[&name].clone();
                redactions.push(Redaction {
                    name,
                    whole,
                    public,
                });
            }
        }
    }
    Ok(Redactions(redactions))
}

/// Whether a public case is given a file that could hold another question's tests.
pub(super) fn could_leak(question: &Question) -> bool {
    let public = question.cases.iter().filter(|case| is_public(case));
    let mut given = public.flat_map(|case| case.trial.setup.support.keys());
    given.any(|name| language::of(name).is_some_and(|language| language.test_reader().is_some()))
}

pub(super) fn apply(redactions: &Redactions, question: &mut Question) {
    for case in question.cases.iter_mut().filter(|case| is_public(case)) {
        let support = std::mem::take(&mut case.trial.setup.support).into_iter();
        let left = support.filter_map(|(name, file)| {
            let public = redactions.public_version(&name, file)?;
            Some((name, public))
        });
        case.trial.setup.support = left.collect();
    }
}

fn is_public(case: &Case) -> bool {
    case.visibility == Visibility::Public
}

fn secret_tests(questions: &[Written]) -> Vec<Secret<'_>> {
    let each = questions.iter().flat_map(|Written { question, source }| {
        let cases = question.cases.iter().enumerate();
        cases
            .filter(|(_, case)| !is_public(case))
            .filter_map(move |(index, case)| {
                let name = case.trial.test_name()?;
                Some(Secret {
                    name,
                    source,
                    index,
                })
            })
    });
    each.collect()
}

fn diagnostic(secret: &Secret, leak: Leak) -> Diagnostic {
    const OWN_FILE: &str = "move it to a file that no public case is given";
    let file = secret.name.file;
    let (why, advice) = match leak {
        Leak::NotFound { nearest } => (
            format!("the source of {file} does not define it"),
            match nearest {
                Some(nearest) => format!(
                    "the nearest name is `{nearest}`; if this test is made as the file loads, {OWN_FILE}"
                ),
                None => format!("if this test is made as the file loads, {OWN_FILE}"),
            },
        ),
        Leak::RunByPublicCase => (
            "a public case runs it too".into(),
            "give each public test a case of its own, in place of one for the whole class or file"
                .into(),
        ),
        Leak::CalledByPublicTest => (
            format!("other code in {file} calls it"),
            "move what the two tests share to a function that is not a test".into(),
        ),
        Leak::SharedParameters => (
            "its parameters cannot be told from a public case's in the source".into(),
            "give the hidden parameters a test function of their own".into(),
        ),
    };
    let title = format!("this test cannot be kept from students, because {why}");
    let key = format!("case.{}.test", secret.index);
    secret.source.fault(&key, title).advise(advice)
}
