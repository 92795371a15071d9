//! `--roster`, `due` and `late`: lateness, extensions and groups.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::classroom::{RIGHT, SQUARES, classroom, pair};
use crate::desk::Desk;

/// Each day costs 10%, for three days.
pub fn with_due(desk: Desk) -> Desk {
    let rule = "due = 2027-03-01T23:59:00+11:00\nlate = { per_day = \"10%\", days = 3, grace = \"10m\" }\n";
    let suite = rule.to_owned() + &desk.read("suite/suite.toml");
    desk.file("suite/suite.toml", suite)
}

#[test]
fn each_day_begun_costs_its_share_and_an_extension_moves_the_date() {
    let roster = "student,submitted,due\na,2027-03-02 00:09,\nb,2027-03-02T13:10:00Z,\nc,4 March 2027 9:00 PM,2027-03-04\n\
        d,25/03/2027 09:00,\ne,02/03/2027 09:00,\n";
    let desk = with_due(classroom()).file("roster.csv", roster);
    for student in ["a", "b", "c", "d", "e", "f"] {
        desk.write(&format!("class/{student}/main.py"), RIGHT);
    }
    for options in [&["--roster=roster.csv"][..], &[]] {
        desk.grade("class", options)
            .success()
            .stderr(contains("no known time of submission (f)"));
        assert_eq!(
            desk.totals().join("; "),
            "a marked 5; b marked 4; c marked 5; d marked 0; e marked 4.5; f marked 5"
        );
    }
    assert!(
        desk.read("out/feedback/b.txt")
            .ends_with("Handed in 2 days late: -1 marks.\nTotal: 4/5 marks.\n")
    );
    desk.write("roster.csv", "student,due\nb,2027-03-05 12:00\n");
    desk.grade("class", &["--roster=roster.csv"])
        .stdout(contains("b  4 -> 5: the late penalty changed"));
}

#[test]
fn an_ambiguous_time_is_refused_by_name() {
    let desk = with_due(pair());
    for time in ["02/03/2027 09:00", "2027-03-02"] {
        desk.write("roster.csv", format!("student,submitted\ns1,{time}\n"));
        desk.grade("class", &["--roster=roster.csv"])
            .code(2)
            .stderr(contains(format!("line 2: \"{time}\" is ambiguous")));
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn times_come_from_the_download_and_canvas_deducts_nothing() {
    let list = "submission_1:\n  :submitters:\n  - :sid: '1'\n  - :sid: '2'\n  :created_at: 2027-03-01 17:34:00.861687000 Z\n";
    let desk = with_due(classroom())
        .file(
            "blackboard/Lab_one_attempt_2027-03-03-10-00-00_main.py",
            RIGHT,
        )
        .file("gradescope/submission_metadata.yml", list)
        .file("gradescope/submission_1/main.py", RIGHT)
        .file("canvas/one_LATE_4711_901_main.py", RIGHT);
    desk.grade("blackboard", &[]).success();
    assert_eq!(desk.totals(), ["one marked 4"]);
    desk.grade("gradescope", &[])
        .success()
        .stdout(contains("Ran 2 cases"));
    assert_eq!(desk.totals(), ["1 marked 4.5", "2 marked 4.5"]);
    assert!(desk.read("out/results/2.json").contains(r#""student":"2""#));
    desk.grade("canvas", &[]).success();
    assert!(
        desk.read("out/grades.csv")
            .ends_with("4711,marked,5,,5,one,,,,LATE,,,\n")
    );
}

#[test]
fn a_group_shares_its_submission_its_manual_marks_and_its_adjustments() {
    let desk = pair()
        .file("class/s3/.DS_Store", "")
        .file(
            "roster.csv",
            "student,group\ns1,Red\ns3,red\ns4,Red\ns2,Blue\ns5,Blue\ntypo,\n",
        )
        .file("demo.csv", "student,Demo\ns1,\ns4,7\nblue,2\ns5,0\n")
        .file(
            "adjust.csv",
            "student,add,reason,by\ns1,-1,Style,T1\ns3,-1,Style,T1\n",
        );
    desk.grade(
        "class",
        &[
            "--roster=roster.csv",
            "--manual=demo.csv",
            "--adjust=adjust.csv",
        ],
    )
    .success();
    assert_eq!(
        desk.totals().join("; "),
        "s1 marked 11; s2 marked 4.5; s3 marked 11; s4 marked 11; s5 marked 2.5"
    );
    assert_eq!(
        desk.read("out/feedback/s1.txt"),
        desk.read("out/feedback/s4.txt")
    );

    desk.write("class/s5/main.py", SQUARES);
    desk.grade("class", &[])
        .success()
        .stdout(contains("moved").not());
    desk.write("class/s5/main.py", RIGHT);
    desk.grade("class", &[]).code(1).stdout(contains(
        "s2; s5: Members of the group Blue handed in different work",
    ));
}

#[test]
fn on_gradescope_lateness_goes_by_the_platforms_times() {
    let suite = "due = 2027-03-01T12:00:00Z\nlate = { per_day = '10%' }";
    let desk = classroom()
        .file("suite/suite.toml", suite)
        .file("submission/main.py", RIGHT);
    let outcome = || {
        let mut run = desk.turnmark(&["run", "suite", "submission", "--format=gradescope"]);
        let results: Value = serde_json::from_slice(&run.unwrap().stdout).unwrap();
        format!("{} {}", results["score"], results["output"])
    };
    assert!(outcome().starts_with("5 \"The time of this submission is not known"));
    let due_on = |day: u8| json!({ "due_date": format!("2027-03-0{day}T05:00:00.000000-07:00") });
    for (assignment, extension, wanted) in [
        (1, 1, "3.5 \"Handed in 3 days late: -1.5 marks.\""),
        (3, 1, "4.5 \"Handed in 1 day late: -0.5 marks.\""),
        (1, 4, "5 \"\""),
    ] {
        let metadata = json!({
            "created_at": "2027-03-03T05:00:00.365935-07:00",
            "assignment": due_on(assignment),
            "users": [{ "id": 1 }, { "id": 2, "assignment": due_on(extension) }],
        });
        desk.write("submission_metadata.json", metadata.to_string());
        assert_eq!(outcome(), wanted);
    }
}
