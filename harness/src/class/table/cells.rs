//! Splitting a file into rows and cells, and remembering where each cell lies.

use std::ops::Range;

use anyhow::{Result, anyhow};

pub struct Row {
    pub line: usize,
    /// Each cell's trimmed text.
    pub(super) texts: Vec<String>,
    /// Where each lies, with its quotes.
    pub(super) spans: Vec<Range<usize>>,
}

impl Row {
    pub fn text(&self, column: usize) -> &str {
        self.texts.get(column).map_or("", String::as_str)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str)
    }
}

pub(super) fn rows(bytes: &[u8], separator: u8) -> impl Iterator<Item = Result<Row>> {
    let mark = "\u{FEFF}".as_bytes();
    let mut at = if bytes.starts_with(mark) {
        mark.len()
    } else {
        0
    };
    let mut line = 1;
    std::iter::from_fn(move || {
        bytes.get(at)?;
        let mut row = Row {
            line,
            texts: Vec::new(),
            spans: Vec::new(),
        };
        loop {
            let Some((text, length)) = cell(&bytes[at..], separator) else {
                at = bytes.len();
                return Some(Err(anyhow!("a quote on line {line} is never closed")));
            };
            line += text.iter().filter(|byte| **byte == b'\n').count();
            row.texts
                .push(String::from_utf8_lossy(&text).trim().to_owned());
            row.spans.push(at..at + length);
            let rest = &bytes[at + length..];
            let ending = if rest.starts_with(b"\r\n") {
                2
            } else {
                rest.len().min(1)
            };
            at += length + ending;
            if rest.first() != Some(&separator) {
                line += 1;
                return Some(Ok(row));
            }
        }
    })
}

/// The text of the cell that `bytes` starts with, and its length as written. `None` if its quote is not closed.
fn cell(bytes: &[u8], separator: u8) -> Option<(Vec<u8>, usize)> {
    let mut text = Vec::new();
    let mut at = bytes.iter().take_while(|byte| **byte == b' ').count();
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
