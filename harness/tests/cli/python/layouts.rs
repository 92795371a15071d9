//! Test files laid out as courses have them. Each was written for this test, in the course's style.
#![cfg(target_os = "linux")]

use super::marked::{cases, question, says, verdicts, with_pytest};
use crate::desk::Desk;

const TMC_UTILS: &str = "
import importlib, sys
start = 0
def load_module(name):
    global start
    start = len(sys.stdout.getvalue())
    return importlib.import_module(name)
def reload_module(module):
    global start
    start = len(sys.stdout.getvalue())
    importlib.reload(module)
def get_stdout(): return sys.stdout.getvalue()[start:].strip()
";
const TMC_TEST: &str = "
import unittest
from unittest.mock import patch
from tmc.utils import load_module, reload_module, get_stdout
exercise = 'src.greet'
class GreetTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with patch('builtins.input', return_value=''):
            cls.module = load_module(exercise)
    def test_greets(self):
        with patch('builtins.input', side_effect=['Ann', AssertionError('Input is asked too many times.')]):
            reload_module(self.module)
            output = get_stdout()
            self.assertTrue(output == 'Hi Ann', f'Your program printed {output}')
";

#[test]
fn helsinki_style_whether_or_not_src_is_handed_in() {
    let mark = |files: &[(&str, &str)]| {
        let settings = "program = 'greet'\nrunner = 'unittest'\nsupport = ['tmc']";
        let desk = Desk::new()
            .file(
                "suite/q.toml",
                question(settings, &["test/test_greet.py::GreetTest"]),
            )
            .file("suite/test/__init__.py", "")
            .file("suite/test/test_greet.py", TMC_TEST)
            .file("suite/tmc/__init__.py", "")
            .file("suite/tmc/utils.py", TMC_UTILS);
        for (name, text) in files {
            desk.write(&format!("work/{name}"), text);
        }
        cases(&desk, &[]).remove(0)
    };
    let right = "print('Hi', input())";
    let whole = [
        ("ex/src/greet.py", right),
        ("ex/test/test_greet.py", ""),
        ("ex/tmc/utils.py", ""),
        ("other/a.py", ""),
    ];
    for files in [
        &[("greet.py", right)][..],
        &[("src/greet.py", right)],
        &whole,
    ] {
        assert_eq!(mark(files)["verdict"], "passed", "{files:?}");
    }
    says(
        &mark(&[("greet.py", "print('Ho', input())")]),
        "failed: Your program printed Ho Ann.",
    );
    says(
        &mark(&[("greet.py", "input()\ninput()")]),
        "at src/greet.py, line 2",
    );
}

#[test]
fn a_package_works_wherever_it_was_zipped_from() {
    let test = "from shop.cart import total\ndef test_total(): assert total() == 3";
    for settings in ["", "program = 'cart'", "program = 'shop'"] {
        for folder in ["shop", "project/src/shop"] {
            let desk = with_pytest()
                .file(
                    "suite/q.toml",
                    question(
                        &format!("runner = 'pytest'\n{settings}"),
                        &["tests/test_cart.py"],
                    ),
                )
                .file("suite/tests/test_cart.py", test)
                .file(&format!("work/{folder}/__init__.py"), "")
                .file(&format!("work/{folder}/prices.py"), "TEA = 3")
                .file(
                    &format!("work/{folder}/cart.py"),
                    "from .prices import TEA\ndef total(): return TEA",
                );
            let marked = cases(&desk, &[]);
            assert_eq!(
                verdicts(&marked),
                "passed",
                "{settings} {folder} {marked:#?}"
            );
        }
    }
}

#[test]
fn a_function_a_module_and_a_package_may_share_a_name() {
    for (import, file) in [
        ("from area import area", "area.py"),
        ("from shapes.area import area", "shapes/area.py"),
        ("from area.area import area", "area/area.py"),
    ] {
        let test = format!(
            "import unittest\n{import}\nclass T(unittest.TestCase):\n  def test(self): area()"
        );
        let desk = Desk::new()
            .file(
                "suite/q.toml",
                question("program = 'area'\nrunner = 'unittest'", &["t.py"]),
            )
            .file("suite/t.py", test)
            .file(&format!("work/{file}"), "def area(): pass");
        desk.expect("passed", &[]);
    }
}

#[test]
fn a_program_may_have_a_library_modules_name_or_be_run_by_the_test() {
    let test = "
import runpy, subprocess, sys, unittest
from queue import Line
class T(unittest.TestCase):
    def test_imported(self): Line()
    def test_started(self):
        self.assertEqual(subprocess.check_output([sys.executable, 'queue.py'], text=True), 'main\\n')
    def test_by_path(self): runpy.run_path('queue.py')['Line']().first()
unittest.main()";
    let tests = ["imported", "started", "by_path"].map(|name| format!("t.py::test_{name}"));
    let source =
        "class Line:\n  def first(self): return [][0]\nif __name__ == '__main__': print('main')";
    let desk = Desk::new()
        .file(
            "suite/q.toml",
            question("program = 'queue'\nrunner = 'unittest'", &tests),
        )
        .file("suite/t.py", test)
        .file("work/queue.py", source);
    let marked = cases(&desk, &[]);
    assert_eq!(verdicts(&marked), "passed passed crashed");
    says(&marked[2], "at queue.py, line 2");
}

#[test]
fn exercism_style_keeps_its_words_for_a_missing_function() {
    let test = "
import unittest
import pytest
try:
    from lasagna import minutes
except ImportError as import_fail:
    raise ImportError('\\n\\nMISSING FUNCTION --> \\nWe can not find minutes()') from None
class LasagnaTest(unittest.TestCase):
    @pytest.mark.task(taskno=1)
    def test_minutes(self): self.assertEqual(minutes(), 40)";
    for runner in ["unittest", "pytest"] {
        let desk = with_pytest()
            .file(
                "suite/q.toml",
                question(&format!("runner = '{runner}'"), &["lasagna_test.py"]),
            )
            .file("suite/lasagna_test.py", test)
            .file("work/lasagna.py", "def minutes(): return 40");
        desk.expect("passed", &[]);
        desk.write("work/lasagna.py", "");
        desk.expect("crashed", &["We can not find minutes()"]);
    }
}

#[test]
fn gradescope_decorators_keep_their_meaning() {
    let test = "
import unittest, sums
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
class T(unittest.TestCase):
    @weight(1)
    @number('1.1')
    @leaderboard('speed')
    def test_files(self, set_leaderboard_value=None):
        set_leaderboard_value(3)
        self.assertEqual(check_submitted_files(['sums.py', 'none.py']), ['none.py'])
    @partial_credit(4)
    def test_partly(self, set_score=None): set_score(1)
    @hide_errors('Think of large numbers')
    def test_veiled(self): self.assertEqual(sums.add(71234, 1), 71235)";
    let tests = ["files", "partly", "veiled"].map(|name| format!("t.py::T::test_{name}"));
    let desk = Desk::new()
        .file("suite/q.toml", question("runner = 'unittest'", &tests))
        .file("suite/t.py", test)
        .file("work/sums.py", "def add(a, b):\n  print(a)\n  return a");
    let result = desk.result(&[]);
    assert_eq!(result["score"], 1.25, "{result:#}");
    says(
        &result["questions"][0]["cases"][2],
        "Think of large numbers",
    );
    assert!(!result.to_string().contains("71234"), "{result:#}");
}
