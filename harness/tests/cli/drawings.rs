//! `scenes`: each expectation, what a scene holds, and where its pictures go.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::Desk;

const SQUARES: &str = "from turtle import *
def square(x, y, side):
    penup(); goto(x, y); pendown()
    for _ in range(4):
        forward(side); left(90)
def pair(lift):
    square(0, 0, 20)
    if not lift: goto(100, 0)
    square(100, 0, 20)
def nothing(): pass
";

/// Two squares named `a` and `b`, then `scene`.
fn after_two_squares(scene: &str) -> Desk {
    let squares = "{ name = 'a', call = 'square', args = [0, 0, 20] }, { name = 'b', call = 'square', args = [100, 0, 20] }";
    Desk::with_case(
        &format!("scenes = [{squares}, {{ {scene} }}]"),
        "main.py",
        SQUARES,
    )
}

#[test]
fn each_expectation_passes_what_meets_it_and_explains_what_does_not() {
    let table = [
        ("draws = true", "0, 0, 20", "0, 0, 0", "draws nothing"),
        (
            "draws = false",
            "0, 0, 0",
            "0, 0, 20",
            "should draw nothing",
        ),
        (
            "centred_on = { x = 10 }",
            "0, 5, 20",
            "5, 0, 20",
            "5 too far right",
        ),
        (
            "centred_on = { x = 10, y = 10 }",
            "0, 0, 20",
            "0, -4, 20",
            "4 too far down",
        ),
        (
            "stands_on = 0, within = 3",
            "0, 3, 20",
            "0, 4, 20",
            "4 above",
        ),
        (
            "fits_in = [[0, 0], [30, 50]]",
            "0, 0, 30",
            "0, 0, 40",
            "by 10 at the right",
        ),
        (
            "taller_than = 'a'",
            "0, 0, 22",
            "0, 9, 20",
            "both are 20 tall",
        ),
        (
            "same_as = ['a'], moved_by = [7, -8]",
            "7, -8, 20",
            "7, 0, 20",
            "is 8 up from its place",
        ),
        ("same_as = ['a']", "0, 0, 20", "0, 0, 25", "has changed"),
        (
            "differs_from = ['a', 'b']",
            "0, 0, 25",
            "100, 0, 20",
            "100% of their shapes",
        ),
    ];
    for (expectation, right, wrong, words) in table {
        after_two_squares(&format!("call = 'square', args = [{right}], {expectation}"))
            .expect("passed", &[]);
        after_two_squares(&format!("call = 'square', args = [{wrong}], {expectation}"))
            .expect("wrong_output", &[words]);
    }
    after_two_squares("call = 'pair', args = [true], same_as = ['a', 'b']").expect("passed", &[]);
    after_two_squares("call = 'pair', args = [false], same_as = ['a', 'b']").expect(
        "wrong_output",
        &["a line from (0, 0) to (100, 0)", "Lift the pen"],
    );
    after_two_squares("call = 'square', args = [0, 0, 20], same_as = ['a', 'b']")
        .expect("wrong_output", &["lacks"]);
}

#[test]
fn a_call_that_goes_wrong_is_explained_as_a_step_is() {
    after_two_squares("call = 'Square', draws = true").expect("wrong_value", &["It has `square`"]);
    after_two_squares("call = 'square', draws = true")
        .expect("wrong_value", &["square(x, y, side)"]);
    after_two_squares("call = 'square', args = ['x', 0, 1], draws = true")
        .expect("crashed", &["line 3", "TypeError"]);
}

#[test]
fn a_scene_holds_only_its_own_call_as_the_file_would_make_it() {
    let source = "from turtle import *
import random, time
sizes = [30]
def tree(depth):
    tree.calls += 1
    time.sleep(60)
    if depth: return tree(depth - 1)
    random.seed()
    forward(sizes.pop()); dot(random.randint(1, 9))
    pencolor(200, 0, 0); left(90); bye(); exit()
tree.calls = 0
colormode(255); goto(-300, 0)
try: tree(5)
except: pass
goto(300, 300)";
    let case =
        "scenes = [{ name = 'a', call = 'tree', args = [0], fits_in = [[-300, -5], [-265, 5]] },
        { call = 'tree', args = [2], same_as = ['a'] }]";
    Desk::with_case(case, "main.py", source).expect("passed", &[]);
}

#[test]
fn a_drawing_without_end_is_refused() {
    let source = "from turtle import *\nfor n in range(201_000): goto(n, 0)";
    let case = "limits = { cpu = '30s' }\nscenes = [{ draws = true }]";
    Desk::with_case(case, "main.py", source).expect("output_limit", &["200,000 points"]);
}

#[test]
fn a_mistake_in_a_scene_is_the_instructors() {
    let mistakes = [
        ("call = 'nothing'", "asserts nothing"),
        ("taller_than = 'c'", "no earlier scene"),
        ("name = 'a', draws = true", "two scenes"),
        ("moved_by = [1, 1]", "goes with `same_as`"),
        ("centred_on = {}", "needs `x`"),
        (
            "fits_in = [[9, 9], [0, 0]]",
            "[[left, bottom], [right, top]]",
        ),
        ("stands_on = nan", "inf or nan"),
        ("stands_on = 0, within = 0", "more than 0"),
        ("draws = false, stands_on = 0", "nothing else"),
    ];
    for (scene, words) in mistakes {
        after_two_squares(scene)
            .turnmark(&["run", "suite", "work"])
            .assert()
            .code(2)
            .stderr(contains(words));
    }
}

/// A failing case whose drawing holds markup, and a temporary folder of its own.
fn with_picture(visibility: &str) -> Desk {
    let source = "from turtle import *\nforward(50)\nwrite('<script>&\\0')";
    let case =
        format!("visibility = '{visibility}'\ngallery = true\nscenes = [{{ stands_on = 40 }}]");
    let desk = Desk::with_case(&case, "main.py", source).file("temporary/.keep", "");
    let folder = desk.path("temporary").display().to_string();
    desk.env("TMPDIR", &folder).env("TMP", &folder)
}

fn saved(desk: &Desk) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(desk.path("temporary"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "svg"))
        .collect()
}

#[test]
fn the_terminal_names_one_saved_picture_in_which_text_stays_text() {
    let desk = with_picture("public");
    desk.turnmark(&["run", "suite", "work"]).assert().code(1);
    let [file] = &saved(&desk)[..] else {
        panic!("{:?}", saved(&desk))
    };
    #[cfg(unix)]
    {
        fs::remove_file(file).unwrap();
        std::os::unix::fs::symlink(desk.path("work/main.py"), file).unwrap();
    }
    desk.turnmark(&["run", "suite", "work"])
        .assert()
        .stdout(contains(file.to_str().unwrap()));
    assert_eq!(saved(&desk).len(), 1);
    assert!(desk.read("work/main.py").starts_with("from turtle"));
    let svg = fs::read_to_string(file).unwrap();
    assert!(
        svg.contains("&lt;script&gt;&amp;")
            && svg.contains("where it should stand")
            && !svg.contains('\0'),
        "{svg}"
    );
}

#[test]
fn no_picture_of_a_hidden_case_reaches_a_student() {
    let desk = with_picture("hidden");
    for format in ["text", "json", "html"] {
        desk.turnmark(&["run", "suite", "work", "--format", format])
            .assert()
            .stdout(contains("svg xmlns").not());
    }
    assert!(saved(&desk).is_empty());
    desk.turnmark(&["run", "suite", "work", "--format=html", "--audience=staff"])
        .assert()
        .stdout(contains("svg xmlns"));
}
