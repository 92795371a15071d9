//! `--patches`: a tutor's mended files, laid over a student's own.

use std::fs;

use predicates::str::contains;

use crate::classroom::{RIGHT, SQUARES, classroom};

const BROKEN: &str = "print(int(input()) * 2\n";

#[test]
fn a_patch_is_marked_shown_kept_and_withdrawn() {
    // As the file is in work/, and as it was handed in.
    for path in ["main.py", "lab/main (1).py"] {
        let desk = classroom()
            .file("class/s1/lab/main (1).py", BROKEN)
            .file(&format!("patches/s1/{path}"), RIGHT);
        desk.grade("class", &[]).success();
        desk.grade("class", &["--patches=patches"])
            .stdout(contains("s1  0 -> 5: a patch changed"));
        fs::remove_dir_all(desk.path("patches/s1")).unwrap();
        desk.grade("class", &[])
            .success()
            .stdout(contains("Ran 0 cases"));
        assert!(
            desk.read("out/feedback/s1.txt")
                .contains(&format!("  -{BROKEN}  +{RIGHT}"))
        );
        assert_eq!(desk.read("out/work/s1/main.py"), RIGHT);
        assert_eq!(desk.read("class/s1/lab/main (1).py"), BROKEN);
        fs::create_dir(desk.path("patches/s1")).unwrap();
        desk.grade("class", &["--patches=patches"])
            .stdout(contains("s1  5 -> 0"));
    }
}

#[test]
fn a_patch_settles_what_is_unclear_but_never_hides_a_newer_submission() {
    let desk = classroom()
        .file("class/s1/main.py", BROKEN)
        .file("class/s1/main-1.py", SQUARES)
        .file("class/s2.zip", "not a zip")
        .file("patches/s1/main.py", SQUARES)
        .file("patches/s2/main.py", RIGHT);
    desk.grade("class", &["--patches=patches"]).success();
    assert_eq!(desk.totals(), ["s1 marked 2.5", "s2 marked 5"]);
    desk.write("class/s1/main.py", RIGHT);
    desk.grade("class", &["--patches=patches"])
        .code(1)
        .stdout(contains("has changed since it was patched"));
    desk.write("patches/s9/main.py", RIGHT);
    desk.grade("class", &["--patches=patches"])
        .code(2)
        .stderr(contains("\"s9\" is not"));
    desk.grade("class", &["--patches=out/work"])
        .code(2)
        .stderr(contains("write over the patches"));
}
