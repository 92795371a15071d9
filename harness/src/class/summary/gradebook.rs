//! The section on the gradebook: what was filled, and every row or student that was not simply so.

use super::text::{counted, section};
use crate::class::gradebook::Kept;
use crate::class::inputs::Class;
use crate::class::publish::Findings;
use crate::class::record::Status;

pub fn gradebook(class: &Class, findings: &Findings) -> String {
    let (Some(gradebook), Some(filled)) = (&class.gradebook, &findings.filled) else {
        return String::new();
    };
    let comments = match filled.comments {
        0 => String::new(),
        count => format!(", and {}", counted(count, "comment")),
    };
    let mut lines = vec![format!(
        "Filled {} of \"{}\"{comments}, matching by {}.",
        counted(filled.marks, "cell"),
        gradebook.heading(),
        class.list.matched_by.as_deref().unwrap_or_default()
    )];
    let mut lists = [
        "Held another mark, which was overwritten",
        "Held another comment, which was overwritten",
        "Handed in, but not in the gradebook",
        "In the gradebook, but handed in nothing",
        "Excused, so left as they were",
        "Marked N/A, so left as they were",
    ]
    .map(|title| (title, Vec::new()));
    let [marks, comments, unlisted, missing, excused, inapplicable] =
        lists.each_mut().map(|(_, students)| students);
    for (person, grade) in class.list.people.iter().zip(&findings.grades) {
        let Some(row) = person.row else {
            unlisted
                .extend((person.handin.is_some() || grade.total.is_some()).then(|| person.label()));
            continue;
        };
        if let Some((old, new)) = filled.overwritten.get(&row).zip(grade.total) {
            marks.push(format!("{}  {old} -> {new}", person.label()));
        }
        comments.extend(
            filled
                .overwritten_comments
                .contains(&row)
                .then(|| person.label()),
        );
        match filled.kept.get(&row) {
            Some(Kept::Excused) => excused.push(person.label()),
            Some(Kept::NotApplicable) => inapplicable.push(person.label()),
            None => missing.extend((grade.status == Status::Missing).then(|| person.label())),
        }
    }
    for (title, students) in lists
        .into_iter()
        .filter(|(_, students)| !students.is_empty())
    {
        lines.push(format!("{title}:"));
        lines.extend(students.iter().map(|student| format!("  {student}")));
    }
    section("Gradebook", lines)
}
