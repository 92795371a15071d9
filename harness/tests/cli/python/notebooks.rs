//! A notebook is a Python program, and its errors name the cell.

use serde_json::json;

use super::marked::{question, report, says, verdicts, warm_and_cold};
use crate::desk::Desk;

fn notebook(cells: &[&str]) -> String {
    let code = cells.iter().map(|source| {
        let lines: Vec<_> = source.split_inclusive('\n').collect();
        json!({"cell_type": "code", "source": lines, "outputs": []})
    });
    let title = json!({"cell_type": "markdown", "source": "# sorted, import os"});
    json!({"nbformat": 4, "cells": ([title].into_iter().chain(code).collect::<Vec<_>>())})
        .to_string()
}

fn desk(case: &str, cells: &[&str]) -> Desk {
    Desk::with_case(case, "main.ipynb", &notebook(cells))
}

#[test]
fn magics_are_left_out_and_python_that_looks_like_them_is_not() {
    let cells = [
        "%matplotlib inline\n!pip install it's\nlen?\nfiles = !ls",
        "%%bash\necho no",
        "%%time\nn = (7\n  % 4)\nif (n\n  != 0):\n    %time print(n)\n    !ls",
        "  text = '''\n%d\n''' % n\n  display(text)",
    ];
    let cases = warm_and_cold(&desk("stdout = '''3\n'\\n3\\n'\n'''", &cells));
    assert_eq!(verdicts(&cases), "passed", "{cases:#?}");
}

#[test]
fn every_kind_of_fault_names_its_cell() {
    let place = "main.ipynb, code cell 2, line 2";
    for (case, cell) in [
        ("stdout = '1'", "m = 0\nprint(n / m)"),
        ("stdout = '1'", "m = 2\nprint(m)"),
        ("stdout = '1'", "m = 2\nprint(m))"),
        ("forbid = ['sorted']", "m = [2]\nsorted(m)"),
    ] {
        says(&warm_and_cold(&desk(case, &["n = 1\n", cell]))[0], place);
    }
    let text = report(&desk("stdout = '1'", &["n = 1", "1 / 0"]));
    assert!(
        text.contains("\"main.ipynb\", code cell 2, line 1"),
        "{text}"
    );
}

#[test]
fn tests_can_import_it() {
    let test = "import unittest, lab\nclass T(unittest.TestCase):\n  def test(self): self.assertEqual(lab.twice(2), 4)";
    let desk = Desk::new()
        .file(
            "suite/q.toml",
            question("program = 'lab'\nrunner = 'unittest'", &["test_lab.py"]),
        )
        .file("suite/test_lab.py", test)
        .file("work/lab.ipynb", notebook(&["def twice(n): return 2 * n"]));
    assert_eq!(verdicts(&warm_and_cold(&desk)), "passed");
}

#[test]
fn a_script_of_the_same_name_comes_first() {
    let desk = desk("stdout = '1'", &["print(2)"]).file("work/main.py", "print(1)");
    desk.expect("passed", &[]);
}

#[test]
fn a_damaged_one_says_so() {
    let desk = Desk::with_case("stdout = '1'", "main.ipynb", "{\"cells\": [");
    desk.expect("build_failed", &["Save it again from Jupyter"]);
}
