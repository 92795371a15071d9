//! A trial that is known to run the program: the only kind that can be recorded or varied.

use crate::suite::{Content, Exchange, Kind, RunCase, Setup, Trial};

#[derive(Clone, Debug)]
pub struct RunTrial {
    pub setup: Setup,
    pub run: RunCase,
}

impl RunTrial {
    pub fn of(trial: &Trial) -> Option<Self> {
        Some(Self {
            setup: trial.setup.clone(),
            run: trial.run_case()?.clone(),
        })
    }

    pub fn to_trial(&self) -> Trial {
        Trial {
            setup: self.setup.clone(),
            kind: Kind::Run(Box::new(self.run.clone())),
            ..Trial::default()
        }
    }

    /// A copy, with one change.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        change(&mut copy);
        copy
    }

    /// What is piped to it, if that is text.
    pub fn stdin(&self) -> Option<&str> {
        let Exchange::Pipes { stdin, .. } = &self.run.exchange else {
            return None;
        };
        str::from_utf8(&stdin.bytes)
            .ok()
            .filter(|text| !text.contains('\0'))
    }

    /// Whether it is given, or must give, anything that is not text.
    pub fn has_bytes(&self) -> bool {
        let is_bytes = |content: &Content| matches!(content, Content::Bytes(_));
        let in_pipes = match &self.run.exchange {
            Exchange::Pipes { stdout, .. } => self.stdin().is_none() || stdout.iter().any(is_bytes),
            Exchange::Dialogue(_) | Exchange::Player(_) => false,
        };
        in_pipes
            || self
                .run
                .expect_files
                .iter()
                .any(|file| is_bytes(&file.content))
    }
}
