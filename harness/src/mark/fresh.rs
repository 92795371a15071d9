//! Setting aside what an earlier build or run left in a submission, so that it cannot pass for the work of this one.

use std::collections::HashSet;

use super::shell;
use super::work::Search;
use crate::language;
use crate::outcome::{File, Files, folder_and_name, stem};

/// How executables begin on Linux, Windows and macOS.
const MACHINE_CODE: [&[u8]; 4] = [
    b"\x7fELF",
    b"MZ\x90",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
];
const BUILD_TOOLS: [&str; 3] = ["make", "cmake", "ninja"];

pub(super) fn without_leftovers(
    files: &Files,
    search: &Search,
    command: Option<&Vec<String>>,
) -> Files {
    let is_compiled =
        |name: &&String| language::of(name).is_some_and(|language| language.facts().is_compiled);
    let sources: HashSet<&str> = files
        .keys()
        .filter(is_compiled)
        .map(|name| stem(name))
        .collect();
    // A command that builds nothing can only mean the program as it was handed in.
    let is_rebuilt = search.launch.build.is_some()
        || command.is_none_or(|argv| {
            let mut words = argv.iter().flat_map(|script| shell::words(script));
            words.any(|word| BUILD_TOOLS.contains(&word))
        });
    let is_stale = |name: &str, file: &File| {
        let is_output = |output: &String| name == output || name.ends_with(&format!("/{output}"));
        if search.outputs.iter().any(is_output) && !language::is_code(name) {
            return true;
        }
        if !is_rebuilt || sources.is_empty() {
            return false;
        }
        if language::is_product(name) {
            // One with no source may be a library that the course handed out.
            let own = stem(name).split(['$', '.']).next().unwrap_or_default();
            return sources.contains(own) || name.starts_with('.');
        }
        let is_library = name.ends_with(".so") || name.ends_with(".dll");
        let is_machine_code = MACHINE_CODE
            .iter()
            .any(|start| file.bytes.starts_with(start));
        (is_machine_code && (!is_library || sources.contains(stem(name).trim_start_matches("lib"))))
            || folder_and_name(name).1 == "CMakeCache.txt"
    };
    let mut fresh = files.clone();
    fresh.retain(|name, file| !is_stale(name, file));
    fresh
}
