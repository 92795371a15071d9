//! Single values that are checked as they are read, so that a mistake is reported at its place.

use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Value;

use super::exit::Exit;
use crate::outcome::{MB, Marks};

/// The seconds in each unit of time.
const SECONDS: [(&str, f64); 12] = [
    ("ms", 0.001),
    ("s", 1.0),
    ("sec", 1.0),
    ("seconds", 1.0),
    ("m", 60.0),
    ("min", 60.0),
    ("minutes", 60.0),
    ("h", 3600.0),
    ("hour", 3600.0),
    ("hours", 3600.0),
    ("d", 86_400.0),
    ("days", 86_400.0),
];
const YEAR: f64 = 365.0 * 86_400.0;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, with = "f64")]
pub struct Amount(pub Marks);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "Vec<String>")]
pub struct Argv(pub Vec<String>);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, with = "f64")]
pub struct Draw(pub f64);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "String")]
pub struct Duration(pub std::time::Duration);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "serde_json::Value")]
pub struct ExitStatus(pub Exit);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "Vec<String>")]
pub struct Flags(pub Vec<String>);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "String")]
pub struct Grace(pub std::time::Duration);

/// Its zone is the offset with which it was written.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "String")]
pub struct Moment(pub ZonedDateTime);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "String")]
pub struct Percentage(pub Marks);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, with = "f64")]
pub struct SignedAmount(pub Marks);

/// `None` for the empty pattern.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub struct Pattern(pub Option<Regex>);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(inline, with = "String")]
pub struct Size(pub u64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;
    fn try_from(number: f64) -> Result<Self, Self::Error> {
        Marks::from_decimal(number)
            .map(Self)
            .ok_or("expected a number from 0 to 1,000,000")
    }
}

impl TryFrom<Value> for Argv {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let words = value
            .try_into()
            .ok()
            .filter(|words: &Vec<String>| !words.is_empty());
        words
            .map(Self)
            .ok_or(r#"a command is a list of words and no shell reads it, as in ["make", "all"]"#)
    }
}

impl TryFrom<f64> for Draw {
    type Error = &'static str;
    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..1.0)
            .contains(&number)
            .then_some(Self(number))
            .ok_or("a draw is at least 0 and less than 1")
    }
}

impl TryFrom<Value> for Duration {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let seconds =
            quantity(&value, &SECONDS).filter(|seconds| (0.001..=3600.0).contains(seconds));
        let time = seconds.map(std::time::Duration::from_secs_f64);
        time.map(Self)
            .ok_or(r#"expected a time with its unit, from "1ms" to "60m", such as "2s""#)
    }
}

impl TryFrom<Value> for ExitStatus {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Integer(status @ 0..=255) => Ok(Self(Exit::Status(status as i32))),
            Value::String(word) if word == "nonzero" => Ok(Self(Exit::Nonzero)),
            Value::String(word) if word == "any" => Ok(Self(Exit::Any)),
            _ => Err(r#"expected a status from 0 to 255, "nonzero" or "any""#),
        }
    }
}

impl TryFrom<Value> for Moment {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let text = value
            .as_datetime()
            .map(ToString::to_string)
            .or(value.as_str().map(str::to_owned));
        text.as_deref().and_then(with_its_offset).map(Self).ok_or(
            "expected a date, a time and a UTC offset, such as 2027-03-28T23:59:00+11:00, so that every machine agrees",
        )
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(if text.is_empty() {
            None
        } else {
            Some(regex(&text)?)
        }))
    }
}

impl TryFrom<Value> for Size {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let kilo = 1024.0;
        let mega = MB as f64;
        let giga = kilo * mega;
        let units = [
            ("b", 1.0),
            ("kb", kilo),
            ("kib", kilo),
            ("mb", mega),
            ("mib", mega),
            ("gb", giga),
            ("gib", giga),
        ];
        let bytes = quantity(&value, &units).filter(|bytes| (1.0..=1024.0 * giga).contains(bytes));
        bytes
            .map(|bytes| Self(bytes as u64))
            .ok_or(r#"expected a size with its unit (B, KB, MB or GB), such as "256MB""#)
    }
}

impl TryFrom<Value> for Flags {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let flags = value.try_into().map(Self);
        flags.map_err(
            |_| r#"expected a list with one word for each flag, as in ["-Wall", "-Werror"]"#,
        )
    }
}

impl TryFrom<Value> for Grace {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        quantity(&value, &SECONDS)
            .filter(|seconds| (0.0..=YEAR).contains(seconds))
            .map(|seconds| Self(std::time::Duration::from_secs_f64(seconds)))
            .ok_or(r#"expected a time with its unit (s, m, h or d), such as "10m""#)
    }
}

impl TryFrom<Value> for Percentage {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = || {
            value
                .as_str()?
                .trim()
                .strip_suffix('%')?
                .trim()
                .parse()
                .ok()
        };
        number()
            .filter(|number| *number <= 100.0)
            .and_then(Marks::from_decimal)
            .map(Self)
            .ok_or(r#"expected a percentage from "0%" to "100%", in quotes, such as "5%""#)
    }
}

impl TryFrom<f64> for SignedAmount {
    type Error = &'static str;
    fn try_from(number: f64) -> Result<Self, Self::Error> {
        Marks::from_signed_decimal(number)
            .map(Self)
            .ok_or("expected a number from -1,000,000 to 1,000,000")
    }
}

fn with_its_offset(text: &str) -> Option<ZonedDateTime> {
    let offset = Pieces::parse(text).ok()?.to_numeric_offset()?;
    let moment: Timestamp = text.parse().ok()?;
    Some(moment.to_zoned_datetime(TimeZone::fixed(offset)))
}

pub fn regex(text: &str) -> Result<Regex, String> {
    Regex::new(text).map_err(|error| {
        let reason = error.to_string();
        format!(
            "not a valid regex: {}",
            reason
                .lines()
                .last()
                .unwrap_or_default()
                .trim_start_matches("error: ")
        )
    })
}

fn quantity(value: &Value, units: &[(&str, f64)]) -> Option<f64> {
    let text = value.as_str()?.trim();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, scale) = units
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    Some(number.trim().parse::<f64>().ok()? * scale)
}
