//! `--format junit`, as GitLab and Jenkins read it.

use quick_xml::escape::escape;

use super::explanation::{explain, plain};
use crate::compare::visible;
use crate::outcome::{CaseView, QuestionView, View};

pub fn render(view: &View) -> String {
    let suites: String = view.questions.iter().map(question).collect();
    let (name, counts) = (line(&view.suite), counts(&view.cases().collect::<Vec<_>>()));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{name}\"{counts}>\n{suites}</testsuites>\n"
    )
}

fn question(question: &QuestionView) -> String {
    let id = line(&question.id);
    let cases = question.cases.iter().map(|case| {
        let start = format!(
            "    <testcase classname=\"{id}\" name=\"{}\"",
            line(&case.name)
        );
        let Some(tag) = element(case) else {
            return start + "/>\n";
        };
        let message = line(&case.message().unwrap_or_default().replace('\n', " "));
        let body = plain(&explain(case))
            .lines()
            .map(line)
            .collect::<Vec<_>>()
            .join("\n");
        format!("{start}>\n      <{tag} message=\"{message}\">{body}</{tag}>\n    </testcase>\n")
    });
    let counts = counts(&question.cases.iter().collect::<Vec<_>>());
    format!(
        "  <testsuite name=\"{id}\"{counts}>\n{}  </testsuite>\n",
        cases.collect::<String>()
    )
}

/// A case of weight 0 must not turn a pipeline red, so its failure is a skip.
fn element(case: &CaseView) -> Option<&'static str> {
    match () {
        () if case.passed() => None,
        () if !case.counts => Some("skipped"),
        () if case.is_error() => Some("error"),
        () => Some("failure"),
    }
}

fn counts(cases: &[&CaseView]) -> String {
    let [failures, errors, skipped] = ["failure", "error", "skipped"].map(|tag| {
        cases
            .iter()
            .filter(|case| element(case) == Some(tag))
            .count()
    });
    format!(
        r#" tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#,
        cases.len()
    )
}

/// XML forbids most control characters even as references, so they are drawn.
fn line(text: &str) -> String {
    escape(visible(text)).into_owned()
}
