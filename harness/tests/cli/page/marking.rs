//! Deciding marks in `report.html`. What the page shows must be what `grade` makes of its file.

use crate::browser::Browser;
use crate::classroom::{QUESTION, RIGHT, SQUARES, classroom, pair};
use crate::desk::Desk;

const SAVED: &str = "adjust-lab-1-tutor.csv";

/// Saves the page's decisions, applies them, and gives the totals that the page showed beforehand.
fn apply(desk: &Desk, page: &mut Browser) -> Vec<String> {
    page.click("nav a[href='#students']");
    let shown = page.texts(".grid tbody .total");
    page.click(".save");
    desk.write("saved.csv", page.downloaded(SAVED));
    desk.grade("class", &["--adjust=saved.csv"]).success();
    shown
}

#[test]
fn decisions_survive_a_reload_and_are_not_lost_without_a_warning() {
    let desk = pair();
    desk.grade("class", &[]).success();
    let report = desk.path("out/report.html");
    let mut page = Browser::open(&report);
    page.visit(&report, "student?id=s2");
    page.write("a1\t\t=Nearly, \"so\" near");
    page.click("[name=by]");
    page.write("Tutor\n");
    page.sees("header .total", "3.5 / 5");

    // A second change to one part joins the first, and can be undone.
    page.write("a10%");
    page.click("[name=reason]");
    page.write("Tidy");
    page.sees(".preview", "from 3.5 to 4.");
    page.click("dialog .primary");
    page.sees("aside .history", "+1.5");
    page.click(".toast button");
    page.sees("header .total", "3.5 / 5");

    page.reload();
    assert_eq!(page.warnings, 1);
    page.sees(".save", "Save 1 decision");
    assert_eq!(apply(&desk, &mut page), ["5", "3.5"]);
    assert_eq!(desk.totals(), ["s1 marked 5", "s2 marked 3.5"]);
    assert!(
        desk.read("out/feedback/s2.txt")
            .contains("  =Nearly, \"so\" near\n")
    );

    // The new report holds the decision, so it is no longer waiting.
    page.visit(&report, "student?id=s2");
    assert_eq!(page.warnings, 1);
    assert!(page.texts(".save").is_empty());
    page.click(".withdraw");
    page.sees("header .total", "2.5 / 5");
    assert_eq!(apply(&desk, &mut page), ["5", "2.5"]);
    assert_eq!(desk.totals(), ["s1 marked 5", "s2 marked 2.5"]);

    page.visit(&report, "student?id=s1");
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }");
    page.write("m11\n");
    page.sees("h1", "s1");
    page.sees(".manual .state", "Not marked yet");
    page.press(&["Escape", "m", "7"]);
    page.sees(".top .warning", "cannot keep your decisions");
}

#[test]
fn the_page_and_grade_agree_on_lateness_groups_holds_and_all_or_nothing() {
    let suite = "title = 'Lab 1'\ndue = 2027-03-01T12:00:00Z\nlate = { per_day = '10%' }\n\
                 [[manual]]\nname = 'Demo'\nmarks = 10\n\
                 rubric = [{ name = 'Runs', marks = 6 }, { name = 'Explains', marks = 4 }]";
    let roster = "student,submitted,group\nlate,2027-03-03 11:00,\npair1,,Pair\npair2,,Pair\n";
    let desk = classroom()
        .file("suite/suite.toml", suite)
        .file("suite/q.toml", format!("scoring = 'all'\n{QUESTION}"))
        .file("roster.csv", roster)
        .file("class/held/work.zip", "not a zip")
        .file("class/late/main.py", RIGHT)
        .file("class/pair1/main.py", SQUARES);
    desk.grade("class", &["--roster=roster.csv"]).code(1);
    let mut page = Browser::open(&desk.path("out/report.html"));
    page.click(".needs a");
    assert_eq!(page.texts(".queue b"), ["held"]);
    page.click("nav a[href='#queue']");
    assert_eq!(page.texts(".queue b"), ["held", "late", "Pair: pair1"]);

    page.click(".start");
    page.click(".confirm");
    page.click("[name=by]");
    page.write("Tutor\n");
    page.write("1d");
    page.sees(".notices", "2 days late");
    page.write("12d");
    page.sees(".loss .cost", "−5 marks");
    page.write("gThe handout was unclear.");
    page.press(&["Ctrl+Enter"]);
    page.sees("header .total", "5 / 15 so far");
    page.write("m7,5\n");
    page.sees(".queue", "Nobody here needs a person");

    assert_eq!(apply(&desk, &mut page), ["6", "12", "12.5", "12.5"]);
    let grades = desk.read("out/grades.csv");
    let totals = grades.lines().skip(1).map(|line| line.split(',').nth(4));
    assert_eq!(
        totals.flatten().collect::<Vec<_>>(),
        ["6", "12", "12.5", "12.5"]
    );
}
