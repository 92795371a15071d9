//! A spreadsheet saved as text, read so that it can be written back byte for byte but for chosen cells.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::cells::{Row, rows};
use super::text::{heading, quoted};
use crate::outcome::MB;

const LARGEST: u64 = 64 * MB;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a title may push the header.
const LOWEST_HEADER: usize = 30;

pub struct Table {
    pub header: Vec<String>,
    /// Those below the header that are not empty.
    pub rows: Vec<Row>,
    pub separator: u8,
    /// The file as it was, but with UTF-16 turned into UTF-8.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// An index of `rows`.
    pub row: usize,
    pub column: usize,
}

impl Table {
    /// The header is the first row that `is_header` accepts. `None` if there is no such row.
    pub fn read(path: &Path, is_header: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let mut bytes = Vec::new();
        fs::File::open(path)?
            .take(LARGEST + 1)
            .read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= LARGEST,
            "it is over {} MB",
            LARGEST / MB
        );
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "it is a workbook or a zip: save it as CSV"
        );
        Self::parse(bytes, is_header)
    }

    /// The columns that have any of these headings.
    pub fn columns(&self, headings: &[&str]) -> Vec<usize> {
        let is_wanted =
            |column: &usize| headings.contains(&heading(&self.header[*column]).as_str());
        (0..self.header.len()).filter(is_wanted).collect()
    }

    /// The one column of this name, if there is any.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let columns = self.columns(&[&heading(name)]);
        ensure!(
            columns.len() < 2,
            "it has {} columns named \"{name}\"",
            columns.len()
        );
        Ok(columns.first().copied())
    }

    pub fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.text(column))
    }

    pub fn is_unicode(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok()
    }

    /// The file with those cells changed.
    pub fn filled(&self, texts: &BTreeMap<Cell, String>) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut copied = 0;
        let mut previous: Option<Cell> = None;
        for (&cell, text) in texts {
            let row = &self.rows[cell.row];
            let end = row.spans.last().map_or(0, |span| span.end);
            let span = row.spans.get(cell.column).cloned().unwrap_or(end..end);
            bytes.extend(&self.bytes[copied..span.start]);
            // A row may stop short of the cell.
            let filled = previous.filter(|previous| previous.row == cell.row);
            let width = row
                .spans
                .len()
                .max(filled.map_or(0, |filled| filled.column + 1));
            bytes.extend(vec![
                self.separator;
                (cell.column + 1).saturating_sub(width)
            ]);
            if self.needs_quotes(row, &span, text) {
                bytes.extend(quoted(text).bytes());
            } else {
                bytes.extend(text.bytes());
            }
            copied = span.end;
            previous = Some(cell);
        }
        bytes.extend(&self.bytes[copied..]);
        if self.encoding == UTF_8 {
            return bytes;
        }
        let order = if self.encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        String::from_utf8_lossy(&bytes)
            .encode_utf16()
            .flat_map(order)
            .collect()
    }

    fn needs_quotes(&self, row: &Row, span: &Range<usize>, text: &str) -> bool {
        let is_quoted = |span: &Range<usize>| self.bytes[span.clone()].starts_with(b"\"");
        let mut cells = row.texts().zip(&row.spans);
        is_quoted(span)
            || cells.all(|(text, span)| text.is_empty() || is_quoted(span))
            || text.contains([self.separator as char, '"', '\n'])
    }

    fn parse(mut bytes: Vec<u8>, is_header: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
        if encoding != UTF_8 {
            bytes = encoding
                .decode_without_bom_handling(&bytes)
                .0
                .into_owned()
                .into_bytes();
        }
        ensure!(
            !bytes.contains(&0),
            "it is not text: save it as CSV, in UTF-8"
        );
        let headers = SEPARATORS.into_iter().rev().filter_map(|separator| {
            let mut rows = rows(&bytes, separator)
                .take(LOWEST_HEADER)
                .map_while(Result::ok);
            Some((separator, rows.find(|row| is_header(&row.texts))?))
        });
        let Some((separator, header)) = headers.max_by_key(|(_, header)| header.texts.len()) else {
            return Ok(None);
        };
        let mut rows = rows(&bytes, separator).collect::<Result<Vec<_>>>()?;
        // A long table may repeat its header.
        rows.retain(|row| {
            row.line > header.line
                && row.texts().any(|text| !text.is_empty())
                && row.texts != header.texts
        });
        let is_too_long = |row: &&Row| {
            row.texts()
                .skip(header.texts.len())
                .any(|text| !text.is_empty())
        };
        if let Some(row) = rows.iter().find(is_too_long) {
            bail!(
                "line {} has more cells than the header: put quotes around a cell that holds `{}`",
                row.line,
                separator as char
            );
        }
        Ok(Some(Self {
            header: header.texts,
            rows,
            separator,
            bytes,
            encoding,
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn filling_changes_only_the_cell(
            names in prop::collection::vec("[a-zé ,;\t\r\n\"]{0,6}", 1..6),
            separator in "[,;\t]", end in "\n|\r\n|\r", bom in "\u{FEFF}?", is_wide: bool, chosen: prop::sample::Index,
        ) {
            let chosen = chosen.index(names.len());
            let file = |mark: &str| {
                let mark = |index| if index == chosen { mark } else { "1" };
                let row = |(index, name): (usize, &String)| format!("{end}\"{}\"{separator}{}{separator}00{index}", name.replace('"', "\"\""), mark(index));
                let text = format!("name{separator}mark{separator}id{}", names.iter().enumerate().map(row).collect::<String>());
                match is_wide {
                    true => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                    false => format!("{bom}{text}").into_bytes(),
                }
            };
            let table = Table::parse(file(""), |cells| cells[0] == "name").unwrap().unwrap();
            prop_assert_eq!(table.rows[chosen].text(0), names[chosen].trim());
            prop_assert_eq!(table.filled(&BTreeMap::from([(Cell { row: chosen, column: 1 }, "7.5".into())])), file("7.5"));
        }
    }
}
