//! What `grade` tells the instructor of failures, and of identical work.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{RIGHT, SQUARES, classroom};
use crate::desk::Desk;

/// Four cases that double a number, the last of which costs nothing, and one student for each expression.
fn doubling(expressions: &[&str]) -> Desk {
    let case = |n: usize| {
        format!(
            "[[case]]\nname = \"n{n}\"\nstdin = \"{n}\"\nstdout = \"{}\"\n",
            2 * n
        )
    };
    let question = format!(
        "program = \"main\"\n{}weight = 0\n",
        [1, 3, 5, 7].map(case).concat()
    );
    let desk = classroom().file("suite/q.toml", question);
    for (index, expression) in expressions.iter().enumerate() {
        desk.write(
            &format!("class/s{index}/main.py"),
            format!("n = int(input())  # {index}\nprint({expression})"),
        );
    }
    desk
}

#[test]
fn a_case_is_doubted_only_when_the_strongest_students_agree() {
    let slip = "0 if n == 5 else 2 * n";
    doubling(&[slip, slip, slip, "n", "n", "n", "n"])
        .grade("class", &[])
        .stdout(
            contains("in the same way\n  3 students").or(contains("in the same way\n  7 students")),
        )
        .stdout(contains("    in q/n5 (q.toml, line "));
    for class in [
        &["n", "n", "n", "n", "2 * n"][..],
        &["0", "0", "0", "0", "2 * n"],
        &[slip, slip, slip, "2 * n", "2 * n"],
    ] {
        doubling(class)
            .grade("class", &[])
            .stdout(contains("Common failures").and(contains("Check").not()));
    }
}

#[test]
fn free_failures_are_labelled_and_heavy_losses_are_listed_until_someone_decides() {
    let free = "1 / 0 if n == 7 else 2 * n";
    let desk = doubling(&[free, free, "2 * n)", "2 * n"])
        .file("a.csv", "student,add,reason,by\ns2,0,Seen,T1");
    desk.grade("class", &[]).success().stdout(
        contains("(costs no marks)")
            .and(predicate::str::is_match("to one cause.*\n  Those who .*: s2\n").unwrap()),
    );
    desk.grade("class", &["--adjust=a.csv"])
        .stdout(contains("to one cause").not());
}

#[test]
fn identical_code_is_listed_apart_from_the_starter_and_groups() {
    let desk = classroom()
        .file("suite/starter/main.py", SQUARES)
        .file("class/a/main.py", RIGHT)
        .file("class/b/lab/main.py", RIGHT.replace('\n', "\r\n"))
        .file("class/b/lab/notes.txt", "mine")
        .file("class/c/main.py", SQUARES)
        .file("class/d/main.py", SQUARES)
        .file("class/e/main.py", "print(4)")
        .file("class/f/main.py", "print(4)")
        .file("groups.csv", "student,group\ne,red\nf,red\n");
    desk.grade("class", &["--roster=groups.csv"])
        .success()
        .stdout(contains("Identical submissions\n  a; b\n\n"));
    assert_eq!(desk.read("out/work/b/notes.txt"), "mine");
    assert!(desk.path("out/work/e/main.py").exists() && !desk.path("out/work/f").exists());
    std::fs::remove_file(desk.path("class/b/lab/notes.txt")).unwrap();
    desk.grade("class", &[]).success();
    assert!(!desk.path("out/work/b/notes.txt").exists());
}

/// The recipe in docs/term.md.
#[cfg(target_os = "linux")]
#[test]
fn compare50_reads_the_work_folder() {
    let copied = "def double(NAME):\n    total = 0\n    for _ in range(2):\n        total += NAME\n    return total\n\n\
        def main():\n    NAME = int(input())\n    if NAME >= 0:\n        print(double(NAME))\n\nmain()\n";
    let desk = classroom()
        .file("suite/starter/main.py", "# Write here.\n")
        .file("class/first/main.py", copied.replace("NAME", "number"))
        .file("class/second/main.py", copied.replace("NAME", "x"))
        .file("class/third/main.py", RIGHT);
    desk.grade("class", &[])
        .success()
        .stdout(contains("Identical").not());
    assert_cmd::Command::new("sh")
        .args([
            "-c",
            "\"$0\" -m compare50 out/work/* -d suite/starter -o similar",
        ])
        .arg(crate::desk::installed("python", "python3"))
        .current_dir(desk.path(""))
        .assert()
        .success();
    let best = desk.read("similar/match_1.html");
    assert!(
        best.contains("work/first") && best.contains("work/second") && !best.contains("work/third")
    );
}
