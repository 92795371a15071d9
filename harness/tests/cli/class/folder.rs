//! The output folder loses nothing: not to another assignment, another run, an error or a new release.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{QUESTION, pair};
use crate::desk::{Desk, TURNMARK};

/// The files in `first-release/` were written by the first release. Never change them.
fn with_first_release(desk: Desk) -> Desk {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/class/first-release");
    for name in [
        "results/s1.json",
        "results/s2.json",
        "results/s3.json",
        "manual.json",
        ".last-run.json",
        "grades.csv",
    ] {
        desk.write(
            &format!("out/{name}"),
            fs::read(fixture.join(name)).unwrap(),
        );
    }
    desk.file("class/s3/main.py", "print(1 / 0)\n")
}

fn become_another_assignment(desk: &Desk) {
    desk.write(
        "suite/suite.toml",
        "title = \"Lab 2\"\n[[manual]]\nname = \"Demo\"\nmarks = 10\n",
    );
    desk.write(
        "suite/q.toml",
        "case = [{ name = \"loops\", stdout = \"no\" }]",
    );
}

#[test]
fn a_folder_of_the_first_release_opens_with_all_its_marks() {
    let desk = with_first_release(pair());
    let before = desk.totals();
    assert_eq!(
        before,
        ["s1 marked 12.5", "s2 marked 2.5", "s3 marked 3.33"]
    );
    desk.grade("class", &[]).success().stdout(
        contains("moved")
            .not()
            .and(contains("not in the class\n  latecomer")),
    );
    assert_eq!(desk.totals(), before);

    let desk = with_first_release(pair());
    become_another_assignment(&desk);
    desk.grade("class", &[])
        .code(2)
        .stderr(contains("another assignment, \"Lab 1\""));
}

#[test]
fn another_assignment_is_refused_but_a_retitled_or_extended_suite_carries_on() {
    let desk = pair().file("demo.csv", "student,Demo\ns1,1\ns2,2");
    desk.grade("class", &["--manual=demo.csv"]).success();
    desk.write(
        "suite/suite.toml",
        desk.read("suite/suite.toml").replace("Lab 1", "First lab"),
    );
    desk.write(
        "suite/q.toml",
        format!("{QUESTION}[[case]]\nname = \"zero\"\nweight = 0\nstdin = \"0\"\nstdout = \"0\"\n"),
    );
    desk.grade("class", &[]).success();
    let record = desk.read("out/results/s1.json");
    become_another_assignment(&desk);
    desk.grade("class", &[])
        .code(2)
        .stderr(contains("another assignment, \"First lab\""));
    // A suite copied for the next week often keeps its names.
    desk.write("suite/q.toml", QUESTION.replace("\\n\"", "0\\n\""));
    desk.grade("class", &["--shard=1/1"]).code(2);
    assert_eq!(desk.read("out/results/s1.json"), record);
    assert_eq!(desk.totals(), ["s1 marked 6", "s2 marked 4.5"]);
}

#[test]
fn a_run_waits_for_another_and_then_reads_what_that_one_kept() {
    let desk = pair()
        .file("b.csv", "student,Demo\ns2,2")
        .file("out/.lock", "");
    let other_run = fs::File::open(desk.path("out/.lock")).unwrap();
    other_run.lock_shared().unwrap();
    desk.grade("class", &["--shard=1/2"]).success();
    let mut waiting = Command::new(TURNMARK)
        .args([
            "grade",
            "suite",
            "class",
            "--out=out",
            "--isolation=auto",
            "--manual=b.csv",
        ])
        .current_dir(desk.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(waiting.stderr.take().unwrap()).lines();
    assert!(
        said.next()
            .unwrap()
            .unwrap()
            .contains("another run is using out")
    );
    desk.write("out/manual.json", r#"{"s1": {"demo": "3"}}"#);
    other_run.unlock().unwrap();
    assert!(waiting.wait().unwrap().success());
    assert_eq!(desk.totals(), ["s1 marked 8", "s2 marked 4.5"]);
}

#[test]
fn a_record_with_a_mark_is_kept_when_an_error_replaces_it() {
    let desk = pair();
    desk.grade("class", &[]).success();
    let good = desk.read("out/results/s1.json");
    desk.write("class/s1.zip", "a second submission");
    for _ in 0..2 {
        desk.grade("class", &[]).code(1);
        assert_eq!(desk.read("out/replaced/s1.json"), good);
    }
    fs::remove_file(desk.path("class/s1.zip")).unwrap();
    desk.grade("class", &[])
        .success()
        .stdout(contains("Ran 0 cases"));
}
