//! Doubts about a suite that need no program to be run.

use super::remark::{Level, Remark};
use crate::outcome::Visibility;
use crate::report::text::full_name;
use crate::suite::{Content, Exchange, Suite};

pub fn all(suite: &Suite) -> impl Iterator<Item = Remark> {
    telling_names(suite).into_iter().chain(old_encodings(suite))
}

fn telling_names(suite: &Suite) -> Option<Remark> {
    let telling = suite.cases().filter(|(_, case)| {
        let own_name = case.trial.test_name().and_then(|test| test.within.last());
        let parameters = own_name.and_then(|name| name.get(name.find('[')?..));
        case.visibility != Visibility::Public
            && parameters.is_some_and(|text| case.name.contains(text))
    });
    let names: Vec<_> = telling
        .map(|(question, case)| full_name(&question.id, &case.name))
        .collect();
    let title = "students see the name of a hidden case, and these names show a test's parameters";
    (!names.is_empty()).then(|| Remark::new(Level::Warning, title, names))
}

/// A text file in an old encoding is compared byte for byte, which a right program's UTF-8 would fail.
fn old_encodings(suite: &Suite) -> Option<Remark> {
    let looks_like_text = |bytes: &[u8]| {
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        !bytes.iter().any(is_control)
            && bytes.iter().filter(|byte| byte.is_ascii()).count() * 2 > bytes.len()
    };
    let doubtful = suite.cases().filter(|(_, case)| {
        matches!(
            case.trial.run_case().map(|run| &run.exchange),
            Some(Exchange::Pipes { stdout: Some(Content::Bytes(file)), .. }) if looks_like_text(&file.bytes)
        )
    });
    let names: Vec<_> = doubtful
        .map(|(question, case)| full_name(&question.id, &case.name))
        .collect();
    let title = "expected output that is not UTF-8 is compared byte for byte; if it is text, save it again as UTF-8";
    (!names.is_empty()).then(|| Remark::new(Level::Warning, title, names))
}
