//! Every part of the driver works on the oldest and the newest Python, warm and cold.
#![cfg(target_os = "linux")]

use super::marked::{question, says, variables, verdicts, warm_and_cold};
use crate::desk::Desk;
use crate::host::fetched;

const PROGRAM: &str = "
import time
count: int = 2
def half(n: int) -> int: return n // 2
def spin(n):
    while n != 0:
        n -= 2
if __name__ == '__main__':
    time.sleep(60)
    print(half.__annotations__['n'].__name__, __import__('__main__').__annotations__['count'].__name__)
";
const CASES: &str = "
program = 'main'
skip_sleep = true
limits = { cpu = '1s' }
case = [
  { name = 'plain', program = 'typed', stdout = 'int' },
  { name = 'driven', stdout = 'int int' },
  { name = 'code', steps = [{ do = 'xs = [4]' }, { eval = '[half(x) + count for x in xs]', returns = [4] }] },
  { name = 'printed', stdout = 'int float' },
  { name = 'returned', steps = [{ eval = 'half(3)', returns = 1.5 }] },
  { name = 'looping', steps = [{ eval = 'spin(3)', returns = 0 }] },
]";
const TEST: &str = "
import unittest, main
class T(unittest.TestCase):
    def test_right(self): self.assertEqual(main.half(4), 2)
    def test_wrong(self): self.assertEqual(1.5, main.half(3), 'Keep the half')
";

fn everything_works_on(version: &str) {
    let Some(python) = fetched(&format!("python-{version}"), "python3") else {
        return;
    };
    let tests = ["t.py::T::test_right", "t.py::T::test_wrong"];
    let desk = Desk::new()
        .env("PATH", &python.parent().unwrap().to_string_lossy())
        .file("suite/1.toml", CASES)
        .file("suite/2.toml", question("runner = 'unittest'", &tests))
        .file("suite/3.toml", question("runner = 'pytest'", &tests))
        .file("suite/t.py", TEST)
        .file("work/main.py", PROGRAM)
        .file(
            "work/typed.py",
            "import __main__\nn: int\nprint(__main__.__annotations__['n'].__name__)",
        );
    let cases = warm_and_cold(&desk);
    let expected = "passed passed passed wrong_output wrong_value timeout passed wrong_value passed wrong_value";
    assert_eq!(verdicts(&cases), expected, "{cases:#?}");
    says(&cases[3], "printed at main.py, line 10");
    says(&cases[4], "returned at main.py, line 4");
    assert!(
        variables(&cases[5]).starts_with("n = 3, then 1, then -1"),
        "{:#}",
        cases[5]
    );
    for case in [&cases[7], &cases[9]] {
        says(case, "got 1, but 1.5 was expected");
        says(case, "Keep the half");
    }
}

#[test]
fn the_oldest() {
    everything_works_on("3.8");
}

#[test]
fn the_newest() {
    everything_works_on("3.14");
}
