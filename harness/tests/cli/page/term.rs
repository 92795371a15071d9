//! The whole way: from a download, through two tutors' browsers and a mended case, to the gradebook and the feedback.

use predicates::str::contains;

use crate::browser::Browser;
use crate::classroom::{RIGHT, SQUARES, unzipped, zipped};
use crate::desk::Desk;

const SUITE: &str = r#"title = "Lab 1"
program = "main"
[[manual]]
name = "Style"
marks = 10
rubric = [{ name = "Magic numbers", marks = -2 }, { name = "No comments", marks = -3 }]
"#;
/// The case `five` has a typo.
const QUESTION: &str = r#"case = [
  { name = "two", stdin = "2\n", stdout = "4\n" },
  { name = "three", stdin = "3\n", stdout = "6\n" },
  { name = "five", stdin = "5\n", stdout = "1O\n" },
]
"#;
const EXPORT: &str =
    "Student,ID,Lab 1 (55)\nSample A,11,\nSample B,12,\nSample C,13,\nSample D,14,\n";

fn take_share(page: &mut Browser, share: u8) {
    page.click("nav a[href='#queue']");
    page.press(&["Tab", "Tab", "Tab", "2", "Tab", &share.to_string()]);
    page.sees(".shown", "1 to 2 of 2");
    page.click(".start");
}

#[test]
fn every_decision_of_two_tutors_outlasts_a_regrade() {
    let download = zipped(&[
        ("a_11_901_main.py", RIGHT),
        ("b_12_902_main.py", RIGHT),
        ("c_13_903_main.py", RIGHT),
        ("d_14_904_main.py", SQUARES),
    ]);
    let desk = Desk::new()
        .file("suite/suite.toml", SUITE)
        .file("suite/q.toml", QUESTION)
        .file("download.zip", download)
        .file("export.csv", EXPORT);
    let grade = |more: &[&str]| {
        let arguments = [&["--gradebook=export.csv"], more].concat();
        desk.grade("download.zip", &arguments).success()
    };
    grade(&[]).stdout(contains("Check these cases"));
    let report = desk.path("out/report.html");

    // The first tutor marks A and C by keyboard, and makes up for the typo to all whom it hit.
    let mut first = Browser::open(&report);
    take_share(&mut first, 1);
    first.write("1First tutor\n");
    first.write("cName the factor.");
    first.press(&["Ctrl+Enter"]);
    first.sees("h1", "Sample C");
    first.press(&["d"]);
    first.click("nav a[href='#overview']");
    first.click(".groups a");
    first.write("gThe case had a typo.");
    first.sees(".preview", "3 totals change by +1.");
    first.press(&["Ctrl+Enter", "s"]);
    desk.write(
        "first.csv",
        first.downloaded("adjust-lab-1-first-tutor.csv"),
    );

    // The second marks B and D by mouse, and takes a mark from D.
    let mut second = Browser::open(&report);
    take_share(&mut second, 2);
    second.click(".rubric label:nth-child(2)");
    second.write("Second tutor\n");
    second.click(".done");
    second.sees("h1", "Sample D");
    second.click(".source .gutter");
    second.write("this squares.");
    second.click("aside .adjust");
    second.click("[name=action]");
    second.write("t\n");
    second.click("[name=amount]");
    second.write("0.5\t\tNo name on the file.");
    second.click("dialog .primary");
    second.sees("header .total", "10.5 / 13");
    second.click(".save");
    let saved = second.downloaded("adjust-lab-1-second-tutor.csv");
    desk.write("second.csv", saved);

    let marks =
        "Student,ID,Lab 1 (55)\nSample A,11,11\nSample B,12,10\nSample C,13,13\nSample D,14,10.5\n";
    grade(&["--adjust=first.csv", "--adjust=second.csv"]);
    assert_eq!(desk.read("out/gradebook.csv"), marks);

    // The marks that were given back are not earned a second time.
    desk.write("suite/q.toml", QUESTION.replace("1O", "10"));
    grade(&[]).stdout(contains("Ran 4 cases"));
    assert_eq!(desk.read("out/gradebook.csv"), marks);
    let feedback: Vec<_> = unzipped(&desk.path("out/feedback.zip"))
        .into_values()
        .collect();
    let decisions: [&[&str]; 4] = [
        &[
            "Style was set to 8 by First tutor",
            "  Magic numbers (−2)\n  Name the factor.\n",
            "The case had a typo.",
            "Total: 11/13",
        ],
        &["Style was set to 7 by Second tutor", "No comments (−3)"],
        &["Style was set to 10 by First tutor", "Total: 13/13"],
        &[
            "main.py, line 1: this squares.",
            "changed by -0.5 by Second tutor",
            "No name on the file.",
            "Total: 10.5/13",
        ],
    ];
    for (feedback, decisions) in feedback.iter().zip(decisions) {
        for words in decisions {
            assert!(feedback.contains(words), "no {words:?} in {feedback}");
        }
    }

    // Each tutor now sees the other's work, and has nothing left to save.
    second.visit(&report, "student?id=11");
    second.sees(".manual .state", "Marked by First tutor");
    assert_eq!(
        second.texts(".rubric label:has(:checked) .name"),
        ["Magic numbers"]
    );
    assert!(second.texts(".save, nav .count").is_empty());
    second.press(&["2"]);
    second.sees(".notices .warning", "Two people have set Style differently");
    second.click(".history li:not(:first-child):has([title=Style]) .withdraw");
    second.sees("header .total", "8 / 13");
}
