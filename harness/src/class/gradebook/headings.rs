//! The columns of a gradebook that say who a student is.

use crate::class::table::{Row, Table, heading};

pub const IDS: [&str; 15] = [
    "id",
    "identifier",
    "username",
    "sis user id",
    "sis login id",
    "integration id",
    "student id",
    "id number",
    "orgdefinedid",
    "sid",
    "student number",
    "login",
    "email address",
    "email",
    "e-mail",
];
const FULL_NAMES: [&str; 3] = ["student", "full name", "name"];
const FIRST_NAMES: [&str; 2] = ["first name", "firstname"];
const LAST_NAMES: [&str; 3] = ["last name", "lastname", "surname"];

/// One way to tell the rows apart.
#[derive(Clone)]
pub struct Key {
    pub name: String,
    /// For each row.
    pub texts: Vec<String>,
}

impl Key {
    pub fn of(table: &Table, column: usize) -> Self {
        Self {
            name: table.header[column].clone(),
            texts: table.texts(column).map(str::to_owned).collect(),
        }
    }

    pub fn names(table: &Table) -> Self {
        let column = |headings: &[&str]| table.columns(headings).first().copied();
        let parts = column(&FIRST_NAMES).zip(column(&LAST_NAMES));
        let whole = column(&FULL_NAMES);
        let name = |row: &Row| match parts {
            Some((first, last)) => format!("{} {}", row.text(first), row.text(last))
                .trim()
                .to_owned(),
            None => whole.map_or("", |whole| row.text(whole)).to_owned(),
        };
        Self {
            name: "name".into(),
            texts: table.rows.iter().map(name).collect(),
        }
    }

    /// The numbers in a Moodle worksheet's "Participant 123", in any language. `None` if it is no worksheet.
    pub fn participants(table: &Table) -> Option<Self> {
        let named = table.columns(&["identifier"]).first().copied();
        let Self { name, texts } = Self::of(table, named.unwrap_or(0));
        let label = |text: &str| {
            text.trim_end_matches(|letter: char| letter.is_ascii_digit())
                .to_owned()
        };
        let first = label(texts.first()?);
        let is_numbered = |text: &String| label(text) == first && text.len() > first.len();
        // A whole word, so not the "s" of a student number. German heads the column "ID".
        let is_headed = !names_a_student(&name) || heading(&name) == "id";
        let is_translated = is_headed && first.chars().count() > 2 && texts.iter().all(is_numbered);
        let texts = texts
            .iter()
            .map(|text| text[label(text).len()..].to_owned())
            .collect();
        (named.is_some() || is_translated).then_some(Self { name, texts })
    }
}

pub fn names_a_student(text: &str) -> bool {
    [&IDS[..], &FULL_NAMES, &FIRST_NAMES, &LAST_NAMES]
        .concat()
        .contains(&heading(text).as_str())
}

/// Canvas's row of maximums. In any language it stands above the students, and has a label but no id.
pub fn points_possible(table: &Table) -> Option<usize> {
    let is_labelled = |row: &Row| row.texts().any(|text| heading(text) == "points possible");
    let translated = || {
        let id = *table.columns(&["id"]).first()?;
        let above = table
            .rows
            .iter()
            .take(2)
            .take_while(|row| row.text(id).is_empty());
        let is_label = |row: &Row| !row.text(0).is_empty() && row.text(id + 1).is_empty();
        above
            .enumerate()
            .find(|(_, row)| is_label(row))
            .map(|(index, _)| index)
    };
    table.rows.iter().position(is_labelled).or_else(translated)
}
