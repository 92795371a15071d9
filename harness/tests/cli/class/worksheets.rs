//! What Moodle's grading worksheet knows: teams, times and extensions.

use predicates::str::contains;

use super::roster::with_due;
use crate::classroom::{RIGHT, SQUARES, classroom, unzipped};

#[test]
fn a_teams_number_is_not_a_participants_in_any_language_or_on_a_regrade() {
    for header in [
        "Identifier,Full name,Status,Group,Grade,Maximum grade",
        "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung",
    ] {
        let rows = "Participant 31,A,-,Team_Blue,,15.00\nParticipant 32,B,-,Team Red,,15.00\n\
            Participant 33,C,-,Team Red,,15.00\nParticipant 34,D,-,Default group,,15.00\nParticipant 35,E,-,Idle,,15.00";
        let desk = classroom()
            .file("class/Team Red_31_assignsubmission_file/main.py", RIGHT)
            .file("class/Team Blue_32_assignsubmission_file/main.py", SQUARES)
            .file(
                "class/Default group_assignsubmission_file/main.py",
                "print(0)",
            )
            .file("class/Disbanded_35_assignsubmission_file/main.py", RIGHT)
            .file("sheet.csv", format!("{header}\n{rows}\n"))
            .file(
                "demo.csv",
                "student,Demo\n31,10\n32,1\nDefault group,2\n35,0\n",
            );
        // Until there is a worksheet, the teams' numbers are all that there is to give marks by.
        desk.grade("class", &["--manual=demo.csv"]).success();
        let totals = [
            "31 marked 3.5",
            "32 marked 15",
            "33 marked 15",
            "34 marked 2",
            "team 35 marked 5",
        ];
        for options in [&["--gradebook=sheet.csv"][..], &[]] {
            desk.grade("class", options).success();
            assert_eq!(desk.totals()[..5], totals);
        }
        assert!(
            desk.read("out/gradebook.csv").contains("C,-,Team Red,15,")
                && desk.read("out/gradebook.csv").contains("Idle,,")
        );
        assert!(
            unzipped(&desk.path("out/feedback.zip"))
                .keys()
                .any(|name| name.contains("_33_"))
        );
    }
}

#[test]
fn times_and_extensions_are_read_kept_and_overruled_by_the_roster() {
    let sheet = "Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)\n\
        Participant 1,A,Submitted for grading - 1 day 14 hours late,,\"Wednesday, 3 March 2027, 2:05 PM\",-\n\
        Participant 2,B,\"Submitted - Extension granted until: Friday, 5 March 2027, 5:00 PM\",,\"Wednesday, 3 March 2027, 2:05 PM\",-\n\
        Participant 3,C,Submitted,,03/04/2027 14:05,-\n";
    let desk = with_due(classroom())
        .file("sheet.csv", sheet)
        .file("roster.csv", "student,submitted\n3,2027-03-01 09:00");
    for student in ["A_1", "B_2", "C_3"] {
        desk.write(
            &format!("class/{student}_assignsubmission_file/main.py"),
            RIGHT,
        );
    }
    desk.grade("class", &["--gradebook=sheet.csv"])
        .code(1)
        .stdout(contains("\"03/04/2027 14:05\", is ambiguous"));
    desk.grade("class", &["--roster=roster.csv"]).success();
    assert_eq!(desk.totals(), ["1 marked 4", "2 marked 5", "3 marked 5"]);
}
