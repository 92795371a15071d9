//! Building C, C++ and Rust.

use std::sync::LazyLock;

use regex::Regex;

use super::{Program, Tool, folder_and_name, of};
use crate::outcome::Files;
use crate::suite::Language;

/// The executable that a build leaves beside the source.
pub const OUTPUT: &str = if cfg!(windows) { ".program.exe" } else { ".program" };

static DEFINES_MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*(?:(?:int|void|auto|signed)\s+)?main\s*\(").expect("a valid regex"));

/// The command, to be run in the program's folder. A `diagnostic` build says where it crashes, and is never marked.
pub fn build_command(tool: &Tool, language: Language, sources: &[&str], diagnostic: bool) -> Vec<String> {
    let (before, after): (&[&str], &[&str]) = match language {
        Language::Rust => {
            (&["--edition=2021", "-Copt-level=1", "-Coverflow-checks=on", "-Cstrip=symbols", "-Awarnings"], &[])
        }
        _ if diagnostic => (&["-w", "-g", "-fsanitize=address"], &["-lm", "-pthread"]),
        Language::Cpp => (&["-w", "-O1", "-std=gnu++20"], &["-pthread"]),
        _ => (&["-w"], &["-lm", "-pthread"]),
    };
    let named: &[&str] = if language == Language::Rust { &["--crate-name=program"] } else { &[] };
    // A file named like an option must not become one.
    let sources =
        sources.iter().map(|name| if name.starts_with(['-', '@']) { format!("./{name}") } else { (*name).to_owned() });
    let options = [before, named, &["-o", OUTPUT]].concat().into_iter().map(str::to_owned);
    [tool.path()].into_iter().chain(options).chain(sources).chain(after.iter().map(|word| (*word).to_owned())).collect()
}

/// The files to link with a program that does not link alone: its neighbours that are not programs, nor included.
pub fn companions<'a>(program: &Program, files: &'a Files) -> Vec<&'a str> {
    let folder = folder_and_name(&program.file).0;
    let neighbours =
        || files.iter().filter(|(file, _)| folder_and_name(file).0 == folder && of(file) == program.language);
    let is_included =
        |name: &str| neighbours().any(|(_, source)| source.text().contains(&format!("#include \"{name}\"")));
    let libraries =
        neighbours().filter(|(file, source)| **file != program.file && !DEFINES_MAIN.is_match(&source.text()));
    libraries.map(|(file, _)| folder_and_name(file).1).filter(|name| !is_included(name)).collect()
}

pub fn is_link_failure(messages: &str) -> bool {
    ["undefined reference", "Undefined symbols", "undefined symbol"].iter().any(|sign| messages.contains(sign))
}
