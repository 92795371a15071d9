//! No hidden or private text reaches a student, in any bundle or format, whatever the suite's shape.
//!
//! Each text in the generated suites says who may read it: `DETAIL` nobody but staff, `HIDDEN` a student who sees a
//! result but not one who gets a bundle, and `PRIVATE` only a platform that hides it.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use serde_json::Value;

use crate::authoring::bundles::FAKE_BINARY;
use crate::desk::Desk;

const VISIBILITIES: [&str; 3] = ["public", "hidden", "private"];

/// An index into `VISIBILITIES`, a weight, whether it states its own settings, and how it fails.
type Case = (usize, u8, bool, u8);

fn suites() -> impl Strategy<Value = Vec<(Option<u8>, Vec<Case>)>> {
    let case = (0..3_usize, 1..4_u8, any::<bool>(), 0..5_u8);
    prop::collection::vec(
        (
            prop::option::of(1..30_u8),
            prop::collection::vec(case, 1..4),
        ),
        1..4,
    )
}

/// Settings whose texts, and whose support file, bear `tag`.
fn settings(desk: &Desk, tag: &str, hint: &str) -> String {
    desk.write(&format!("suite/{tag}.dat"), tag);
    format!(
        "hint = '{hint}'\nargs = ['{tag}']\nsupport = ['{tag}.dat']\nfiles = {{ 'in.txt' = '{tag}' }} # DETAIL\n"
    )
}

fn lay_out(questions: &[(Option<u8>, Vec<Case>)]) -> Desk {
    let program = "import sys\ntext = [sys.argv, open('in.txt').read(), input()]\nprint(text)\nif 'crash' in text[2]: raise ValueError(text)";
    let desk = Desk::new()
        .file("work/main.py", program)
        .file("suite/ref/main.py", "DETAIL")
        .file("binary", FAKE_BINARY);
    desk.write("suite/samples/wrong.toml", "DETAIL");
    desk.write("suite/notes.txt", "DETAIL");
    let everywhere = settings(&desk, "DETAIL-suite", "DETAIL");
    desk.write(
        "suite/suite.toml",
        format!("# DETAIL\nreference = {{ path = 'ref' }}\nprogram = 'main'\n{everywhere}"),
    );
    desk.write(
        "suite/0.toml",
        format!(
            "{}[[case]]\nname = 'a'\nstdout = 'a'",
            settings(&desk, "open", "open")
        ),
    );
    for (number, (marks, cases)) in questions.iter().enumerate() {
        let most_open = |inherits: bool| {
            cases
                .iter()
                .filter(|case| !inherits || !case.2)
                .map(|case| case.0)
                .min()
        };
        let label = |visibility: Option<usize>| {
            ["open", "HIDDEN", "PRIVATE", "DETAIL"][visibility.unwrap_or(3)]
        };
        let detail = |visibility: Option<usize>| {
            if visibility == Some(0) {
                "open"
            } else {
                "DETAIL"
            }
        };
        let id = format!("{}{number}", label(most_open(false)));
        let mut text = format!("title = '{id}'\n")
            + &settings(&desk, detail(most_open(true)), label(most_open(true)));
        text.extend(marks.map(|tenths| format!("marks = {}\n", f64::from(tenths) / 10.0)));
        for (index, &(visibility, weight, has_settings, kind)) in cases.iter().enumerate() {
            let (name, tag) = (label(Some(visibility)), detail(Some(visibility)));
            let shown = VISIBILITIES[visibility];
            text += &format!(
                "[[case]]\nname = '{name}{index}'\nvisibility = '{shown}'\nweight = {weight}\n"
            );
            text.extend(has_settings.then(|| settings(&desk, tag, name)));
            desk.write(&format!("suite/{tag}.out"), tag);
            text += &match kind {
                0 => format!("stdin = '{tag}'\nstdout_file = '{tag}.out'\n"),
                1 => format!("stdin = '{tag} crash'\nstdout = '{tag}'\n"),
                2 => format!("dialogue = \"{tag}: <<{tag}>>\"\n"),
                3 => format!("stdin = '{tag}'\nsteps = [{{ get = 'text', returns = '{tag}' }}]\n"),
                _ => format!("stdin = '{tag}'\nexit = 0\n"),
            };
        }
        desk.write(&format!("suite/{id}.toml"), text);
    }
    desk
}

/// The names and contents of all that is under `folder`.
fn everything(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let inside = |path: &Path| {
        if path.is_dir() {
            everything(path)
        } else {
            String::from_utf8_lossy(&fs::read(path).unwrap()).into()
        }
    };
    entries
        .map(|entry| format!("{:?}\n{}\n", entry.file_name(), inside(&entry.path())))
        .collect()
}

#[track_caller]
fn assert_lacks(text: &str, words: &[&str]) {
    assert!(
        words.iter().all(|word| !text.contains(word)),
        "one of {words:?} is in\n{text}"
    );
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(8);
    ProptestConfig {
        cases,
        rng_seed,
        max_shrink_iters: 20,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn bundles_hold_only_what_is_public(questions in suites()) {
        let desk = lay_out(&questions);
        for target in ["students", "github"] {
            desk.turnmark(&["bundle", "suite", "--for", target, "--out", target, "--binary=binary"]).assert().success();
            assert_lacks(&everything(&desk.path(target)), &["DETAIL", "HIDDEN", "PRIVATE"]);
        }
    }
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn formats_show_no_details_and_the_bundles_marks_agree(questions in suites()) {
        let desk = lay_out(&questions).env("GITHUB_STEP_SUMMARY", "summary.md");
        let run = |suite: &str, format: &str| {
            let output = desk.turnmark(&["run", suite, "work", "--format", format]).output().unwrap();
            assert!(output.status.code() < Some(2), "{output:?}");
            assert_lacks(&String::from_utf8_lossy(&output.stderr), &["DETAIL", "PRIVATE"]);
            String::from_utf8(output.stdout).unwrap()
        };
        let parsed = |suite: &str, format: &str| serde_json::from_str::<Value>(&run(suite, format)).unwrap();
        for format in ["text", "json", "html", "junit", "github", "classroom50"] {
            assert_lacks(&run("suite", format), &["DETAIL", "PRIVATE"]);
        }
        assert_lacks(&desk.read("summary.md"), &["DETAIL", "PRIVATE"]);
        for (format, key) in [("ed", "testcases"), ("gradescope", "tests")] {
            let mut result = parsed("suite", format);
            assert_lacks(&result.to_string(), &["DETAIL"]);
            result[key].as_array_mut().unwrap().retain(|row| row["private"] != true && row["visibility"] != "after_published");
            assert_lacks(&result.to_string(), &["PRIVATE"]);
        }

        desk.turnmark(&["bundle", "suite", "--for=students", "--out=handed"]).assert().success();
        let (full, handed) = (desk.result(&[]), parsed("handed", "json"));
        let public = |result: &Value| -> Vec<Value> {
            let cases = result["questions"].as_array().unwrap().iter().flat_map(|question| question["cases"].as_array().unwrap());
            cases.filter(|case| case["visibility"] == "public").cloned().collect()
        };
        assert_eq!(public(&handed), public(&full));
        let worth = |result: &Value| result["max_score"].as_f64().unwrap() + result["withheld_marks"].as_f64().unwrap();
        assert!((worth(&handed) - worth(&full)).abs() < 1e-9);
    }
}
