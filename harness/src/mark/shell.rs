//! The tools that a suite's command starts through a shell, and noticing one that this machine lacks.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail};
use regex::Regex;

use crate::language::{LANGUAGES, Tool, Toolchains};
use crate::outcome::{Files, folder_and_name};

const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];

/// How shells, `env` and `make` say that there is no such command.
static NOT_FOUND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)([\w+.-]+): (?:command )?not found\r?$|^(?:make(?:\[\d+\])?|(?:/usr/bin/)?env): ['‘]?([\w+.-]+)['’]?: No such file")
        .expect("a valid regex")
});

/// The programs on the PATH that the script of `sh -c` names, so that the sandbox lets them run.
pub(super) fn tools_named(toolchains: &Toolchains, argv: &[String]) -> Vec<Arc<Tool>> {
    if !SHELLS.contains(&folder_and_name(&argv[0]).1) {
        return Vec::new();
    }
    let named = argv[1..].iter().flat_map(|script| words(script));
    named
        .filter(|word| word.starts_with(char::is_alphabetic) && !word.contains('/'))
        .filter_map(|word| toolchains.command(word).ok())
        .collect()
}

/// Fails if `said` reports a missing command that the suite asks for, and that this machine really lacks.
/// A program can print anything, so its word alone is never taken.
pub(super) fn require_tools(
    toolchains: &Toolchains,
    said: &str,
    argv: &[String],
    supplied: &Files,
    files: &Files,
) -> Result<()> {
    if !said.contains("not found") && !said.contains("No such file") {
        return Ok(());
    }
    for found in NOT_FOUND.captures_iter(said).take(20) {
        let [word] = found.extract().1;
        let names_it = |script: &str| words(script).any(|named| named == word);
        let is_asked_for = argv.iter().any(|script| names_it(script))
            || supplied.values().any(|file| names_it(&file.text()))
            || LANGUAGES
                .iter()
                .any(|language| language.facts().commands.contains(&word));
        if is_asked_for
            && !files.contains_key(word)
            && let Err(error) = toolchains.command(word)
        {
            bail!(error);
        }
    }
    Ok(())
}

pub(super) fn words(script: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ";|&()<>`'\"=".contains(c);
    script.split(is_separator).filter(|word| !word.is_empty())
}
