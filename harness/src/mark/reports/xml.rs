//! JUnit XML, as most frameworks write it.

use roxmltree::{Document, Node};

use super::entry::{Entry, Reported};

const DEEPEST: usize = 12;

/// None, if the report is not whole.
pub(super) fn entries(report: &str) -> Vec<Entry> {
    // What the code under test prints may stand around it.
    let start = report.find("<testsuite").unwrap_or(0);
    let closing = report.rfind("</testsuite").unwrap_or(start);
    let end = report[closing..]
        .find('>')
        .map_or(report.len(), |length| closing + length + 1);
    let Some(document) = report
        .get(start..end)
        .and_then(|xml| Document::parse(xml).ok())
    else {
        return Vec::new();
    };
    let tests = document
        .descendants()
        .filter(|node| node.has_tag_name("testcase"));
    tests
        .map(|test| Entry {
            path: path(test),
            outcome: outcome(test),
        })
        .collect()
}

fn path(test: Node) -> Vec<String> {
    let suites = test
        .ancestors()
        .filter(|node| node.has_tag_name("testsuite"))
        .take(DEEPEST);
    let mut path: Vec<&str> = suites.filter_map(|suite| suite.attribute("name")).collect();
    path.reverse();
    // Node's runner gives every test the class `test`.
    let class = test
        .attribute("classname")
        .filter(|class| *class != "test" && path.last() != Some(class));
    path.extend(class);
    path.extend(test.attribute("name"));
    path.into_iter().map(str::to_owned).collect()
}

fn outcome(test: Node) -> Reported {
    let said = |tag: &str| {
        let child = test.children().find(|child| child.has_tag_name(tag))?;
        let text = child.attribute("message").or(child.text());
        Some(text.unwrap_or_default().trim().to_owned())
    };
    if let Some(message) = said("failure") {
        Reported::Failed(message)
    } else if let Some(message) = said("error") {
        Reported::Raised(message)
    } else if let Some(reason) = said("skipped") {
        Reported::Skipped(reason)
    } else if matches!(test.attribute("status"), Some("notrun" | "disabled")) {
        Reported::Skipped(String::new())
    } else {
        Reported::Passed
    }
}
