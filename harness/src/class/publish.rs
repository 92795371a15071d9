//! Drawing `grades.csv`, `gradebook.csv`, `report.html` and `feedback/` from the records, one record at a time.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result};

use super::causes::Causes;
use super::folder::{self, Folder};
use super::gradebook::{Filled, Gradebook};
use super::grades::{self, Grade};
use super::manual::ManualMarks;
use super::moves::{Move, Standings};
use super::record::{Record, Status};
use super::roster::{Person, Roster};
use crate::outcome::{Audience, Marks, View};
use crate::report::html::{ClassPage, Group, Overview, Row};
use crate::report::{explanation, text};
use crate::submission::Download;
use crate::suite::Suite;

/// A class whose records are up to date.
pub struct Class<'a> {
    pub suite: &'a Suite,
    pub download: &'a Download,
    pub roster: &'a Roster,
    pub manual: &'a ManualMarks,
    pub gradebook: Option<&'a Gradebook>,
    pub folder: &'a Folder,
}

/// What there is to tell the instructor.
pub struct Findings<'a> {
    pub(super) grades: Vec<Grade<'a>>,
    pub(super) out_of: Marks,
    pub(super) groups: Vec<Group>,
    pub(super) never_passed: Vec<usize>,
    pub(super) moves: Vec<Move>,
    pub(super) filled: Option<Filled>,
    pub(super) other_records: Vec<String>,
    standings: Standings,
}

impl<'a> Class<'a> {
    pub fn publish(&self) -> Result<Findings<'a>> {
        let out = &self.folder.path;
        fs::create_dir_all(out.join("feedback"))?;
        let mut findings = folder::write_with(&out.join("report.html"), |file| self.report(file))?;
        folder::write(
            &out.join("grades.csv"),
            grades::csv(self.suite, &findings.grades),
        )?;
        if let Some(gradebook) = self.gradebook {
            let filled = gradebook.fill(
                findings
                    .grades
                    .iter()
                    .filter_map(|grade| grade.person.row.zip(grade.total)),
            );
            folder::write(&out.join("gradebook.csv"), &filled.bytes)?;
            findings.filled = Some(filled);
        }
        Ok(findings)
    }

    /// Call this once the findings have been told: the next run lists the moves from here.
    pub fn settle(&self, findings: &Findings) -> Result<()> {
        findings.standings.keep(&self.folder.path)
    }

    fn report(&self, file: &mut dyn Write) -> Result<Findings<'a>> {
        let Self {
            suite,
            manual,
            folder,
            ..
        } = *self;
        let begun: Vec<_> = suite
            .manual
            .iter()
            .map(|part| manual.has_begun(part))
            .collect();
        let (mut page, students) = (ClassPage::begin(&suite.title, file)?, suite.students());
        let (mut causes, mut standings) =
            (Causes::new(suite.cases().count()), Standings::new(suite));
        let mut grades = Vec::new();
        for (index, person) in self.roster.people.iter().enumerate() {
            let record = self.record(person)?;
            let result = record.result(suite);
            let view = View::new(&result, Audience::Staff);
            let grade = Grade::new(person, &record, &view, suite, manual, &begun);
            if person.has_handin {
                let feedback = self.feedback(&grade, &View::new(&result, students), &record);
                folder::write(&folder.feedback(&person.student.id), feedback)?;
            }
            let (id, name, note) = (
                &person.student.id,
                &person.student.name,
                grade.note.as_deref(),
            );
            let is_missing = grade.status == Status::Missing;
            page.add(
                &Row {
                    id,
                    name,
                    is_missing,
                    parts: &grade.parts,
                    total: grade.total,
                    note,
                },
                &view,
            )?;
            causes.add(index, &record);
            standings.add(suite, &grade, &record);
            grades.push(grade);
        }
        let counted = suite
            .manual
            .iter()
            .zip(&begun)
            .filter(|(_, begun)| **begun)
            .map(|(part, _)| part.marks);
        let out_of = grades::cases_worth(suite) + counted.sum();
        let (never_passed, groups) = (causes.never_passed(), causes.groups());
        page.end(&Overview {
            suite,
            out_of,
            groups: &groups,
            never_passed: &never_passed,
        })?;
        let moves = standings.moves_since(&Standings::last(&folder.path), &grades);
        let other_records = folder.other_records()?;
        Ok(Findings {
            grades,
            out_of,
            groups,
            never_passed,
            moves,
            filled: None,
            other_records,
            standings,
        })
    }

    fn record(&self, person: &Person) -> Result<Record> {
        if !person.has_handin {
            return Ok(Record::default());
        }
        let path = self.folder.record(&person.student.id);
        Record::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// `view` is the student's. The total is given only if it tells nothing of the cases that they may not see.
    fn feedback(&self, grade: &Grade, view: &View, record: &Record) -> String {
        let title = &self.suite.title;
        let mut feedback = match grade.status {
            Status::Missing => return format!("{title}: no files were handed in.\n"),
            // The problem itself may be a detail of a hidden case.
            Status::Error if record.questions.is_empty() || view.score.is_some() => {
                return format!(
                    "{title}: this has no mark yet. Your instructor needs to look at it first.\n"
                );
            }
            _ => explanation::plain(&text::render(view, None)),
        };
        let given = self
            .suite
            .manual
            .iter()
            .zip(&grade.parts[self.suite.questions.len()..]);
        let given: Vec<_> = given
            .filter_map(|(part, marks)| Some((part, (*marks)?)))
            .collect();
        feedback.extend(
            given
                .iter()
                .map(|(part, marks)| format!("{}: {marks}/{} marks.\n", part.name, part.marks)),
        );
        if let Some(total) = grade
            .total
            .filter(|_| !given.is_empty() && view.withheld.is_zero())
        {
            let out_of = view.max_score + given.iter().map(|(part, _)| part.marks).sum();
            feedback += &format!("Total: {total}/{out_of} marks.\n");
        }
        feedback
    }
}
