//! Writing every file that `grade` gives back, and gathering what there is to tell the instructor.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;

use super::student::Graded;
use super::{feedback, grades_csv, page, uploads, work};
use crate::class::failures::{Analysis, Failures, HeavyLoss};
use crate::class::folder::files;
use crate::class::grade::{Grade, Obstacle, Scheme};
use crate::class::gradebook::Filled;
use crate::class::identical::Identical;
use crate::class::inputs::Class;
use crate::class::moves::{Move, Standings};
use crate::class::record::{self, Hold, Status};
use crate::report::html::ClassPage;

pub struct Findings {
    /// For each person of the class.
    pub(in crate::class) grades: Vec<Grade>,
    pub(in crate::class) scheme: Scheme,
    pub(in crate::class) failures: Analysis,
    /// By person, for those whose marks nobody has adjusted yet.
    pub(in crate::class) heavy_losses: BTreeMap<usize, HeavyLoss>,
    pub(in crate::class) identical: Vec<Vec<usize>>,
    pub(in crate::class) moves: Vec<Move>,
    pub(in crate::class) filled: Option<Filled>,
    pub(in crate::class) has_feedback_zip: bool,
    /// The students' files that could not be copied to `work/`.
    pub(in crate::class) uncopied: Vec<String>,
    standings: Standings,
}

/// The class's records must be up to date.
pub fn publish(class: &Class) -> Result<Findings> {
    let out = &class.folder.path;
    let mut findings =
        files::write_with(&out.join("report.html"), |file| each_student(class, file))?;
    files::write(
        &out.join("grades.csv"),
        grades_csv::render(class, &findings.grades),
    )?;
    findings.filled = uploads::gradebook(class, &findings.grades)?;
    findings.has_feedback_zip = uploads::feedback_zip(class, &findings.grades)?;
    Ok(findings)
}

impl Findings {
    /// Call this once they have been told: the next run lists the moves from here.
    pub fn remember(&self, class: &Class) -> Result<()> {
        self.standings.keep(&class.folder.path)
    }

    pub fn needs_a_person(&self) -> bool {
        self.grades
            .iter()
            .any(|grade| grade.status == Status::Error)
    }

    /// Whether someone has no mark through our fault or the suite's.
    pub fn is_broken(&self) -> bool {
        self.grades
            .iter()
            .any(|grade| matches!(&grade.obstacle, Some(Obstacle::Held(hold)) if matches!(**hold, Hold::Broken(_))))
    }
}

fn each_student(class: &Class, report: &mut dyn Write) -> Result<Findings> {
    let Class {
        suite,
        list,
        folder,
        ..
    } = class;
    let scheme = Scheme::of(class);
    let mut report = ClassPage::begin(&suite.title, report)?;
    let mut failures = Failures::default();
    let mut identical = Identical::new(suite);
    let mut standings = Standings::new(suite);
    let mut heavy_losses = BTreeMap::new();
    let mut uncopied = Vec::new();
    let mut grades = Vec::new();
    for (index, person) in list.people.iter().enumerate() {
        let graded = Graded::of(class, &scheme, index)?;
        if graded.submitter.is_some() || graded.grade.total.is_some() {
            files::write(
                &folder.feedback(person.id()),
                feedback::render(class, &scheme, &graded),
            )?;
        }
        if graded.submitter.is_some() && list.marked_as(index) != Some(index) {
            record::write(
                &folder.record(person.id()),
                &graded.record,
                suite,
                &person.student,
            )?;
        }
        let own_files = Some(&graded.files).filter(|_| graded.is_submitter());
        uncopied.extend(work::lay_out(&folder.work(person.id()), own_files));
        if graded.is_submitter() {
            identical.add(index, &graded.files);
            let loss = failures.add(index, &graded.result);
            let is_unseen = graded.grade.status == Status::Marked
                && !class.decisions.adjusts_cases(index, list);
            heavy_losses.extend(loss.filter(|_| is_unseen).map(|loss| (index, loss)));
        }
        page::add_student(&mut report, class, &graded, heavy_losses.get(&index))?;
        standings.add(
            class,
            &graded.grade,
            &graded.record,
            &graded.result,
            graded.patch.as_deref(),
        );
        grades.push(graded.grade);
    }
    let failures = failures.analyse();
    let identical = identical.sets();
    page::end(report, class, &scheme, &grades, &failures, &identical)?;
    Ok(Findings {
        moves: standings.moves_since(&Standings::last(&folder.path), class),
        filled: None,
        has_feedback_zip: false,
        grades,
        scheme,
        failures,
        heavy_losses,
        identical,
        uncopied,
        standings,
    })
}
