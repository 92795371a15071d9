//! The examples in the README and `docs/` run, each page in a folder of its own that also has `cases` and `examples`.
//!
//! A block that opens with ```` ```toml file=suite/q.toml ```` writes that file. In a `console` block each `$ ` line is
//! run by the shell, and what follows is its output; `...` stands for any lines and `[..]` for any text in a line.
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
    let commands: usize = pages
        .filter(|page| page.to_string_lossy().contains(&only))
        .map(|page| follow(&page))
        .sum();
    assert!(commands > 0);
}

/// Gives the number of commands that it ran.
fn follow(page: &Path) -> usize {
    let desk = Desk::new();
    for folder in ["cases", "examples"] {
        std::os::unix::fs::symlink(repository().join(folder), desk.path(folder)).unwrap();
    }
    let text = fs::read_to_string(page).unwrap();
    let prompt = Regex::new(r"(?m)^\$ ").unwrap();
    let mut commands = 0;
    for block in Regex::new(r"(?ms)^````([^\n]*)\n(.*?)^````$|^```([^\n]*)\n(.*?)^```$")
        .unwrap()
        .captures_iter(&text)
    {
        let (_, [info, body]) = block.extract();
        if let Some((_, name)) = info.split_once(" file=") {
            desk.write(name, body);
        } else if info == "console" {
            for example in prompt.split(body).skip(1) {
                let (command, shown) = example.split_once('\n').unwrap();
                let output = run(&desk, command);
                assert!(
                    pattern(shown).is_match(&output),
                    "{}: `{command}` printed\n{output}\nnot\n{shown}",
                    page.display()
                );
                commands += 1;
            }
        }
    }
    commands
}

fn run(desk: &Desk, command: &str) -> String {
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
    let output = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    // Progress shows only on a slow machine.
    let progress = Regex::new(r"^\d+ of \d+ \w+, about .* left$").unwrap();
    output
        .lines()
        .filter(|line| !progress.is_match(line))
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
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
