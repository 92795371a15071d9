//! The line at fault, where finding it takes more than a look at the last line that ran.
#![cfg(target_os = "linux")]

use serde_json::Value;

use super::marked::{only, says, variables, warm_and_cold};
use crate::desk::Desk;

const BRIEF: &str = "stdout = 'done'\nlimits = { cpu = '400ms', wall = '30s' }";

fn line(case: &Value) -> Option<u64> {
    case["details"]["location"]["line"].as_u64()
}

#[test]
fn a_wrong_prompt_is_found_after_earlier_turns() {
    let source = "print('Héllo')\nname = input('Name: ')\nprint(name)\ninput('Age? ')";
    let case = only(
        "dialogue = \"Héllo\\nName: <<Zoë>>\\nZoë\\nAge: <<3>>\"",
        source,
    );
    assert_eq!(line(&case), Some(4), "{case:#}");
}

#[test]
fn a_line_that_several_statements_print_blames_the_wrong_piece() {
    let source = "print('Total', end=': ')\nn = 7\nprint(n, end='')\nprint(' items')";
    let case = only("stdout = 'Total: 6 items'", source);
    assert_eq!((line(&case), variables(&case)), (Some(3), "n = 7".into()));
}

#[test]
fn what_a_step_prints_is_counted_from_that_step() {
    let source =
        "print('loading')\ndef a(): print('one')\ndef b():\n  print('two')\n  print('tree')";
    let steps = "steps = [{ call = 'a' }, { call = 'b', stdout = \"two\\nthree\" }]";
    assert_eq!(line(&only(steps, source)), Some(5));
}

#[test]
fn the_line_may_be_in_an_imported_file_in_a_folder() {
    let desk = Desk::with_case("stdout = 'Hi'", "code/main.py", "import say\nsay.hi()")
        .file("work/code/say.py", "def hi():\n    print('Ho')")
        .file("work/other/notes.py", "");
    says(&warm_and_cold(&desk)[0], "printed at code/say.py, line 2");
}

#[test]
fn output_that_is_not_watched_blames_no_line() {
    let source = "import os\nos.write(1, b'wrong\\n')\nprint('right')";
    assert_eq!(line(&only("stdout = \"first\\nright\"", source)), None);
}

#[test]
fn the_endless_loop_is_the_one_that_is_never_left() {
    let outer = "def work():\n  for n in range(50): pass\nrow = 0\nwhile row < 3:\n  for column in range(20):\n    work()";
    let case = only(BRIEF, outer);
    assert_eq!((line(&case), variables(&case)), (Some(4), "row = 0".into()));

    let inner =
        "def steps(n):\n  while n != 0:\n    n -= 2\nfor start in (4, 6, 3):\n  steps(start)";
    let case = only(BRIEF, inner);
    assert_eq!(line(&case), Some(2));
    assert!(variables(&case).starts_with("n = 3, then 1, then -1"));
}

#[test]
fn a_slow_recursion_names_its_function() {
    let source =
        "print(end='')\ndef fib(n):\n  return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(80)";
    says(
        &only(BRIEF, source),
        "function at main.py, line 2 was still calling itself",
    );
}

#[test]
fn a_wait_that_never_ends_names_its_line() {
    let source = "import queue\njobs = queue.Queue()\njobs.get(timeout=20)";
    let case = only("stdout = 'done'\nlimits = { wall = '500ms' }", source);
    says(&case, "It was at main.py, line 3");
}

#[test]
fn variables_are_read_without_running_properties_and_are_cut_short() {
    let source = "class Box:\n  def __init__(self): self.items = list(range(999))\n  @property\n  def size(self): raise SystemExit\n  def at(self, i): return self.items[i] + self.size\nBox().at(1000)";
    let case = only("stdout = ''", source);
    let expected = "self.items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ...]; i = 1000";
    assert_eq!(variables(&case), expected);
}

#[test]
fn a_misspelt_main_guard_is_named() {
    let source = "def main(): print('Hi')\nif __name__ == 'main':\n  main()";
    says(
        &only("stdout = 'Hi'", source),
        "`if __name__ == 'main':` never runs",
    );
}
