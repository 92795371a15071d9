//! `init`, `record`, and the examples in a handout.

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::Desk;

const GREETER: &str =
    "print('A story.')\nname = input('Name: ')\nprint(f'Hi, {name}')\nprint('Gold:', 7)\n";

fn suite(question: &str, reference: &str) -> Desk {
    Desk::new()
        .file("suite/suite.toml", "reference = { path = \"reference\" }\n")
        .file("suite/q.toml", question)
        .file("suite/reference/main.py", reference)
}

#[test]
fn init_makes_a_suite_that_passes_its_own_check() {
    let desk = Desk::new().file("model/greet.py", GREETER);
    desk.turnmark(&["init", "model"])
        .write_stdin("\u{FEFF}Ann\r\n")
        .assert()
        .success();
    assert!(
        desk.read("suite/README.md")
            .contains("Name: <<Ann>>\nHi, Ann\n")
    );
    desk.turnmark(&["check", "suite"])
        .assert()
        .success()
        .stdout(contains("examples agree"));
    desk.turnmark(&["run", "suite", "model"]).assert().success();
    desk.turnmark(&["init", "model"])
        .write_stdin("Bo\n")
        .assert()
        .code(2)
        .stderr(contains("already there"));
}

#[test]
fn a_session_keeps_the_draws_that_it_took() {
    let dice = "import random\nfor _ in range(int(input('Rolls: '))): print(random.randint(1, 6))";
    let desk = Desk::new().file("dice.py", dice);
    let draws = || -> Vec<usize> {
        let question: toml::Table = desk.read("suite/1.toml").parse().unwrap();
        let count = |case: &toml::Value| {
            case.get("random")
                .map_or(0, |draws| draws.as_array().unwrap().len())
        };
        question["case"]
            .as_array()
            .unwrap()
            .iter()
            .map(count)
            .collect()
    };
    desk.turnmark(&["init", "dice.py"])
        .write_stdin("3\n")
        .assert()
        .success();
    desk.write(
        "suite/1.toml",
        format!("random = [0.5]\n{}", desk.read("suite/1.toml")),
    );
    for rolls in ["1", "4"] {
        desk.turnmark(&["record", "suite", "--new", rolls, "-y"])
            .write_stdin(rolls)
            .assert()
            .success();
    }
    assert_eq!(draws(), [3, 0, 4]);
    desk.turnmark(&["check", "suite"]).assert().success();
    let endless = desk
        .turnmark(&["record", "suite", "--new=many", "-y"])
        .write_stdin("9000")
        .assert();
    endless.code(2).stderr(contains("set `seed` instead"));
}

#[test]
fn input_that_nothing_asks_for_is_recorded_as_a_pipe() {
    let desk = Desk::new().file("add.py", "print(int(input()) + int(input()))");
    desk.turnmark(&["init", "add.py"])
        .write_stdin("1\n2\n")
        .assert()
        .success();
    desk.turnmark(&["record", "suite", "--new=more", "-y"])
        .write_stdin("3\n4\n")
        .assert()
        .success();
    assert!(
        desk.read("suite/1.toml")
            .ends_with("stdin = '''\n3\n4\n'''\nstdout = '''\n7\n'''\n")
    );
    desk.turnmark(&["check", "suite"])
        .assert()
        .success()
        .stdout(contains("examples agree"));
    desk.write("work/add.py", "import sys\nprint(sum(map(int, sys.stdin)))");
    desk.turnmark(&["run", "suite", "work"]).assert().success();
}

#[test]
fn init_leaves_nothing_if_the_session_fails() {
    let desk = Desk::new().file("greet.py", GREETER);
    desk.turnmark(&["init", "greet.py"])
        .assert()
        .code(2)
        .stderr(contains("EOFError"));
    assert!(!desk.path("suite").exists());
}

#[test]
fn a_rewrite_keeps_comments_wildcards_line_ends_and_the_byte_order_mark() {
    let file = |greeting: &str, gold: u8| {
        let case = format!(
            "dialogue   = '''\n[..]\nName: <<Ann>>\n{greeting}, Ann\n[..] {gold}\n''' # why\n"
        );
        format!("\u{FEFF}# top\ncompare = 'pattern'\n\n[[case]] # first\nname = 'a'\n{case}")
            .replace('\n', "\r\n")
    };
    let desk = suite(&file("Hello", 5), GREETER);
    let shown = contains("-Hello, Ann")
        .and(contains("+Hi, Ann"))
        .and(contains("Add --yes"));
    desk.turnmark(&["record", "suite"])
        .assert()
        .code(1)
        .stdout(shown);
    assert_eq!(desk.read("suite/q.toml"), file("Hello", 5));
    desk.turnmark(&["record", "suite", "--yes"])
        .assert()
        .success();
    assert_eq!(desk.read("suite/q.toml"), file("Hi", 7));
    desk.turnmark(&["record", "suite"])
        .assert()
        .success()
        .stdout("Nothing to change.\n");
}

#[test]
fn values_files_and_streams_are_rewritten_but_not_what_is_within_tolerance() {
    let file = |half: &str, log: &str| {
        format!(
            "[[case]]\nname = 'a'\ntolerance = {{ absolute = 0.1 }}\n\
             steps = [{{ call = 'half', args = [5], returns = {half} }}, {{ call = 'half', args = [1], returns = 0.45 }}]\n\
             [[case]]\nname = 'b'\nstdout_file = 'b.out'\nexpect_files = {{ log = {log} }}\n"
        )
    };
    let reference = "def half(n): return n / 2\nprint('new')\nopen('log', 'w').write('kept')\n";
    let desk = suite(&file("0", "''"), reference).file("suite/b.out", "old\r\n");
    desk.turnmark(&["record", "suite", "-y"]).assert().success();
    assert_eq!(desk.read("suite/q.toml"), file("2.5", "\"kept\""));
    assert_eq!(desk.read("suite/b.out"), "new\r\n");
}

#[test]
fn crashes_luck_and_lost_inputs_are_never_recorded() {
    let question = "[[case]]\nname = 'a'\ndialogue = '''\n<<1>>\n<<2>>\n'''\n";
    for (reference, reason) in [
        ("input(); input(); 1 / 0", "ZeroDivisionError"),
        (
            "import os; input(); input(); print(os.urandom(16))",
            "second run",
        ),
        ("input()", "reads only 1"),
        ("input(); input(); input()", "wants more input"),
        ("input(); input(); print('a <<b>>')", "marker"),
    ] {
        let desk = suite(question, reference);
        desk.turnmark(&["record", "suite", "-y"])
            .assert()
            .code(1)
            .stderr(contains(reason));
        assert_eq!(desk.read("suite/q.toml"), question);
    }
}

#[test]
fn a_new_case_uses_the_questions_marker_and_needs_a_new_name() {
    let desk = suite("marker = ['{{', '}}']", GREETER);
    let record = || {
        desk.turnmark(&["record", "suite/q.toml", "--new", "Bo", "-y"])
            .write_stdin("Bo\n")
            .assert()
    };
    record().success();
    assert!(desk.read("suite/q.toml").contains("Name: {{Bo}}\nHi, Bo\n"));
    record().code(2).stderr(contains("two cases"));
}

#[test]
fn a_handout_cannot_drift_or_show_a_hidden_case() {
    let question = "[[case]]\nname = 'a'\nstdout = 'new'\n[[case]]\nname = 'b'\nvisibility = 'hidden'\nstdout = 'new'\n";
    let page = |case: &str, text: &str| {
        format!("Intro\r\n<!-- stdout of q/{case} -->\r\n~~~\r\n{text}\r\n~~~\r\nEnd")
    };
    let desk = suite(question, "print('new')").file("suite/README.md", page("a", "old"));
    desk.turnmark(&["check", "suite"])
        .assert()
        .code(1)
        .stdout(contains("README.md, line 2: q/a"));
    desk.turnmark(&["record", "suite", "-y"]).assert().success();
    assert_eq!(desk.read("suite/README.md"), page("a", "new"));
    desk.turnmark(&["check", "suite"]).assert().success();
    for (case, complaint) in [("b", "not public"), ("c", "no case q/c")] {
        desk.write("suite/README.md", page(case, "new"));
        desk.turnmark(&["check", "suite"])
            .assert()
            .code(2)
            .stderr(contains(complaint));
    }
}

#[test]
fn a_folder_of_inputs_and_outputs_is_recorded_but_not_explored() {
    let desk = Desk::new()
        .file("suite/suite.toml", "reference = { path = 'model' }")
        .file("suite/model/main.py", "print(2 * int(input()))")
        .file("suite/1.in", "2")
        .file("suite/1.ans", "");
    desk.turnmark(&["record", "suite", "--yes"])
        .assert()
        .success();
    assert_eq!(desk.read("suite/1.ans"), "4\n");
    desk.turnmark(&["explore", "suite", "suite/model"])
        .assert()
        .code(2)
        .stderr(contains("`turnmark import` makes one"));
}

#[test]
fn a_players_case_is_played_and_never_rewritten() {
    let player = "import json, sys\nfor line in sys.stdin:\n    turn = json.loads(line)\n    \
        print(json.dumps({'passed': 'won' in turn['shown']} if turn['ended'] else {'type': '5'}), flush=True)";
    let question = "[[case]]\nname = 'a'\nplayer = ['python3', 'play.py']\n";
    let desk = suite(question, "input('? ')\nprint('won')").file("suite/play.py", player);
    desk.turnmark(&["record", "suite"])
        .assert()
        .success()
        .stdout(contains("Nothing to change"));
    desk.write("suite/reference/main.py", "input('? ')\nprint('lost')");
    desk.turnmark(&["record", "suite"])
        .assert()
        .code(1)
        .stderr(contains("not recorded: q/a"));
}
