//! Reading a date and time as an LMS, a spreadsheet or a person writes it.

use std::fmt;
use std::sync::LazyLock;

use jiff::ZonedDateTime;
use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use regex::Regex;
use serde::{Deserialize, Serialize};

/// In English, German, French, Spanish, Portuguese, Italian and Dutch. The first three letters or more will do.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero janeiro gennaio januari",
    "february februar février febrero fevereiro febbraio februari",
    "march märz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro dicembre",
];

/// A time of day that ends the text. File names leave out the colon, or put `_` for it.
static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi) ^(?<date>.*?\d.*?) (?:\s+|T|,)
        (?: (?<hour>\d\d?) [:._h] (?<minute>\d\d) (?: [:._] (?<second>\d\d) (?:[.,]\d+)? )?
          | (?<bare_hour>\d\d?) (?<bare_minute>\d\d)? )
        \s* (?: (?<half>[ap]) \.?\s?m\.? | uhr )?
        \s* (?<utc>z|utc|gmt)? \s* (?: (?<sign>[-+]) (?<hours>\d\d?) :? (?<minutes>\d\d)? )? $";
    Regex::new(pattern).expect("the pattern is valid")
});
static WORD_OR_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9]+|\p{L}+").expect("the pattern is valid"));

/// As much of a moment as was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct WrittenTime {
    pub date: Date,
    pub time: Option<Time>,
    pub offset: Option<Offset>,
}

/// Which comes first in a date such as 01/03/2027.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTime {
    /// The day and the month could be either way round.
    Ambiguous,
    Unreadable,
}

impl WrittenTime {
    /// `order` settles a date that could be read either way round.
    pub fn read(text: &str, order: Option<DateOrder>) -> Result<Self, BadTime> {
        let text = text.trim().trim_start_matches('\'');
        // What looks like a time may be the year of a date that has none.
        match with_clock(text, order) {
            Err(BadTime::Unreadable) => Ok(Self {
                date: date(text, order)?,
                time: None,
                offset: None,
            }),
            other => other,
        }
    }

    /// What was not written is as in `like`: the time of day, and the time zone.
    pub fn completed_by(self, like: &ZonedDateTime) -> Option<ZonedDateTime> {
        let zone = self
            .offset
            .map_or_else(|| like.time_zone().clone(), TimeZone::fixed);
        let civil = self.date.to_datetime(self.time.unwrap_or(like.time()));
        Some(
            civil
                .to_zoned_datetime(zone)
                .ok()?
                .with_time_zone(like.time_zone().clone()),
        )
    }
}

impl DateOrder {
    /// The order that the dates of one file show, as 25/03/2027 does, if they all agree.
    pub fn shown_by<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut orders = texts.filter_map(|text| {
            let fits = |order| WrittenTime::read(text, Some(order)).is_ok();
            let is_day_first = fits(Self::DayFirst);
            let order = if is_day_first {
                Self::DayFirst
            } else {
                Self::MonthFirst
            };
            (is_day_first != fits(Self::MonthFirst)).then_some(order)
        });
        let first = orders.next()?;
        orders.all(|order| order == first).then_some(first)
    }
}

fn with_clock(text: &str, order: Option<DateOrder>) -> Result<WrittenTime, BadTime> {
    let found = CLOCK.captures(text).ok_or(BadTime::Unreadable)?;
    let number = |name: &str| {
        found
            .name(name)
            .and_then(|part| part.as_str().parse::<i8>().ok())
    };
    let date = date(&found["date"], order)?;
    let hour = number("hour").or(number("bare_hour")).unwrap_or_default();
    let hour = match found.name("half") {
        Some(_) if hour > 12 => hour,
        Some(half) if half.as_str().eq_ignore_ascii_case("p") => hour % 12 + 12,
        Some(_) => hour % 12,
        None => hour,
    };
    let minute = number("minute")
        .or(number("bare_minute"))
        .unwrap_or_default();
    let time = Time::new(hour, minute, number("second").unwrap_or_default(), 0);
    let offset = match found.name("sign") {
        Some(sign) => {
            let minutes = 60 * i32::from(number("hours").unwrap_or_default())
                + i32::from(number("minutes").unwrap_or_default());
            let seconds = if sign.as_str() == "-" {
                -60 * minutes
            } else {
                60 * minutes
            };
            Some(Offset::from_seconds(seconds).map_err(|_| BadTime::Unreadable)?)
        }
        None => found.name("utc").map(|_| Offset::UTC),
    };
    Ok(WrittenTime {
        date,
        time: Some(time.map_err(|_| BadTime::Unreadable)?),
        offset,
    })
}

fn date(text: &str, order: Option<DateOrder>) -> Result<Date, BadTime> {
    let text = text.to_lowercase();
    let parts = || WORD_OR_NUMBER.find_iter(&text).map(|part| part.as_str());
    let numbers: Vec<i16> = parts().filter_map(|part| part.parse().ok()).collect();
    let made = |year: i16, month: i16, day: i16| {
        let year = if year < 100 { year + 2000 } else { year };
        let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?);
        date.ok().filter(|_| year >= 1970)
    };
    // The day of the week comes first, and may start like a month: "mar." is a Tuesday in French.
    let date = match (parts().filter_map(month).last(), &numbers[..]) {
        (Some(month), &[year @ 100..=9999, day] | &[day, year]) => made(year, month, day),
        (None, &[year @ 100..=9999, month, day]) => made(year, month, day),
        (None, &[day, month, year]) if !text.contains(['/', '-']) => made(year, month, day),
        (None, &[_, _, 0..=99]) if !text.contains('/') => return Err(BadTime::Ambiguous),
        (None, &[first, second, year]) => {
            match (order, made(year, second, first), made(year, first, second)) {
                (Some(DateOrder::DayFirst), date, _) | (Some(DateOrder::MonthFirst), _, date) => {
                    date
                }
                (None, Some(one), Some(other)) if one != other => return Err(BadTime::Ambiguous),
                (None, one, other) => one.or(other),
            }
        }
        _ => None,
    };
    date.ok_or(BadTime::Unreadable)
}

fn month(word: &str) -> Option<i16> {
    let is_spelt =
        |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| is_spelt(names));
    let (month, _) = months.next()?;
    months.next().is_none().then_some(month)
}

impl fmt::Display for WrittenTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date)?;
        if let Some(time) = self.time {
            write!(f, " {time}")?;
        }
        self.offset.map_or(Ok(()), |offset| write!(f, "{offset}"))
    }
}

impl From<WrittenTime> for String {
    fn from(time: WrittenTime) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for WrittenTime {
    type Error = BadTime;

    fn try_from(text: String) -> Result<Self, BadTime> {
        Self::read(&text, None)
    }
}

/// Reads on after the text that was not understood.
impl fmt::Display for BadTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self {
            Self::Ambiguous => "is ambiguous, as the day and the month could be either way round",
            Self::Unreadable => "is not a date and time that can be read",
        };
        write!(
            f,
            "{fault}. Write it like 2027-03-25 23:59, or 2027-03-25 23:59+11:00"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_usual_spelling() {
        for text in [
            "2027-03-25 14:05",
            "2027/3/25T14:05:00",
            "25/03/2027 14:05",
            "3/25/27 2:05 PM",
            "25.03.2027, 14.05 Uhr",
            "Thursday, 25 March 2027, 2:05\u{202F}PM",
            "Mar 25th, 2027 at 2:05pm",
            "25-Mar-27 14:05",
            "25 March 2027 1405",
            "Mar 25, 2027 205 PM",
            "Donnerstag, 25. März 2027, 14:05",
            "jueves, 25 de marzo de 2027, 14:05",
            "2027年03月25日 14:05",
        ] {
            let time = WrittenTime::read(text, None).map(String::from);
            assert_eq!(time.as_deref(), Ok("2027-03-25 14:05:00"), "{text}");
        }
    }

    #[test]
    fn keeps_what_was_written_and_reads_it_back() {
        for (text, kept) in [
            ("2026-04-26 17:34:00.861687000 Z", "2026-04-26 17:34:00+00"),
            ("2027-03-01T00:10:09-03:30", "2027-03-01 00:10:09-03:30"),
            ("2027-03-01 12:10 am +1100", "2027-03-01 00:10:00+11"),
            ("1 March 2027", "2027-03-01"),
            ("March 1, 2027", "2027-03-01"),
            ("01.03.2027", "2027-03-01"),
        ] {
            let time = WrittenTime::read(text, None).unwrap();
            assert_eq!(time.to_string(), kept);
            assert_eq!(WrittenTime::read(kept, None), Ok(time));
        }
    }

    #[test]
    fn guesses_nothing() {
        let read = |text| WrittenTime::read(text, None);
        assert_eq!(read("01/03/2027 09:00"), Err(BadTime::Ambiguous));
        assert_eq!(read("27-03-01 09:00"), Err(BadTime::Ambiguous));
        for text in [
            "2027-02-30 09:00",
            "2027-03-01 25:00",
            "2027-03-01 09:00 AEDT",
            "46447.5",
            "1 March 09:00",
            "-",
        ] {
            assert_eq!(read(text), Err(BadTime::Unreadable), "{text}");
        }
        let order = |texts: [&'static str; 2]| DateOrder::shown_by(texts.into_iter());
        assert_eq!(
            order(["01/03/2027", "25/03/2027"]),
            Some(DateOrder::DayFirst)
        );
        assert_eq!(order(["03/25/2027", "25/03/2027"]), None);
    }
}
