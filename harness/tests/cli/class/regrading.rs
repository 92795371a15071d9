//! `grade`'s records: what runs again, whose mark moves, kills and shards.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::classroom::{QUESTION, RIGHT, SQUARES, classroom};
use crate::desk::{Desk, TURNMARK};

/// Every third student squares.
fn class(size: usize) -> Desk {
    let source = |number| if number % 3 == 0 { SQUARES } else { RIGHT };
    (1..=size).fold(classroom(), |desk, number| {
        desk.file(&format!("class/s{number}/main.py"), source(number))
    })
}

fn outputs(desk: &Desk) -> [String; 4] {
    [
        "grades.csv",
        "report.html",
        "feedback/s3.txt",
        "results/s3.json",
    ]
    .map(|name| desk.read(&format!("out/{name}")))
}

fn records(desk: &Desk) -> usize {
    let files = fs::read_dir(desk.path("out/results"))
        .into_iter()
        .flatten()
        .flatten();
    files
        .filter(|file| file.path().extension().is_some_and(|end| end == "json"))
        .count()
}

#[test]
fn a_faulty_case_is_pointed_out_and_only_it_runs_again_once_mended() {
    let desk = class(6).file("suite/q.toml", QUESTION.replace("\"6\\n\"", "\"9\\n\""));
    desk.grade("class", &[]).success().stdout(
        contains("disagree with them in the same way\n  4 students").and(contains("in q/three")),
    );
    desk.write("suite/q.toml", QUESTION);
    let moves = "s2  2.5 -> 5: now passes q/three\n  s3  5 -> 2.5: now fails q/three\n";
    desk.grade("class", &[]).stdout(
        contains(moves)
            .and(contains("Ran 6 cases, and kept 6"))
            .and(contains("Check").not()),
    );
    desk.grade("class", &[])
        .stdout(contains("moved").not().and(contains("Ran 0 cases")));
}

#[test]
fn only_what_decides_a_verdict_runs_it_again() {
    let desk = class(3);
    desk.grade("class", &[]).success();
    desk.write(
        "suite/q.toml",
        QUESTION.replace(
            "name = \"two\"",
            "name = \"two\"\nweight = 4\nhint = \"Double it.\"",
        ),
    );
    desk.grade("class", &[])
        .stdout(contains("Ran 0 cases").and(contains("s3  2.5 -> 4: q/two is now worth 4")));
    desk.write("class/s3/main.py", RIGHT);
    desk.grade("class", &[])
        .stdout(contains("Ran 2 cases").and(contains(
            "4 -> 5: the submission changed; now passes q/three",
        )));
    desk.write(
        "suite/q.toml",
        format!("{QUESTION}limits = {{ cpu = \"3s\" }}\n"),
    );
    desk.grade("class", &[]).stdout(contains("Ran 3 cases"));
    desk.write("out/results/s1.json", "{\"cut off");
    desk.grade("class", &[])
        .success()
        .stdout(contains("Ran 2 cases"));
}

#[cfg(unix)]
#[test]
fn a_missing_tool_is_no_zero_and_a_changed_one_is_a_change() {
    use std::os::unix::fs::PermissionsExt;
    let desk = class(2).file(
        "suite/q.toml",
        QUESTION.replace("program = \"main\"", "run = [\"marking-tool\"]"),
    );
    let path = format!(
        "{}:{}",
        desk.path("tools").display(),
        std::env::var("PATH").unwrap()
    );
    let desk = desk.env("PATH", &path);
    desk.grade("class", &[])
        .code(2)
        .stdout(contains("s1; s2: This could not be marked"));
    assert_eq!(desk.totals(), ["s1 error", "s2 error"]);
    for (script, moved) in [
        ("echo 4", "s1  no mark -> 2.5"),
        ("read n; echo $((n * 2))", "s1  2.5 -> 5"),
    ] {
        desk.write("tools/marking-tool", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(
            desk.path("tools/marking-tool"),
            fs::Permissions::from_mode(0o755),
        )
        .unwrap();
        desk.grade("class", &[])
            .success()
            .stdout(contains(moved).and(contains("Ran 4 cases.")));
    }
}

#[test]
fn killed_at_any_point_it_carries_on_to_the_same_result() {
    let (whole, broken) = (class(40), class(40));
    whole.grade("class", &[]).success();
    let mut cut_short = 0;
    for wanted in [0, 1, 8, 17, 30, 40] {
        let mut command = Command::new(TURNMARK);
        // A killed run cannot clear up its scratch folder.
        fs::create_dir_all(broken.path("scratch")).unwrap();
        command
            .args(["grade", "suite", "class", "--out=out", "--isolation=auto"])
            .env("TMPDIR", broken.path("scratch"));
        let mut child = command
            .current_dir(broken.path(""))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        for _ in (0..60_000)
            .take_while(|_| records(&broken) < wanted && child.try_wait().unwrap().is_none())
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        cut_short += usize::from((1..40).contains(&records(&broken)));
    }
    assert!(cut_short > 0);
    broken
        .grade("class", &[])
        .success()
        .stdout(contains("Ran 0 cases"));
    assert_eq!(outputs(&broken), outputs(&whole));
}

#[test]
fn shards_join_to_the_same_result_and_hide_no_move() {
    let (whole, sharded) = (class(10), class(10));
    whole.grade("class", &[]).success();
    for (shard, total) in [("1/3", 4), ("2/3", 7), ("3/3", 10)] {
        sharded
            .grade("class", &["--shard", shard])
            .success()
            .stdout(contains("kept").not());
        assert_eq!(records(&sharded), total);
    }
    assert!(!sharded.path("out/grades.csv").exists());
    sharded
        .grade("class", &[])
        .success()
        .stdout(contains("Ran 0 cases"));
    assert_eq!(outputs(&sharded), outputs(&whole));

    sharded.write("class/s3/main.py", RIGHT);
    sharded.grade("class", &["--shard=1/1"]).success();
    sharded
        .grade("class", &[])
        .stdout(contains("Ran 0 cases").and(contains("s3  2.5 -> 5")));
}

#[test]
fn scripts_can_read_a_record() {
    let desk = class(3);
    desk.grade("class", &[]).success();
    let record: Value = serde_json::from_str(&desk.read("out/results/s3.json")).unwrap();
    let fields = [
        "version",
        "suite",
        "student",
        "status",
        "score",
        "max_score",
    ]
    .map(|name| &record[name]);
    assert_eq!(json!(fields), json!([1, "Lab 1", "s3", "marked", 2.5, 5]));
    assert_eq!(
        record["questions"][0]["cases"][1]["verdict"],
        "wrong_output"
    );
}

/// Never change this record: every later release must read it. Only its hashes are today's.
#[test]
fn a_record_of_version_1_is_still_read() {
    let desk = class(1);
    desk.grade("class", &[]).success();
    let today: Value = serde_json::from_str(&desk.read("out/results/s1.json")).unwrap();
    let hash = |index: usize| {
        today["questions"][0]["cases"][index]["hash"]
            .as_str()
            .unwrap()
    };
    desk.write(
        "out/results/s1.json",
        include_str!("record-1.json")
            .replace("HASH0", hash(0))
            .replace("HASH1", hash(1)),
    );
    desk.grade("class", &[])
        .success()
        .stdout(contains("Ran 0 cases"));
    assert_eq!(desk.totals(), ["s1 marked 2.5"]);
    assert!(
        desk.read("out/feedback/s1.txt")
            .contains("The number is 5, but it should be 4.")
    );
}
