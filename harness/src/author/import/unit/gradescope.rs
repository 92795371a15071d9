//! What the two scripts of a Gradescope autograder say.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::listed;
use crate::author::import::Imported;
use crate::language;
use crate::outcome::Files;

pub const SCRIPT: &str = "run_autograder";
pub const SETUP: &str = "setup.sh";

static SUBMITTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bsubmission/(?:[\w.-]+/)*([\w.-]+)").expect("it is valid"));

/// The files of code that the script copies from a submission by name.
pub fn handed_in(files: &Files) -> BTreeSet<String> {
    let lines = commands(files, SCRIPT);
    let names = lines.iter().flat_map(|line| SUBMITTED.captures_iter(line));
    let names = names.map(|found| found[1].to_owned());
    names.filter(|name| language::is_code(name)).collect()
}

pub fn describe(files: &Files, imported: &mut Imported) {
    if !files.contains_key(SCRIPT) {
        return;
    }
    imported.note(format!(
        "{SCRIPT} and {SETUP} were not carried over. `turnmark bundle --for gradescope` writes new ones."
    ));
    let mut installs = commands(files, SETUP);
    installs.retain(|line| line.contains("install ") && !line.contains(" -r "));
    if !installs.is_empty() {
        let quoted = installs.iter().map(|line| format!("`{line}`"));
        imported.note(format!(
            "{SETUP} ran {}. Install whatever of that the tests need.",
            listed(quoted)
        ));
    }
}

fn commands(files: &Files, script: &str) -> Vec<String> {
    let text = files
        .get(script)
        .map(|file| file.text())
        .unwrap_or_default();
    let lines = text.lines().map(str::trim);
    lines
        .filter(|line| !line.starts_with('#'))
        .map(str::to_owned)
        .collect()
}
