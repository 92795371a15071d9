//! A fault in the student's code that may be why a case failed.

use super::values::Held;
use crate::outcome::Location;

#[derive(Clone)]
pub struct Bug {
    pub location: Location,
    /// Whole sentences. The first starts with a small letter, to follow "At main.c, line 3,".
    pub advice: String,
    pub certainty: Certainty,
    /// What the variables of its line held when it happened, if that was seen.
    pub variables: Vec<Held>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// No program would do this on purpose.
    Sure,
    /// Some right programs do this.
    Likely,
}

impl Bug {
    pub fn sure(location: Location, advice: impl Into<String>) -> Self {
        Self {
            location,
            advice: advice.into(),
            certainty: Certainty::Sure,
            variables: Vec::new(),
        }
    }

    pub fn likely(location: Location, advice: impl Into<String>) -> Self {
        Self {
            certainty: Certainty::Likely,
            ..Self::sure(location, advice)
        }
    }

    /// `named` is the line that the message has just named, if any.
    pub fn sentences(&self, named: Option<&Location>) -> String {
        let Location { file, line, .. } = &self.location;
        match named {
            Some(named) if *named == self.location => format!("There, {}", self.advice),
            Some(named) if named.file == *file => format!("At line {line}, {}", self.advice),
            _ => format!("At {file}, line {line}, {}", self.advice),
        }
    }
}
