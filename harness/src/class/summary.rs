//! What `grade` tells the instructor, as coloured text: what moved, what to check, and last the outcome.

use super::grades::Grade;
use super::marking::Work;
use super::moves::Move;
use super::publish::{Class, Findings};
use super::record::Status;
use super::shard::Shard;
use crate::compare::visible;
use crate::outcome::Marks;
use crate::report::explanation::{BOLD, YELLOW};
use crate::report::html::Group;
use crate::report::text::full_name;
use crate::submission::Layout;

const MOST_GROUPS: usize = 5;
const MOST_NAMED: usize = 3;

pub fn of_class(class: &Class, findings: &Findings, work: &Work) -> String {
    let noted = findings
        .grades
        .iter()
        .filter_map(|grade| Some((grade.note.as_deref()?, grade.person.label())));
    let sections = [
        section("Marks that moved", findings.moves.iter().map(moved)),
        failures(class, findings),
        section("For a person to look at", together(noted)),
        section(
            "In the download, but nobody's",
            class.download.strays.iter().cloned(),
        ),
        section(
            "Left out, as they have a record but are not in this download",
            findings.other_records.iter().cloned(),
        ),
        section(
            "In the manual marks, but not in the class",
            class.manual.unknown.iter().cloned(),
        ),
        gradebook(class, findings),
        outcome(class, findings, work),
    ];
    sections
        .into_iter()
        .filter(|section| !section.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn of_shard(shard: Shard, students: usize, work: &Work) -> String {
    let unmarked = work.flagged + work.broken;
    let unmarked = if unmarked == 0 {
        String::new()
    } else {
        format!(", {unmarked} with no mark yet")
    };
    format!(
        "Shard {shard}: {}{unmarked}. {}\nWhen every shard's results are in one folder, run grade without --shard.\n",
        counted(students, "student"),
        effort(work)
    )
}

fn moved(
    Move {
        student,
        from,
        to,
        reasons,
    }: &Move,
) -> String {
    // Two places may hide a small move.
    let places = if from.map(|marks| marks.to_string()) == to.map(|marks| marks.to_string()) {
        4
    } else {
        2
    };
    let shown =
        |marks: &Option<Marks>| marks.map_or("no mark".into(), |marks| format!("{marks:.places$}"));
    let reasons = if reasons.is_empty() {
        String::new()
    } else {
        format!(": {}", a_few(reasons))
    };
    format!("{student}  {} -> {}{reasons}", shown(from), shown(to))
}

fn failures(class: &Class, findings: &Findings) -> String {
    let names: Vec<_> = class
        .suite
        .cases()
        .map(|(question, case)| full_name(&question.id, &case.name))
        .collect();
    let named = |cases: &[usize]| {
        a_few(
            &cases
                .iter()
                .map(|&case| names[case].clone())
                .collect::<Vec<_>>(),
        )
    };
    let said = |group: &Group| format!("{} students {}", group.students.len(), group.cause);
    let (doubts, others): (Vec<_>, Vec<_>) = findings
        .groups
        .iter()
        .partition(|group| !group.doubted.is_empty());
    let mut hopeless = findings.never_passed.clone();
    hopeless.retain(|case| doubts.iter().all(|group| !group.doubted.contains(case)));
    let doubts = doubts
        .iter()
        .flat_map(|group| [said(group), format!("  in {}", named(&group.doubted))]);
    let sections = [
        section(
            &format!(
                "{YELLOW}Check these cases: most of the class disagrees with them in the same way"
            ),
            doubts,
        ),
        section(
            &format!("{YELLOW}Check these cases: nobody passes them"),
            hopeless.iter().map(|&case| names[case].clone()),
        ),
        section(
            "Common failures",
            others
                .into_iter()
                .filter(|group| group.students.len() > 1)
                .take(MOST_GROUPS)
                .map(said),
        ),
    ];
    sections
        .into_iter()
        .filter(|section| !section.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

fn gradebook(class: &Class, findings: &Findings) -> String {
    let (Some(gradebook), Some(filled)) = (class.gradebook, &findings.filled) else {
        return String::new();
    };
    let those = |wanted: &dyn Fn(&Grade) -> bool| {
        findings
            .grades
            .iter()
            .filter(|grade| wanted(grade))
            .map(|grade| grade.person.label())
            .collect::<Vec<_>>()
    };
    let by = class.roster.matched_by.as_deref().unwrap_or_default();
    let mut lines = vec![format!(
        "Filled {} of \"{}\", matching by {by}.",
        counted(filled.count, "cell"),
        gradebook.heading()
    )];
    lines.extend(
        (filled.replaced > 0).then(|| format!("{} of them held another mark.", filled.replaced)),
    );
    let lists = [
        (
            "Handed in, but not in the gradebook",
            those(&|grade| grade.person.row.is_none()),
        ),
        (
            "In the gradebook, but handed in nothing",
            those(&|grade| grade.person.row.is_some() && grade.status == Status::Missing),
        ),
        (
            "Excused, so left as they were",
            those(&|grade| {
                grade
                    .person
                    .row
                    .is_some_and(|row| filled.excused.contains(&row))
            }),
        ),
    ];
    for (title, students) in lists
        .into_iter()
        .filter(|(_, students)| !students.is_empty())
    {
        lines.push(format!("{title}:"));
        lines.extend(students.iter().map(|student| format!("  {student}")));
    }
    section("Gradebook", lines.into_iter())
}

/// What could make the uploaded marks wrong.
pub fn warnings(class: &Class, findings: &Findings) -> Vec<String> {
    let mut warnings: Vec<_> = class
        .manual
        .unread
        .iter()
        .map(|part| format!("the manual marks have nothing for \"{part}\""))
        .collect();
    if let Some(out_of) = class
        .gradebook
        .and_then(|gradebook| gradebook.out_of())
        .filter(|most| *most != findings.out_of)
    {
        warnings.push(format!(
            "the gradebook's column is out of {out_of}, but these marks are out of {}, and were not scaled",
            findings.out_of
        ));
    }
    if class.gradebook.is_none() && class.folder.path.join("gradebook.csv").exists() {
        warnings.push(
            "gradebook.csv is from an earlier run: pass --gradebook to bring it up to date".into(),
        );
    }
    warnings
}

fn outcome(class: &Class, findings: &Findings, work: &Work) -> String {
    let with = |status| {
        findings
            .grades
            .iter()
            .filter(|grade| grade.status == status)
            .count()
    };
    let counts = [
        (Status::Marked, "marked"),
        (Status::Missing, "missing"),
        (Status::Error, "with no mark yet"),
    ];
    let counts = counts.into_iter().filter(|(status, _)| with(*status) > 0);
    let counts: Vec<_> = counts
        .map(|(status, words)| format!("{} {words}", with(status)))
        .collect();
    let source = match class.download.layout {
        Layout::Plain => String::new(),
        lms => format!(" from {lms:?}"),
    };
    let students = counted(findings.grades.len(), "student");
    let mut lines = vec![format!(
        "{BOLD}{}: {students}{source}: {}.{BOLD:#}",
        visible(&class.suite.title),
        counts.join(", ")
    )];
    let mut totals: Vec<_> = findings
        .grades
        .iter()
        .filter_map(|grade| grade.total)
        .collect();
    totals.sort();
    if let [lowest, .., highest] = totals[..] {
        let middle = totals[totals.len() / 2] + totals[(totals.len() - 1) / 2];
        let median = middle.share(Marks::whole(1), Marks::whole(2));
        lines.push(format!(
            "Out of {}: median {median}, lowest {lowest}, highest {highest}.",
            findings.out_of
        ));
    }
    let awaited = class
        .suite
        .manual
        .iter()
        .filter(|part| !class.manual.has_begun(part));
    lines.extend(awaited.map(|part| {
        format!(
            "The totals leave out {} ({} marks): add it with --manual.",
            visible(&part.name),
            part.marks
        )
    }));
    lines.push(effort(work));
    let gradebook = if class.gradebook.is_some() {
        "gradebook.csv, "
    } else {
        ""
    };
    lines.push(format!(
        "Wrote {gradebook}grades.csv, report.html and feedback/ in {}",
        class.folder.path.display()
    ));
    lines.join("\n") + "\n"
}

fn effort(work: &Work) -> String {
    match work.cases_kept {
        0 => format!("Ran {}.", counted(work.cases_run, "case")),
        kept => format!(
            "Ran {}, and kept {} from before.",
            counted(work.cases_run, "case"),
            counted(kept, "result")
        ),
    }
}

/// Students with the same note share a line: a missing compiler is one problem, not a thousand.
fn together<'a>(noted: impl Iterator<Item = (&'a str, String)>) -> impl Iterator<Item = String> {
    let mut students: std::collections::BTreeMap<&str, Vec<String>> =
        std::collections::BTreeMap::new();
    noted.for_each(|(note, student)| students.entry(note).or_default().push(student));
    let mut lines: Vec<_> = students
        .iter()
        .map(|(note, students)| format!("{}: {note}", a_few(students)))
        .collect();
    lines.sort();
    lines.into_iter()
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines
        .map(|line| format!("  {}\n", visible(&line)))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("{BOLD}{title}{BOLD:#}\n{lines}")
    }
}

fn a_few(items: &[String]) -> String {
    match items.len().saturating_sub(MOST_NAMED) {
        0 => items.join("; "),
        more => format!("{}; and {more} more", items[..MOST_NAMED].join("; ")),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
