//! `turnmark explore`.

use std::path::PathBuf;

use anyhow::Result;

use super::engine::Engine;
use super::progress::Progress;
use super::{Exit, print, warn};
use crate::author::explore::{Explorer, Search};
use crate::compare::visible;
use crate::mark::Work;
use crate::outcome::{Audience, CaseResult, CaseView};
use crate::process::Policy;
use crate::report::explanation::{self, DIM};
use crate::submission::Submission;
use crate::suite::{Question, Suite};

/// Find the smallest new input on which a submission differs from the reference
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark explore suite/ ann/                    prints a case to paste, or how much was tried
  turnmark explore suite/7-game.toml ann/ --tries 10000 --seed 2")]
pub struct Explore {
    /// A suite's folder, or one question file
    suite: PathBuf,
    /// A folder, a file or a zip
    submission: PathBuf,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to make
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    #[command(flatten)]
    engine: Engine,
}

impl Explore {
    pub(super) fn execute(&self) -> Result<Exit> {
        let chosen = Suite::load(&self.suite)?;
        let suite = whole_suite(&chosen)?;
        let work = Work::student(
            &suite,
            Submission::read(&self.submission, &suite.own_paths)?,
        );
        let reference = Work::reference(&suite)?;
        let marker = self
            .engine
            .marker(&suite, &[&self.submission], Policy::Auto)?;
        let mut explorer = Explorer::new(
            &suite,
            &chosen,
            &marker,
            &reference,
            self.seed,
            self.engine.jobs(),
        )?;
        explorer.unused_keys().iter().for_each(|key| {
            warn(&format!(
                "[explore] names \"{key}\", which is in no prompt or step"
            ))
        });
        explorer
            .skip_unready(&work)?
            .iter()
            .for_each(|reason| warn(&format!("not explored: {reason}")));
        let progress = Progress::new(self.tries as usize, "inputs");
        let outcome = explorer.search(&work, self.tries as usize, || progress.advance())?;
        drop(progress);
        match outcome {
            Search::Differs {
                question,
                toml,
                result,
            } => print(&report(question, &toml, &result)).map(|()| Exit::Failed),
            Search::Agrees { tried, dropped } => {
                let dropped = Some(dropped).filter(|count| *count > 0);
                let dropped = dropped.map_or(String::new(), |count| {
                    format!(" The reference failed on {count} more.")
                });
                print(&format!("No difference on {tried} inputs.{dropped}\n"))
                    .map(|()| Exit::Passed)
            }
        }
    }
}

/// One question is explored with what all of them teach.
pub(super) fn whole_suite(chosen: &Suite) -> Result<Suite> {
    Ok(if chosen.reference.is_some() {
        Suite::load(&chosen.folder)?
    } else {
        chosen.clone()
    })
}

/// All of it is TOML, with the explanation as comments, so that it can be appended as it is.
fn report(question: &Question, toml: &str, result: &CaseResult) -> String {
    let why = explanation::explain(&CaseView::new(result, Audience::Staff));
    let file = visible(
        &question
            .file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy(),
    );
    let comment =
        format!("The reference passes this case for {file}, and the submission fails it.\n\n{why}");
    let comment = comment.lines().map(|line| {
        format!(
            "{DIM}#{DIM:#}{}{line}\n",
            if line.is_empty() { "" } else { " " }
        )
    });
    comment.collect::<String>() + toml
}
