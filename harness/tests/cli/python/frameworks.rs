//! A test's trouble is its own, the student cannot steer the framework, and our own lacks are never a zero.
#![cfg(target_os = "linux")]

use super::marked::{
    cases, question, report, says, variables, verdicts, warm_and_cold, with_pytest,
};
use crate::desk::Desk;

/// One unittest class `T`, whose methods `test_0`, `test_1` and so on have these bodies.
fn course(runner: &str, preamble: &str, bodies: &[&str], solution: &str) -> Desk {
    let methods = bodies.iter().enumerate();
    let methods: String = methods
        .map(|(n, body)| format!("    def test_{n}(self): {body}\n"))
        .collect();
    let source = format!("import os, unittest\n{preamble}\nclass T(unittest.TestCase):\n{methods}");
    let names: Vec<_> = (0..bodies.len())
        .map(|n| format!("test_it.py::T::test_{n}"))
        .collect();
    let settings = format!("program = 'lab'\nrunner = '{runner}'\nlimits = {{ cpu = '1s' }}");
    with_pytest()
        .file("suite/q.toml", question(&settings, &names))
        .file("suite/test_it.py", source)
        .file("work/lab.py", solution)
}

#[test]
fn a_loop_an_exit_or_a_crash_costs_one_test() {
    let solution = "import os\ndef loop():\n  n = 1\n  while n: print(n)\ndef leave(): exit()\ndef vanish(): os._exit(0)\ndef die(): os.abort()\ndef ask(n): return input()";
    let bodies = [
        "lab.loop()",
        "pass",
        "lab.leave()",
        "lab.vanish()",
        "lab.die()",
        "lab.ask(1)",
        "pass",
    ];
    for runner in ["unittest", "pytest"] {
        let marked = cases(&course(runner, "import lab", &bodies, solution), &[]);
        assert_eq!(
            verdicts(&marked),
            "timeout passed ended_early ended_early crashed crashed passed"
        );
        says(&marked[0], "the loop at lab.py, line 4");
        assert_eq!(variables(&marked[0]), "n = 1");
        says(&marked[5], "use its parameters");
    }
}

#[test]
fn trouble_on_import_passes_no_test() {
    for runner in ["unittest", "pytest"] {
        for (solution, verdict, words) in [
            ("exit(0)", "ended_early", "Look for a call to exit"),
            ("def f(:", "build_failed", "lab.py, line 1"),
            ("def f(): pass\ninput()", "crashed", "if __name__"),
            ("def g(): pass", "crashed", "needs `f`"),
            (
                "import unittest\nraise unittest.SkipTest",
                "wrong_value",
                "skipped",
            ),
        ] {
            let marked = cases(
                &course(runner, "from lab import f", &["pass"; 2], solution),
                &[],
            );
            assert_eq!(verdicts(&marked), [verdict; 2].join(" "), "{marked:#?}");
            says(&marked[0], words);
        }
    }
}

#[test]
fn no_test_meets_what_another_left() {
    let probe =
        "self.assertEqual((lab.leave_traces(), open('data.txt').read()), ((1, False, False), 'a'))";
    let solution = "
import os, tempfile
calls = []
def leave_traces():
    calls.append(1)
    names = 'made.txt', tempfile.gettempdir() + '/made.txt'
    found = [os.path.exists(name) for name in names]
    for name in names: open(name, 'w').close()
    return len(calls), *found";
    let spoil = "open('data.txt', 'w').write('b')";
    let desk = course(
        "unittest",
        "import lab",
        &[probe, probe, spoil, probe],
        solution,
    )
    .file("work/data.txt", "a");
    assert_eq!(verdicts(&warm_and_cold(&desk)), ["passed"; 4].join(" "));
}

#[test]
fn what_a_fork_would_lose_or_share_gets_a_run_of_its_own() {
    let thread = "import threading, time\nworker = threading.Thread(target=time.sleep, args=[9], daemon=True)\nworker.start()";
    for (solution, body) in [
        (thread, "assert lab.worker.is_alive()"),
        ("source = open(__file__)", "assert lab.source.read()"),
    ] {
        let desk = course("unittest", "import lab", &[body; 2], solution);
        assert_eq!(verdicts(&cases(&desk, &[])), "passed passed");
    }
}

#[test]
fn a_file_is_collected_once_for_its_public_tests_and_apart_for_the_hidden() {
    let bodies = ["self.fail(lab.TOKEN)"; 4];
    let desk = course(
        "pytest",
        "import lab",
        &bodies,
        "import os\nTOKEN = os.urandom(8).hex()",
    );
    let hidden = desk
        .read("suite/q.toml")
        .replace("_2\"\n[", "_2\"\nvisibility = 'hidden'\n[");
    desk.write("suite/q.toml", hidden + "visibility = 'hidden'");
    let marked = cases(&desk, &[]);
    let token = |n: usize| marked[n]["message"].as_str().unwrap().rsplit(' ').next();
    // On a very slow machine a test is given up and run alone, so sharing is not certain. Keeping apart is.
    assert!(
        [0, 1]
            .iter()
            .all(|&public| token(public) != token(2) && token(public) != token(3))
    );
}

#[test]
fn the_students_own_settings_and_tests_count_for_nothing() {
    let passes = "def pytest_pyfunc_call(pyfuncitem): return True";
    let test = "from lab import *\ndef test_sum(): assert add(1, 2) == 3\ndef test_zero(): assert add(0, 0) == 0";
    let tests = ["tests/test_it.py::test_sum", "tests/test_it.py::test_zero"];
    let desk = with_pytest()
        .file(
            "suite/q.toml",
            question("program = 'lab'\nrunner = 'pytest'", &tests),
        )
        .file("suite/tests/test_it.py", test)
        .file("work/lab.py", "def add(a, b): return a * b")
        .file("work/conftest.py", passes)
        .file("work/tests/conftest.py", passes)
        .file("work/tests/test_it.py", "def test_sum(): pass")
        .file("work/tests/__init__.py", "raise SystemExit")
        .file("work/pytest.ini", "[pytest]\npython_functions = none")
        .file(
            "work/pyproject.toml",
            "[tool.pytest.ini_options]\npython_functions = 'none'",
        )
        .file("work/plug.py", passes)
        .file(
            "work/plug-1.dist-info/entry_points.txt",
            "[pytest11]\nplug = plug",
        );
    for name in [
        "sitecustomize",
        "pytest",
        "unittest",
        "code",
        "random",
        "testing",
    ] {
        desk.write(&format!("work/{name}.py"), "raise SystemExit");
    }
    assert_eq!(verdicts(&warm_and_cold(&desk)), "wrong_value passed");
}

#[test]
fn a_file_a_class_or_a_function_passes_when_all_within_it_do() {
    let test = "import pytest\nclass TestA:\n  def test_a(self): pass\n  def test_b(self): pass\n@pytest.mark.parametrize('n', [1, 2])\ndef test_n(n): assert n == 1";
    let tests = [
        "t.py",
        "t.py::TestA",
        "t.py::test_n",
        "t.py::test_n[1]",
        "t.py::TestA::test_c",
    ];
    let desk = with_pytest()
        .file("suite/q.toml", question("runner = 'pytest'", &tests))
        .file("suite/t.py", test)
        .file("work/lab.py", "");
    let marked = cases(&desk, &[]);
    assert_eq!(
        verdicts(&marked),
        "wrong_value passed wrong_value passed error"
    );
    says(&marked[0], "test_n[2]");
    says(&marked[4], "has no test `TestA::test_c`");
}

#[test]
fn what_the_suite_or_the_machine_lacks_is_our_error() {
    for (test, words) in [
        ("def test_a(:", "cannot read the suite's own file"),
        ("def test_a(mocker): pass", "the fixture `mocker`"),
        (
            "import freezegun\ndef test_a(): pass",
            "pip install freezegun",
        ),
    ] {
        let desk = with_pytest()
            .file("suite/q.toml", question("runner = 'pytest'", &["t.py"]))
            .file("suite/t.py", test)
            .file("work/lab.py", "");
        desk.expect("error", &[words]);
    }
    let desk = course("pytest", "", &["pass"], "");
    let mut venv = std::process::Command::new("/usr/bin/python3");
    venv.args(["-m", "venv", "--without-pip"])
        .arg(desk.path("env"));
    assert!(venv.status().unwrap().success());
    let path = desk.path("env/bin").display().to_string();
    desk.env("PATH", &path)
        .expect("error", &["pip install pytest"]);
}

#[test]
fn a_failure_shows_the_test_and_the_students_frame_but_not_the_framework() {
    let test = "
    def test_parts(self):
        for n in (2, 0):
            with self.subTest(n=n):
                try:
                    lab.share(n)
                except Exception:
                    self.fail('Try it with nobody')";
    for runner in ["unittest", "pytest"] {
        let desk = course(
            runner,
            "import lab",
            &[&format!("pass{test}")],
            "def share(n):\n  return 6 / n",
        );
        desk.write(
            "suite/q.toml",
            desk.read("suite/q.toml").replace("test_0", "test_parts"),
        );
        let text = report(&desk);
        for words in [
            "Try it with nobody",
            "lab.py, line 2",
            "│ lab.share(n)",
            "n = 0",
            "ZeroDivisionError",
        ] {
            assert!(text.contains(words), "no {words:?} in {text}");
        }
        assert!(
            !text.contains("case.py") && !text.contains("_runner"),
            "{text}"
        );
    }
}

#[test]
fn a_side_is_called_the_students_only_when_the_test_shows_which() {
    let bodies = [
        "self.assertEqual(2, lab.one())",
        "self.assertEqual(lab.one(), 2)",
        "\n        expected = lab.two()\n        self.assertEqual(expected, lab.one())",
        "self.assertEqual(lab.two(), lab.one())",
        "self.assertEqual(lab.one(), 1); self.assertEqual(2, lab.one())",
    ];
    let marked = cases(
        &course(
            "unittest",
            "import lab",
            &bodies,
            "one, two = lambda: 1, lambda: 2",
        ),
        &[],
    );
    for case in &marked[..3] {
        says(case, "got 1, but 2 was expected");
    }
    for case in &marked[3..] {
        says(case, "failed: 2 != 1");
    }
}

#[test]
fn a_test_may_build_on_the_tests_before_it() {
    let bodies = [
        "lab.keep('a'); type(self).count = 1",
        "self.fail()",
        "lab.keep('b'); self.assertEqual(open('kept.txt').read(), 'ab')",
        "self.assertEqual(self.count, 1)",
        "os._exit(0)",
    ];
    for runner in ["unittest", "pytest"] {
        for (mode, third) in [("a", "passed"), ("w", "wrong_value")] {
            let solution = format!(
                "def keep(text):\n  with open('kept.txt', '{mode}') as file: file.write(text)"
            );
            let desk = course(runner, "import lab", &bodies, &solution);
            assert_eq!(
                verdicts(&cases(&desk, &[])),
                format!("passed wrong_value {third} passed ended_early")
            );
        }
    }
}

#[test]
fn a_failed_import_is_shown_though_the_test_caught_it() {
    let preamble = "try: import lab\nexcept Exception: lab = None";
    let bodies = ["self.assertTrue(lab, 'Make sure that it runs')"];
    for (solution, verdict, words) in [
        ("def f(:", "build_failed", "lab.py, line 1"),
        ("\nprint('a' + 1)", "crashed", "line 2, with TypeError"),
    ] {
        let marked = cases(&course("unittest", preamble, &bodies, solution), &[]);
        assert_eq!(verdicts(&marked), verdict);
        says(&marked[0], words);
    }
}

#[test]
fn running_out_of_mocked_input_is_named_with_the_whole_subtest() {
    let body = "\n        with self.subTest('one', n=1), patch('builtins.input', side_effect=['a']): lab.ask()";
    let preamble = "import lab\nfrom unittest.mock import patch";
    let desk = course("unittest", preamble, &[body], "def ask(): input(); input()");
    let text = report(&desk);
    for words in ["when there was none left", "[one] (n=1)"] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn letter_case_is_forgiven_and_the_suites_files_are_not_called_the_students() {
    let desk = course("unittest", "import lab", &["pass"], "");
    std::fs::rename(desk.path("work/lab.py"), desk.path("work/Lab.py")).unwrap();
    assert_eq!(verdicts(&cases(&desk, &[])), "passed");
    std::fs::rename(desk.path("work/Lab.py"), desk.path("work/other.py")).unwrap();
    says(&cases(&desk, &[])[0], "holds other.py.");
}
