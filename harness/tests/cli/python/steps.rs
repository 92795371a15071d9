//! Steps as code, `set`, and `skip_sleep`.

use super::marked::{only, report, says, verdicts, warm_and_cold};
use crate::desk::Desk;

const JARS: &str = "
total = 10
def spend(n):
    global total
    total -= n
def drop_least(xs): xs.remove(min(xs))
def swap(pair): return pair[1], pair[0]
def digits(n): return {int(d) for d in str(n)}
def endless():
    while True: yield 1
class Jar:
    def __init__(self, level):
        if level < 0: raise ValueError('too low')
        self.__level = level
    @property
    def level(self): return self.__level
    def pour(self, other): other.__level, self.__level = other.level + self.level, 0
";

fn marked(steps: &[&str]) -> Vec<serde_json::Value> {
    let cases = steps.iter().enumerate();
    let cases = cases.map(|(n, steps)| format!("[[case]]\nname = '{n}'\nsteps = [{steps}]\n"));
    let desk = Desk::new()
        .file("suite/q.toml", cases.collect::<String>())
        .file("work/main.py", JARS);
    warm_and_cold(&desk)
}

#[test]
fn right_code_passes() {
    let cases = marked(&[
        "{ do = 'xs = [2, 1, 3]' }, { do = 'drop_least(xs)' }, { eval = 'xs', returns = [2, 3] }",
        "{ eval = 'swap((1, None))', shows = '(None, 1)', type = 'tuple' }",
        "{ eval = 'digits(121)', returns = [2, 1], type = 'set' }",
        "{ do = 'a, b = Jar(5), Jar(0); a.pour(b)' }, { eval = '[j.level for j in (a, b)]', returns = [0, 5] }",
        "{ do = 'Jar(-1)', raises = 'ValueError', message = 'too low' }",
        "{ do = \"\\n  class Big(Jar):\\n    def full(self): return self.level > total\\n  \" }, { eval = 'Big(11).full()', returns = true }",
        "{ eval = 'Jar(1).secret', raises = 'AttributeError' }",
        "{ eval = '(spend(3), total)[1]', returns = 7 }",
        // A step's own variable is not the program's.
        "{ do = 'total = 0' }, { do = 'spend(1)' }, { get = 'total', returns = 9 }, { eval = 'total', returns = 0 }",
        "{ set = 'total', value = 4 }, { call = 'spend', args = [1] }, { eval = 'total', returns = 3 }",
        "{ new = 'Jar', args = [1] }, { set = 'level', value = 8 }, { get = 'level', returns = 8 }",
        &("{ eval = 'list(range(150_000))' }, ".repeat(6)
            + "{ eval = 'endless()', type = 'generator' }"),
    ]);
    for case in &cases {
        assert_eq!(case["verdict"], "passed", "{case:#}");
    }
}

#[test]
fn each_kind_of_failure_is_explained() {
    let cases = marked(&[
        "{ eval = 'swap((1, 2))', type = 'list' }",
        "{ eval = 'Jar(1)', shows = 'Jar(1)' }",
        "{ do = 'Jar(-1)', raises = 'ValueError', message = 'negative' }",
        "{ do = 'drop_last([1])' }",
        "{ do = 'Jar(1).pours(Jar(2))' }",
        "{ set = 'totals', value = 1 }, { get = 'total', returns = 1 }",
        "{ eval = 'endless()', returns = [1] }",
        "{ do = 'xs = []; xs.append(xs)' }, { eval = 'xs', returns = [1] }",
    ]);
    assert_eq!(verdicts(&cases), ["wrong_value"; 8].join(" "));
    let words = [
        "its type is `tuple`",
        "shown as text",
        "another message",
        "no function named `drop_last`. It has `drop_least`",
        "no function named `pours`. It has `pour`",
        "no variable named `totals`. It has `total`",
        "a generator",
        "contains itself",
    ];
    for (case, words) in cases.iter().zip(words) {
        says(case, words);
    }
}

#[test]
fn a_failure_shows_code_to_paste_and_no_driver() {
    let steps = "steps = [{ do = 'xs = []' }, { eval = 'drop_least(xs)' }]";
    let text = report(&Desk::with_case(steps, "main.py", JARS));
    assert!(text.contains("│ xs = [] │ print(drop_least(xs))"), "{text}");
    assert!(
        !text.contains("steps.py") && !text.contains("<step>"),
        "{text}"
    );
}

#[test]
fn a_step_that_is_not_python_is_the_suites_fault() {
    let case = only("steps = [{ eval = 'x = 1', returns = 1 }]", "");
    assert_eq!(case["verdict"], "error");
    says(&case, "`x = 1` is not valid in Python");

    let pretender = only(
        "steps = [{ eval = '1', returns = 1 }]",
        "raise SystemExit(70)",
    );
    assert_eq!(pretender["verdict"], "wrong_value");
}

#[test]
fn skipped_sleeps_still_move_the_clocks() {
    let source = "
import subprocess, sys, time
from time import sleep
start = time.time()
while time.time() < start + 100: sleep(5)
subprocess.run([sys.executable, '-c', ''], timeout=5)
try: sleep(-1)
except ValueError: print(round(time.time() - start, -2))";
    let case = only("skip_sleep = true\nstdout = '100.0'", source);
    assert_eq!(case["verdict"], "passed", "{case:#}");
}
