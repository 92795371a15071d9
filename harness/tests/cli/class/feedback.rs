//! The feedback that students get, and how it goes back in bulk.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{QUESTION, RIGHT, SQUARES, classroom, pair, unzipped};

const PRIVATE: &str =
    "[[case]]\nname = \"big\"\nvisibility = \"private\"\nstdin = \"111\\n\"\nstdout = \"222\\n\"\n";

#[test]
fn it_agrees_with_the_gradebook_and_keeps_to_the_visibility_rules() {
    let desk = pair()
        .file("suite/q.toml", format!("{QUESTION}{PRIVATE}"))
        .file("a.csv", "student,part,set,reason,by\ns2,q/big,1,Nearly,T");
    let suite = desk.read("suite/suite.toml");
    let feedback = |release: &str| {
        desk.write("suite/suite.toml", format!("{release}\n{suite}"));
        desk.grade("class", &["--adjust=a.csv"]).success();
        let feedback = desk.read("out/feedback/s2.txt");
        assert!(
            !["222", "12321", "yourself"]
                .iter()
                .any(|word| feedback.contains(word)),
            "{feedback}"
        );
        feedback
    };
    let never = feedback("");
    assert_eq!(desk.totals()[1], "s2 marked 2.67");
    assert!(
        never.contains("q/three")
            && !never.contains("big")
            && never.ends_with("Total: 2.67/5 marks.\n"),
        "{never}"
    );
    let before = feedback("release = 2999-01-01T00:00:00Z");
    assert!(
        !["big", "2.67", "Nearly", "Total"]
            .iter()
            .any(|word| before.contains(word)),
        "{before}"
    );
    let after = feedback("release = 2020-01-01T00:00:00Z");
    assert!(
        after.contains("q/big was set to 1") && after.ends_with("Total: 2.67/5 marks.\n"),
        "{after}"
    );
}

#[test]
fn rounded_parts_that_do_not_add_up_say_why() {
    let third = "marks = 1\ncase = [{ name = \"a\", stdout = \"1\" }, { name = \"b\", stdout = \"2\", weight = 2 }]";
    let desk = classroom()
        .file("suite/q.toml", third)
        .file("suite/r.toml", third)
        .file("class/s1/main.py", "print(1)");
    desk.grade("class", &[]).success();
    assert!(
        desk.read("out/grades.csv")
            .ends_with("s1,marked,0.33,0.33,,0.67,,,,,,,,0.01\n")
    );
    assert!(
        desk.read("out/feedback/s1.txt")
            .contains("These marks are rounded")
    );
}

#[test]
fn canvas_gets_a_zip_named_by_each_students_own_upload() {
    let desk = classroom()
        .file("class/one_LATE_4711_900_design.pdf", "")
        .file("class/one_LATE_4711_901_main.py", SQUARES)
        .file("class/two_4712_902_work.zip", "not a zip")
        .file("class/three_4713_text.html", "hello")
        .file("export.csv", "Student,ID,Lab 1\nOne,4711,\n");
    desk.grade("class", &["--gradebook=export.csv", "--comments"])
        .code(2)
        .stderr(contains("upload feedback.zip"));
    desk.grade("class", &[]).code(1);
    let entries = unzipped(&desk.path("out/feedback.zip"));
    assert_eq!(
        Vec::from_iter(entries),
        [(
            "one_LATE_4711_901_feedback.txt".into(),
            desk.read("out/feedback/4711.txt")
        )]
    );
}

#[test]
fn moodle_gets_a_zip_and_comments_in_which_output_stays_text() {
    let sheet = "Identifier,Full name,Grade,Last modified (grade),Feedback comments\nParticipant 31,Sample A,,-,Old\nParticipant 32,Sample B\n";
    let desk = classroom()
        .file(
            "class/site_Sample A_31_assignsubmission_file/main.py",
            r#"print('<b>"é", no</b>')"#,
        )
        .file("class/Sample B_32_assignsubmission_file/main.py", RIGHT)
        .file("sheet.csv", sheet);
    desk.grade("class", &["--gradebook=sheet.csv", "--comments"])
        .success()
        .stdout(
            contains("and 2 comments")
                .and(contains("another comment, which was overwritten:\n    31")),
        );
    desk.grade("class", &["--gradebook=sheet.csv"]).success();
    let gradebook = desk.read("out/gradebook.csv");
    assert!(
        gradebook.contains("&lt;b&gt;&#34;&#233;&#34;, no") && !gradebook.contains("<b>"),
        "{gradebook}"
    );
    assert!(
        gradebook.contains("Sample B,5,,") && gradebook.lines().count() == 3,
        "{gradebook}"
    );
    let entries = unzipped(&desk.path("out/feedback.zip"));
    assert!(entries["site Sample A_31_assignsubmission_file/feedback.txt"].contains("<b>"));
}
