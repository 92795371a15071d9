//! `run --format`: which report is written, and what each platform expects of failures and of the exit status.

use std::io::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use clap::ValueEnum;
use jiff::Timestamp;

use super::{Exit, complain, warn};
use crate::outcome::View;
use crate::report::gradescope::Lateness;
use crate::report::{classroom50, ed, github, gradescope, html, json, junit, text};
use crate::submission::PlatformTimes;
use crate::suite::{Diagnostic, Suite};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Html,
    Ed,
    Gradescope,
    Github,
    Classroom50,
}

pub struct Marked {
    pub view: View,
    /// Whether the suite's release time has passed.
    pub released: bool,
    pub lateness: Lateness,
}

impl Format {
    /// These platforms keep the real mark, so private cases are run for them, and they do the hiding.
    pub fn hides_private_cases(self) -> bool {
        matches!(self, Self::Ed | Self::Gradescope)
    }

    /// Only Gradescope says when work came. Work that it takes to be on time is never late.
    pub fn lateness(self, suite: &Suite, submission: &Path) -> Lateness {
        let (Self::Gradescope, Some(due), Some(late)) = (self, &suite.due, &suite.late) else {
            return Lateness::CostsNothing;
        };
        let times = match PlatformTimes::beside(submission) {
            Ok(times) => times,
            Err(error) => {
                warn(&format!("{error:#}"));
                return Lateness::Unknown;
            }
        };
        let due = due.timestamp().max(times.due.unwrap_or(Timestamp::MIN));
        let available = suite.cases().map(|(_, case)| case.worth).sum();
        match late.days_late(due, times.submitted) {
            0 => Lateness::CostsNothing,
            days => Lateness::Costs {
                days,
                marks: late.penalty(due, times.submitted, available),
            },
        }
    }

    pub fn render(
        self,
        Marked {
            view,
            released,
            lateness,
        }: &Marked,
        rerun: &dyn Fn(&str) -> String,
    ) -> Result<String> {
        Ok(match self {
            Self::Text => text::render(view, Some(rerun)),
            Self::Json => json::render(view),
            Self::Junit => junit::render(view),
            Self::Html => html::render(view),
            Self::Ed => ed::render(view, *released),
            Self::Gradescope => gradescope::render(view, *released, *lateness),
            Self::Classroom50 => {
                classroom50::render(view, |name| env::var(name).ok(), Timestamp::now())
            }
            Self::Github => {
                if let Some(path) =
                    env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
                {
                    let file = fs::OpenOptions::new().create(true).append(true).open(path);
                    file.and_then(|mut file| file.write_all(github::summary(view).as_bytes()))
                        .context("cannot write the step summary")?;
                }
                github::render(view)
            }
        })
    }

    /// A platform needs a result even when nothing could be marked. People and scripts just get the error.
    pub fn despite(self, error: anyhow::Error) -> Result<Marked> {
        match self {
            Self::Junit | Self::Gradescope => complain(&error),
            // Students read these platforms' logs, and GitHub takes commands from them.
            Self::Ed | Self::Github | Self::Classroom50 => {}
            _ => return Err(error),
        }
        // A diagnostic quotes the suite, perhaps at a hidden case.
        let why = match error.is::<Diagnostic>() {
            true => "the suite is faulty. That is not your fault: tell your instructor to run `turnmark check`".into(),
            false => format!("{error:#}"),
        };
        Ok(Marked {
            view: View::unmarked(why.trim_end_matches('.')),
            released: false,
            lateness: Lateness::default(),
        })
    }

    pub fn exit(self, view: &View) -> Exit {
        let counted = || view.cases().filter(|case| case.counts);
        match self {
            Self::Ed | Self::Gradescope | Self::Classroom50 => Exit::Passed,
            _ if counted().any(|case| case.is_error()) => Exit::Trouble,
            _ if counted().all(|case| case.passed()) => Exit::Passed,
            _ => Exit::Failed,
        }
    }
}
