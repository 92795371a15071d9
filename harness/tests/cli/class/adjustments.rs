//! `--adjust`: giving and taking marks, with who, when and why.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{QUESTION, RIGHT, SQUARES, pair};
use crate::desk::Desk;

fn adjust(desk: &Desk, rows: &str) -> Assert {
    desk.write(
        "adjust.csv",
        format!("student,part,set,add,reason,by\n{rows}\n"),
    );
    desk.grade("class", &["--adjust=adjust.csv"])
}

#[test]
fn each_part_takes_marks_or_a_percentage_and_the_same_file_counts_once() {
    let desk = pair();
    let rows = "s1,,,-10%,Banned import,T1\ns1,q,,+1,Neat,T1\ns2,q/three,1,,First thought,T2\ns2,q/three,50%,,Unclear case,T2";
    for _ in 0..2 {
        adjust(&desk, rows).success();
        assert_eq!(desk.totals(), ["s1 marked 5.5", "s2 marked 3.75"]);
        assert_eq!(desk.read("out/history.csv").lines().count(), 5);
    }
    fs::remove_dir_all(desk.path("out/results")).unwrap();
    desk.grade("class", &[]).success();
    assert!(
        desk.read("out/grades.csv")
            .contains("s1,marked,6,,5.5,,,,,,,-0.5,\n")
    );
    let feedback = desk.read("out/feedback/s2.txt");
    assert!(
        feedback.contains("q/three was set to 50% by T2 on 2") && feedback.contains("Unclear case"),
        "{feedback}"
    );
    assert!(
        feedback.ends_with("Total: 3.75/5 marks.\n") && !feedback.contains("First thought"),
        "{feedback}"
    );
}

#[test]
fn a_later_row_replaces_or_withdraws_and_history_keeps_them_all() {
    let desk = pair();
    adjust(
        &desk,
        "s1,,,-1,Style,T1\ns1,,,-1,Naming,T2\ns2,,,-100,Copied,T1",
    );
    assert_eq!(desk.totals(), ["s1 marked 3", "s2 marked 0"]);
    adjust(&desk, "s1,,,-2,Worse style,t1\ns2,,,,,T1")
        .stdout(contains("s2  0 -> 2.5: an adjustment changed"));
    assert_eq!(desk.totals(), ["s1 marked 2", "s2 marked 2.5"]);
    let history = desk.read("out/history.csv");
    assert!(
        history.contains("s2,,changed by -100,Copied,T1") && history.contains("s2,,withdrawn,,T1"),
        "{history}"
    );
}

#[test]
fn two_people_who_disagree_leave_no_total() {
    let desk = pair();
    adjust(
        &desk,
        "s1,q,5,,Fine,T1\ns1,q,0,,Copied,T2\ns2,q,50%,,Half,T1\ns2,q,2.5,,Half,T2",
    )
    .code(1)
    .stdout(contains("q was set to 5 by T1, but set to 0 by T2"));
    assert_eq!(desk.totals(), ["s1 error", "s2 marked 2.5"]);
    adjust(&desk, "s1,q,,,,T2").success();
    assert_eq!(desk.totals()[0], "s1 marked 5");
}

#[test]
fn a_held_student_is_settled_but_not_by_a_manual_mark_alone() {
    let desk = pair()
        .file("class/s2/main (1).py", RIGHT)
        .file("class/s3.zip", "not a zip");
    adjust(
        &desk,
        "s1,Demo,10,,Good,T1\ns2,Demo,8,,Fair,T1\ns3,demo,1,,Poor,T1",
    )
    .code(1);
    assert_eq!(desk.totals(), ["s1 marked 15", "s2 error", "s3 error"]);
    adjust(
        &desk,
        "s2,,,0,main.py is the one,T1\ns3,q,4,,Marked from an email,T1",
    )
    .success();
    assert_eq!(
        desk.totals(),
        ["s1 marked 15", "s2 marked 10.5", "s3 marked 5"]
    );
}

#[test]
fn our_own_error_is_settled_only_by_setting_the_mark() {
    let desk = pair().file(
        "suite/q.toml",
        QUESTION.replace("program = \"main\"", "run = [\"no-such-tool\"]"),
    );
    adjust(&desk, "s1,,,1,Bonus,T1\ns2,,3,,Run elsewhere,T1").code(2);
    assert_eq!(desk.totals(), ["s1 error", "s2 marked 3"]);
}

#[test]
fn an_adjustment_of_a_renamed_case_is_not_dropped() {
    let desk = pair();
    adjust(&desk, "s2,q/three,2.5,,Unclear,T1").success();
    desk.write("suite/q.toml", QUESTION.replace("three", "odd"));
    desk.grade("class", &[])
        .code(1)
        .stdout(contains("q/three no longer fits"));
    adjust(&desk, "s2,q/three,,,,T1\ns2,q/odd,2.5,,Unclear,T1").success();
    assert_eq!(desk.totals()[1], "s2 marked 5");
}

#[test]
fn a_faulty_row_stops_the_run_before_anything_changes() {
    let desk = pair();
    desk.grade("class", &[]).success();
    desk.write("class/s1/main.py", SQUARES);
    for (row, words) in [
        ("s9,,1,,Why,T1", "\"s9\" is not"),
        ("s1,q/tree,1,,Why,T1", "\"q/three\""),
        ("s1,q,6,,Why,T1", "out of 5"),
        ("s1,q,-1,,Why,T1", "cannot be set"),
        ("s1,,1,1,Why,T1", "choose one"),
        ("s1,,,lots,Why,T1", "neither marks"),
        ("s1,,,1,,T1", "`reason` is empty"),
        ("s1,,,1,Why,", "`by` is empty"),
    ] {
        adjust(&desk, &format!("s2,,,1,Fine,T1\n{row}"))
            .code(2)
            .stderr(contains("line 3").and(contains(words)));
    }
    assert!(!desk.path("out/adjustments.json").exists() && !desk.path("out/history.csv").exists());
    assert_eq!(desk.totals(), ["s1 marked 5", "s2 marked 2.5"]);
}

#[test]
fn it_is_read_as_a_spreadsheet_saves_it() {
    let text = "\u{FEFF}Week 3\r\n\r\nBy;Reason;Add;Part;Student;\r\n;;;;;\r\nT1;\"'-1; süß\r\nand more\";−0,5;Q;S1;\r\nT1;x;-10,00 %;Total;s2;\r\n";
    let desk = pair().file(
        "a.csv",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    desk.grade("class", &["--adjust=a.csv"]).success();
    assert_eq!(desk.totals(), ["s1 marked 4.5", "s2 marked 2"]);
    assert!(
        desk.read("out/feedback/s1.txt")
            .contains("  -1; süß\n  and more\n")
    );
}

#[test]
fn one_decision_about_several_cases_is_told_once_and_a_lowered_pass_is_warned_of() {
    let desk = pair();
    adjust(
        &desk,
        "s2,q/two,50%,,Unclear,T1\ns2,q/three,50%,,Unclear,T1\ns1,,,0,Seen,T1",
    )
    .success()
    .stderr(contains("less than their marks: s2 in q/two\n"));
    let feedback = desk.read("out/feedback/s2.txt");
    assert!(
        feedback.contains("2 cases were set to 50% by T1")
            && feedback.contains("  Unclear\n  They are:\n    q/two\n    q/three\n"),
        "{feedback}"
    );
    assert!(
        desk.read("out/feedback/s1.txt")
            .contains("The total was confirmed by T1")
    );
}

#[test]
fn a_reason_reaches_the_student_as_typed_or_is_warned_of() {
    let desk = pair();
    adjust(
        &desk,
        "s1,,,0,Bien\u{A0}! \u{1B}[2J,T1\ns2,,,,Only a comment,T1",
    )
    .success()
    .stderr(contains("did nothing for s2."));
    assert!(
        desk.read("out/feedback/s1.txt")
            .contains("  Bien\u{A0}!  [2J\n")
    );
}
