//! The instructor's mistakes, each with its place in a file and some advice.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::outcome::{MB, decode, with_plain_line_ends};

/// The most that one file of a suite may hold.
const LARGEST_FILE: u64 = 64 * MB;

#[derive(Debug)]
pub struct Diagnostic {
    title: String,
    advice: Option<String>,
    position: Option<Box<Position>>,
}

#[derive(Debug)]
struct Position {
    path: PathBuf,
    text: String,
    span: Range<usize>,
}

impl Diagnostic {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            advice: None,
            position: None,
        }
    }

    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self {
            advice: Some(advice.into()),
            ..self
        }
    }

    pub fn render(&self, renderer: &Renderer) -> String {
        let snippet = self
            .position
            .as_deref()
            .map(|Position { path, text, span }| {
                Snippet::source(text)
                    .path(path.to_string_lossy())
                    .annotation(AnnotationKind::Primary.span(span.clone()))
            });
        let advice = self.advice.iter().map(|advice| Level::HELP.message(advice));
        renderer.render(&[Level::ERROR
            .primary_title(&self.title)
            .elements(snippet)
            .elements(advice)])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            self.render(&Renderer::plain())
                .trim_start_matches("error: "),
        )
    }
}

impl std::error::Error for Diagnostic {}

/// A TOML file, kept so that faults can point into it.
#[derive(Default)]
pub(super) struct Source {
    pub path: PathBuf,
    text: String,
    case_keys: OnceLock<Vec<Vec<String>>>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = read_bytes(path).map_err(Diagnostic::new)?;
        let source = Self::draft(path, &with_plain_line_ends(&decode(&bytes)));
        match (
            source.text.find('\u{FFFD}'),
            encoding_rs::UTF_8.decode(&bytes).2,
        ) {
            (Some(start), true) => Err(source
                .at_span(
                    start..start + '\u{FFFD}'.len_utf8(),
                    "this file is not UTF-8".into(),
                )
                .advise("save it again, with the encoding set to UTF-8")),
            _ => Ok(source),
        }
    }

    pub fn draft(path: &Path, text: &str) -> Self {
        Self {
            path: path.to_owned(),
            text: text.to_owned(),
            case_keys: OnceLock::new(),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        toml::from_str(&self.text).map_err(|error| {
            let (title, advice) = reword(error.message());
            let span = error.span().unwrap_or_default();
            let near = self
                .text
                .get(span.start.saturating_sub(1)..span.end)
                .unwrap_or_default();
            let advice = advice.or_else(|| syntax_advice(&title, near));
            Diagnostic {
                advice,
                ..self.at_span(span, title)
            }
        })
    }

    /// A fault at a path of keys and indices, such as `case.3.stdout`, or as near to it as the file goes.
    pub fn fault(&self, path: &str, title: impl Into<String>) -> Diagnostic {
        let nearest = self.spans_along(path).pop().unwrap_or_default();
        self.at_span(nearest, title.into())
    }

    /// Whether the file has the whole of this path.
    pub fn has(&self, path: &str) -> bool {
        self.spans_along(path).len() == path.split('.').count()
    }

    /// The keys that the table of this `[[case]]` has.
    pub fn keys_of_case(&self, index: usize) -> &[String] {
        let cases = self.case_keys.get_or_init(|| {
            let document: toml::Table = self.text.parse().unwrap_or_default();
            let cases = document.get("case").and_then(toml::Value::as_array);
            let tables = cases
                .into_iter()
                .flatten()
                .filter_map(toml::Value::as_table);
            tables
                .map(|table| table.keys().cloned().collect())
                .collect()
        });
        cases.get(index).map_or(&[], Vec::as_slice)
    }

    /// Where each part of the path is written, for as many parts as the file has.
    fn spans_along(&self, path: &str) -> Vec<Range<usize>> {
        let Ok(table) = DeTable::parse(&self.text) else {
            return Vec::new();
        };
        let document = DeValue::Table(table.into_inner());
        let mut value = &document;
        let descend = |part: &str| {
            let (span, next) = match value {
                DeValue::Table(table) => table
                    .iter()
                    .find(|(key, _)| key.get_ref() == part)
                    .map(|(key, next)| (key.span(), next))?,
                DeValue::Array(array) => array
                    .get(part.parse::<usize>().ok()?)
                    .map(|next| (next.span(), next))?,
                _ => return None,
            };
            value = next.get_ref();
            Some(span)
        };
        path.split('.').map_while(descend).collect()
    }

    fn at_span(&self, span: Range<usize>, title: String) -> Diagnostic {
        Diagnostic {
            position: Some(Box::new(Position {
                path: self.path.clone(),
                text: self.text.clone(),
                span,
            })),
            ..Diagnostic::new(title)
        }
    }
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = fs::metadata(path).and_then(|metadata| match metadata.len() {
        0..=LARGEST_FILE => fs::read(path),
        _ => Err(std::io::Error::other(
            "a file of a suite may hold up to 64 MB",
        )),
    });
    bytes.map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// A file of input or expected output, with the line ends that it would have had if typed here.
pub fn read_text(path: &Path) -> Result<String, String> {
    text_of(&read_bytes(path)?).ok_or_else(|| {
        format!(
            "{} is not UTF-8: save it again, with the encoding set to UTF-8",
            path.display()
        )
    })
}

pub(super) fn text_of(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| with_plain_line_ends(&text))
}

fn syntax_advice(title: &str, near: &str) -> Option<String> {
    if near.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes, not curly ones".into())
    } else if title.contains("escape") {
        Some("a backslash is itself only within 'single quotes'".into())
    } else {
        None
    }
}

/// Turns serde's "unknown field `stdot`, expected one of ..." into a title and a suggestion.
fn reword(message: &str) -> (String, Option<String>) {
    let kind = if message.starts_with("unknown field") {
        "key"
    } else {
        "value"
    };
    let mut names = message.split('`').skip(1).step_by(2);
    let Some(unknown) = names.next().filter(|_| message.starts_with("unknown ")) else {
        return (message.replace("missing field", "missing key"), None);
    };
    let known: Vec<&str> = names.collect();
    let meant = match unknown {
        "input" => "stdin",
        "output" | "expected" | "expect" => "stdout",
        "points" | "score" => "marks",
        "test" | "tests" => "case",
        "timeout" => "limits",
        "hidden" => "visibility",
        other => other,
    };
    let likeness =
        |name: &&&str| (strsim::jaro_winkler(&meant.to_lowercase(), name) * 1000.0) as u32;
    let advice = match known
        .iter()
        .rev()
        .max_by_key(likeness)
        .filter(|name| likeness(name) >= 820)
    {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the {kind}s here are {}", known.join(", ")),
    };
    (format!("unknown {kind} `{unknown}`"), Some(advice))
}
