//! Finding one's way in `report.html`, and the page of `--format html`.

use predicates::str::contains;

use crate::browser::Browser;
use crate::classroom::classroom;
use crate::desk::Desk;

const QUESTION: &str = r#"program = "main"
[[case]]
name = "secret"
visibility = "hidden"
dialogue = "Cheese? <<gorgonzola>>\n...\n"

[[case]]
name = "names the mouse"
hint = "Mind the capitals."
dialogue = "Cheese? <<brie>>\nA brown mouse\n"
"#;
const MARKUP: &str = "</script><img src=x onerror=document.title=1><!--";

const NOTEBOOK: &str = r#"{"cells": [
  {"cell_type": "code", "source": "x = 1"},
  {"cell_type": "markdown", "source": ["Some prose"]},
  {"cell_type": "code", "source": ["y = 2\n", "z = 3"]}
]}"#;

fn mouse(words: &str) -> String {
    format!("input('Cheese? ')\nprint('{words}')\n")
}

/// Of 56 students, s1 to s40 print a capital letter that the case does not want.
fn large_class() -> Desk {
    let crash = "# A comment.\n".repeat(80) + "if input('Cheese? ') == 'brie':\n    print(1 / 0)\n";
    let desk = classroom()
        .file("suite/q.toml", QUESTION)
        .file("class/<b>x/main.py", mouse(MARKUP))
        .file("class/crash/main.py", crash)
        .file("class/crash/aside.py", "")
        .file("class/ticks/main.py", mouse("A `brown` mouse"))
        .file("class/ticks/notes.ipynb", NOTEBOOK)
        .file("class/unread/work.zip", "not a zip");
    for number in 1..=52 {
        let colour = if number <= 40 { "Brown" } else { "brown" };
        let source = mouse(&format!("A {colour} mouse"));
        desk.write(&format!("class/s{number}/main.py"), source);
    }
    desk.grade("class", &[])
        .code(1)
        .stdout(contains("56 students: 55 marked, 1 with no mark yet"));
    desk
}

#[test]
fn a_class_is_read_by_mouse_by_keyboard_and_on_a_phone() {
    let desk = large_class();
    let report = desk.path("out/report.html");
    let mut page = Browser::open(&report);
    page.sees(".counts", "56 students: 55 marked, 1 with no mark yet");
    page.sees(".groups .warning", "names the mouse q.toml, line 7");
    assert!(page.texts(".groups code").contains(&"`".to_owned()));

    // A search is of names alone, and does not outlive its view.
    page.press(&["/", "2"]);
    page.sees(".shown", "1 to 15 of 15");
    page.click("nav a[href='#overview']");
    page.click(".groups a");
    page.sees(".example .actual", "A Brown mouse");
    assert!(!page.texts("main")[0].contains("Mind the capitals"));
    page.click(".members");
    page.sees(".shown", "1 to 40 of 40");

    page.click("a.student");
    page.sees(".loss[open]", "−1 mark");
    page.click(".question > summary");
    page.click(".case > summary");
    page.sees(".case[open] kbd", "gorgonzola");
    page.click(".walk .next");
    page.sees(".walk", "2 of 40");
    page.back();
    page.sees(".walk", "1 of 40");
    page.click(".close");
    page.sees(".shown", "1 to 40 of 40");
    page.click(".chip");
    page.click(".pager .next");
    page.reload();
    page.sees(".shown", "51 to 56 of 56");

    page.visit(&report, "students");
    page.press(&["Tab", "Tab", "ArrowRight", "Enter", "Enter"]);
    page.sees(".grid tbody tr", "s41");
    page.press(&["Home", "Enter", "ArrowDown", "End", "Enter"]);
    page.sees(".loss .actual", MARKUP);
    page.sees(".source", MARKUP);
    assert_eq!(
        page.evaluate("document.images.length + document.title"),
        "0<b>x · Lab 1"
    );

    page.press(&["n"]);
    page.sees(".line.blamed", "print(1 / 0)");
    page.sees(".tabs [aria-pressed=true]", "main.py");
    assert_eq!(page.texts(".source .keyword"), ["if"]);
    let is_in_view = "document.querySelector('.line.blamed').getBoundingClientRect().bottom < 800";
    assert_eq!(page.evaluate(is_in_view), true);

    page.visit(&report, "student?id=ticks");
    page.press(&["t"]);
    page.sees(".source", "Code cell 2");
    assert!(!page.texts(".source")[0].contains("Some prose"));

    page.visit(&report, "overview");
    page.click(".histogram a:last-child");
    page.sees(".shown", "1 to 12 of 12");

    page.resize(390, 800);
    let width = "document.querySelector('.grid tbody .cell').offsetWidth";
    assert!(page.evaluate(width).as_u64() > Some(150));
    for address in ["overview", "students", "queue", "student?id=crash"] {
        page.visit(&report, address);
        let overflow = "document.documentElement.scrollWidth > innerWidth";
        assert_eq!(page.evaluate(overflow), false, "{address}");
    }
}

#[test]
fn the_gallery_shows_crashes_and_leads_from_student_to_student() {
    let case =
        "program = 'main'\n[[case]]\nname = 'sheet'\ngallery = true\nscenes = [{ call = 'draw' }]";
    let line = "import turtle\ndef draw():\n    turtle.forward(50)\n";
    let desk = Desk::new()
        .file("suite/q.toml", case)
        .file("class/one/main.py", line)
        .file("class/two/main.py", format!("{line}    1 / 0\n"));
    // The second time, the sheets come from the records.
    for _ in 0..2 {
        desk.grade("class", &[]).success();
    }
    let mut page = Browser::open(&desk.path("out/report.html"));
    page.click("nav a[href='#gallery']");
    page.sees(".gallery a:nth-child(2) .fault", "crashed");
    page.click(".gallery img");
    page.sees(".source img[alt='The drawings of one']", "");
    page.press(&["n"]);
    page.sees(".source .fault", "ZeroDivisionError");
    page.press(&["Escape", "/", "t", "w"]);
    assert_eq!(page.texts(".gallery .name"), ["two"]);
}

#[test]
fn a_students_own_page_puts_failures_first_and_holds_no_hidden_detail() {
    let passing = "[[case]]\nname = 'asks'\ndialogue = \"Cheese? <<edam>>\\n...\\n\"\n";
    let desk = Desk::new()
        .file("suite/a.toml", format!("program = 'main'\n{passing}"))
        .file("suite/q.toml", QUESTION)
        .file(
            "work/main.py",
            "cheese = input('Cheese? ')\nprint('A', cheese)\nassert len(cheese) < 5",
        );
    let arguments = ["run", "suite", "work", "--format=html", "--output=own.html"];
    desk.turnmark(&arguments).assert().code(1);
    assert!(!desk.read("own.html").contains("gorgonzola"));
    let mut page = Browser::open(&desk.path("own.html"));
    page.sees(".figures", "1 / 3");
    assert_eq!(
        page.texts("main > .card :is(b.name, h2)"),
        ["q/names the mouse", "q/secret", "Every question"]
    );
    page.sees(".loss .expected", "A brown mouse");
    page.sees(".loss + .loss", "This case is hidden");
}
