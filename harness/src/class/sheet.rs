//! A spreadsheet saved as text, read so that it can be written back byte for byte but for chosen cells.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::outcome::MB;

const LARGEST: u64 = 64 * MB;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a title may push the header.
const LOWEST_HEADER: usize = 30;

pub struct Sheet {
    pub header: Vec<String>,
    /// Those below the header that are not empty.
    pub rows: Vec<Row>,
    pub separator: u8,
    /// The file as it was, but with UTF-16 turned into UTF-8.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

pub struct Row {
    pub line: usize,
    /// Each cell's trimmed text, and where it lies with its quotes.
    cells: Vec<(String, Range<usize>)>,
}

impl Sheet {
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

    /// The file with `column` set in those of `rows` that `texts` has the index of.
    pub fn filled(&self, column: usize, texts: &BTreeMap<usize, String>) -> Vec<u8> {
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (&row, text) in texts {
            let cells = &self.rows[row].cells;
            let end = cells.last().map_or(0, |(_, span)| span.end);
            let span = cells.get(column).map_or(end..end, |(_, span)| span.clone());
            bytes.extend(&self.bytes[copied..span.start]);
            bytes.extend(vec![
                self.separator;
                (column + 1).saturating_sub(cells.len())
            ]);
            let is_quoted = |span: &Range<usize>| self.bytes[span.clone()].starts_with(b"\"");
            let all_quoted = cells
                .iter()
                .all(|(text, span)| text.is_empty() || is_quoted(span));
            let quote = if is_quoted(&span) || all_quoted || text.contains(self.separator as char) {
                "\""
            } else {
                ""
            };
            bytes.extend(format!("{quote}{text}{quote}").bytes());
            copied = span.end;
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
            let rows = rows(&bytes, separator)
                .take(LOWEST_HEADER)
                .map_while(Result::ok);
            let mut texts = rows
                .map(|row| {
                    row.cells
                        .into_iter()
                        .map(|(text, _)| text)
                        .collect::<Vec<_>>()
                })
                .enumerate();
            texts
                .find(|(_, cells)| is_header(cells))
                .map(|(index, header)| (separator, index, header))
        });
        let Some((separator, index, header)) = headers.max_by_key(|(_, _, header)| header.len())
        else {
            return Ok(None);
        };
        let mut rows = rows(&bytes, separator)
            .skip(index + 1)
            .collect::<Result<Vec<_>>>()?;
        // A long sheet may repeat its header.
        rows.retain(|row| row.texts().any(|text| !text.is_empty()) && !row.texts().eq(&header));
        if let Some(row) = rows
            .iter()
            .find(|row| row.texts().skip(header.len()).any(|text| !text.is_empty()))
        {
            bail!(
                "line {} has more cells than the header: put quotes around a cell that holds `{}`",
                row.line,
                separator as char
            );
        }
        Ok(Some(Self {
            header,
            rows,
            separator,
            bytes,
            encoding,
        }))
    }
}

impl Row {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |(text, _)| text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(text, _)| text.as_str())
    }
}

/// A heading without what people vary: letter case, spacing and underscores.
pub fn heading(text: &str) -> String {
    let words = text
        .split(|letter: char| letter.is_whitespace() || letter == '_')
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// With a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.trim_start_matches('\'')
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn rows(bytes: &[u8], separator: u8) -> impl Iterator<Item = Result<Row>> {
    let (mut at, mut line) = (
        if bytes.starts_with("\u{FEFF}".as_bytes()) {
            3
        } else {
            0
        },
        1,
    );
    std::iter::from_fn(move || {
        bytes.get(at)?;
        let mut row = Row {
            line,
            cells: Vec::new(),
        };
        loop {
            let Some((text, length)) = cell(&bytes[at..], separator) else {
                at = bytes.len();
                return Some(Err(anyhow::anyhow!(
                    "a quote on line {line} is never closed"
                )));
            };
            line += text.iter().filter(|byte| **byte == b'\n').count();
            row.cells.push((
                String::from_utf8_lossy(&text).trim().to_owned(),
                at..at + length,
            ));
            let rest = &bytes[at + length..];
            at += length
                + if rest.starts_with(b"\r\n") {
                    2
                } else {
                    rest.len().min(1)
                };
            if rest.first() != Some(&separator) {
                line += 1;
                return Some(Ok(row));
            }
        }
    })
}

/// The text of the cell that `bytes` starts with, and its length as written. `None` if its quote is not closed.
fn cell(bytes: &[u8], separator: u8) -> Option<(Vec<u8>, usize)> {
    let (mut text, mut at) = (
        Vec::new(),
        bytes.iter().take_while(|byte| **byte == b' ').count(),
    );
    let mut is_quoted = bytes.get(at) == Some(&b'"');
    at += usize::from(is_quoted);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' if is_quoted && bytes.get(at + 1) == Some(&b'"') => {
                text.push(byte);
                at += 1;
            }
            b'"' if is_quoted => is_quoted = false,
            _ if !is_quoted && [separator, b'\r', b'\n'].contains(&byte) => break,
            _ => text.push(byte),
        }
        at += 1;
    }
    (!is_quoted).then_some((text, at))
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
            let sheet = Sheet::parse(file(""), |cells| cells[0] == "name").unwrap().unwrap();
            prop_assert_eq!(sheet.rows[chosen].text(0), names[chosen].trim());
            prop_assert_eq!(sheet.filled(1, &BTreeMap::from([(chosen, "7.5".into())])), file("7.5"));
        }
    }
}
