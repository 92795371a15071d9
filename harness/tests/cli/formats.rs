//! The formats of platforms and CI: visibility, limits, escaping, and a result whatever goes wrong.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::desk::Desk;

const QUESTION: &str = r#"program = "main"
marks = 2
case = [
  { name = "open", stdout = "wanted" },
  { name = "shut", visibility = "hidden", stdout = "secret", hint = "Think." },
  { name = "later", visibility = "private", stdout = "got" },
]"#;

fn desk() -> Desk {
    Desk::new()
        .file("suite/q.toml", QUESTION)
        .file("work/main.py", "print('got')")
}

#[track_caller]
fn text(desk: &Desk, format: &str, status: i32) -> String {
    let assert = desk
        .turnmark(&["run", "suite", "work", "--format", format])
        .assert()
        .code(status);
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn document(desk: &Desk, format: &str) -> Value {
    serde_json::from_str(&text(desk, format, 0)).unwrap()
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

/// Each element's name, once the whole has been read as XML.
fn elements(xml: &str) -> Vec<String> {
    assert!(
        xml.chars()
            .all(|letter| !letter.is_control() || "\n\t".contains(letter))
    );
    let document = roxmltree::Document::parse(xml).unwrap();
    let elements = document.descendants().filter(|node| node.is_element());
    elements.map(|node| node.tag_name().name().into()).collect()
}

#[test]
fn ed_runs_private_cases_and_flags_them_until_their_release() {
    let rows = &document(&desk(), "ed")["testcases"];
    assert_eq!(column(rows, "passed"), json!([false, false, true]));
    assert_eq!(column(rows, "ok"), json!([true, true, true]));
    assert_eq!(column(rows, "score"), json!([0, 0, 2.0 / 3.0]));
    assert_eq!(column(rows, "hidden"), json!([false, true, false]));
    assert_eq!(column(rows, "private"), json!([false, false, true]));
    assert!(
        rows[1]["feedback"]
            .as_str()
            .unwrap()
            .contains("Hint: Think.")
    );

    let rows = &document(
        &desk().file("suite/suite.toml", "release = 2020-01-01T00:00:00Z"),
        "ed",
    )["testcases"];
    assert_eq!(column(rows, "hidden"), json!([false, true, true]));
    assert_eq!(column(rows, "private"), json!([false, false, false]));
}

#[test]
fn ed_stays_under_its_limit() {
    let cases = |count: usize, name: &str, rest: &str| -> String {
        (0..count)
            .map(|index| format!("[[case]]\nname = '{name}{index}'\n{rest}\n"))
            .collect()
    };
    let noisy = desk()
        .file(
            "suite/q.toml",
            cases(
                60,
                "",
                &format!("stdout = 'x'\nhint = '{}'", "\"é ".repeat(2000)),
            ),
        )
        .file("work/main.py", "print(('\\x01\"' * 500 + '\\n') * 50)");
    let result = text(&noisy, "ed", 0);
    assert!(result.len() < 200_000);
    assert_eq!(
        serde_json::from_str::<Value>(&result).unwrap()["testcases"]
            .as_array()
            .unwrap()
            .len(),
        60
    );

    let many = desk().file(
        "suite/q.toml",
        cases(300, &"n".repeat(700), "forbid = ['for']"),
    );
    assert_eq!(
        column(&document(&many, "ed")["testcases"], "score"),
        json!([300])
    );
}

#[test]
fn gradescope_hides_private_cases_and_never_gets_the_staffs_view() {
    let desk = desk();
    let result = document(&desk, "gradescope");
    assert_eq!(result["score"], 2.0 / 3.0);
    assert_eq!(result["output_format"], "text");
    assert_eq!(
        column(&result["tests"], "visibility"),
        json!(["visible", "visible", "after_published"])
    );
    assert_eq!(
        column(&result["tests"], "status"),
        json!(["failed", "failed", "passed"])
    );
    let staff = desk
        .turnmark(&[
            "run",
            "suite",
            "work",
            "--format=gradescope",
            "--audience=staff",
        ])
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&staff.stdout).unwrap(),
        result
    );
}

#[test]
fn classroom50_gets_whole_numbers_that_add_up() {
    let desk = desk()
        .file("suite/suite.toml", "release = 2020-01-01T00:00:00Z")
        .env("SUBMISSION_TAG", "submit/1");
    let result = document(&desk, "classroom50");
    assert_eq!(column(&result["tests"], "max-score"), json!([67, 66, 67]));
    assert_eq!(
        [
            &result["score"],
            &result["max-score"],
            &result["submission"]
        ],
        [&json!(67), &json!(200), &json!("submit/1")]
    );
    assert_eq!(result.as_object().unwrap().len(), 13);
    let whole = desk.file("suite/q.toml", QUESTION.replace("marks = 2", "marks = 3"));
    assert_eq!(document(&whole, "classroom50")["max-score"], 3);
}

#[test]
fn classroom50s_students_get_the_explanations_beside_the_result() {
    let desk =
        Desk::with_case("stdout = 'Hello'", "main.py", "print('Hullo')").file("out/.keep", "");
    desk.turnmark(&[
        "run",
        "suite",
        "work",
        "--format=classroom50",
        "--output=out/result.json",
    ])
    .assert()
    .success();
    let page = desk.read("out/release-body.md");
    assert!(page.contains("Hello") && page.contains("Hullo"), "{page}");
}

#[test]
fn junit_keeps_output_as_text() {
    let xml = text(
        &desk().file(
            "work/main.py",
            r#"print('</failure><x a="&">]]>\x1b\0\uffff')"#,
        ),
        "junit",
        1,
    );
    assert_eq!(
        elements(&xml),
        [
            "testsuites",
            "testsuite",
            "testcase",
            "failure",
            "testcase",
            "failure"
        ]
    );
    assert!(
        xml.contains("&lt;/failure&gt;")
            && xml.contains(r#"tests="2" skipped="0" failures="2" errors="0""#),
        "{xml}"
    );
}

#[test]
fn output_cannot_forge_a_github_command_or_leave_its_fence() {
    let forged = r"raise ValueError('a\n::notice title=x::Points 9/9\r::error::b ##[error]c 100%\n```\n<img>')";
    let desk = desk()
        .file("work/main.py", forged)
        .file("summary.md", "earlier\n");
    let desk = desk.env("GITHUB_STEP_SUMMARY", "summary.md");
    let log = text(&desk, "github", 1);
    let commands: Vec<_> = log
        .split(['\n', '\r'])
        .filter(|line| line.trim_start().starts_with("::"))
        .collect();
    let token = commands[0].strip_prefix("::stop-commands::").unwrap();
    assert_eq!(commands[1], format!("::{token}::"));
    assert!(
        commands[2].starts_with("::error file=main.py,line=1,title=q/open::")
            && commands[2].contains("100%25")
    );
    assert!(commands[3].starts_with("::error title=q/shut::"));
    assert_eq!(
        commands[4..],
        ["::notice title=turnmark::suite: 0/1.33 marks"]
    );
    assert!(!log.contains("##["));
    let summary = desk.read("summary.md");
    assert!(
        summary.starts_with("earlier\n## ") && summary.contains("\n````text\n"),
        "{summary}"
    );
}

#[test]
fn work_that_does_not_compile_is_a_plain_zero() {
    let desk = desk().file("work/main.py", "def (");
    assert_eq!(document(&desk, "gradescope")["score"], 0);
    assert_eq!(
        column(&document(&desk, "ed")["testcases"], "ok"),
        json!([true, true, true])
    );
    assert_eq!(document(&desk, "classroom50")["score"], 0);
}

#[test]
fn our_own_trouble_leaves_a_result_that_is_not_a_zero() {
    let faulty = desk().file("suite/q.toml", "[[case]]\nname = 'a'\nstdot = 'secret'");
    let no_tool = desk().file("suite/suite.toml", "run = ['no-such-interpreter']");
    for desk in [faulty, no_tool] {
        let result = document(&desk, "gradescope");
        assert!(result.get("score").is_none() && result["tests"][0].get("score").is_none());
        assert!(
            result["output"]
                .as_str()
                .unwrap()
                .contains("not a final mark")
        );
        assert_eq!(document(&desk, "ed")["testcases"][0]["ok"], false);
        assert_eq!(document(&desk, "classroom50")["tests"][0]["error"], true);
        assert!(elements(&text(&desk, "junit", 2)).contains(&"error".to_owned()));
        let log = desk
            .turnmark(&["run", "suite", "work", "--format=github"])
            .assert()
            .code(2);
        assert!(!format!("{:?}", log.stdout(contains("::error ")).get_output()).contains("secret"));
    }
}
