//! Reading suites: settings, files as people save them, and diagnostics.

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::Desk;

#[test]
fn a_faulty_case_is_refused_at_its_place_with_advice() {
    let faults = [
        ("stdot = '1'", "did you mean `stdout`?"),
        ("stdout = '1'\ncompare = 'exat'", "did you mean `exact`?"),
        ("stdin = '1'", "asserts nothing"),
        ("dialogue = '...'", "asserts nothing"),
        ("exit = 'any'", "asserts nothing"),
        ("steps = [{ call = 'f' }]", "asserts nothing"),
        ("stdout = '1'\nlimits = { cpu = 2 }", "with its unit"),
        (
            "stdout = '1'\nlimits = { memroy = '1MB' }",
            "did you mean `memory`?",
        ),
        ("stdout = '('\ncompare = 'regex'", "not a valid regex"),
        ("stdout = '1'\ndialogue = 'a'", "cannot go with"),
        ("stdout_file = 'gone.out'", "gone.out"),
        ("stdout = '1'\nfiles = { '../x' = '' }", "not a path inside"),
        ("stdout = '1'\nrun = 'python3 main.py'", "list of words"),
        ("stdout = '1'\nrandom = [1.0]", "less than 1"),
        ("stdout = '1'\nweight = -1", "from 0"),
        ("stdout = '1'\ntolerance = { absolute = -1 }", "0 or more"),
        (
            "steps = [{ call = 'f', get = 'x', returns = 1 }]",
            "exactly one of",
        ),
        (
            "stdout = '1'\n[[case]]\nname = 'only'\nstdout = '2'",
            "two cases",
        ),
        ("stdout = “1”", "straight quotes"),
    ];
    for (case, advice) in faults {
        let desk = Desk::with_case(case, "main.py", "print(1)");
        desk.turnmark(&["run", "suite", "work"])
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains("q.toml:").and(contains(advice)));
    }
}

#[test]
fn a_faulty_suite_file_is_refused() {
    let faults = [
        ("format = 2\nnew_key = 1", "newer turnmark"),
        ("release = 2027-03-28", "UTC offset"),
        ("support = ['gone.h']", "gone.h"),
        ("[[case]]\nname = 'a'", "holds no cases"),
    ];
    for (text, advice) in faults {
        let desk =
            Desk::with_case("stdout = '1'", "main.py", "print(1)").file("suite/suite.toml", text);
        desk.turnmark(&["run", "suite", "work"])
            .assert()
            .code(2)
            .stderr(contains("suite.toml:").and(contains(advice)));
    }
}

#[test]
fn running_no_case_is_an_error() {
    let desk = Desk::with_case("stdout = '1'", "main.py", "print(1)");
    desk.turnmark(&["run", "suite", "work", "--only", "nothing"])
        .assert()
        .code(2)
        .stderr(contains("no case"));
    desk.turnmark(&["run", "work", "work"])
        .assert()
        .code(2)
        .stderr(contains("no suite"));
    desk.write("suite/empty.toml", "title = 'Empty'");
    desk.turnmark(&["run", "suite", "work"])
        .assert()
        .code(2)
        .stderr(contains("has no case"));
}

#[test]
fn a_question_reads_the_same_however_it_was_saved() {
    let text = "program = 'main'\r\n[[case]]\r\nname = 'a'\r\ncompare = 'exact'\r\ndialogue = '''\r\nName: <<Zoë>>\r\n3\r\n'''\r\n";
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
        Desk::new()
            .file("suite/q.toml", bytes)
            .file("work/main.py", "print(len(input('Name: ')))")
            .expect("passed", &[]);
    }
    let latin = Desk::new()
        .file("suite/q.toml", b"title = 'Zo\xeb'")
        .file("work/main.py", "");
    latin
        .turnmark(&["run", "suite", "work"])
        .assert()
        .code(2)
        .stderr(contains("not UTF-8"));
}

#[test]
fn the_nearest_setting_wins_and_tables_merge() {
    let question = "tolerance = { relative = 0.0 }\nfiles = { b = 'near' }\n[[case]]\nname = 'a'\nignore_case = true\nstdout = 'FAR NEAR 1.0'";
    Desk::new()
        .file(
            "suite/suite.toml",
            "program = 'main'\nignore_case = false\ntolerance = { absolute = 0.1 }\nfiles = { a = 'far', b = 'far' }",
        )
        .file("suite/q.toml", question)
        .file("work/main.py", "print(open('a').read(), open('b').read(), 1.05)")
        .expect("passed", &[]);
}

#[test]
fn questions_come_in_natural_order_and_one_can_run_alone() {
    let desk = Desk::new()
        .file("suite/suite.toml", "program = 'main'")
        .file("work/main.py", "print(1)");
    for name in ["q10", "q2", "Q1"] {
        desk.write(
            &format!("suite/{name}.toml"),
            "[[case]]\nname = 'a'\nstdout = '1'",
        );
    }
    let ids: Vec<_> = desk.result(&[])["questions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|question| question["id"].clone())
        .collect();
    assert_eq!(ids, ["Q1", "q2", "q10"]);
    desk.turnmark(&["run", "suite/q2.toml", "work"])
        .assert()
        .success()
        .stdout(contains("1 of 1 public case passed"));
}

#[test]
fn a_plain_folder_needs_no_configuration() {
    let desk = Desk::new()
        .file("tests/1.in", "1 2\r\n")
        .file("tests/1.out", "\u{feff}3\r\n")
        .file("tests/2.in", "2 2\n")
        .file("tests/2.ans", "4\n")
        .file(
            "sum.py",
            "import os\nprint(sum(map(int, input().split())) + os.path.exists('tests'))",
        );
    desk.turnmark(&["run", "tests"])
        .assert()
        .success()
        .stdout(contains("2/2 marks"));
    #[cfg(unix)]
    desk.turnmark(&["run", "tests/", "--", "python3", "sum.py"])
        .assert()
        .success();
    desk.write("tests/3.in", "");
    desk.turnmark(&["run", "tests"])
        .assert()
        .code(2)
        .stderr(contains("3.out or 3.ans"));
}
