//! What could make the uploaded marks wrong.

use super::text::{a_few, counted};
use crate::class::inputs::Class;
use crate::class::matching::NOT_UTF_8;
use crate::class::publish::Findings;
use crate::class::record::Status;

pub fn warnings(class: &Class, findings: &Findings) -> Vec<String> {
    let mut warnings = class.decisions.manual.warnings.clone();
    warnings.extend(of_gradebook(class, findings));
    warnings.extend(of_lateness(class, findings));
    warnings.extend(of_lowered_passes(class, findings));
    let without_effect = Vec::from_iter(class.decisions.adjustments.without_effect.clone());
    if !without_effect.is_empty() {
        warnings.push(format!(
            "a row with a reason but no `set` or `add` did nothing for {}. To give only a comment, add 0",
            a_few(&without_effect)
        ));
    }
    if !findings.uncopied.is_empty() {
        warnings.push(format!(
            "these files were marked, but could not be copied: {}",
            a_few(&findings.uncopied)
        ));
    }
    warnings
}

fn of_gradebook(class: &Class, findings: &Findings) -> Vec<String> {
    let Some(gradebook) = &class.gradebook else {
        let is_stale = class.folder.path.join("gradebook.csv").exists();
        let warning =
            "gradebook.csv is from an earlier run: pass --gradebook to bring it up to date";
        return is_stale.then(|| warning.into()).into_iter().collect();
    };
    let mut warnings = Vec::new();
    let ours = findings.scheme.out_of;
    if let Some(theirs) = gradebook
        .out_of()
        .filter(|theirs| theirs.to_string() != ours.to_string())
    {
        warnings.push(format!(
            "the gradebook's column is out of {theirs}, but these marks are out of {ours}, and were not scaled"
        ));
    }
    if gradebook.has_scale() {
        warnings.push("this assignment is graded on a scale, so Moodle will not take these numbers: change it to points".into());
    }
    let has_accents = |text: &str| !text.is_ascii();
    let mut unmatched = class
        .list
        .people
        .iter()
        .filter(|person| person.handin.is_some() && person.row.is_none());
    if let Some(person) = unmatched
        .find(|person| has_accents(&person.label()))
        .filter(|_| !gradebook.is_unicode())
    {
        warnings.push(format!(
            "{} was not found in the gradebook. {NOT_UTF_8}",
            person.label()
        ));
    }
    warnings
}

fn of_lateness(class: &Class, findings: &Findings) -> Option<String> {
    if class.suite.due.is_none() {
        let has_times = class
            .list
            .people
            .iter()
            .any(|person| person.submitted_by_roster.is_some());
        return has_times
            .then(|| "the roster has times, but the suite has no `due`, so nobody is late".into());
    }
    class.suite.late.as_ref()?;
    let untimed = findings
        .grades
        .iter()
        .filter(|grade| grade.status == Status::Marked && grade.lateness.time().is_none());
    let untimed: Vec<_> = untimed
        .map(|grade| class.list.people[grade.person].label())
        .collect();
    (!untimed.is_empty()).then(|| {
        format!(
            "nothing was deducted for lateness from {} with no known time of submission ({}): give times with --roster",
            counted(untimed.len(), "student"),
            a_few(&untimed)
        )
    })
}

/// A tutor who gave part marks for a faulty case did not mean to cap it once it was mended.
fn of_lowered_passes(class: &Class, findings: &Findings) -> Option<String> {
    let mut lowered = Vec::new();
    for (person, grade) in class.list.people.iter().zip(&findings.grades) {
        let parts = grade.lowered_passes.iter();
        lowered.extend(parts.map(|part| format!("{} in {part}", person.label())));
    }
    (!lowered.is_empty()).then(|| {
        format!(
            "these cases pass, but an adjustment sets them to less than their marks: {}",
            a_few(&lowered)
        )
    })
}
