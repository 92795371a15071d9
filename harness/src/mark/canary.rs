//! Telling a broken toolchain from a broken submission, with a program that is known to be right.

use anyhow::anyhow;

use super::work::Work;
use crate::language::Language;
use crate::outcome::{Cause, Failure, File, Files, Input, Turn, Verdict};
use crate::submission::Submission;
use crate::suite::{Exchange, Kind, RunCase, Trial};

pub(super) fn work(language: Language) -> Work {
    let facts = language.facts();
    let name = format!("Main.{}", facts.extensions[0]);
    Work::as_it_is(Submission {
        files: Files::from([(name, File::new(facts.echo))]),
        ..Submission::default()
    })
}

/// A small dialogue that [`work`] passes.
pub(super) fn trial() -> Trial {
    let turns = vec![
        Turn {
            shown: String::new(),
            typed: Some(Input::Line("7".into())),
        },
        Turn {
            shown: "7\n".into(),
            typed: None,
        },
    ];
    let run = RunCase {
        exchange: Exchange::Dialogue(turns),
        ..RunCase::default()
    };
    Trial {
        kind: Kind::Run(Box::new(run)),
        ..Trial::default()
    }
}

/// Whether a broken toolchain could be behind this failure.
pub(super) fn is_suspect(failure: &Failure) -> bool {
    // An error at a line of the student's shows that the toolchain works, unless a header of its own is missing.
    let lacks_header = matches!(&failure.cause, Cause::CompileError { error } if error.contains("No such file") || error.contains("file not found"));
    let is_plainly_theirs = failure.evidence.location.is_some() && !lacks_header;
    !is_plainly_theirs && !matches!(failure.verdict, Verdict::Error | Verdict::MissingProgram)
}

/// Our own error, for when the right program fails with `trouble`.
pub(super) fn broken(language: Language, trouble: Box<Failure>) -> Box<Failure> {
    if trouble.verdict == Verdict::Error {
        return trouble;
    }
    let mut ours: Box<Failure> = anyhow!(
        "{language} does not work on this machine, even for a program that is known to be right. Run `turnmark doctor`, or install {}",
        language.facts().install
    )
    .into();
    ours.evidence.excerpt = trouble.evidence.excerpt;
    ours
}
