//! What helps at the keyboard: `--watch`, the editors' schema, completions and `--help`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::{Desk, TURNMARK, repository};

#[test]
fn watch_marks_again_at_each_save_and_outlives_a_faulty_suite() {
    let question = "[[case]]\nname = 'a'\nstdout = '1'";
    let desk = Desk::new()
        .file("q.toml", question)
        .file("main.py", "print(22)");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = Command::new(TURNMARK);
    command
        .args(["run", "--watch"])
        .current_dir(desk.path(""))
        .stdin(Stdio::null());
    let mut child = command
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(reader)
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let round = || {
        let lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        lines
            .take_while(|line| !line.starts_with("Watching"))
            .collect::<String>()
    };
    let mut rounds = vec![round()];
    for (file, text) in [
        ("q.toml", "[[case"),
        ("q.toml", question),
        ("main.py", "print(1)"),
    ] {
        desk.write(file, text);
        rounds.push(round());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    for (round, wanted) in rounds
        .iter()
        .zip(["0/1 marks", "error", "0/1 marks", "1/1 marks"])
    {
        assert!(round.contains(wanted), "{rounds:#?}");
    }
}

#[test]
fn the_schemas_in_the_repository_are_fresh() {
    for kind in ["suite", "question", "samples"] {
        let printed = Desk::new().turnmark(&["schema", kind]).unwrap().stdout;
        assert!(
            fs::read(repository().join(format!("schema/{kind}.json"))).unwrap() == printed,
            "schema/{kind}.json is stale. Run: cargo run -p turnmark -- schema {kind} > schema/{kind}.json"
        );
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Desk::new()
            .turnmark(&["completions", shell])
            .assert()
            .success()
            .stdout(contains("bundle").and(contains("watch")));
    }
}

#[test]
fn help_has_examples() {
    for command in ["run", "check", "bundle", "import", "schema", "completions"] {
        Desk::new()
            .turnmark(&[command, "--help"])
            .assert()
            .success()
            .stdout(contains("Examples:"));
    }
}
