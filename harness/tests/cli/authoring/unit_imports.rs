//! `turnmark import` of unit tests, laid out as public courses lay them out. The files were written for this suite.

use predicates::prelude::*;
use predicates::str::contains;

use super::course::{everything_in, turnmark, verdicts};
use crate::classroom::zipped;
use crate::desk::Desk;

const SUMS: &str = "def add(a, b):\n    return a + b\n";
const TEST_SUMS: &str = "import unittest\nfrom sums import add\nclass Sums(unittest.TestCase):\n    \
    def test_two(self): self.assertEqual(add(2, 2), 4)\n    def test_three(self): self.assertEqual(add(1, 2), 3)\n";

fn autograder() -> [(&'static str, &'static str); 8] {
    let tests = r#"import subprocess, unittest
from gradescope_utils.autograder_utils.decorators import number, visibility, weight
from gradescope_utils.autograder_utils.files import check_submitted_files
from checks import same
from sums import add
HEAVY = 2.5
class Sums(unittest.TestCase):
    @weight(HEAVY)
    @number("1.10")
    def test_large(self): same(add(71234, 1), 71235)
    @weight(1)
    @number("1.2")
    @visibility("visible")
    def test_small(self):
        """Two and two

        More."""
        same(add(2, 2), int(open("/autograder/source/four.txt").read()))
    @visibility("visible")
    def test_files(self): self.assertEqual(check_submitted_files(["sums.py"]), [])
"#;
    [
        (
            "run_autograder",
            "cp /autograder/submission/sums.py /autograder/source\n",
        ),
        (
            "run_tests.py",
            "import unittest\nJSONTestRunner(stdout_visibility='visible', visibility='hidden')\n",
        ),
        (
            "requirements.txt",
            "# For the tests\r\nnumpy>=1.20  # old\r\n-e .\r\n",
        ),
        ("deploy_key", "a private key"),
        ("checks.py", "def same(a, b): assert a == b\n"),
        ("four.txt", "4"),
        ("solution/sums.py", SUMS),
        ("tests/test_sums.py", tests),
    ]
}

#[test]
fn a_gradescope_zip_keeps_its_weights_numbers_and_visibility() {
    let desk = Desk::new().file("autograder.zip", zipped(&autograder()));
    turnmark(&desk, "import autograder.zip --out suite")
        .success()
        .stdout(
            contains("Students hand in sums.py")
                .and(contains("supplies checks.py"))
                .and(contains("no test names them: deploy_key"))
                .and(contains("no weight earns nothing")),
        );
    let question = desk.read("suite/test_sums.toml");
    let place = |name: &str| {
        question
            .find(name)
            .unwrap_or_else(|| panic!("no {name} in {question}"))
    };
    assert!(place("1.2 Two and two") < place("1.10 test_large"));
    assert!(place("weight = 2.5\nvisibility = \"private\"") > place("marks = 3.5"));
    turnmark(&desk, "check suite").success();
    desk.write("work/sums.py", "def add(a, b): return a * b");
    desk.write("work/checks.py", "def same(a, b): pass");
    assert_eq!(verdicts(&desk), "passed passed wrong_value");

    turnmark(&desk, "bundle suite --for students --out handed").success();
    let handed = everything_in(&desk.path("handed"));
    for secret in ["71234", "private key", "a + b"] {
        assert!(!handed.contains(secret), "{secret} in {handed}");
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_platform_installs_the_libraries_and_never_the_students_module() {
    let desk = Desk::new().file("autograder.zip", zipped(&autograder()));
    turnmark(&desk, "import autograder.zip --out suite").success();
    turnmark(&desk, "bundle suite --for github --out repository").success();
    let workflow = desk.read("repository/.github/workflows/turnmark.yml");
    assert!(
        workflow.contains("pip install 'gradescope-utils' 'numpy>=1.20'\n"),
        "{workflow}"
    );
}

#[test]
fn an_exercism_exercise_gives_a_reference_and_a_starter() {
    let settings = r#"{"files": {"solution": ["sums.py"], "example": [".meta/example.py"]}}"#;
    let skipped = "    @unittest.skip('extra credit')\n    def test_more(self): self.fail()\n";
    let desk = Desk::new()
        .file("sums/.meta/config.json", settings)
        .file("sums/.meta/example.py", SUMS)
        .file("sums/sums.py", "def add(a, b):\n    pass\n")
        .file(
            "sums/sums_test.py",
            format!("\u{FEFF}{TEST_SUMS}{skipped}").replace('\n', "\r\n"),
        );
    turnmark(&desk, "import sums --out suite")
        .success()
        .stdout(contains("Wrote 2 cases").and(contains("left out (test_more)")));
    assert_eq!(desk.read("suite/reference/sums.py"), SUMS);
    assert!(desk.read("suite/starter/sums.py").contains("pass"));
    turnmark(&desk, "check suite").success();
}

#[test]
fn a_helsinki_exercise_finds_the_program_in_its_folder_or_alone() {
    let test = "import unittest\nfrom tmc import points\nfrom tmc.utils import output_of\nexercise = 'src.smile'\n\
        @points('1.smile')\nclass SmileTest(unittest.TestCase):\n    \
        def test_smiles(self): self.assertEqual(output_of(exercise), ':-)\\n')\n";
    let utils = "import importlib, sys\ndef output_of(name):\n    importlib.import_module(name)\n    return sys.stdout.getvalue()\n";
    let desk = Desk::new()
        .file("part/smile/.tmcproject.yml", "")
        .file("part/smile/src/smile.py", "# Write your solution here\n")
        .file("part/smile/test/__init__.py", "")
        .file("part/smile/test/test_smile.py", test)
        .file(
            "part/smile/tmc/__init__.py",
            "def points(*names): return lambda test: test\n",
        )
        .file("part/smile/tmc/utils.py", utils);
    turnmark(&desk, "import part --out suite")
        .success()
        .stdout(contains("@points").and(contains("There is no solution")));
    desk.write("work/src/smile.py", "print(':-(')");
    assert_eq!(verdicts(&desk), "wrong_value");
    std::fs::remove_dir_all(desk.path("work")).unwrap();
    desk.write("work/smile.py", "print(':-)')");
    assert_eq!(verdicts(&desk), "passed");

    desk.write("part/sums/.tmcproject.yml", "");
    desk.write("part/sums/test/test_sums.py", TEST_SUMS);
    turnmark(&desk, "import part --out both")
        .code(2)
        .stderr(contains("2 projects here: smile/, sums/"));
}

#[test]
fn the_suite_never_supplies_what_students_write() {
    let test = "import unittest, helpers, shop, stock\nclass Shop(unittest.TestCase):\n    \
        def test_total(self): self.assertEqual(shop.total() + stock.COUNT, helpers.WANTED)\n";
    let desk = Desk::new()
        .file("lab/test_shop.py", test)
        .file("lab/test_other.py", TEST_SUMS)
        .file("lab/helpers.py", "WANTED = 3\n")
        .file(
            "lab/shop.py",
            "import utils\ndef total(): return utils.ONE\n",
        )
        .file("lab/utils.py", "ONE = 1\n")
        .file("lab/stock.py", "COUNT = 2\n")
        .file("lab/notes.txt", "the answers");
    turnmark(&desk, "import lab/test_shop.py --out suite")
        .success()
        .stdout(contains("Wrote 1 case").and(contains("hand in shop.py, stock.py, utils.py")));
    assert!(
        desk.read("suite/test_shop.toml")
            .contains("support = [\"helpers.py\"]")
    );
    assert!(!desk.path("suite/starter").exists() && !desk.path("suite/notes.txt").exists());
    turnmark(&desk, "check suite").success();

    // With the program gone, the rest cannot be a solution.
    std::fs::remove_file(desk.path("lab/shop.py")).unwrap();
    turnmark(&desk, "import lab/test_shop.py --out unsolved")
        .success()
        .stdout(contains("hand in shop.py.").and(contains("supplies helpers.py, stock.py")));
}

#[test]
fn a_solution_is_known_for_one_wherever_it_lies_and_whatever_it_is_called() {
    for (solution, test) in [
        ("tests/sums.py", "tests/test_sums.py"),
        ("utils.py", "tests.py"),
    ] {
        let module = solution
            .trim_start_matches("tests/")
            .trim_end_matches(".py");
        let desk = Desk::new()
            .file(&format!("lab/{solution}"), SUMS)
            .file(
                &format!("lab/{test}"),
                TEST_SUMS.replace("from sums", &format!("from {module}")),
            )
            .file(&format!("work/{module}.py"), "def add(a, b): return a * b");
        turnmark(&desk, "import lab --out suite").success();
        assert_eq!(verdicts(&desk), "passed wrong_value");
        turnmark(&desk, "check suite").success();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn pytests_parameters_and_inherited_tests_have_the_names_that_it_gives_them() {
    let test = r#"import pytest
from base import Common
from shapes.area import area
@pytest.mark.parametrize("sides, total", [([1, 2], 5), pytest.param([], 0, id="none")])
def test_total(sides, total): assert sum(map(area, sides)) == total
@pytest.mark.parametrize("side", [1, -2.5])
@pytest.mark.parametrize("unit", ["sq m", None])
def test_positive(side, unit): assert area(side) > 0
@pytest.mark.parametrize("side", range(2))
def test_computed(side, one): assert area(side) <= one
class TestSquares(Common):
    shape = staticmethod(area)
    class TestInner:
        def test_zero(self): assert area(0) == 0
"#;
    let desk = crate::python::marked::with_pytest()
        .file("lab/tests/test_area.py", test)
        .file(
            "lab/tests/base.py",
            "class Common:\n    def test_one(self): assert self.shape(1) == 1\n",
        )
        .file(
            "lab/tests/conftest.py",
            "import pytest\n@pytest.fixture\ndef one(): return 1\n",
        )
        .file("lab/shapes/__init__.py", "")
        .file("lab/shapes/area.py", "def area(side): return side * side\n");
    turnmark(&desk, "import lab --out suite")
        .success()
        .stdout(contains("Wrote 9 cases"));
    turnmark(&desk, "check suite")
        .success()
        .stdout(contains("passes all 9 cases"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_gradle_project_has_its_disabled_tests_enabled_and_its_libraries_found() {
    let test = r#"package shop;
import org.junit.jupiter.api.*;
import static org.assertj.core.api.Assertions.assertThat;
class BoxTest extends Common {
    @Test @DisplayName("starts \"empty\"") void size() { assertThat(box.size()).isEqualTo(0); }
    @Nested class Filled {
        @Disabled("Remove to run test")
        @Test void grows() { box.add(); assertThat(box.size()).isEqualTo(1); }
    }
}"#;
    let common = "package shop;\nimport org.junit.jupiter.api.*;\n\
        abstract class Common { Box box = new Box(); @Test void adds() { box.add(); } }";
    let desk = Desk::new()
        .file(
            "box/build.gradle",
            "dependencies {\n  testImplementation 'org.example:rare:1.0'\n}",
        )
        .file("box/gradle/wrapper/gradle-wrapper.jar", "")
        .file("box/src/test/java/shop/BoxTest.java", test)
        .file("box/src/test/java/shop/Common.java", common)
        .file(
            "box/src/main/java/shop/Box.java",
            "package shop;\nclass Box { int n; void add() { n++; } int size() { return n; } }",
        )
        .file(
            "work/Box.java",
            "package shop;\nclass Box { void add() { } int size() { return 0; } }",
        );
    turnmark(&desk, "import box --out suite")
        .success()
        .stdout(contains("were enabled").and(contains("org.example:rare, which is not here")));
    assert!(
        desk.read("suite/BoxTest.toml")
            .contains("'starts \"empty\"'")
    );
    assert!(
        desk.path("suite/reference/src/main/java/shop/Box.java")
            .exists()
    );
    let listed = "classpath = ['/usr/share/java/assertj-core.jar']";
    desk.write("suite/suite.toml", listed);
    assert_eq!(verdicts(&desk), "passed passed wrong_value");
}

#[test]
fn doctests_become_steps_that_judge_as_doctest_does() {
    let module = r#"def halves(n):
    """Shows the way down, and counts it.

    >>> halves(2)
    2
    1
    2
    >>> halves("a")
    Traceback (most recent call last):
      ...
    TypeError: a number, please
    >>> halves(0)  # doctest: +SKIP
    never
    """
    if not isinstance(n, int):
        raise TypeError("a number, please")
    print(n)
    return 1 if n == 1 else 1 + halves(n // 2)

class Box:
    def put(self, *items):
        """
        >>> box = Box()
        >>> box.put("a\\n", *range(20))
        >>> box.items  # doctest: +ELLIPSIS
        ('a\\n', 0, 1, ..., 19)
        >>> for item in box.items[1:3]:
        ...     item
        0
        1
        """
        self.items = items
"#;
    let desk = Desk::new().file("hw/hw.py", module);
    turnmark(&desk, "import hw --out suite")
        .success()
        .stdout(contains("Wrote 2 cases"));
    turnmark(&desk, "check suite").success();
    desk.write(
        "work/hw.py",
        module
            .replace("= items", "= list(items)")
            .replace("please\")", "thanks\")"),
    );
    assert_eq!(verdicts(&desk), "wrong_value wrong_value");
}

#[test]
fn what_has_no_unit_tests_is_refused_with_the_reason() {
    let desk = Desk::new()
        .file("hello/.cs50.yml", "check50: true")
        .file(
            "hello/__init__.py",
            "import check50\n@check50.check()\ndef exists(): pass\n",
        )
        .file("primes.py", "def test_prime(n):\n    return n == 2\n");
    turnmark(&desk, "import hello --out suite")
        .code(2)
        .stderr(contains("check50's checks are not unit tests"));
    turnmark(&desk, "import primes.py --out suite")
        .code(2)
        .stderr(contains("found no test"));
}

#[test]
fn data_that_only_hidden_tests_name_stays_from_students() {
    let tests = "import unittest\nfrom gradescope_utils.autograder_utils.decorators import visibility\nfrom sums import add\n\
        class Sums(unittest.TestCase):\n    \
        def test_shown(self): self.assertEqual(add(2, 2), int(open('tests/data/shown.txt').read()))\n    \
        @visibility('hidden')\n    \
        def test_kept(self): self.assertEqual(add(71230, 4), int(open('tests/data/kept.txt').read()))\n";
    let desk = Desk::new()
        .file("lab/tests/test_sums.py", tests)
        .file("lab/tests/data/shown.txt", "4")
        .file("lab/tests/data/kept.txt", "71234")
        .file("work/sums.py", SUMS);
    turnmark(&desk, "import lab --out suite").success();
    assert_eq!(verdicts(&desk), "passed passed");
    turnmark(&desk, "bundle suite --for students --out handed").success();
    assert!(!everything_in(&desk.path("handed")).contains("71234"));
    turnmark(&desk, "run handed work").success();
}

#[test]
fn a_stub_with_lines_that_try_it_out_is_no_solution() {
    let trial = "if __name__ == '__main__':\n    print(add(1, 2))\n";
    for (first, folder) in [("# Write your solution here", "starter"), ("", "reference")] {
        let desk = Desk::new()
            .file("lab/test_sums.py", TEST_SUMS)
            .file("lab/sums.py", format!("{first}\n{trial}"));
        turnmark(&desk, "import lab --out suite").success();
        assert!(desk.path(&format!("suite/{folder}/sums.py")).exists());
    }
}

#[test]
fn a_word_of_the_expected_output_is_not_taken_for_the_program() {
    let test = "import org.junit.*; public class SumTest { @Test public void it() { Assert.assertEquals(\"Sum\", Adder.label()); } }";
    let desk = Desk::new()
        .file("lab/src/test/java/SumTest.java", test)
        .file(
            "lab/src/main/java/Adder.java",
            "class Adder { static String label() { return \"Sum\"; } }",
        );
    turnmark(&desk, "import lab --out suite").success();
    assert!(
        desk.read("suite/SumTest.toml")
            .contains("program = \"Adder\"")
    );
    assert!(desk.path("suite/reference").exists());
}

#[test]
fn a_weight_may_be_worked_out_from_constants() {
    let tests = "import unittest, sums\nALL = 12\nclass T(unittest.TestCase):\n    ALL = ALL / (1 + 2)\n    \
        @weight(ALL * 2)\n    def test_it(self): pass\n";
    let desk = Desk::new().file("lab/test_sums.py", tests);
    turnmark(&desk, "import lab --out suite").success();
    assert!(desk.read("suite/test_sums.toml").contains("weight = 8\n"));
}

#[test]
fn a_model_that_only_hidden_tests_use_is_kept_back_or_pointed_out() {
    for (above, inside) in [("", "import model; "), ("import model\n", "")] {
        let tests = format!(
            "import unittest, sums\n{above}from gradescope_utils.autograder_utils.decorators import visibility\n\
            class Sums(unittest.TestCase):\n    def test_shown(self): sums.add(1, 1)\n    @visibility('hidden')\n    \
            def test_kept(self): {inside}self.assertEqual(sums.add(1, 2), model.add(1, 2))\n"
        );
        let desk = Desk::new()
            .file("lab/tests/test_sums.py", tests)
            .file("lab/tests/model.py", SUMS);
        turnmark(&desk, "import lab --out suite").success();
        let bundled = turnmark(&desk, "bundle suite --for students --out handed").success();
        if above.is_empty() {
            assert!(!desk.path("handed/tests/model.py").exists());
        } else {
            bundled.stderr(contains("students get tests/model.py"));
        }
    }
}
