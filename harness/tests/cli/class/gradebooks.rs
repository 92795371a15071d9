//! `--gradebook`, `--manual`, and the feedback that students get.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{RIGHT, SQUARES, classroom};
use crate::desk::Desk;

const CANVAS: [&str; 2] = ["sampleone_4711_901_main.py", "sampletwo_4712_902_main.py"];
const MOODLE: [&str; 2] = [
    "Sample One_31_assignsubmission_file/main.py",
    "Sample Two_32_assignsubmission_file/main.py",
];
const PLAIN: [&str; 2] = ["00123/main.py", "two/main.py"];

/// The first earns 5, and the second 2.5.
fn class([first, second]: [&str; 2]) -> Desk {
    classroom()
        .file(&format!("class/{first}"), RIGHT)
        .file(&format!("class/{second}"), SQUARES)
}

/// In `sheet`, `<old|new>` is a cell that must change. No other byte may.
#[track_caller]
fn fills(
    files: [&str; 2],
    sheet: &str,
    more: &[&str],
    save: fn(&str) -> Vec<u8>,
) -> assert_cmd::assert::Assert {
    let version = |which| {
        save(
            &regex::Regex::new("<(.*?)\\|(.*?)>")
                .unwrap()
                .replace_all(sheet, which),
        )
    };
    let desk = class(files).file("export.csv", version("$1"));
    let run = desk
        .grade("class", &[&["--gradebook=export.csv"], more].concat())
        .success();
    let written = fs::read(desk.path("out/gradebook.csv")).unwrap();
    assert!(
        written == version("$2"),
        "{}",
        String::from_utf8_lossy(&written)
    );
    run
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

#[test]
fn canvas_matches_on_its_own_id_alone() {
    let sheet = "Student,ID,SIS User ID,Section,Lab 1 (55),Lab 10 (56),Lab 1 Current Score\n,,,,Manual Posting,,\n    \
        Points Possible,,,,10.00,5.00,(read only)\n\"One, Sample\",4711,00123,A,<1.00|5>,3.50,\n\"Two, Sample\",4713,4712,A,,,\n";
    fills(CANVAS, sheet, &[], utf8)
        .stdout(
            contains("not in the gradebook:\n    4712 (sampletwo)")
                .and(contains("nothing:\n    4713 (Two, Sample)")),
        )
        .stderr(contains("out of 10, but these marks are out of 5"));
    let excused = "Student;ID;Lab 1 (55)\r\nOne;4711;EX\r\nTwo;4712<|;2,5>";
    fills(CANVAS, excused, &[], utf8).stdout(contains("Excused"));
}

#[test]
fn moodle_worksheets_in_any_language_and_its_gradebook() {
    let worksheet = "\u{FEFF}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Grade can be changed\",\"Feedback comments\"\r\n\
        \"Participant 32\",\"Sample Two\",<|2.5>,5.00,Yes,\"two\nlines, \"\"quoted\"\"\"\r\n\"Participant 31\",\"Sample One\",<|5>,5.00,Yes,\r\n";
    fills(MOODLE, worksheet, &[], utf8).stderr(contains("out of").not());
    let german = "ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in31,A,<|5>,\"5,00\"\nTeilnehmer/in32,B,<|\"2,5\">,\"5,00\"\n";
    fills(MOODLE, german, &["--column=Bewertung"], |text| {
        text.chars().map(|letter| letter as u8).collect()
    });
    let gradebook = "First name,Last name,ID number,Assignment: Lab 1 (Real),Assignment: Lab 1 (Feedback)\n\
        Sample,One,32,<-|5>,\nSample,Two,31,<-|2.5>,\n";
    fills(MOODLE, gradebook, &[], utf8).stdout(contains("matching by name"));
}

#[test]
fn blackboard_in_utf16_with_every_cell_quoted() {
    let files = [
        "Lab 1_one_attempt_2027-03-01-10-00-00_main.py",
        "Lab 1_two_attempt_2027-03-01-10-00-00_main.py",
    ];
    let sheet = "\u{FEFF}\"Last Name\"\t\"Username\"\t\"Lab 1 [Total Pts: 5 Score] |273\"\r\n\
        \"Ünö\"\t\"ONE\"\t\"<Needs Grading|5>\"\r\n\"Two\"\t\"two\"\t<|\"2.5\">\r\n";
    fills(files, sheet, &[], |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    })
    .stderr(contains("out of").not());
}

#[test]
fn folders_match_the_column_that_fits_best() {
    let sheet = "Marks for term 1\n\nStudent,ID,SIS Login ID,Lab 1\nA,7,123,<|5>\n,,,\nB,8,two,<|2.5>\nC,00123,three,\n";
    fills(PLAIN, sheet, &[], utf8).stdout(contains("matching by SIS Login ID"));
}

#[test]
fn a_doubtful_sheet_stops_the_run_before_any_marking() {
    let desk = class(PLAIN);
    for (option, sheet, words) in [
        (
            "--gradebook",
            "ID,Lab 10,Quiz\ntwo,,",
            "--column:\n  Lab 10\n  Quiz",
        ),
        (
            "--gradebook",
            "ID,Lab 1 (5),Lab 1 (6)\ntwo,,",
            "several columns",
        ),
        ("--gradebook", "ID,Lab 1\nother,", "Is it this course's?"),
        ("--gradebook", "ID,Lab 1\ntwo,\ntwo,", "lines 2 and 3"),
        ("--gradebook", "ID,Lab 1\n\"two,", "line 2 is never closed"),
        (
            "--manual",
            "student,Demo\ntwo,11",
            "line 2: \"11\" is not a mark",
        ),
        ("--manual", "student,Demo\ntwo,7,5", "line 2 has more cells"),
        ("--manual", "student,Demo\ntwo,7\nTWO,8", "lines 2 and 3"),
        ("--manual", "student,Demonstration\ntwo,7", "student,Demo"),
    ] {
        desk.write("sheet.csv", sheet);
        desk.grade("class", &[option, "sheet.csv"])
            .code(2)
            .stderr(contains(words));
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn manual_marks_add_up_over_several_files_and_survive_a_regrade() {
    let desk = class(PLAIN)
        .file(
            "a.csv",
            "Student;Comment;demo\r\n123;good;7,5\r\ntypo;;1\r\n",
        )
        .file("b.csv", "student,Demo\ntwo,0\n");
    desk.grade("class", &["--manual=a.csv"]).success().stdout(
        contains("not in the class\n  typo").and(contains("two: There is no mark for Demo yet")),
    );
    assert_eq!(desk.totals(), ["00123 marked 12.5", "two marked"]);
    desk.grade("class", &["--manual=b.csv"])
        .success()
        .stdout(contains("two  no mark -> 2.5: a manual mark changed"));
    desk.write("class/00123/main.py", SQUARES);
    desk.grade("class", &[]).success();
    assert_eq!(desk.totals(), ["00123 marked 10", "two marked 2.5"]);
    assert!(
        desk.read("out/feedback/00123.txt")
            .ends_with("Demo: 7.5/10 marks.\nTotal: 10/15 marks.\n")
    );
}

#[test]
fn an_overwritten_mark_is_named_and_an_inapplicable_cell_is_left() {
    let sheet = "Student,ID,Section,Lab 1 (55)\nMögliche Punkte,,,10.00\nOne,4711,A,<3.00|5>\nTwo,4712,A,N/A\n";
    fills(CANVAS, sheet, &[], utf8)
        .stdout(
            contains("overwritten:\n    4711 (One)  3.00 -> 5")
                .and(contains("N/A, so left as they were:\n    4712")),
        )
        .stdout(contains("Punkte").not())
        .stderr(contains("out of 10"));
}

#[test]
fn a_scale_and_a_maximum_are_seen_in_any_language() {
    let start = "Identifiant,Nom complet,Note";
    let points = format!(
        "{start},Note maximale\nParticipant 31,A,<|5>,20.00\nParticipant 32,B,<|2.5>,20.00\n"
    );
    fills(MOODLE, &points, &[], utf8).stderr(contains("out of 20"));
    let scale = format!(
        "{start},Barème\nParticipant 31,A,<|5>,\"Non\nOui\"\nParticipant 32,B,<|2.5>,\"Non\nOui\"\n"
    );
    fills(MOODLE, &scale, &["--column=Note"], utf8).stderr(contains("graded on a scale"));
}

#[test]
fn a_failure_to_match_names_its_cause() {
    let desk = class(["anon_a1_901_main.py", "anon_b2_902_main.py"])
        .file("export.csv", "Student,ID,Lab 1\nOne,4711,\n");
    desk.grade("class", &["--gradebook=export.csv"])
        .code(2)
        .stderr(contains("is anonymous"));
    let desk = class(["Zoë/main.py", "Two/main.py"])
        .file("export.csv", b"Name,Lab 1\nZo\xEB,\nTwo,\n")
        .file("demo.csv", b"student,Demo\nZo\xEB,3\n");
    desk.grade("class", &["--gradebook=export.csv"])
        .stderr(contains("Zoë was not found").and(contains("not UTF-8")));
    desk.grade("class", &["--manual=demo.csv"])
        .code(2)
        .stderr(contains("line 2").and(contains("not UTF-8")));
}
