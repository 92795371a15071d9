//! What happened in one run, before it is judged.

use super::answers::Answers;
use crate::language::{Exception, LANGUAGES, Language, Reading};
use crate::outcome::{Failure, Files, Spelling};
use crate::process::Run;

pub struct Observation {
    pub run: Run,
    pub answers: Answers,
    /// The text of each file that the case asks for; `None` where there is no such file.
    pub left: Vec<Option<String>>,
    /// For a checker: the files that the program made or changed, unless they exceed the output limit.
    pub written: Files,
    pub language: Option<Language>,
    pub(super) driver: Driver,
    /// The files in which a line may be blamed.
    pub(super) sources: Files,
    /// What was found wrong around the run: by the language's instruments, or with the tools that it needed.
    pub(super) trouble: Option<Box<Failure>>,
    /// What the case's player made of it.
    pub(super) played: Option<Box<Failure>>,
}

/// Who answers the steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Driver {
    Ours,
    /// The program shows signs of speaking the protocol itself.
    ItsOwn,
    Unknown,
}

impl Observation {
    /// What a command said of its tests.
    pub(super) fn report(&self, is_in_file: bool) -> String {
        if is_in_file {
            self.left.first().cloned().flatten().unwrap_or_default()
        } else {
            self.run.printed()
        }
    }

    /// The same run, as one of the cases that shared it sees it.
    pub(super) fn with_answers(&self, answers: Answers) -> Self {
        Self {
            run: self.run.clone(),
            answers,
            left: Vec::new(),
            written: Files::new(),
            language: self.language,
            driver: self.driver,
            sources: self.sources.clone(),
            trouble: None,
            played: None,
        }
    }

    pub fn spelling(&self) -> Spelling {
        self.language
            .map_or(Spelling::NEUTRAL, |language| language.facts().spelling)
    }

    /// The program's own language, or all of them if that is not known.
    pub(super) fn languages(&self) -> &[Language] {
        match &self.language {
            Some(language) => std::slice::from_ref(language),
            None => LANGUAGES,
        }
    }

    pub(super) fn read(&self, exception: &Exception) -> Reading {
        match self.language {
            Some(language) => language.read_exception(exception, &self.sources),
            None => Reading::plain(exception, &self.sources),
        }
    }
}
