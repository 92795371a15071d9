//! Testing a suite: with its reference, with a program that does nothing, and with its samples.

mod idle;
mod lints;
mod remark;

use anyhow::Result;
pub use remark::{Level, Remark};

use super::mutate::Mutants;
use super::{handout, unnamed};
use crate::mark::{Marker, Work};
use crate::outcome::{CaseResult, SuiteResult, Verdict};
use crate::report::text::full_name;
use crate::report::wording;
use crate::submission::Submission;
use crate::suite::{self, Sample, Suite};

pub struct Check<'a> {
    pub suite: &'a Suite,
    /// The suite of which `suite` may be one question.
    pub whole: &'a Suite,
    pub marker: &'a Marker,
    pub jobs: usize,
    /// False for one question of a suite.
    pub is_whole: bool,
}

impl Check<'_> {
    /// Tells each remark as it is made.
    pub fn run(&self, mut tell: impl FnMut(Remark)) -> Result<()> {
        let samples = suite::samples(self.suite)?;
        let entrants = samples
            .iter()
            .map(|sample| self.work(sample))
            .collect::<Result<Vec<_>>>()?;
        let reference = self
            .suite
            .reference
            .as_ref()
            .map(|_| Work::reference(self.suite))
            .transpose()?;
        tell(self.reference(reference.as_ref()));
        self.unnamed_tests(reference.as_ref())
            .into_iter()
            .for_each(&mut tell);
        tell(idle::doing_nothing(self.suite, self.marker, self.jobs));
        lints::all(self.suite).for_each(&mut tell);
        self.handout()?.into_iter().for_each(&mut tell);
        for (sample, work) in samples.iter().zip(entrants) {
            tell(self.sample(sample, &work));
        }
        Ok(())
    }

    /// What to mutate: the first right sample, or else the reference.
    pub fn right_solution(&self) -> Result<Work> {
        match suite::samples(self.suite)?
            .iter()
            .find(|sample| sample.fails.is_empty())
        {
            Some(sample) => self.work(sample),
            None => Work::reference(self.suite),
        }
    }

    pub fn mutants(&self, mutants: &Mutants<'_>, done: impl Fn() + Sync) -> Result<Remark> {
        let tally = mutants.run(self.suite, self.marker, self.jobs, done)?;
        Ok(match tally.survivors.len() {
            0 => Remark::new(
                Level::Fine,
                format!("all {} mutants lose marks", tally.tried),
                Vec::new(),
            ),
            count => Remark::new(
                Level::Warning,
                format!("{count} of {} mutants get full marks", tally.tried),
                tally.survivors,
            ),
        })
    }

    /// `None` if no Markdown file draws on the cases.
    fn handout(&self) -> Result<Option<Remark>> {
        let pages = handout::pages(self.suite, self.is_whole)?;
        let examples: usize = pages.iter().map(|page| page.examples).sum();
        let stale: Vec<_> = pages.into_iter().flat_map(|page| page.stale).collect();
        Ok((examples > 0).then(|| {
            if stale.is_empty() {
                Remark::new(
                    Level::Fine,
                    "the handout's examples agree with their cases",
                    stale,
                )
            } else {
                Remark::new(
                    Level::Fault,
                    "the handout has drifted from the cases; `turnmark record` redraws it",
                    stale,
                )
            }
        }))
    }

    fn work(&self, sample: &Sample) -> Result<Work> {
        let mut submission = Submission::read(&sample.folder, &[])?;
        sample.edit(&mut submission.files)?;
        Ok(Work::student(self.suite, submission))
    }

    fn mark(&self, work: &Work) -> SuiteResult {
        self.marker
            .suite(self.suite, work, None, |_, _| true, self.jobs, || ())
    }

    fn sample(&self, sample: &Sample, work: &Work) -> Remark {
        let result = self.mark(work);
        let is_declared = |id: &str| sample.fails.iter().any(|declared| declared == id);
        let surprises: Vec<_> = with_questions(&result)
            .filter(|(id, case)| {
                case.verdict() == Verdict::Error || (case.is_lost() && !is_declared(id))
            })
            .collect();
        let spared = result.questions.iter().filter(|question| {
            is_declared(&question.id) && !question.cases.iter().any(CaseResult::is_lost)
        });
        let mut details: Vec<_> = surprises
            .iter()
            .map(|(id, case)| described(id, case))
            .collect();
        details.extend(
            spared.map(|question| format!("{}: should fail, but every case passes", question.id)),
        );
        let name = &sample.name;
        let fails = sample.fails.join(", ");
        let title = match (&sample.fails[..], &details[..]) {
            ([], []) => format!("right sample \"{name}\" gets full marks"),
            ([], _) => format!("right sample \"{name}\" loses marks"),
            (_, []) => format!("wrong sample \"{name}\" fails just {fails}"),
            _ => format!("wrong sample \"{name}\" should fail just {fails}"),
        };
        let level = if details.is_empty() {
            Level::Fine
        } else {
            level_of(surprises.iter().map(|(_, case)| *case))
        };
        Remark::new(level, title, details)
    }

    fn unnamed_tests(&self, reference: Option<&Work>) -> Option<Remark> {
        let unnamed = unnamed::find(self.suite, self.whole, self.marker, reference);
        let names: Vec<_> = unnamed.iter().map(|test| test.id()).collect();
        let title =
            "no case names these tests, so they count for nothing; `turnmark record` adds them";
        (!names.is_empty()).then(|| Remark::new(Level::Fault, title, names))
    }

    fn reference(&self, work: Option<&Work>) -> Remark {
        let Some(work) = work else {
            return Remark::new(
                Level::Warning,
                "there is no reference to show that the cases can be passed",
                Vec::new(),
            );
        };
        let first = self.mark(work);
        let second = self.mark(work);
        let unsteady = with_questions(&first)
            .zip(second.cases())
            .filter(|((_, once), again)| once.verdict() != again.verdict());
        let unsteady: Vec<_> = unsteady
            .map(|((id, once), again)| {
                format!(
                    "{}: {}, then {}",
                    full_name(id, &once.name),
                    once.verdict().in_words(),
                    again.verdict().in_words()
                )
            })
            .collect();
        let failed = with_questions(&first).filter(|(_, case)| case.verdict() != Verdict::Passed);
        let failed: Vec<_> = failed.map(|(id, case)| described(id, case)).collect();
        if !unsteady.is_empty() {
            Remark::new(
                Level::Fault,
                "the reference gives different results on two runs",
                unsteady,
            )
        } else if !failed.is_empty() {
            Remark::new(
                level_of(first.cases()),
                "the reference does not pass every case",
                failed,
            )
        } else {
            let count = first.cases().count();
            Remark::new(
                Level::Fine,
                match count {
                    1 => "the reference passes the one case, twice".into(),
                    _ => format!("the reference passes all {count} cases, twice"),
                },
                Vec::new(),
            )
        }
    }
}

fn level_of<'a>(mut faulty: impl Iterator<Item = &'a CaseResult>) -> Level {
    if faulty.any(|case| case.verdict() == Verdict::Error) {
        Level::Error
    } else {
        Level::Fault
    }
}

fn with_questions(result: &SuiteResult) -> impl Iterator<Item = (&str, &CaseResult)> {
    result.questions.iter().flat_map(|question| {
        question
            .cases
            .iter()
            .map(|case| (question.id.as_str(), case))
    })
}

/// The case's name, with the cause of its failure.
fn described(question: &str, case: &CaseResult) -> String {
    format!(
        "{}: {}",
        full_name(question, &case.name),
        case.failure().map(wording::sentence).unwrap_or_default()
    )
}
