//! Reading an exported gradebook, and filling it in.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::column;
use super::headings::{Key, names_a_student, points_possible};
use crate::class::table::{Cell, Row, Table, heading, number};
use crate::outcome::Marks;
use crate::submission::time::WrittenTime;

pub struct Gradebook {
    pub(super) table: Table,
    /// The one that takes the marks.
    pub(super) column: usize,
    comments: Option<usize>,
}

/// What goes into one student's row.
pub struct Upload {
    pub row: usize,
    pub total: Marks,
    pub comment: Option<String>,
}

#[derive(Default)]
pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    pub comments: usize,
    /// The rows that were left as they were.
    pub kept: BTreeMap<usize, Kept>,
    /// The rows that held another mark, and that mark.
    pub overwritten: BTreeMap<usize, String>,
    /// The rows that held another comment.
    pub overwritten_comments: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Excused,
    /// Canvas's `N/A`: the work was not set for this student, or the marking is still anonymous.
    NotApplicable,
}

impl Gradebook {
    /// Fills the column that is called `column`, or else like the suite.
    pub fn read(path: &Path, suite: &str, column: Option<&str>) -> Result<Self> {
        let read = || {
            let known = Table::read(path, |cells| {
                cells.len() > 1 && cells.iter().any(|cell| names_a_student(cell))
            })?;
            // Headings may be in any language.
            let any = || {
                Table::read(path, |cells| {
                    cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                })
            };
            let table = known
                .map_or_else(any, |table| Ok(Some(table)))?
                .context("it has no row of headings")?;
            let column = column::for_marks(&table, suite, column)?;
            anyhow::Ok(Self {
                comments: column::for_comments(&table, column),
                column,
                table,
            })
        };
        read().with_context(|| format!("cannot use the gradebook {}", path.display()))
    }

    pub fn heading(&self) -> &str {
        &self.table.header[self.column]
    }

    pub fn takes_comments(&self) -> bool {
        self.comments.is_some()
    }

    pub fn is_unicode(&self) -> bool {
        self.table.is_unicode()
    }

    /// What the LMS takes the column to be out of.
    pub fn out_of(&self) -> Option<Marks> {
        let moodle = self.worksheet_maximum().and_then(number);
        let canvas = || number(self.table.rows[points_possible(&self.table)?].text(self.column));
        let blackboard = || {
            self.heading()
                .rsplit_once('[')?
                .1
                .split([' ', ']'])
                .find_map(number)
        };
        moodle
            .or_else(canvas)
            .or_else(blackboard)
            .and_then(Marks::from_decimal)
    }

    /// Whether Moodle takes only the words of a scale here.
    pub fn has_scale(&self) -> bool {
        let lists_words = |text: &str| {
            text.contains(['\n', ','])
                && number(text).is_none()
                && WrittenTime::read(text, None).is_err()
        };
        !self.table.columns(&["scale"]).is_empty()
            || self.worksheet_maximum().is_some_and(lists_words)
    }

    pub fn fill(&self, uploads: Vec<Upload>) -> Filled {
        let point = if self.has_decimal_commas() { "," } else { "." };
        let mut texts = BTreeMap::new();
        let mut filled = Filled::default();
        for Upload {
            row,
            total,
            comment,
        } in uploads
        {
            let old = |column| self.table.rows[row].text(column);
            let kept = match old(self.column).to_lowercase().as_str() {
                "ex" | "excused" | "exempt" => Some(Kept::Excused),
                "n/a" => Some(Kept::NotApplicable),
                _ => None,
            };
            if let Some(kept) = kept {
                filled.kept.insert(row, kept);
                continue;
            }
            let new = total.to_string();
            if is_a_mark(old(self.column)) && number(old(self.column)) != number(&new) {
                filled.overwritten.insert(row, old(self.column).into());
            }
            let mut fill = |column, text| texts.insert(Cell { row, column }, text);
            fill(self.column, new.replace('.', point));
            filled.marks += 1;
            if let Some((column, comment)) = self.comments.zip(comment.as_deref().map(as_html)) {
                if !old(column).is_empty() && old(column) != comment {
                    filled.overwritten_comments.push(row);
                }
                fill(column, comment);
                filled.comments += 1;
                if self
                    .table
                    .header
                    .get(column + 1)
                    .is_some_and(|next| heading(next) == "feedback format")
                {
                    fill(column + 1, "HTML".into());
                }
            }
        }
        filled.bytes = self.table.filled(&texts);
        filled
    }

    /// In any language, the column after a worksheet's grade is its maximum or its scale.
    fn worksheet_maximum(&self) -> Option<&str> {
        let named = self.table.columns(&["maximum grade"]).first().copied();
        let column = named.or_else(|| Key::participants(&self.table).map(|_| self.column + 1))?;
        let first = self.table.texts(column).next()?;
        self.table
            .texts(column)
            .all(|text| text == first)
            .then_some(first)
    }

    /// As the file's own numbers are written; with none to go by, semicolons imply decimal commas.
    fn has_decimal_commas(&self) -> bool {
        let cells = self.table.rows.iter().flat_map(Row::texts);
        let decimals: Vec<_> = cells
            .filter(|text| text.contains([',', '.']) && number(text).is_some())
            .collect();
        match decimals.len() {
            0 => self.table.separator == b';',
            count => 2 * decimals.iter().filter(|text| text.contains(',')).count() > count,
        }
    }
}

/// Anything but an LMS's ways of saying that there is none yet.
fn is_a_mark(text: &str) -> bool {
    let text = text.to_lowercase();
    !["", "-"].contains(&text.as_str())
        && !text.starts_with("needs ")
        && !text.starts_with("in progress")
}

/// The LMS keeps comments as HTML. This is all ASCII, and so right in a file of any encoding.
fn as_html(text: &str) -> String {
    let escaped = text.trim_end().chars().map(|letter| match letter {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\n' => "<br>".into(),
        // PHP's reader of CSV takes a backslash for an escape.
        '"' | '\\' | '\u{7f}'.. => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("<pre>{}</pre>", escaped.collect::<String>())
}
