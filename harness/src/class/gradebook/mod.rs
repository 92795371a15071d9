//! The instructor's export from Canvas, Moodle or Blackboard, written back with one column filled.

mod column;
mod pairing;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::sheet::{Row, Sheet, heading, number};
use crate::outcome::Marks;

pub struct Gradebook {
    sheet: Sheet,
    /// The one to fill.
    column: usize,
}

pub(super) struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// The rows that say that their student is excused, and so were left alone.
    pub excused: Vec<usize>,
    /// How many cells held another mark before.
    pub replaced: usize,
}

impl Gradebook {
    /// Fills the column that is called `column`, or else like the suite.
    pub fn read(path: &Path, suite: &str, column: Option<&str>) -> Result<Self> {
        let read = || {
            let known = Sheet::read(path, |cells| {
                cells.len() > 1 && cells.iter().any(|cell| pairing::is_known(cell))
            })?;
            // Headings may be in any language.
            let any = || {
                Sheet::read(path, |cells| {
                    cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                })
            };
            let sheet = known
                .map_or_else(any, |sheet| Ok(Some(sheet)))?
                .context("it has no row of headings")?;
            anyhow::Ok(Self {
                column: column::choose(&sheet.header, suite, column)?,
                sheet,
            })
        };
        read().with_context(|| format!("cannot use the gradebook {}", path.display()))
    }

    pub(super) fn heading(&self) -> &str {
        &self.sheet.header[self.column]
    }

    /// What the LMS takes the column to be out of.
    pub(super) fn out_of(&self) -> Option<Marks> {
        let Sheet { header, rows, .. } = &self.sheet;
        let canvas = || {
            rows.iter()
                .find(|row| is_points_possible(row))
                .map(|row| row.text(self.column))
        };
        let moodle = || {
            Some(
                rows.first()?.text(
                    header
                        .iter()
                        .position(|text| heading(text) == "maximum grade")?,
                ),
            )
        };
        let blackboard = || {
            self.heading()
                .split_once("[Total Pts: ")?
                .1
                .split([' ', ']'])
                .find(|word| number(word).is_some())
        };
        canvas()
            .or_else(moodle)
            .or_else(blackboard)
            .and_then(number)
            .and_then(Marks::from_decimal)
    }

    /// `marks` is by row.
    pub(super) fn fill(&self, marks: impl Iterator<Item = (usize, Marks)>) -> Filled {
        let point = if self.has_decimal_commas() { "," } else { "." };
        let (mut texts, mut excused, mut replaced) = (BTreeMap::new(), Vec::new(), 0);
        for (row, marks) in marks {
            let (old, new) = (self.sheet.rows[row].text(self.column), marks.to_string());
            if ["ex", "excused", "exempt"].contains(&old.to_lowercase().as_str()) {
                excused.push(row);
                continue;
            }
            replaced += usize::from(number(old).is_some_and(|old| Some(old) != number(&new)));
            texts.insert(row, new.replace('.', point));
        }
        Filled {
            bytes: self.sheet.filled(self.column, &texts),
            count: texts.len(),
            excused,
            replaced,
        }
    }

    /// As the sheet's own numbers are written; with none to go by, semicolons imply decimal commas.
    fn has_decimal_commas(&self) -> bool {
        let cells = self.sheet.rows.iter().flat_map(Row::texts);
        let decimals: Vec<_> = cells
            .filter(|text| text.contains([',', '.']) && number(text).is_some())
            .collect();
        match decimals.len() {
            0 => self.sheet.separator == b';',
            count => 2 * decimals.iter().filter(|text| text.contains(',')).count() > count,
        }
    }
}

fn is_points_possible(row: &Row) -> bool {
    row.texts().any(|text| heading(text) == "points possible")
}
