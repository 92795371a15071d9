//! `report.html` and `--format html`, as Chromium shows them.
#![cfg(target_os = "linux")]

use crate::browser::Browser;
use crate::classroom::classroom;
use crate::desk::Desk;

const QUESTION: &str = r#"program = "main"
[[case]]
name = "names the mouse"
dialogue = "Cheese? <<brie>>\nA brown mouse\n"
[[case]]
name = "secret"
visibility = "hidden"
dialogue = "Cheese? <<gorgonzola>>\n...\n"
"#;
const MARKUP: &str = "</script><img src=x onerror=document.title=1><!--";

fn mouse(words: &str) -> String {
    format!("input('Cheese? ')\nprint('{words}')\n")
}

#[test]
fn the_report_is_usable_by_keyboard_and_shows_student_text_as_text() {
    let desk = classroom()
        .file("suite/q.toml", QUESTION)
        .file("class/<b>x/main.py", mouse(MARKUP));
    for number in 1..60 {
        desk.write(
            &format!("class/s{number}/main.py"),
            mouse(if number <= 40 {
                "A Brown mouse"
            } else {
                "A brown mouse"
            }),
        );
    }
    desk.grade("class", &[]).success();
    let mut page = Browser::open(&desk.path("out/report.html"));
    page.sees(
        "#groups",
        "40 students print Brown where the case wants brown",
    );
    page.sees("#groups .warning", "disagrees with q/names the mouse");
    page.sees("#shown", "1 to 50 of 60");

    page.press(&["Tab", "Enter"]);
    page.sees("#groups .actual", "A Brown mouse");
    page.press(&["Tab", "Enter"]);
    page.sees("#shown", "1 to 40 of 40");
    page.press(&["Enter", "s", "5", "9"]);
    page.sees("#shown", "1 to 1 of 1");

    page.evaluate("document.querySelector('#search').select()");
    page.press(&[" ", "Tab", "ArrowRight", "Enter", "Enter"]);
    page.sees("#grid tbody tr", "s41");
    page.press(&[
        "Home",
        "Enter",
        "ArrowDown",
        "ArrowRight",
        "ArrowRight",
        "Enter",
    ]);
    page.sees("dialog .actual", MARKUP);
    page.sees("dialog kbd", "brie");
    page.sees("dialog .link", "<b>x");
    assert_eq!(
        page.evaluate("document.images.length + document.title"),
        "0Lab 1 · turnmark"
    );

    page.press(&["Escape", "PageDown"]);
    page.sees("#shown", "51 to 60 of 60");
    page.press(&["Home", "Enter"]);
    page.sees("#dialog-title", ": 2 / 2");
    page.press(&["Escape"]);
    page.focus("#histogram button:last-child");
    page.press(&["Enter"]);
    page.sees("#shown", "1 to 19 of 19");
}

#[test]
fn one_result_as_a_page_holds_no_hidden_detail() {
    let desk = Desk::new()
        .file("suite/q.toml", QUESTION)
        .file("work/main.py", "print('A', input('Cheese? '))\nexit(3)");
    desk.turnmark(&[
        "run",
        "suite",
        "work",
        "--format=html",
        "--output=page.html",
    ])
    .assert()
    .code(1);
    assert!(
        desk.read("page.html").contains("brie") && !desk.read("page.html").contains("gorgonzola")
    );
    let mut page = Browser::open(&desk.path("page.html"));
    page.sees(".figures", "0 / 2");
    page.sees(".expected", "A brown mouse");
    page.sees("main", "This case is hidden");
}
