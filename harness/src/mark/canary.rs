//! Telling a broken toolchain from a broken submission, by trying a program that is known to be right.

use std::sync::OnceLock;

use anyhow::anyhow;

use super::{Entrant, Fault, Marker, Script};
use crate::language::{self, LANGUAGES};
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::{File, Files, Input, Turn, Verdict};
use crate::submission::Submission;
use crate::suite::Language;

/// One for each language.
pub(super) type Canaries = [OnceLock<Result<(), Fault>>; LANGUAGES.len()];

impl Marker {
    /// Builds and runs a small dialogue, once.
    pub fn try_toolchain(&self, language: Language) -> Result<(), Fault> {
        let attempt = || {
            let facts = language::facts(language);
            let files = Files::from([(
                format!("Main.{}", facts.extensions[0]),
                File::new(facts.echo),
            )]);
            let entrant = Entrant::as_it_is(Submission {
                files,
                ..Submission::default()
            });
            let turns = [("", Some(Input::Line("7".into()))), ("7\n", None)];
            let turns = turns.map(|(shown, typed)| Turn {
                shown: shown.into(),
                typed,
            });
            let trial = Trial {
                exchange: Exchange::Dialogue(turns.into()),
                runs: true,
                ..Trial::default()
            };
            self.judge_flat(
                &entrant,
                &trial,
                &self.observe_flat(&entrant, &trial, &mut Script::flat(&trial))?,
            )
        };
        self.canaries[language as usize]
            .get_or_init(attempt)
            .clone()
    }

    /// Makes a failed build or run our own fault if a right program would have failed too.
    pub(super) fn blame(&self, fault: Fault, entrant: &Entrant, trial: &Trial) -> Fault {
        // A fault at a line of the student's, with no header missing, shows that the toolchain works.
        let is_plainly_theirs =
            fault.failure.location.is_some() && !fault.failure.message.contains("No such file");
        let is_standard = entrant.command.is_none()
            && trial.launch.run.is_none()
            && trial.launch.allow_read.is_empty();
        if fault.verdict == Verdict::Error || is_plainly_theirs || !is_standard {
            return fault;
        }
        let language = entrant
            .find(&entrant.submission.files, trial)
            .ok()
            .and_then(|program| program.language);
        let Some((language, Err(trouble))) =
            language.map(|language| (language, self.try_toolchain(language)))
        else {
            return fault;
        };
        let facts = language::facts(language);
        let mut ours = Fault::from(anyhow!(
            "{} does not work on this machine, even for a program that is known to be right. Run `turnmark doctor`, or install {}",
            facts.name,
            facts.install
        ));
        ours.failure.excerpt = trouble.failure.excerpt.or(Some(trouble.failure.message));
        ours
    }
}
