//! Running turtle programs with no display, and recording what real Tk would show.
#![cfg_attr(
    not(target_os = "linux"),
    allow(unused, reason = "the comparison with real Tk runs only on Linux")
)]

use std::process::Command;

use serde_json::Value;

use crate::desk::{Desk, repository};

#[test]
fn a_case_with_no_scenes_still_needs_no_display() {
    let source = "import math, \\\n turtle\nturtle.forward(turtle.numinput('', ''))\nprint(turtle.pos())\nturtle.done()";
    Desk::with_case("stdin = '25'\nstdout = '(25.00,0.00)'", "main.py", source)
        .expect("passed", &[]);
}

#[test]
fn a_module_of_the_students_may_be_named_turtle() {
    let desk = Desk::with_case(
        "stdout = 'slow'",
        "main.py",
        "import turtle\nprint(turtle.PACE)",
    );
    desk.file("work/turtle.py", "PACE = 'slow'")
        .expect("passed", &[]);
}

#[test]
fn colour_names_are_the_same_on_every_machine() {
    let drawing_in = |colour| {
        let source = format!("from turtle import *\ncolor('{colour}')\nforward(9)");
        Desk::with_case("scenes = [{ draws = true }]", "main.py", &source)
    };
    drawing_in("Sky Blue 2").expect("passed", &[]);
    drawing_in("SystemButtonFace").expect("crashed", &["line 2", "only some computers know it"]);
}

#[test]
fn undo_takes_back_a_line() {
    let source = "from turtle import *\nforward(10)\ncircle(200)\nundo()\nforward(500)\nundo()";
    let case = "scenes = [{ centred_on = { x = 5, y = 0 }, fits_in = [[0, -1], [10, 1]] }]";
    Desk::with_case(case, "main.py", source).expect("passed", &[]);
}

#[cfg(unix)]
#[test]
fn tk_is_not_needed_but_a_python_with_no_turtle_is_our_error() {
    let without = |module: &str| {
        let desk = Desk::with_case(
            "scenes = [{ draws = true }]",
            "main.py",
            "import turtle\nturtle.forward(9)",
        );
        output(
            Command::new("python3")
                .args(["-m", "venv", "--without-pip"])
                .arg(desk.path("python")),
        );
        let mut library = std::fs::read_dir(desk.path("python/lib")).unwrap();
        let hook = library
            .next()
            .unwrap()
            .unwrap()
            .path()
            .join("site-packages/without.pth");
        std::fs::write(hook, format!("import sys; sys.modules['{module}'] = None")).unwrap();
        let path = format!(
            "{}:{}",
            desk.path("python/bin").display(),
            std::env::var("PATH").unwrap()
        );
        desk.env("PATH", &path)
    };
    without("_tkinter").expect("passed", &[]);
    without("turtle").expect("error", &["apt install python3-tk"]);

    let pretence = "raise ModuleNotFoundError(\"No module named 'turtle'\")";
    Desk::with_case("scenes = [{ draws = true }]", "main.py", pretence).expect("crashed", &[]);
}

/// Needs `xvfb-run`, and Tk for the system's Python.
#[cfg(target_os = "linux")]
#[test]
fn the_recording_is_what_real_tk_draws() {
    let (here, python) = (
        repository().join("harness/tests/cli/python/turtle"),
        "/usr/bin/python3",
    );
    for program in [
        repository().join("cases/cityscapes/samples/right/cityscapes.py"),
        here.join("tour.py"),
    ] {
        let desk = Desk::new().file("steps", r#"{"steps": [{"scene": true}]}"#);
        let variables = [
            ("TURNMARK_STEPS", desk.path("steps")),
            ("TURNMARK_RESULTS", desk.path("results")),
        ];
        let driver = repository().join("harness/src/language/python/driver/driver.py");
        let mut recorder = Command::new(python);
        recorder.arg("-B").args([&driver, &program]).envs(variables);
        output(recorder.envs([("TURNMARK_SEED", "1"), ("TURNMARK_TURTLE", "1")]));
        let mut tk = Command::new("xvfb-run");
        tk.args(["-a", "-s", "-screen 0 1920x1080x24", python, "-B"])
            .args([&here.join("real_tk.py"), &program]);

        let last_line =
            |text: &str| serde_json::from_str::<Value>(text.lines().last().unwrap()).unwrap();
        let (ours, theirs) = (
            last_line(&desk.read("results")),
            last_line(&output(&mut tk)),
        );
        let [ours, theirs] =
            [&ours["drawing"], &theirs].map(|drawing| drawing["shapes"].as_array().unwrap());
        assert!(theirs.len() > 10);
        ours.iter()
            .zip(theirs)
            .for_each(|(ours, theirs)| assert!(are_alike(ours, theirs), "{ours}\n{theirs}"));
        assert_eq!(ours.len(), theirs.len());
    }
}

/// Tk has a dot as a line of no length, and drops a polygon's last point if it repeats the first.
fn are_alike(ours: &Value, theirs: &Value) -> bool {
    let near = |one: f64, other: f64| (one - other).abs() < 0.01;
    let [our_points, their_points] = [ours, theirs].map(|shape| {
        let mut points: Vec<[f64; 2]> = serde_json::from_value(shape["points"].clone()).unwrap();
        while points.len() > 1
            && (0..2).all(|axis| near(points[0][axis], points[points.len() - 1][axis]))
        {
            points.pop();
        }
        points.concat()
    });
    ours["kind"].as_str().unwrap().replace("dot", "line") == theirs["kind"]
        && ours["colour"] == theirs["colour"]
        && theirs["size"]
            .as_f64()
            .is_none_or(|size| near(size, ours["size"].as_f64().unwrap()))
        && our_points.len() == their_points.len()
        && our_points
            .iter()
            .zip(their_points)
            .all(|(ours, theirs)| near(*ours, theirs))
}

fn output(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}
