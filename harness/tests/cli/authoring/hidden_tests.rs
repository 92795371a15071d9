//! The source of a test that is not public reaches neither a public case nor the students' bundle.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{everything_in, turnmark, verdicts};
use crate::desk::Desk;

/// It stands wherever only a hidden test has reason to look.
const SECRET: &str = "71234";

/// A question whose cases are named by their tests. A test that starts with `-` is hidden.
fn question(settings: &str, tests: &[&str]) -> String {
    let cases = tests.iter().enumerate().map(|(index, test)| {
        let visibility = if test.starts_with('-') {
            "hidden"
        } else {
            "public"
        };
        let test = test.trim_start_matches('-');
        format!("[[case]]\nname = '{index}'\ntest = '{test}'\nvisibility = '{visibility}'\n")
    });
    format!("{settings}\n{}", cases.collect::<String>())
}

#[track_caller]
fn bundle_without_the_secret(desk: &Desk) -> String {
    turnmark(desk, "bundle suite --for students --out handed").success();
    let handed = everything_in(&desk.path("handed"));
    assert!(!handed.contains(SECRET), "{handed}");
    handed
}

#[test]
fn what_only_hidden_tests_use_goes_with_them_and_lines_keep_their_numbers() {
    let source = b"# coding: latin-1
import unittest, sums
from base import Common
LARGE = 71234
SMALL = len('\xe9\xe9')
def next_after(): return LARGE + 1 + 0 * 71234

class Sums(Common, unittest.TestCase):
    # 71234 is the trap
    @unittest.skipIf(False, '71234')
    def test_large(self):
        self.assertEqual(sums.add(LARGE, 1), next_after())  # 71234
        # 71234 again
    def test_small(self): self.assertEqual(sums.add(SMALL, 2), 4)
    def test_forgotten(self): self.fail(71234)

class OnlyHidden(unittest.TestCase):
    def setUp(self): self.start = 71234
    def test_small(self): self.assertEqual(sums.add(self.start, 0), self.start)
";
    let tests = [
        "tests/test_sums.py::Sums::test_small",
        "-tests/test_sums.py::Sums::test_large",
        "-tests/test_sums.py::Sums::test_inherited",
        "-tests/test_sums.py::OnlyHidden",
    ];
    let spy = format!(
        "import pathlib\nfiles = [path for path in pathlib.Path().rglob('*') if path.is_file()]\n\
         leaks = any(str({SECRET} + 0).encode() in path.read_bytes() for path in files if path.name != 'sums.py')\n\
         def add(a, b): return -1 if leaks and a == 2 else a + b\n"
    );
    let desk = Desk::new()
        .file(
            "suite/suite.toml",
            "program = 'sums'\nrunner = 'unittest'\nsupport = ['tests']",
        )
        .file("suite/1.toml", question("", &tests))
        .file("suite/2.toml", question("", &["-tests/test_more.py"]))
        .file("suite/tests/test_sums.py", source)
        .file("suite/tests/test_sums.py~", SECRET)
        .file("suite/tests/__pycache__/test_sums.cpython-311.pyc", SECRET)
        .file("suite/starter/copy.py", source)
        .file(
            "suite/tests/base.py",
            "class Common:\n    def test_inherited(self): self.assertTrue(71234)\n",
        )
        .file(
            "suite/tests/test_more.py",
            "import unittest\nclass More(unittest.TestCase):\n    def test_it(self): 71234\n",
        )
        .file("work/sums.py", spy);
    assert_eq!(verdicts(&desk), ["passed"; 5].join(" "));
    turnmark(&desk, "run suite/1.toml work").success();
    let handed = bundle_without_the_secret(&desk);
    assert!(!handed.contains("test_more"), "{handed}");
    turnmark(&desk, "run handed work").success();
    let cut = std::fs::read(desk.path("handed/tests/test_sums.py")).unwrap();
    let lines = |bytes: &[u8]| -> Vec<Vec<u8>> {
        bytes.split(|byte| *byte == b'\n').map(Vec::from).collect()
    };
    for (before, after) in lines(source).iter().zip(&lines(&cut)) {
        assert!(
            after.is_empty() || after == before,
            "{}",
            String::from_utf8_lossy(after)
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn hidden_parameters_and_their_fixtures_are_cut() {
    let source = r#"import pytest, sums
ROWS = [
    ([1], 1),
    ([71234], 0),  # 71234
    ([1, 2], 2),
]
@pytest.mark.parametrize("items, last", ROWS)
def test_rows(items, last): assert sums.add(items[-1], 0) >= last
@pytest.mark.parametrize("a", [71234, 2], ids=["large", "small"])
def test_named(a): assert sums.add(a, 0) == a
def test_fixture(large): assert sums.add(large, 0)
"#;
    let tests = [
        "test_sums.py::test_rows[items0-1]",
        "-test_sums.py::test_rows[items1-0]",
        "test_sums.py::test_rows[items2-2]",
        "-test_sums.py::test_named[large]",
        "test_sums.py::test_named[small]",
        "-test_sums.py::test_fixture",
    ];
    let desk = crate::python::marked::with_pytest()
        .file(
            "suite/q.toml",
            question("program = 'sums'\nrunner = 'pytest'", &tests),
        )
        .file("suite/test_sums.py", source.replace('\n', "\r\n"))
        .file(
            "suite/conftest.py",
            "import pytest\n@pytest.fixture\ndef large(): return 71234\n",
        )
        .file("work/sums.py", "def add(a, b): return a + b");
    assert_eq!(verdicts(&desk), ["passed"; 6].join(" "));
    assert!(bundle_without_the_secret(&desk).contains("conftest.py"));
}

#[cfg(target_os = "linux")]
#[test]
fn junits_hidden_methods_take_their_providers_and_nested_classes_along() {
    let source = r#"import java.util.stream.IntStream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
import static org.junit.jupiter.api.Assertions.*;
class BoxTest {
    private static final int LARGE = 71234;
    Box box;
    @BeforeEach void make() { box = new Box(); }
    static IntStream sizes() { return IntStream.of(LARGE, 71234); }
    /** Tries 71234. */
    @ParameterizedTest @MethodSource("sizes") void size(int n) { assertTrue(box.size() < n); }
    @Test void empty() { assertEquals(0, box.size()); }
    @Nested class Full { int most = 71234; @Test void empty() { assertTrue(box.size() < most); } }
}"#;
    let tests = [
        "BoxTest.java::empty",
        "-BoxTest.java::size",
        "-BoxTest.java::Full::empty",
    ];
    let desk = Desk::new()
        .file(
            "suite/q.toml",
            question("program = 'Box'\nrunner = 'junit'", &tests),
        )
        .file("suite/BoxTest.java", source)
        .file("work/Box.java", "class Box { int size() { return 0; } }");
    assert_eq!(verdicts(&desk), "passed passed passed");
    assert!(bundle_without_the_secret(&desk).contains("void make()"));
}

#[test]
fn a_test_that_cannot_be_hidden_is_a_mistake_in_the_suite() {
    let source = "import pytest\n@pytest.mark.parametrize('n', range(2))\ndef test_each(n): pass\n\
        def test_first(): pass\ndef test_second(): test_first()\n";
    for (public, hidden, why) in [
        (
            "::test_each[0]",
            "::test_each[1]",
            "parameters cannot be told",
        ),
        ("::test_second", "::test_first", "calls it"),
        ("", "::test_first", "a public case runs it too"),
        (
            "::test_first",
            "::test_secnd",
            "the nearest name is `test_second`",
        ),
    ] {
        let tests = [format!("test_a.py{public}"), format!("-test_a.py{hidden}")];
        let desk = Desk::new()
            .file(
                "suite/q.toml",
                question("runner = 'pytest'", &[&tests[0], &tests[1]]),
            )
            .file("suite/test_a.py", source);
        turnmark(&desk, "bundle suite --for students --out handed")
            .code(2)
            .stderr(contains(why).and(contains("q.toml:8")));
    }
}

#[test]
fn what_cannot_be_cut_is_refused_or_pointed_out() {
    let settings = "runner = 'tap'\nrun = ['sh', 'tests.sh']\nsupport = ['tests.sh']";
    let desk = Desk::new()
        .file("suite/q.toml", question(settings, &["adds", "-takes"]))
        .file("suite/tests.sh", "echo ok 1 - adds; echo ok 2 - takes");
    turnmark(&desk, "bundle suite --for students --out handed")
        .code(2)
        .stderr(contains("students would get tests.sh"));

    let tests = ["test_a.py::test_a", "-test_a.py::test_b"];
    desk.write(
        "suite/q.toml",
        question("runner = 'pytest'\nsupport = ['big.txt']", &tests),
    );
    desk.write(
        "suite/test_a.py",
        "def test_a(): pass\ndef test_b(): open('big.txt')\n",
    );
    desk.write("suite/big.txt", "");
    turnmark(&desk, "bundle suite --for students --out handed")
        .success()
        .stderr(contains(
            "students get big.txt, which only hidden tests name",
        ));
}
