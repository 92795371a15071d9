//! A failure as JSON results show it: in words, with no typed cause. Version 1 records hold nothing else.

use serde::Deserialize;

use super::{
    Cause, Difference, Evidence, Failure, Given, GivenAs, Location, Picture, Turn, Verdict,
};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct RecordedFailure {
    message: String,
    cause: String,
    given: Vec<(String, String)>,
    session: Vec<Turn>,
    earlier_lines: usize,
    difference: Option<Difference>,
    location: Option<Location>,
    excerpt: Option<String>,
    picture: Option<Picture>,
}

impl RecordedFailure {
    pub fn into_failure(self, verdict: Verdict) -> Box<Failure> {
        let given = self.given.into_iter().map(|(label, text)| Given {
            source: GivenAs::Recorded(label),
            text,
        });
        let evidence = Evidence {
            given: given.collect(),
            session: self.session,
            earlier_lines: self.earlier_lines,
            difference: self.difference,
            location: self.location,
            excerpt: self.excerpt,
            picture: self.picture,
            ..Evidence::default()
        };
        let mut failure = Failure::new(
            Cause::Recorded {
                message: self.message,
                heading: self.cause,
            },
            evidence,
        );
        failure.verdict = verdict;
        failure
    }
}
