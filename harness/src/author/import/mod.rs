//! `turnmark import`: other tools' tests to a suite, with a word on all that could not be carried over.

mod classroom;
mod echo;
mod ed;
mod kattis;
mod session;
mod unit;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

use super::pack;
use crate::language;
use crate::outcome::Files;
use crate::suite::has_extension;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Origin {
    /// A folder of NAME.in and NAME.out files
    Ed,
    /// A text file of sessions, with # before each input
    Session,
    /// GitHub Classroom's autograding.json, or a repository that has one
    Classroom,
    /// A Kattis problem package
    Kattis,
    /// Unit tests or doctests: a file, a folder, a project or a Gradescope autograder
    Tests,
}

#[derive(Default)]
pub struct Options {
    pub origin: Option<Origin>,
    pub program: Option<String>,
    /// Whether `.out` files show the input too. `None` decides from the files.
    pub echo: Option<bool>,
}

#[derive(Default)]
pub struct Imported {
    pub files: Files,
    pub cases: usize,
    /// What was left behind, or now means something a little different.
    pub notes: Vec<String>,
    /// The keys of suite.toml.
    settings: Table,
}

pub fn import(source: &Path, options: &Options) -> Result<Imported> {
    ensure!(source.exists(), "there is no {}", source.display());
    let origin = options.origin.map_or_else(|| recognise(source), Ok)?;
    ensure!(
        options.echo.is_none() || origin == Origin::Ed,
        "--echo is only for a folder of .in and .out files"
    );
    ensure!(
        options.program.is_none() || origin != Origin::Classroom,
        "Classroom's tests have their own commands, so --program does not apply"
    );
    let mut imported = Imported::default();
    let title = source
        .canonicalize()?
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    imported.settings.insert("title".into(), title.into());
    imported.settings.extend(
        options
            .program
            .clone()
            .map(|program| ("program".into(), program.into())),
    );
    match origin {
        Origin::Ed => ed::read(source, options.echo, &mut imported),
        Origin::Session => session::read(source, &mut imported),
        Origin::Classroom => classroom::read(source, &mut imported),
        Origin::Kattis => kattis::read(source, &mut imported),
        Origin::Tests => unit::read(source, &mut imported),
    }?;
    if imported.cases == 0 {
        bail!(
            [format!("found no test to import in {}", source.display())]
                .into_iter()
                .chain(imported.notes)
                .collect::<Vec<_>>()
                .join("\n")
        );
    }
    imported
        .files
        .insert("suite.toml".into(), pack::toml_file(&imported.settings));
    pack::reread(&imported.files).context("the imported suite would not be valid")?;
    Ok(imported)
}

fn recognise(source: &Path) -> Result<Origin> {
    if source.is_dir() {
        return Ok(if source.join(classroom::PATH).is_file() {
            Origin::Classroom
        } else if kattis::is_package(source) {
            Origin::Kattis
        } else if unit::is_likeliest_in(source) {
            Origin::Tests
        } else {
            Origin::Ed
        });
    }
    if has_extension(source, "json") {
        return Ok(Origin::Classroom);
    }
    if has_extension(source, "zip") || language::is_code(&source.to_string_lossy()) {
        return Ok(Origin::Tests);
    }
    let text = text_of(source)?;
    if !session::is_in(&text) && unit::has_sessions(&text) {
        return Ok(Origin::Tests);
    }
    ensure!(
        session::is_in(&text),
        "{} holds no tests that turnmark knows how to read. A session has a command such as `$ ./shop`, or a # \
         between a prompt and its input, as in `Name: #Ann`. If all of the file is one program's output, pass \
         --from session",
        source.display()
    );
    Ok(Origin::Session)
}

impl Imported {
    /// Adds `ID.toml`. A case whose name is taken gets a number.
    fn question(&mut self, id: &str, mut settings: Table, mut cases: Vec<Table>) {
        let mut names = std::collections::HashSet::new();
        for case in &mut cases {
            let name = case
                .get("name")
                .and_then(Value::as_str)
                .unwrap_or_default()
                .to_owned();
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let free = [name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|name| names.insert(name.clone()));
            case.insert("name".into(), free.unwrap_or_default().into());
        }
        if !cases.is_empty() {
            self.cases += cases.len();
            settings.insert("case".into(), cases.into());
            self.files
                .insert(format!("{id}.toml"), pack::toml_file(&settings));
        }
    }

    fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn table<const N: usize>(pairs: [(&str, Value); N]) -> Table {
    pairs
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn text_of(path: &Path) -> Result<String> {
    crate::suite::read_text(path).map_err(anyhow::Error::msg)
}

/// A line of a session: what the program showed, then what was typed, if anything.
type Line<'a> = (&'a str, Option<&'a str>);

/// A case with these lines as its `dialogue`, and with markers that the text itself does not use.
fn dialogue(name: &str, lines: &[Line], imported: &mut Imported) -> Table {
    let is_free = |open: &String| {
        lines
            .iter()
            .all(|(shown, _)| !(shown.to_string() + &open[1..]).contains(open))
    };
    let markers = [
        ("<<".to_owned(), ">>".to_owned()),
        ("{{".into(), "}}".into()),
    ]
    .into_iter();
    let mut markers =
        markers.chain((1..).map(|number| (format!("<{number}|"), format!("|{number}>"))));
    let (open, close) = markers.find(|(open, _)| is_free(open)).unwrap_or_default();
    let text = lines.iter().map(|(shown, typed)| match typed {
        Some(typed) => format!("{shown}{open}{typed}{close}\n"),
        None => format!("{shown}\n"),
    });
    if lines.iter().any(|(_, typed)| *typed == Some("EOF")) {
        imported.note(format!(
            "{name}: in a dialogue, EOF ends the input instead of being typed."
        ));
    }
    let mut case = table([("name", name.into())]);
    case.extend(
        (open != "<<").then(|| ("marker".into(), vec![open.clone(), close.clone()].into())),
    );
    case.insert("dialogue".into(), text.collect::<String>().into());
    case
}

/// Whether text ends as prompts do.
fn is_prompt(text: &str) -> bool {
    text.trim_end()
        .ends_with([':', '?', '>', '=', ']', ')', '$'])
}
