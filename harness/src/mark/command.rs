//! A command for the sandbox: its program, its environment, and what it may read.

use std::env;
use std::path::Path;
use std::sync::Arc;

use super::shell;
use crate::language::{self, Tool, Toolchains};
use crate::outcome::{Cause, Files, Missing, Passing, folder_and_name};
use crate::process::{Command, Slot};

const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// The same on every machine, whatever its settings and its number of cores.
const FIXED: [(&str, &str); 7] = [
    ("LANG", LOCALE),
    ("LC_ALL", LOCALE),
    ("TZ", "UTC"),
    ("TERM", "dumb"),
    ("USER", "student"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];
/// All that a program gets from our own environment, besides PATH.
const PASSED_ON: [&str; 6] = [
    "SYSTEMROOT",
    "WINDIR",
    "COMSPEC",
    "PATHEXT",
    "SDKROOT",
    "OPENBLAS_CORETYPE",
];

/// Where a command runs.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub slot: &'a Slot<'a>,
    pub files: &'a Files,
    /// The working folder within `files`: empty, or ending in `/`.
    pub folder: &'a str,
}

/// `argv` starts with a file of the submission, a path, or a name on the PATH.
pub(super) fn resolve(toolchains: &Toolchains, site: Site, argv: &[String]) -> Passing<Command> {
    let word = &argv[0];
    if !(Path::new(word).is_relative() && word.contains(std::path::is_separator)) {
        let tool = toolchains.command(word)?;
        let mut tools = vec![tool.clone()];
        tools.extend(shell::tools_named(toolchains, argv));
        return Ok(with_tools(
            site,
            [&[tool.path()], &argv[1..]].concat(),
            &tools,
        ));
    }
    let name = format!(
        "{}{}",
        site.folder,
        word.replace('\\', "/").trim_start_matches("./")
    );
    let on_windows = name.clone() + env::consts::EXE_SUFFIX;
    let found = site.files.get_key_value(&name);
    let Some((name, file)) = found.or_else(|| site.files.get_key_value(&on_windows)) else {
        return Err(Cause::Missing(Missing::Command { word: word.clone() }).into());
    };
    let mut argv = argv.to_vec();
    argv[0] = site.slot.work().join(name).to_string_lossy().into_owned();
    // A zip or a Windows editor loses the executable bit and adds a CR, so a script is given to its interpreter.
    match interpreter(&file.bytes) {
        Some(mut words) => {
            let tool = toolchains.command(&words[0])?;
            words[0] = tool.path();
            Ok(with_tools(site, [words, argv].concat(), &[tool]))
        }
        None if file.executable => Ok(with_tools(site, argv, &[])),
        None => Err(Cause::Missing(Missing::NotExecutable { file: name.clone() }).into()),
    }
}

/// `argv` starts with an absolute path.
pub(super) fn with_tools(site: Site, argv: Vec<String>, tools: &[Arc<Tool>]) -> Command {
    let temporary = site.slot.temporary().to_string_lossy();
    let homes = if cfg!(windows) {
        &["TEMP", "TMP", "USERPROFILE"][..]
    } else {
        &["HOME", "TMPDIR"]
    };
    let fixed = FIXED.into_iter().chain(language::environment());
    let mut environment: Vec<_> = fixed
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect();
    environment.extend(
        homes
            .iter()
            .map(|name| ((*name).to_owned(), temporary.to_string())),
    );
    environment.push(("PATH".into(), search_path(tools)));
    for name in PASSED_ON {
        environment.extend(env::var(name).map(|value| (name.to_owned(), value)));
    }
    environment.extend(tools.iter().flat_map(|tool| tool.environment.clone()));
    Command {
        argv,
        environment,
        folder: site.slot.work().join(site.folder),
        readable: tools
            .iter()
            .flat_map(|tool| tool.readable.clone())
            .collect(),
        ..Command::default()
    }
}

/// Ours, after the real folder of each tool that the PATH reaches only through a shim.
fn search_path(tools: &[Arc<Tool>]) -> String {
    let ours = env::var_os("PATH").unwrap_or_default();
    let ours: Vec<_> = env::split_paths(&ours)
        .filter(|path| path.is_absolute())
        .collect();
    let folders = tools.iter().filter_map(|tool| tool.program.parent());
    let mut folders: Vec<_> = folders.map(Path::to_owned).collect();
    folders.sort_by_key(|folder| ours.iter().position(|known| known == folder));
    let joined = env::join_paths(folders.into_iter().chain(ours));
    joined.unwrap_or_default().to_string_lossy().into_owned()
}

/// The words of a `#!` line, without `env`.
fn interpreter(script: &[u8]) -> Option<Vec<String>> {
    let line = script
        .strip_prefix(b"#!")?
        .split(|byte| *byte == b'\n')
        .next()?;
    let words = str::from_utf8(line)
        .ok()?
        .split_whitespace()
        .skip_while(|word| word.ends_with("/env") || *word == "-S");
    let mut words: Vec<String> = words.map(str::to_owned).collect();
    // The student chooses among the programs on our PATH, and cannot name another file for us to run or open up.
    let first = words.first_mut()?;
    *first = folder_and_name(first).1.to_owned();
    Some(words)
}
