//! The examples in the README and `docs/` run, each page in a folder of its own that also has `cases` and `examples`.
//!
//! A block that opens with ```` ```toml file=suite/q.toml ```` writes that file. In a `console` block each `$ ` line is
//! run by the shell, and what follows is its output; `...` stands for any lines and `[..]` for any text in a line.
//! It must exit with 0, unless its output is followed by a line such as `[exit 1]`.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use regex::Regex;

use crate::desk::{Desk, TURNMARK, repository};

#[test]
fn every_example_does_what_it_shows() {
    let pages = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([repository().join("README.md")])
        .filter(|page| page.extension().is_some_and(|end| end == "md"));
    let only = env::var("DOCS_PAGE").unwrap_or_default();
    let pages = pages.filter(|page| page.to_string_lossy().contains(&only));
    let examples: Vec<_> = pages.flat_map(|page| follow(&page)).collect();
    assert!(!examples.is_empty());
    let faults: Vec<_> = examples.into_iter().filter_map(Result::err).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// How each command went.
fn follow(page: &Path) -> Vec<Result<(), String>> {
    let desk = Desk::new();
    for folder in ["cases", "examples"] {
        std::os::unix::fs::symlink(repository().join(folder), desk.path(folder)).unwrap();
    }
    let text = fs::read_to_string(page).unwrap();
    let prompt = Regex::new(r"(?m)^\$ ").unwrap();
    let mut examples = Vec::new();
    for block in Regex::new(r"(?ms)^````([^\n]*)\n(.*?)^````$|^```([^\n]*)\n(.*?)^```$")
        .unwrap()
        .captures_iter(&text)
    {
        let (_, [info, body]) = block.extract();
        if let Some((_, name)) = info.split_once(" file=") {
            desk.write(name, body);
        } else if info == "console" {
            for example in prompt.split(body).skip(1) {
                let outcome = try_example(&desk, example);
                examples.push(outcome.map_err(|fault| format!("{}: {fault}", page.display())));
            }
        }
    }
    examples
}

fn try_example(desk: &Desk, example: &str) -> Result<(), String> {
    let (command, rest) = example.split_once('\n').unwrap();
    let exit_line = Regex::new(r"(?m)^\[exit (\d+)\]\s*\z").unwrap();
    let status = exit_line
        .captures(rest)
        .map_or(0, |found| found[1].parse().unwrap());
    let shown = exit_line.replace(rest, "");
    let Ran { printed, code } = run(desk, command);
    if !pattern(&shown).is_match(&printed) {
        Err(format!("`{command}` printed\n{printed}\nnot\n{shown}"))
    } else if code != status {
        Err(format!("`{command}` exited with {code}, not {status}"))
    } else {
        Ok(())
    }
}

struct Ran {
    printed: String,
    code: i32,
}

fn run(desk: &Desk, command: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(TURNMARK).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(desk.path(""))
        .env("PATH", path)
        .stdin(Stdio::null());
    let output = shell.output().unwrap();
    // Progress shows only on a slow machine.
    let progress = Regex::new(r"^\d+ of \d+ \w+, about .* left$").unwrap();
    let printed = String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .filter(|line| !progress.is_match(line))
        .map(|line| format!("{}\n", line.trim_end()))
        .collect();
    Ran {
        printed,
        code: output.status.code().unwrap(),
    }
}

fn pattern(shown: &str) -> Regex {
    let line = |line: &str| match line.trim() {
        "..." => "(?:.*\n)*".to_owned(),
        _ => regex::escape(line.trim_end()).replace(r"\[\.\.\]", ".*") + "\n",
    };
    Regex::new(&format!(
        "^{}\n*$",
        shown.trim_end().lines().map(line).collect::<String>()
    ))
    .unwrap()
}
