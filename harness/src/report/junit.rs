//! `--format junit`, as GitLab and Jenkins read it.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::explanation::{explain, plain};
use crate::compare::visible;
use crate::outcome::{CaseView, QuestionView, View};

pub fn render(view: &View) -> String {
    let mut report = Report::new(visible(&view.suite));
    report.add_test_suites(view.questions.iter().map(suite));
    report.to_string().expect("text can be written to memory")
}

fn suite(question: &QuestionView) -> TestSuite {
    let id = visible(&question.id);
    let mut suite = TestSuite::new(&id);
    suite.add_test_cases(question.cases.iter().map(|case| {
        let mut test = TestCase::new(visible(&case.name), status(case));
        test.set_classname(&id);
        test
    }));
    suite
}

fn status(case: &CaseView) -> TestCaseStatus {
    if case.passed() {
        return TestCaseStatus::success();
    }
    // A case of weight 0 must not turn a pipeline red, so its failure is a skip.
    let mut status = if !case.counts {
        TestCaseStatus::skipped()
    } else if case.is_error() {
        TestCaseStatus::non_success(NonSuccessKind::Error)
    } else {
        TestCaseStatus::non_success(NonSuccessKind::Failure)
    };
    // XML forbids most control characters. They are drawn, since dropping one could hide the very difference.
    let message = visible(
        &super::wording::message(case)
            .unwrap_or_default()
            .replace('\n', " "),
    );
    let lines: Vec<_> = plain(&explain(case)).lines().map(visible).collect();
    status
        .set_message(message)
        .set_description(lines.join("\n"));
    status
}
