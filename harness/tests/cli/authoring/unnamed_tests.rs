//! `check` notices a test that no case names, and `record` adds it.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::turnmark;
use crate::desk::Desk;

const TESTS: &str = "import unittest, sums\nclass Sums(unittest.TestCase):\n    \
    def test_small(self): self.assertEqual(sums.add(2, 2), 4)\n    \
    def test_large(self): self.assertEqual(sums.add(70, 1), 71)\n    \
    def test_zero(self):\n        'Adds nothing'\n        self.assertEqual(sums.add(1, 0), 1)\n    \
    @unittest.skip('later')\n    def test_skipped(self): pass\n";

fn desk(cases: &str) -> Desk {
    Desk::new()
        .file("suite/q.toml", format!("program = 'sums'\n{cases}"))
        .file("suite/test_sums.py", TESTS)
}

#[test]
fn the_framework_itself_lists_them_for_a_reference() {
    let desk = desk("# Sums.\n[[case]]\nname = 'a'\nrunner = 'unittest'\ntest = 'test_sums.py::Sums::test_small'\n")
        .file("suite/r.toml", "program = 'sums'\nrunner = 'unittest'\ncase = [{ name = 'b', test = 'test_sums.py::Sums::test_large' }]")
        .file("suite/test_sums.py", format!("{TESTS}Sums.test_made = Sums.test_zero\n"))
        .file("suite/suite.toml", "reference = { path = 'model' }")
        .file("suite/model/sums.py", "def add(a, b): return a + b");
    let only_the_unnamed = contains("Sums::test_zero")
        .and(contains("Sums::test_made"))
        .and(contains("test_large").or(contains("test_skipped")).not());
    turnmark(&desk, "check suite/q.toml")
        .code(1)
        .stdout(only_the_unnamed);
    turnmark(&desk, "record suite --yes").success();
    let question = desk.read("suite/q.toml");
    assert!(
        question.contains("# Sums.") && question.contains("\"Adds nothing\""),
        "{question}"
    );
    turnmark(&desk, "check suite --mutate")
        .success()
        .stdout(contains("passes all 4 cases").and(contains("mutants lose marks")));
    turnmark(&desk, "explore suite suite/model")
        .code(2)
        .stderr(contains("no case has inputs to vary"));
}

#[test]
fn without_a_reference_the_source_is_read_and_a_test_beside_hidden_ones_is_hidden() {
    let desk = desk(
        "runner = 'unittest'\ncase = [\n  { name = 'a', test = 'test_sums.py::Sums::test_small' },\n  \
         { name = 'b', test = 'test_sums.py::Sums::test_large', visibility = 'hidden' },\n]\n",
    );
    turnmark(&desk, "check suite")
        .code(1)
        .stdout(contains("Sums::test_zero"));
    turnmark(&desk, "record suite --yes").success();
    let question = desk.read("suite/q.toml");
    assert!(
        question.contains("test_zero\", visibility = \"hidden\" },\n]"),
        "{question}"
    );
    turnmark(&desk, "check suite").success();
}

#[cfg(unix)]
#[test]
fn so_are_the_tests_in_a_commands_report() {
    let question = "runner = 'tap'\nrun = ['sh', 'tests.sh']\nsupport = ['tests.sh']\n[[case]]\nname = 'a'\ntest = 'adds'\n";
    let desk = Desk::new()
        .file("suite/suite.toml", "reference = { path = 'model' }")
        .file("suite/q.toml", question)
        .file(
            "suite/tests.sh",
            ". ./lib.sh; echo 'ok 1 - adds'; echo '    ok 1 - takes'; echo 'ok 2 - more'",
        )
        .file("suite/model/lib.sh", "");
    turnmark(&desk, "check suite")
        .code(1)
        .stdout(contains("more > takes"));
    turnmark(&desk, "record suite --yes").success();
    turnmark(&desk, "check suite")
        .success()
        .stdout(contains("passes all 2 cases"));
}

#[test]
fn a_wrong_runner_is_pointed_at() {
    for (runner, why) in [
        ("pytset", "`pytest`"),
        ("junit", "does not run test_sums.py"),
    ] {
        let desk = desk(&format!(
            "runner = '{runner}'\ncase = [{{ name = 'a', test = 'test_sums.py' }}]"
        ));
        turnmark(&desk, "check suite")
            .code(2)
            .stderr(contains(why).and(contains("q.toml:2")));
    }
}
