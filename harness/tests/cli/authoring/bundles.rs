//! `turnmark bundle`: each bundle is unpacked and run as its user would run it.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::{Desk, repository};

/// Enough of an x86-64 ELF header for a bundle that is never run.
pub const FAKE_BINARY: &[u8] = b"\x7fELF\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3e\0";
const QUESTION: &str = r#"program = "main"
marks = 3
case = [
  { name = "open", stdout_file = "open.out" },
  { name = "shut", visibility = "hidden", stdin = "x", stdout_file = "data/shut.out" },
  { name = "later", visibility = "private", stdout = "1" },
]"#;

fn desk() -> Desk {
    let desk = Desk::new()
        .file("suite/q.toml", QUESTION)
        .file("binary", FAKE_BINARY);
    desk.file("suite/open.out", "1")
        .file("suite/data/shut.out", "2")
}

fn bundle(desk: &Desk, target: &str, out: &str) -> assert_cmd::assert::Assert {
    desk.turnmark(&[
        "bundle",
        "suite",
        "--for",
        target,
        "--out",
        out,
        "--binary=binary",
    ])
    .assert()
}

fn unzip(desk: &Desk, archive: &str, folder: &str) {
    zip::ZipArchive::new(fs::File::open(desk.path(archive)).unwrap())
        .unwrap()
        .extract(desk.path(folder))
        .unwrap();
}

#[test]
fn a_student_unzips_edits_the_starter_and_runs() {
    let desk = desk()
        .file("suite/starter/main.py", "print(0)")
        .file("suite/README.md", "![a map](map.png)");
    desk.write("suite/map.png", "picture");
    bundle(&desk, "students", "lab.zip")
        .success()
        .stdout(contains("1 of the suite's 3 cases"));
    unzip(&desk, "lab.zip", "lab");
    let mut names: Vec<_> = fs::read_dir(desk.path("lab"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            "README.md",
            "main.py",
            "map.png",
            "open.out",
            "q.toml",
            "suite.toml"
        ]
    );
    let run = || {
        desk.turnmark(&["run"])
            .current_dir(desk.path("lab"))
            .assert()
    };
    run().code(1);
    desk.write("lab/main.py", "print(1)");
    run()
        .success()
        .stdout(contains("suite: 1/1 marks").and(contains("worth 2 more")));
}

#[test]
fn a_public_case_cannot_hand_out_what_is_not_public() {
    for (support, why) in [
        ("data", "not public"),
        ("ref/main.py", "the reference"),
        ("samples", "the samples"),
    ] {
        let desk = desk()
            .file("suite/ref/main.py", "")
            .file("suite/samples/a.py", "");
        desk.write(
            "suite/suite.toml",
            format!("reference = {{ path = 'ref' }}\nsupport = ['{support}']"),
        );
        bundle(&desk, "students", "out")
            .code(2)
            .stderr(contains(why));
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn files_from_outside_the_suite_and_checkers_come_along() {
    let desk = desk()
        .file("common/words.txt", "1")
        .file("common/check.py", "print('{\"passed\": true}')");
    desk.write(
        "suite/suite.toml",
        "support = ['../common/words.txt']\nchecker = ['python3', '../common/check.py']",
    );
    bundle(&desk, "students", "lab")
        .success()
        .stderr(contains("students get check.py"));
    fs::remove_dir_all(desk.path("common")).unwrap();
    desk.write("lab/main.py", "print(open('words.txt').read())");
    desk.turnmark(&["run"])
        .current_dir(desk.path("lab"))
        .assert()
        .success();
}

#[test]
fn a_bundle_that_would_mislead_is_refused() {
    bundle(&desk().file("out/old.toml", ""), "students", "out")
        .code(2)
        .stderr(contains("already there"));
    bundle(
        &desk().file("suite/suite.toml", "visibility = 'hidden'"),
        "students",
        "out",
    )
    .code(2)
    .stderr(contains("no public"));
    bundle(
        &desk().file("suite/starter/open.out", "3"),
        "students",
        "out",
    )
    .code(2)
    .stderr(contains("both be open.out"));
    bundle(&desk().file("binary", "MZ"), "gradescope", "out")
        .code(2)
        .stderr(contains("--binary"));
    let newer = desk().file("binary", [FAKE_BINARY, b"\0GLIBC_", b"2.39\0"].concat());
    bundle(&newer, "gradescope", "out")
        .success()
        .stderr(contains("needs glibc 2.39"));
}

#[test]
fn a_plain_folder_and_our_own_suites_can_be_bundled() {
    let desk = Desk::new()
        .file("suite/1.in", "")
        .file("suite/1.out", "1")
        .file("suite/answer.py", "")
        .file("binary", FAKE_BINARY);
    bundle(&desk, "students", "plain").success();
    assert_eq!(fs::read_dir(desk.path("plain")).unwrap().count(), 2);
    for suite in fs::read_dir(repository().join("cases"))
        .unwrap()
        .map(|entry| entry.unwrap())
        .filter(|entry| entry.path().is_dir())
    {
        for target in ["students", "ed"] {
            let out = format!("{target}/{}", suite.file_name().display());
            desk.turnmark(&["bundle", "--for", target, "--out", &out, "--binary=binary"])
                .arg(suite.path())
                .assert()
                .success();
        }
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod on_the_platform {
    use assert_cmd::Command;
    use serde_json::Value;

    use super::*;
    use crate::desk::TURNMARK;

    fn real() -> Desk {
        desk().file("binary", fs::read(TURNMARK).unwrap())
    }

    #[test]
    fn gradescope_runs_the_zip_as_it_is() {
        let desk = real().file("autograder/submission/main.py", "print(1)");
        bundle(&desk, "gradescope", "upload.zip").success();
        unzip(&desk, "upload.zip", "autograder/source");
        assert!(
            desk.read("autograder/source/setup.sh")
                .contains("openjdk-17-jdk-headless python3")
        );
        fs::hard_link(
            desk.path("autograder/source/run_autograder"),
            desk.path("autograder/run_autograder"),
        )
        .unwrap();
        let results = || {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", "./run_autograder"])
                .current_dir(desk.path("autograder"))
                .assert()
                .success();
            serde_json::from_str::<Value>(&desk.read("autograder/results/results.json")).unwrap()
        };
        assert_eq!(results()["score"], 2, "{:#}", results());

        let suite = "autograder/source/suite/suite.toml";
        let late = "due = 2027-03-01T12:00:00Z\nlate = { per_day = '100%' }\n";
        desk.write(suite, late.to_owned() + &desk.read(suite));
        desk.write(
            "autograder/submission_metadata.json",
            r#"{"created_at": "2027-03-01T05:00:01.5-07:00"}"#,
        );
        assert_eq!(results()["score"], 0, "{:#}", results());

        desk.write("autograder/source/turnmark", "#!/bin/sh\nexit 3");
        assert_eq!(results()["extra_data"]["complete"], false);
    }

    #[test]
    fn ed_runs_the_mark_command_and_takes_no_question_from_the_student() {
        let desk = real();
        bundle(&desk, "ed", "home")
            .success()
            .stdout(contains("sh marking/mark.sh"));
        desk.write("home/main.py", "print(1)");
        desk.write(
            "home/marking/suite/bonus.toml",
            "[[case]]\nname = 'free'\nexit = 0",
        );
        let rows = || {
            let output = Command::new("sh")
                .arg("marking/mark.sh")
                .current_dir(desk.path("home"))
                .unwrap();
            assert!(output.stderr.is_empty());
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["testcases"]
                .as_array()
                .unwrap()
                .clone()
        };
        assert_eq!(
            rows().iter().map(|row| &row["score"]).collect::<Vec<_>>(),
            [1, 0, 1]
        );
        desk.write("home/marking/turnmark", "#!/bin/sh\nexit 3");
        assert_eq!(rows()[0]["ok"], false);
    }

    #[test]
    fn githubs_step_runs_and_every_workflow_passes_actionlint() {
        let desk = real();
        bundle(&desk, "github", "repo").success();
        desk.write("repo/main.py", "print(1)");
        let workflow = desk.read("repo/.github/workflows/turnmark.yml");
        let step = workflow.split_once("run: |").unwrap().1;
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", step])
            .current_dir(desk.path("repo"))
            .env_remove("GITHUB_STEP_SUMMARY");
        shell
            .assert()
            .success()
            .stdout(contains("::notice title=turnmark::suite: 1/1 marks"));

        let Some(actionlint) = crate::host::fetched("actionlint", "actionlint") else {
            return;
        };
        let page = fs::read_to_string(repository().join("docs/platforms.md")).unwrap();
        desk.write(
            "staff.yml",
            page.split("```yaml\n")
                .nth(1)
                .unwrap()
                .split("```")
                .next()
                .unwrap(),
        );
        let ours = fs::read_dir(repository().join(".github/workflows"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let workflows = [
            desk.path("repo/.github/workflows/turnmark.yml"),
            desk.path("staff.yml"),
        ];
        Command::new(actionlint)
            .args(workflows)
            .args(ours)
            .arg(repository().join("examples/github-matrix.yml"))
            .assert()
            .success();
    }
}
