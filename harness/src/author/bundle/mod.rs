//! `turnmark bundle`: a copy of a suite for students or for a platform, rebuilt from its parsed TOML.

mod contents;
mod platform;
mod requirements;
mod tables;
mod test_files;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use self::contents::Contents;
use super::pack;
use crate::outcome::{Files, Marks, Visibility};
use crate::suite::{Case, Checker, Exchange, Kind, Suite, Trial};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// The public cases, the handout and the starter files
    Students,
    /// The students' bundle, with a workflow that runs it at every push
    Github,
    /// Every case, and a mark command for Ed's custom marking
    Ed,
    /// Every case, as an autograder zip
    Gradescope,
}

pub struct Bundle {
    pub files: Files,
    /// How many cases it holds.
    pub cases: usize,
    /// What the instructor should know before handing it on.
    pub warnings: Vec<String>,
}

/// `binary` is the turnmark that a platform will run.
pub fn bundle(suite: &Suite, target: Target, binary: &Path) -> Result<Bundle> {
    let is_public = matches!(target, Target::Students | Target::Github);
    let keeps = |case: &Case| !is_public || case.visibility == Visibility::Public;
    let cases = suite.cases().filter(|(_, case)| keeps(case)).count();
    ensure!(
        cases > 0,
        "the suite has no public case, so there is nothing to give students"
    );

    let mut contents = Contents::new(suite, is_public)?;
    tables::rebuild(suite, &keeps, &mut contents)?;
    test_files::carry(suite, &keeps, &mut contents)?;
    if is_public {
        contents.add_handout()?;
    } else {
        contents.add_the_rest()?;
    }
    let (files, mut warnings) = contents.finish()?;
    test_files::ensure_none_reported(suite, &keeps)?;
    warnings.extend(
        test_files::doubtful(suite, &keeps)
            .into_iter()
            .filter(|_| is_public),
    );
    let copy = pack::reread(&files).context("the bundle would not be a valid suite")?;
    ensure!(
        essence(suite, &keeps) == essence(&copy, &|_| true),
        "the bundle would not mark as the suite does: is one of its files, such as a starter, taken for a question?"
    );

    let mut bundle = Bundle {
        files,
        cases,
        warnings,
    };
    if target != Target::Students {
        let kept: Vec<&Case> = suite
            .cases()
            .map(|(_, case)| case)
            .filter(|case| keeps(case))
            .collect();
        platform::wrap(&mut bundle, suite, &kept, target, binary)?;
    }
    Ok(bundle)
}

/// All that decides a mark, but for the paths that a bundle moves.
fn essence(suite: &Suite, keeps: &dyn Fn(&Case) -> bool) -> (Vec<serde_json::Value>, Marks) {
    let kept = suite
        .cases()
        .filter(|(_, case)| keeps(case))
        .map(|(question, case)| {
            let needs = tables::kept_needs(question, case, keeps);
            let trial = without_paths(&case.trial);
            json!([
                case.name,
                case.visibility,
                case.worth,
                question.scoring,
                needs,
                case.hint,
                trial
            ])
        });
    let left_out = suite
        .cases()
        .filter(|(_, case)| !keeps(case))
        .map(|(_, case)| case.worth);
    (kept.collect(), suite.withheld + left_out.sum())
}

fn without_paths(trial: &Trial) -> Trial {
    let mut trial = trial.clone();
    trial.setup.launch.allow_read.clear();
    trial.setup.launch.classpath.clear();
    if let Kind::Run(run) = &mut trial.kind {
        if let Some(checker) = &mut run.checker {
            *checker = Checker::default();
        }
        if let Exchange::Player(player) = &mut run.exchange {
            *player = Checker::default();
        }
    }
    trial
}
