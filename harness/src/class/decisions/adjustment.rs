//! One change that a person made to a mark.

use std::fmt;

use anyhow::{Result, bail};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::class::table::{heading, number};
use crate::outcome::Marks;
use crate::report::text::full_name;
use crate::suite::Suite;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub student: String,
    pub part: Part,
    pub change: Change,
    pub reason: String,
    pub by: String,
    #[serde(with = "timestamp")]
    pub when: Timestamp,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Total,
    Question(String),
    Case { question: String, case: String },
    Manual(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Set(Amount),
    Add(Amount),
    Withdraw,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Marks(Marks),
    /// Of the part's maximum.
    Percent(Marks),
}

impl Adjustment {
    /// Whether one of the two takes the other's place, if they are about the same work.
    pub fn rivals(&self, other: &Self) -> bool {
        self.part == other.part && heading(&self.by) == heading(&other.by)
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        self.rivals(other) && self.change == other.change && self.reason == other.reason
    }
}

impl Part {
    pub fn all(suite: &Suite) -> Vec<Self> {
        let questions = suite
            .questions
            .iter()
            .map(|question| Self::Question(question.id.clone()));
        let manual = suite
            .manual
            .iter()
            .map(|part| Self::Manual(part.name.clone()));
        let cases = suite.cases().map(|(question, case)| Self::Case {
            question: question.id.clone(),
            case: case.name.clone(),
        });
        [Self::Total]
            .into_iter()
            .chain(questions)
            .chain(manual)
            .chain(cases)
            .collect()
    }

    /// The one of `parts` that a cell names.
    pub fn named<'a>(text: &str, parts: &'a [Self]) -> Result<&'a Self> {
        let spellings: [fn(&str) -> String; 2] = [str::to_owned, heading];
        for spell in spellings {
            let wanted = spell(text);
            let mut found = parts.iter().filter(|part| spell(&part.name()) == wanted);
            match (found.next(), found.next()) {
                (Some(part), None) => return Ok(part),
                (Some(_), Some(_)) => {
                    bail!("\"{text}\" could be more than one part of the suite: rename one")
                }
                _ => {}
            }
        }
        if heading(text) == "total" {
            return Self::named("", parts);
        }
        let names = parts
            .iter()
            .filter(|part| **part != Self::Total)
            .map(Self::name);
        let nearest = names
            .min_by_key(|name| strsim::osa_distance(name, text))
            .unwrap_or_default();
        bail!(
            "the suite has no part \"{text}\". Write a question's id, QUESTION/CASE or a manual part, such as \
             \"{nearest}\", or leave the cell empty for the total"
        )
    }

    /// As `--adjust` takes it.
    pub fn name(&self) -> String {
        match self {
            Self::Total => String::new(),
            Self::Question(name) | Self::Manual(name) => name.clone(),
            Self::Case { question, case } => full_name(question, case),
        }
    }

    /// `None` if the suite no longer has this part.
    pub fn maximum(&self, suite: &Suite) -> Option<Marks> {
        let question = |id: &str| suite.questions.iter().find(|question| question.id == id);
        match self {
            Self::Total => {
                let manual = suite.manual.iter().map(|part| part.marks);
                Some(
                    suite
                        .cases()
                        .map(|(_, case)| case.worth)
                        .chain(manual)
                        .sum(),
                )
            }
            Self::Question(id) => Some(question(id)?.cases.iter().map(|case| case.worth).sum()),
            Self::Case { question: id, case } => Some(
                question(id)?
                    .cases
                    .iter()
                    .find(|own| own.name == *case)?
                    .worth,
            ),
            Self::Manual(name) => Some(suite.manual.iter().find(|part| part.name == *name)?.marks),
        }
    }
}

impl Change {
    pub fn amount(self, maximum: Marks) -> Option<Marks> {
        match self {
            Self::Set(amount) | Self::Add(amount) => Some(amount.of(maximum)),
            Self::Withdraw => None,
        }
    }
}

impl Amount {
    pub fn read(text: &str) -> Option<Self> {
        let marks = |text: &str| Marks::from_signed_decimal(number(text.trim())?);
        match text.strip_suffix('%') {
            Some(percent) => marks(percent).map(Self::Percent),
            None => marks(text).map(Self::Marks),
        }
    }

    pub fn of(self, maximum: Marks) -> Marks {
        match self {
            Self::Marks(marks) => marks,
            Self::Percent(percent) => maximum.share(percent, Marks::whole(100)),
        }
    }

    /// Whether a part can be set to it. A maximum of 2/3 is shown as 0.67, so that is allowed too.
    pub fn fits(self, maximum: Marks) -> bool {
        let marks = self.of(maximum);
        marks >= Marks::default() && (marks <= maximum || marks.to_string() == maximum.to_string())
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total => f.write_str("the total"),
            part => f.write_str(&part.name()),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marks(marks) => write!(f, "{marks:.6}"),
            Self::Percent(percent) => write!(f, "{percent:.6}%"),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(amount) => write!(f, "set to {amount}"),
            Self::Add(amount) if amount.of(Marks::whole(1)).is_zero() => f.write_str("confirmed"),
            Self::Add(amount) if amount.of(Marks::whole(1)) < Marks::default() => {
                write!(f, "changed by {amount}")
            }
            Self::Add(amount) => write!(f, "changed by +{amount}"),
            Self::Withdraw => f.write_str("withdrawn"),
        }
    }
}

mod timestamp {
    use jiff::Timestamp;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(time)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
