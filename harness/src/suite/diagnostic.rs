//! The instructor's mistakes, each with its place in a file and some advice.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::outcome::{MB, decode};

/// The most that one file of a suite may hold.
const LARGEST_FILE: u64 = 64 * MB;

#[derive(Debug)]
pub struct Diagnostic {
    title: String,
    advice: Option<String>,
    place: Option<Box<(PathBuf, String, Range<usize>)>>,
}

impl Diagnostic {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            advice: None,
            place: None,
        }
    }

    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self {
            advice: Some(advice.into()),
            ..self
        }
    }

    pub fn render(&self, renderer: &Renderer) -> String {
        let snippet = self.place.as_deref().map(|(path, text, span)| {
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
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = read_bytes(path).map_err(Diagnostic::new)?;
        let source = Self {
            path: path.to_owned(),
            text: decode(&bytes).replace("\r\n", "\n"),
        };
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
            let advice = advice.or_else(|| match () {
                () if near.contains(['“', '”', '‘', '’']) => {
                    Some("use straight quotes, not curly ones".into())
                }
                () if title.contains("escape") => {
                    Some("a backslash is itself only within 'single quotes'".into())
                }
                () => None,
            });
            Diagnostic {
                advice,
                ..self.at_span(span, title)
            }
        })
    }

    /// A fault at a path of keys and indices, such as `case.3.stdout`, or as near to it as the file goes.
    pub fn fault(&self, path: &str, title: impl Into<String>) -> Diagnostic {
        let mut span = 0..0;
        let document = DeTable::parse(&self.text).map(|table| DeValue::Table(table.into_inner()));
        let mut value = document.as_ref().ok();
        for step in path.split('.') {
            let next = match value {
                Some(DeValue::Table(table)) => table
                    .iter()
                    .find(|(key, _)| key.get_ref() == step)
                    .map(|(key, next)| (key.span(), next)),
                Some(DeValue::Array(array)) => step
                    .parse()
                    .ok()
                    .and_then(|index: usize| array.get(index))
                    .map(|next| (next.span(), next)),
                _ => None,
            };
            value = next.as_ref().map(|(_, next)| next.get_ref());
            span = next.map_or(span, |(span, _)| span);
        }
        self.at_span(span, title.into())
    }

    /// Whether the file's top level has this key.
    pub fn has(&self, key: &str) -> bool {
        DeTable::parse(&self.text)
            .is_ok_and(|table| table.get_ref().keys().any(|known| known.get_ref() == key))
    }

    fn at_span(&self, span: Range<usize>, title: String) -> Diagnostic {
        Diagnostic {
            place: Some(Box::new((self.path.clone(), self.text.clone(), span))),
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
    let bytes = read_bytes(path)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n")),
        _ => Err(format!(
            "{} is not UTF-8: save it again, with the encoding set to UTF-8",
            path.display()
        )),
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
