//! Testing a suite: with its reference, with a program that does nothing, and with its samples.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::handout;
use super::mutate::Mutants;
use crate::language;
use crate::mark::{Entrant, Marker, in_parallel};
use crate::outcome::{CaseResult, File, Files, SuiteResult, Verdict};
use crate::report::text::full_name;
use crate::submission::Submission;
use crate::suite::{self, Language, Sample, Suite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Fine,
    Warning,
    Fault,
    /// We could not tell, through trouble of our own.
    Error,
}

pub struct Finding {
    pub level: Level,
    pub title: String,
    pub details: Vec<String>,
}

pub struct Check<'a> {
    pub suite: &'a Suite,
    pub marker: &'a Marker,
    pub jobs: usize,
    /// False for one question of a suite.
    pub is_whole: bool,
}

impl Check<'_> {
    /// Tells each finding as it is made.
    pub fn run(&self, mut tell: impl FnMut(Finding)) -> Result<()> {
        let samples = suite::samples(self.suite)?;
        let entrants = samples
            .iter()
            .map(|sample| self.entrant(sample))
            .collect::<Result<Vec<_>>>()?;
        tell(self.reference()?);
        tell(self.idler());
        self.handout()?.into_iter().for_each(&mut tell);
        for (sample, entrant) in samples.iter().zip(entrants) {
            tell(self.sample(sample, &entrant));
        }
        Ok(())
    }

    /// What to mutate: the first right sample, or else the reference.
    pub fn right_solution(&self) -> Result<Entrant> {
        match suite::samples(self.suite)?
            .iter()
            .find(|sample| sample.fails.is_empty())
        {
            Some(sample) => self.entrant(sample),
            None => Entrant::reference(self.suite),
        }
    }

    pub fn mutants(&self, mutants: &Mutants<'_>, done: impl Fn() + Sync) -> Result<Finding> {
        let tally = mutants.run(self.suite, self.marker, self.jobs, done)?;
        Ok(match tally.survivors.len() {
            0 => Finding::new(
                Level::Fine,
                format!("all {} mutants lose marks", tally.tried),
                Vec::new(),
            ),
            count => Finding::new(
                Level::Warning,
                format!("{count} of {} mutants get full marks", tally.tried),
                tally.survivors,
            ),
        })
    }

    /// `None` if no Markdown file draws on the cases.
    fn handout(&self) -> Result<Option<Finding>> {
        let pages = handout::pages(self.suite, self.is_whole)?;
        let examples: usize = pages.iter().map(|page| page.examples).sum();
        let stale: Vec<_> = pages.into_iter().flat_map(|page| page.stale).collect();
        Ok((examples > 0).then(|| match stale.is_empty() {
            true => Finding::new(
                Level::Fine,
                "the handout's examples agree with their cases",
                stale,
            ),
            false => Finding::new(
                Level::Fault,
                "the handout has drifted from the cases; `turnmark record` redraws it",
                stale,
            ),
        }))
    }

    fn entrant(&self, sample: &Sample) -> Result<Entrant> {
        let mut submission = Submission::read(&sample.folder, &[])?;
        sample.edit(&mut submission.files)?;
        Ok(Entrant::student(self.suite, submission))
    }

    fn mark(&self, entrant: &Entrant) -> SuiteResult {
        self.marker
            .suite(self.suite, entrant, |_, _| true, self.jobs, || ())
    }

    fn sample(&self, sample: &Sample, entrant: &Entrant) -> Finding {
        // One lost case settles a question that is declared to fail.
        let unsettled = Mutex::new(sample.fails.iter().collect::<BTreeSet<_>>());
        let unsettled = || unsettled.lock().unwrap_or_else(PoisonError::into_inner);
        let cases: Vec<_> = self.suite.cases().collect();
        let surprises = in_parallel(&cases, self.jobs, |(question, case)| {
            let is_declared = sample.fails.contains(&question.id);
            if is_declared && !unsettled().contains(&question.id) {
                return None;
            }
            let result = self.marker.case(entrant, case);
            if result.is_lost() {
                unsettled().remove(&question.id);
            }
            (result.verdict == Verdict::Error || (result.is_lost() && !is_declared))
                .then_some((&question.id, result))
        });
        let surprises: Vec<_> = surprises.into_iter().flatten().collect();
        let spared = self
            .suite
            .questions
            .iter()
            .filter(|question| unsettled().contains(&question.id));
        let mut details: Vec<_> = surprises
            .iter()
            .map(|(id, case)| described(id, case))
            .collect();
        details.extend(
            spared.map(|question| format!("{}: should fail, but every case passes", question.id)),
        );
        let name = &sample.name;
        let title = match (sample.fails.is_empty(), details.is_empty()) {
            (true, true) => format!("right sample \"{name}\" gets full marks"),
            (true, false) => format!("right sample \"{name}\" loses marks"),
            (false, true) => format!(
                "wrong sample \"{name}\" fails just {}",
                sample.fails.join(", ")
            ),
            (false, false) => format!(
                "wrong sample \"{name}\" should fail just {}",
                sample.fails.join(", ")
            ),
        };
        let level = if details.is_empty() {
            Level::Fine
        } else {
            level_of(surprises.iter().map(|(_, case)| case))
        };
        Finding::new(level, title, details)
    }

    fn reference(&self) -> Result<Finding> {
        if self.suite.reference.is_none() {
            return Ok(Finding::new(
                Level::Warning,
                "there is no reference to show that the cases can be passed",
                Vec::new(),
            ));
        }
        let entrant = Entrant::reference(self.suite)?;
        let (first, second) = (self.mark(&entrant), self.mark(&entrant));
        let unsteady = with_questions(&first)
            .zip(second.cases())
            .filter(|((_, once), again)| once.verdict != again.verdict);
        let unsteady: Vec<_> = unsteady
            .map(|((id, once), again)| {
                format!(
                    "{}: {}, then {}",
                    full_name(id, &once.name),
                    once.verdict.in_words(),
                    again.verdict.in_words()
                )
            })
            .collect();
        let failed = with_questions(&first).filter(|(_, case)| case.verdict != Verdict::Passed);
        let failed: Vec<_> = failed.map(|(id, case)| described(id, case)).collect();
        Ok(match () {
            () if !unsteady.is_empty() => Finding::new(
                Level::Fault,
                "the reference gives different results on two runs",
                unsteady,
            ),
            () if !failed.is_empty() => Finding::new(
                level_of(first.cases()),
                "the reference does not pass every case",
                failed,
            ),
            () => Finding::new(
                Level::Fine,
                format!(
                    "the reference passes all {} cases, twice",
                    first.cases().count()
                ),
                Vec::new(),
            ),
        })
    }

    fn idler(&self) -> Finding {
        let files = self.suite.cases().map(|(_, case)| {
            let launch = &case.trial.setup.launch;
            idle_program(
                launch.program.as_deref().map_or("main", language::stem),
                launch.language,
            )
        });
        let submission = Submission {
            files: files.collect::<Files>(),
            ..Submission::default()
        };
        // A suite with its own commands has no file that we could write for it.
        let mut suite = self.suite.clone();
        for case in suite
            .questions
            .iter_mut()
            .flat_map(|question| &mut question.cases)
        {
            (case.trial.setup.launch.build, case.trial.setup.launch.run) = (None, None);
        }
        let result = self.marker.suite(
            &suite,
            &Entrant::student(&suite, submission),
            |_, _| true,
            self.jobs,
            || (),
        );
        let earned: Vec<_> = with_questions(&result)
            .filter(|(_, case)| case.verdict == Verdict::Passed && !case.worth.is_zero())
            .collect();
        if earned.is_empty() {
            return Finding::new(
                Level::Fine,
                "a program that does nothing earns nothing",
                Vec::new(),
            );
        }
        let marks: crate::outcome::Marks = earned.iter().map(|(_, case)| case.worth).sum();
        let title = format!(
            "a program that does nothing earns {marks} of {} marks",
            result.max_score()
        );
        Finding::new(
            Level::Warning,
            title,
            earned
                .into_iter()
                .map(|(id, case)| full_name(id, &case.name))
                .collect(),
        )
    }
}

impl Finding {
    pub fn new(level: Level, title: impl Into<String>, details: Vec<String>) -> Self {
        Self {
            level,
            title: title.into(),
            details,
        }
    }
}

fn idle_program(name: &str, language: Option<Language>) -> (String, File) {
    let (extension, source) = match language {
        None if cfg!(unix) => {
            return (
                name.to_owned(),
                File {
                    executable: true,
                    ..File::new("#!/bin/sh\n")
                },
            );
        }
        None | Some(Language::Python) => ("py", String::new()),
        Some(Language::Java) => (
            "java",
            format!("class {name} {{ public static void main(String[] args) {{}} }}"),
        ),
        Some(Language::C) => ("c", "int main(void) { return 0; }".into()),
        Some(Language::Cpp) => ("cpp", "int main() {}".into()),
        Some(Language::Rust) => ("rs", "fn main() {}".into()),
    };
    (format!("{name}.{extension}"), File::new(source))
}

fn level_of<'a>(mut faulty: impl Iterator<Item = &'a CaseResult>) -> Level {
    if faulty.any(|case| case.verdict == Verdict::Error) {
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
        case.failure.as_ref().map_or("", |failure| &failure.message)
    )
}
