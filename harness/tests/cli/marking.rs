//! Piped cases, marks, audiences and the text report.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::desk::Desk;

fn python(case: &str, source: &str) -> Desk {
    Desk::with_case(case, "main.py", source)
}

#[test]
fn every_mode_accepts_the_right_output_and_refuses_a_near_miss() {
    let modes = [
        ("stdout = '4'", r"4 \r\n\n", "14"),
        ("compare = 'exact'\nstdout = 'a'", "a", "a "),
        ("compare = 'words'\nstdout = 'a b'", r" a\n b", "ab"),
        (
            "compare = 'unordered'\nstdout = \"a\\nb\"",
            r"b\na",
            r"b\na\na",
        ),
        ("compare = 'regex'\nstdout = 'a+|b'", r"aa\n", "ab"),
        (
            "compare = 'pattern'\nstdout = \"a[..]\\n...\\nz\"",
            r"ab\n1\n2\nz",
            r"ab\nz\n1",
        ),
        ("extract = '\\d+'\nstdout = \"1\\n2\"", "x 1 y 2", "1 2 3"),
        (
            "tolerance = { relative = 0.01 }\nstdout = 'x=100'",
            "x=100.9",
            "x=101.1",
        ),
    ];
    for (case, right, wrong) in modes {
        python(
            case,
            &format!("import sys; sys.stdout.buffer.write(b'{right}')"),
        )
        .expect("passed", &[]);
        python(
            case,
            &format!("import sys; sys.stdout.buffer.write(b'{wrong}')"),
        )
        .expect("wrong_output", &[]);
    }
}

#[test]
fn arguments_streams_and_exit_status_are_checked() {
    let source = "import sys\nprint(sys.argv[1:], sys.stdin.read())\nprint('oops', file=sys.stderr)\nsys.exit(3)";
    let case = "args = ['a b', '']\nstdin = 'in'\nstdout = \"['a b', ''] in\"\n";
    python(&format!("{case}stderr = 'oops'\nexit = 3"), source).expect("passed", &[]);
    python(&format!("{case}exit = 'nonzero'"), source).expect("passed", &[]);
    python(case, source).expect("wrong_exit", &["status 3"]);
    python(&format!("{case}stderr = 'other'"), source).expect("wrong_output", &["standard error"]);
}

#[test]
fn a_large_input_is_piped_whole_or_left_unread() {
    let big = "x".repeat(3_000_000);
    python(
        "stdin_file = 'big'\nstdout = '3000000'",
        "print(len(input()))",
    )
    .file("suite/big", &big)
    .expect("passed", &[]);
    python("stdin_file = 'big'\nstdout = '1'", "print(1)")
        .file("suite/big", &big)
        .expect("passed", &[]);
}

#[test]
fn an_uncaught_exception_never_passes_and_names_its_line() {
    python("exit = 'nonzero'", "x = ''\nimport json; json.loads(x)")
        .expect("crashed", &["main.py, line 2", "JSONDecodeError"]);
    let handled =
        "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc(); exit('Giving up.')";
    python("exit = 1", handled).expect("passed", &[]);
    python("stdout = '1'", "print(1)\nif True print(2)")
        .expect("build_failed", &["main.py, line 2", "SyntaxError"]);
}

#[test]
fn files_go_in_and_come_out() {
    let case =
        "files = { 'in/a.txt' = 'a' }\nsupport = ['lib.py']\nexpect_files = { 'out.txt' = 'AB' }";
    let with = |source| {
        python(case, source)
            .file("suite/lib.py", "B = 'B'")
            .file("work/lib.py", "B = 'mine'")
    };
    with("import lib\nopen('out.txt', 'w').write(open('in/a.txt').read().upper() + lib.B)")
        .expect("passed", &[]);
    with("open('out.txt', 'w').write('ab')").expect("wrong_output", &["In the file out.txt"]);
    with("")
        .file("work/out.txt", "AB")
        .expect("wrong_output", &["no such file"]);
}

#[cfg(unix)]
#[test]
fn a_link_or_a_pipe_is_not_an_output_file() {
    let desk = python("expect_files = { out = 'secret' }", "").file("suite/answer", "secret");
    for source in [
        format!(
            "import os; os.symlink({:?}, 'out')",
            desk.path("suite/answer")
        ),
        "import os; os.mkfifo('out')".into(),
    ] {
        desk.write("work/main.py", source);
        desk.expect("wrong_output", &["no such file"]);
    }
}

#[test]
fn each_case_gets_a_fresh_copy() {
    let cases: String = (0..4)
        .map(|number| {
            format!("[[case]]\nname = '{number}'\nstdout = \"['data', 'main.py'] [] old\"\n")
        })
        .collect();
    let source =
        "import os, tempfile\nprint(sorted(os.listdir()), os.listdir(tempfile.gettempdir()), open('data').read())
stamp = os.stat('data'); open('data', 'w').write('new'); os.utime('data', (0, 0))
os.makedirs('a/b'); os.chmod('a', 0); tempfile.mkstemp()";
    let desk = Desk::new()
        .file("suite/q.toml", cases)
        .file("work/main.py", source)
        .file("work/data", "old");
    assert_eq!(desk.result(&["--jobs=1"])["score"], 4);
    assert_eq!(desk.read("work/data"), "old");
}

#[cfg(unix)]
#[test]
fn a_checker_judges_and_its_failure_is_not_a_zero() {
    let checker = "import json, sys\nrun = json.load(sys.stdin)
print(json.dumps({'passed': int(run['stdout']) % int(run['case']['stdin']) == 0, 'message': 'Not a multiple.'}))";
    let with = |source| {
        python("stdin = '7'\nchecker = ['python3', 'check.py']", source)
            .file("suite/check.py", checker)
    };
    with("print(21)").expect("passed", &[]);
    with("print(22)").expect("wrong_output", &["Not a multiple."]);
    let broken = with("print('words')");
    broken.expect("error", &["checker", "ValueError"]);
    assert_eq!(broken.result(&[])["score"], Value::Null);
    broken
        .turnmark(&["run", "suite", "work"])
        .assert()
        .code(2)
        .stdout(contains("no total"));
}

const MIXED: &str = "program = 'main'\nmarks = 1
[[case]]\nname = 'open'\nstdin = '1'\nstdout = '1'
[[case]]\nname = 'open too'\nstdin = '1'\nstdout = 'x'\nweight = 0
[[case]]\nname = 'veiled'\nvisibility = 'hidden'\nhint = 'Try words.'\nstdin = 'SECRET-IN'\nstdout = 'SECRET-OUT'
[[case]]\nname = 'SECRET-NAME'\nvisibility = 'private'\nstdin = '2'\nstdout = '2'";

fn mixed() -> Desk {
    Desk::new()
        .file("suite/q.toml", MIXED)
        .file("work/main.py", "print(int(input()))")
}

#[test]
fn students_see_only_what_visibility_allows() {
    let desk = mixed();
    for format in ["text", "json"] {
        let run = desk
            .turnmark(&["run", "suite", "work", "--format", format])
            .assert()
            .code(1);
        run.stdout(
            contains("SECRET")
                .not()
                .and(contains("veiled"))
                .and(contains("Try words.")),
        )
        .stderr(contains("SECRET").not());
    }
    let student = |desk: &Desk| -> Value {
        serde_json::from_slice(
            &desk
                .turnmark(&["run", "suite", "work", "--format=json"])
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let before = student(&desk);
    assert_eq!(
        [
            &before["score"],
            &before["max_score"],
            &before["withheld_marks"]
        ],
        [&json!(1.0 / 3.0), &json!(2.0 / 3.0), &json!(1.0 / 3.0)]
    );
    assert_eq!(before["questions"][0]["cases"][2]["verdict"], "failed");

    desk.write("suite/suite.toml", "release = 2020-01-01T00:00:00Z");
    let after = student(&desk);
    assert_eq!([&after["max_score"], &after["withheld_marks"]], [1, 0]);
    assert_eq!(
        desk.result(&[])["questions"][0]["cases"][2]["verdict"],
        "crashed"
    );
}

#[test]
fn a_case_of_weight_zero_does_not_change_the_exit_status() {
    mixed()
        .turnmark(&["run", "suite", "work", "--only", "open"])
        .assert()
        .success()
        .stdout(contains("costs no marks"));
}

#[test]
fn a_whole_name_chooses_just_that_case() {
    mixed()
        .turnmark(&["run", "suite", "work", "--only", "q/open"])
        .assert()
        .success()
        .stdout(contains("1 of 1 public case"));
}

#[test]
fn the_report_points_at_the_fault_and_folds_its_repeats() {
    let cases: String = (1..=3)
        .map(|number| format!("[[case]]\nname = 'try {number}'\ndialogue = '''\nHorn? <<yes>>\nA Brown mouse\n'''\n"))
        .collect();
    let desk = Desk::new()
        .file("suite/q.toml", cases)
        .file("work/main.py", "input('Horn? ')\nprint('A brown mouse')");
    let shown = "           │ Horn? «yes»\n  expected │ A Brown mouse\n     yours │ A brown mouse\n               ^\n";
    desk.turnmark(&["run", "suite", "work"])
        .assert()
        .code(1)
        .stdout(
            contains(shown)
                .count(1)
                .and(contains("also fails:\n    q/try 2\n    q/try 3"))
                .and(contains("turnmark run suite work --only \"q/try 1\"")),
        );
}

#[test]
fn a_program_cannot_write_to_the_readers_terminal() {
    let desk = python(
        "stdout = 'a'",
        r"import sys; print('\x1b[2J\x07'); sys.exit('\x1b]0;title\x07')",
    );
    let forced = desk
        .turnmark(&["run", "suite", "work"])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .assert();
    forced.stdout(
        contains("\x1b[31m")
            .and(contains("\x1b[2J").not())
            .and(contains("\x07").not()),
    );
    desk.turnmark(&["run", "suite", "work"])
        .env("NO_COLOR", "1")
        .assert()
        .stdout(contains("\x1b").not());
}

#[test]
fn check_names_what_is_wrong_with_a_suite() {
    let samples = "path = '../model'\n[[sample]]\nname = 'right'\n[[sample]]\nname = 'off by one'\nfails = ['q']
edits = [{ file = 'main.py', find = '+ 1', replace = '+ 2' }]";
    let desk = Desk::new()
        .file(
            "suite/suite.toml",
            "program = 'main'\nreference = { path = 'model' }",
        )
        .file("suite/model/main.py", "print(int(input()) + 1)")
        .file("suite/samples/all.toml", samples)
        .file(
            "suite/q.toml",
            "[[case]]\nname = 'a'\nstdin = '1'\nstdout = '2'",
        );
    desk.turnmark(&["check", "suite"])
        .assert()
        .success()
        .stdout(contains("earns nothing").and(contains("fails just q")));
    desk.write(
        "suite/q.toml",
        "[[case]]\nname = 'a'\nstdin = '1'\nexit = 0",
    );
    desk.turnmark(&["check", "suite"])
        .assert()
        .code(1)
        .stdout(contains("does nothing earns 1").and(contains("q: should fail")));
    desk.write(
        "suite/q.toml",
        "[[case]]\nname = 'a'\nstdin = '1'\nstdout = '3'",
    );
    desk.turnmark(&["check", "suite"])
        .assert()
        .code(1)
        .stdout(contains("does not pass").and(contains("loses marks")));
    desk.write("suite/model/main.py", "print(3)");
    desk.turnmark(&["check", "suite"])
        .assert()
        .code(2)
        .stderr(contains("occurs 0 times"));
}

#[test]
fn only_plain_text_is_told_to_change_its_name() {
    let handed = |file, text| Desk::with_case("stdout = '1'", file, text);
    handed("main.py.txt", "print(1)").expect("missing_program", &["does not end as it should"]);
    handed("main.pdf", "%PDF-1.4").expect("missing_program", &["not source code"]);
    handed("main.class", "\0\0").expect("missing_program", &["not source code"]);
}
