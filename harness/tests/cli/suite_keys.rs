//! The keys of tests, steps as code, scoring and a term: what is refused, and what a suite's files change.

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::Desk;

#[track_caller]
fn assert_refused(desk: &Desk, position: &str, words: &str) {
    desk.turnmark(&["run", "suite", "work"])
        .assert()
        .code(2)
        .stdout("")
        .stderr(contains(position).and(contains(words)));
}

/// Each fault is on the case's last line.
fn assert_cases_refused(faults: &[(&str, &str)]) {
    for (case, words) in faults {
        let desk = Desk::with_case(case, "main.py", "print(1)").file("suite/test_a.py", "");
        let position = format!("q.toml:{}:", 3 + case.lines().count());
        assert_refused(&desk, &position, words);
    }
}

#[test]
fn a_faulty_step_is_refused_at_its_line() {
    assert_cases_refused(&[
        ("steps = [{ do = 'a', eval = 'b' }]", "exactly one of"),
        (
            "steps = [{ eval = ' ', returns = 1 }]",
            "`eval` cannot be empty",
        ),
        ("steps = [{ do = 'f()', returns = 1 }]", "use `eval`"),
        (
            "steps = [{ new = 'A', shows = 'A()' }]",
            "`new` returns nothing",
        ),
        (
            "steps = [{ eval = 'f', args = [1], returns = 1 }]",
            "takes no `args`",
        ),
        ("steps = [{ set = 'x' }]", "needs a `value`"),
        ("steps = [{ set = 'x', value = nan }]", "inf or nan"),
        ("steps = [{ get = 'x', value = 1 }]", "goes with `set`"),
        (
            "steps = [{ do = 'f()', message = 'no' }]",
            "goes with `raises`",
        ),
        (
            "steps = [{ eval = 'f()', raises = 'E', type = 'int' }]",
            "has no value",
        ),
        (
            "steps = [{ eval = 'x', show = '1' }]",
            "did you mean `shows`?",
        ),
    ]);
}

#[test]
fn a_faulty_test_is_refused_at_its_line() {
    assert_cases_refused(&[
        ("test = 'test_a.py::t'", "needs a `runner`"),
        ("stdout = '1'\nrunner = 'unittest'", "goes with `test`"),
        (
            "runner = 'unittest'\ntest = 'test_b.py::t'",
            "no file test_b.py",
        ),
        (
            "runner = 'unittest'\ntest = '../work/main.py::t'",
            "inside the suite",
        ),
        (
            "runner = 'unittest'\ntest = 'test_a.py::'",
            "missing after `::`",
        ),
        (
            "runner = 'unittest'\ntest = 'test_a.py'\nstdout = '1'",
            "cannot have `stdout`",
        ),
        (
            "runner = 'unittest'\ntest = 'test_a.py'\nreport = 'r.xml'",
            "only with the runners",
        ),
        ("test = 'adds'\nrunner = 'tap'", "needs `run`"),
        (
            "test = 'adds'\nrunner = 'xml'\nrun = ['make']\nreport = '/r.xml'",
            "not a path inside",
        ),
    ]);
}

#[test]
fn other_faulty_keys_are_refused_at_their_lines() {
    assert_cases_refused(&[
        ("stdout = '1'\nneeds = ['other']", "no case named \"other\""),
        ("stdout = '1'\nneeds = ['only']", "needs itself"),
        ("stdout = '1'\nplayer = ['sh']", "`player` cannot go with"),
        (
            "stdout = '1'\nbuild_flags = '-Wall -O2'",
            "one word for each flag",
        ),
        ("stdout = '1'\nlimits = { stack = 8 }", "with its unit"),
        ("expect_files = { a = { file = 'gone.bin' } }", "gone.bin"),
        (
            "expect_files = { a = { path = 'test_a.py' } }",
            "{ file = \"PATH\" }",
        ),
        (
            "stdout = '12345'\nlimits = { output = '4B' }",
            "over its limit of 4 bytes",
        ),
    ]);
}

#[test]
fn needs_form_no_circle() {
    let question = "case = [\n{ name = 'a', stdout = '1', needs = ['b'] },\n\
        { name = 'b', stdout = '1', needs = ['c'] },\n{ name = 'c', stdout = '1', needs = ['b'] }]";
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("work/main.py", "");
    assert_refused(&desk, "q.toml:3:", "\"b\" needs itself");
}

#[test]
fn a_faulty_term_is_refused_in_the_suite_file() {
    let rubric = |items| format!("manual = [{{ name = 'Style', marks = 5, rubric = [{items}] }}]");
    let faults = [
        ("due = 2027-03-01T23:59:00".into(), "UTC offset"),
        ("late = { per_day = '5%' }".into(), "needs `due`"),
        ("late = { per_day = 0.05 }".into(), "such as \"5%\""),
        ("late = { per_day = '101%' }".into(), "to \"100%\""),
        (
            "late = { per_day = '5%', grace = 10 }".into(),
            "with its unit",
        ),
        (
            rubric("{ name = 'a', marks = -6 }"),
            "more than the 5 marks",
        ),
        (
            rubric("{ name = 'a', marks = -1 }, { name = 'A', marks = 1 }"),
            "two items",
        ),
        ("limits = { output = '2B' }".into(), "expects 3 bytes"),
    ];
    for (text, words) in faults {
        let desk = Desk::with_case("stdout = '123'\nlimits = { cpu = '1s' }", "main.py", "");
        assert_refused(&desk.file("suite/suite.toml", text), "suite.toml:1:", words);
    }
}

#[test]
fn the_output_limit_makes_room_for_what_is_expected() {
    Desk::with_case(
        "stdout_file = 'big.txt'",
        "main.py",
        "print(('x' * 99 + '\\n') * 15000, end='')",
    )
    .file("suite/big.txt", ("x".repeat(99) + "\n").repeat(15_000))
    .expect("passed", &[]);
}

#[test]
fn a_plain_folder_takes_its_settings_from_a_suite_file() {
    let desk = Desk::new()
        .file("suite/1.in", "")
        .file("suite/1.out", "hi\n")
        .file("work/main.py", "print('hi ')");
    desk.expect("passed", &[]);
    let desk = desk.file("suite/suite.toml", "compare = 'exact'");
    desk.expect("wrong_output", &[]);
    assert_refused(
        &desk.file("suite/suite.toml", "\nsupport = ['gone.h']"),
        "suite.toml:2:",
        "gone.h",
    );
}

#[test]
fn check_doubts_expected_text_in_an_old_encoding() {
    Desk::with_case("stdout_file = 'want.txt'", "main.py", "")
        .file("suite/want.txt", b"caf\xe9 au lait\r\n")
        .turnmark(&["check", "suite"])
        .assert()
        .stdout(contains("save it again as UTF-8").and(contains("q/only")));
}

#[test]
fn only_an_edit_to_the_suite_runs_its_checker_again() {
    // The checker counts its runs outside the suite.
    let checker = "import json, lib\nopen('../runs', 'a').write('x')\n\
        print(json.dumps({'passed': lib.is_right(), 'message': 'No.'}))";
    let desk = Desk::new()
        .file(
            "suite/q.toml",
            "case = [{ name = 'a', checker = ['python3', 'check.py'] }]",
        )
        .file("suite/check.py", checker)
        .file(
            "suite/lib.py",
            "def is_right(): return open('data/answer').read() == 'yes'",
        )
        .file("suite/data/answer", "no")
        .file("class/s1/main.py", "");
    let runs_after_grading = || {
        desk.turnmark(&["grade", "suite", "class", "--out", "suite/out"])
            .assert()
            .success();
        desk.read("runs").len()
    };
    let first = runs_after_grading();
    desk.write("suite/samples/right/main.py", "");
    desk.write("suite/suite.toml", "# Nothing is set here.");
    assert_eq!(runs_after_grading(), first);
    assert!(desk.read("suite/out/grades.csv").contains("s1"));
    desk.write("suite/data/answer", "yes");
    assert_eq!(runs_after_grading(), first + 1);
}

#[test]
fn files_whose_lines_end_in_a_lone_cr_are_read_as_lines() {
    Desk::new()
        .file("suite/1.in", "2\r3\r")
        .file("suite/1.out", "4\r6\r")
        .file(
            "work/main.py",
            "for _ in 'ab':\r    print(2 * int(input()))",
        )
        .expect("passed", &[]);
}
