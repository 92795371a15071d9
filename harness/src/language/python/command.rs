//! Understanding a suite's `run`, so that how it is spelt does not decide whether steps, draws and seeds work.

use super::facts::FACTS;
use crate::language::support::Invocation;
use crate::outcome::{Files, folder_and_name};

/// The letters of the interpreter's options that change nothing about which file it runs.
const FLAGS: &str = "bBEIOqsSu";
const SHELLS: [&str; 2] = ["sh", "bash"];

/// An interpreter, its options, then a file or module of the submission. It may be under `env`, `exec` or `sh -c`.
pub fn recognise(argv: &[String], files: &Files) -> Option<Invocation> {
    let words: Vec<&str> = argv.iter().map(String::as_str).collect();
    match words[..] {
        [shell, "-c", script] if SHELLS.contains(&folder_and_name(shell).1) => {
            let is_plain = |c: char| c.is_alphanumeric() || " ./_-:".contains(c);
            let words: Vec<_> = script.split_whitespace().collect();
            script
                .chars()
                .all(is_plain)
                .then(|| invocation(&words, files))?
        }
        _ => invocation(&words, files),
    }
}

fn invocation(words: &[&str], files: &Files) -> Option<Invocation> {
    let (command, mut rest) = match words {
        ["env" | "/usr/bin/env" | "exec", rest @ ..] => return invocation(rest, files),
        ["py", "-3", rest @ ..] => (None, rest),
        ["py" | "python" | "python3", rest @ ..] => (None, rest),
        [command, rest @ ..] if is_interpreter(command) => (Some((*command).to_owned()), rest),
        [script, ..] if script.starts_with("./") => (None, words),
        _ => return None,
    };
    let mut options = Vec::new();
    let (file, args) = loop {
        let length = match rest {
            ["-m", module, args @ ..] => break (format!("{module}.py"), args),
            ["-X" | "-W", _, ..] => 2,
            [word, ..] if is_option(word) => 1,
            [file, args @ ..] => break ((*file).to_owned(), args),
            [] => return None,
        };
        options.extend(rest[..length].iter().map(|word| (*word).to_owned()));
        rest = &rest[length..];
    };
    let entry = file.replace('\\', "/").trim_start_matches("./").to_owned();
    (FACTS.is_source(&entry) && files.contains_key(&entry)).then(|| Invocation {
        entry,
        command,
        options,
        args: args.iter().map(|word| (*word).to_owned()).collect(),
    })
}

/// Such as `python3.12` or `/opt/course/bin/python`. A relative path would be a file of the submission.
fn is_interpreter(command: &str) -> bool {
    let (folder, name) = folder_and_name(command);
    let version = name.strip_prefix("python");
    (folder.is_empty() || folder.starts_with('/'))
        && !name.starts_with("python2")
        && version.is_some_and(|version| version.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

fn is_option(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|letters| {
        letters.starts_with(['X', 'W'])
            || (!letters.is_empty() && letters.chars().all(|letter| FLAGS.contains(letter)))
    })
}
