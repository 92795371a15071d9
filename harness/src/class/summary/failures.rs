//! The sections on failures: cases to check, common causes, and those who lost much to one.

use std::collections::BTreeMap;

use super::text::{at_most_a_few, counted, joined, section};
use crate::class::failures::FailureGroup;
use crate::class::inputs::Class;
use crate::class::publish::Findings;
use crate::class::record::case_id;
use crate::report::explanation::YELLOW;
use crate::suite::places;

const MOST_GROUPS: usize = 5;

pub fn failures(class: &Class, findings: &Findings) -> String {
    let names: Vec<_> = class
        .suite
        .cases()
        .zip(places(class.suite))
        .map(|((question, case), place)| format!("{} ({place})", case_id(question, case)))
        .collect();
    let named = |cases: &[usize]| {
        cases
            .iter()
            .map(|&case| names[case].clone())
            .collect::<Vec<_>>()
    };
    let (doubts, others): (Vec<_>, Vec<_>) = findings
        .failures
        .groups
        .iter()
        .partition(|group| !group.doubted.is_empty());
    let doubts = doubts.iter().flat_map(|group| {
        let cases = named(&group.doubted).into_iter();
        let cases: Vec<_> = cases.map(|case| format!("in {case}")).collect();
        let cases = at_most_a_few(&cases).into_iter();
        [said(group)]
            .into_iter()
            .chain(cases.map(|case| format!("  {case}")))
    });
    let common = others.into_iter().filter(|group| group.members.len() > 1);
    joined([
        section(
            &format!(
                "{YELLOW}Check these cases: the strongest students disagree with them in the same way"
            ),
            doubts,
        ),
        section(
            &format!("{YELLOW}Check these cases: nobody passes them"),
            named(&findings.failures.never_passed),
        ),
        section("Common failures", common.take(MOST_GROUPS).map(said)),
        section(
            "Lost most of their marks to one cause, which a tutor might mend",
            heavy_losses(class, findings),
        ),
    ])
}

fn said(group: &FailureGroup) -> String {
    let free = if group.cost().is_zero() {
        " (costs no marks)"
    } else {
        ""
    };
    format!(
        "{} {}{free}",
        counted(group.members.len(), "student"),
        group.heading
    )
}

fn heavy_losses(class: &Class, findings: &Findings) -> Vec<String> {
    let mut by_cause: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (&person, loss) in &findings.heavy_losses {
        by_cause
            .entry(&loss.heading)
            .or_default()
            .push(class.list.people[person].label());
    }
    let lines = by_cause
        .into_iter()
        .map(|(heading, students)| format!("Those who {heading}: {}", students.join("; ")));
    lines.collect()
}
