//! `check --mutate`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::Desk;

fn suite(file: &str, source: &str, cases: &[(u8, &str)]) -> Desk {
    let case = |(stdin, stdout): &(u8, &str)| {
        format!("[[case]]\nname = '{stdin}'\nstdin = '{stdin}'\nstdout = '{stdout}'\n")
    };
    Desk::new()
        .file("suite/suite.toml", "reference = { path = \"reference\" }\n")
        .file("suite/q.toml", cases.iter().map(case).collect::<String>())
        .file(&format!("suite/reference/{file}"), source)
}

#[test]
fn survivors_are_listed_by_line_until_cases_catch_them() {
    let source = "\u{FEFF}'''Who may vote.'''\r\nage = int(input())\r\nprint('yes' if age >= 18 else 'no')\r\n";
    let listed =
        contains("3 of 7 mutants get full marks").and(contains("main.py:3: `>=` changed to `>`"));
    let loose = suite("main.py", source, &[(5, "no"), (30, "yes")]);
    loose
        .turnmark(&["check", "suite", "--mutate"])
        .assert()
        .success()
        .stdout(listed);
    let tight = suite("main.py", source, &[(17, "no"), (18, "yes")]);
    tight
        .turnmark(&["check", "suite", "--mutate"])
        .assert()
        .success()
        .stdout(contains("all 7 mutants lose marks"));
}

#[test]
fn a_column_tells_like_changes_apart() {
    let desk = suite("main.py", "print(int(input()) * 0 * 0)\n", &[(3, "0")]);
    let both = contains("main.py:1:22: `0` changed").and(contains("main.py:1:26: `0` changed"));
    desk.turnmark(&["check", "suite", "--mutate"])
        .assert()
        .success()
        .stdout(both);
}

#[test]
fn endless_loops_are_caught() {
    let desk = suite(
        "main.py",
        "n = int(input())\nwhile n:\n    n -= 1\nprint(n)\n",
        &[(3, "0")],
    );
    desk.turnmark(&["check", "suite", "--mutate"])
        .assert()
        .success()
        .stdout(contains("all 7 mutants lose marks"));
}

#[cfg(unix)]
#[test]
fn a_mutant_that_does_not_build_is_not_counted() {
    // Of the five mutants, the two that change the 1 break the assertion.
    let source = "#include <stdio.h>\nenum { N = 1 };\n_Static_assert(N & !(N >> N), \"\");\nint main(void) { putchar('y'); }\n";
    let desk = suite("main.c", source, &[(0, "y")]);
    desk.turnmark(&["check", "suite", "--mutate"])
        .assert()
        .success()
        .stdout(contains("2 of 3 mutants"));
}

#[test]
fn a_notebook_is_declined() {
    let notebook =
        r#"{"cells": [{"cell_type": "code", "source": "print(2 * int(input()))"}], "nbformat": 4}"#;
    suite("main.ipynb", notebook, &[(2, "4")])
        .turnmark(&["check", "suite", "--mutate"])
        .assert()
        .code(2)
        .stderr(contains("not in a notebook"));
}
