//! The Cityscapes reference as a command.

use predicates::prelude::*;
use predicates::str::contains;

use crate::typing;

fn svg(arguments: &[&str]) -> String {
    let run = typing("cityscapes", "").args(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_skyline_in_the_docs_is_what_its_plan_draws() {
    let skyline = include_str!("../../docs/images/skyline.svg").replace("\r\n", "\n");
    let plan = &skyline[skyline.find("[[").unwrap()..skyline.find("</desc>").unwrap()];
    assert!(
        svg(&[plan]) == skyline,
        "draw it again: cityscapes \"{plan}\" > docs/images/skyline.svg"
    );
}

#[test]
fn a_seed_decides_the_city() {
    assert!(svg(&["--seed", "7"]) == svg(&["--seed=7"]));
    assert!(svg(&["--seed", "7"]) != svg(&["--seed", "8"]));
}

#[test]
fn a_random_plan_follows_the_assignments_chances() {
    let draws = format!("0.69,0.99,0.99,0.19,0.7,0,0,0,0.2{}", ",0.7".repeat(7));
    let run = typing("cityscapes", "")
        .env("TURNMARK_RANDOM", draws)
        .assert();
    run.stdout(contains("[[1, 'D', 10, 'X'], [3, 'A', 1, 'O']]"));
}

#[test]
fn a_plan_may_be_typed_loosely() {
    assert!(svg(&["[ [2, ‘d’, 6, \"x\"],\r\n]"]) == svg(&["[[2, 'D', 6, 'X']]"]));
    assert!(svg(&["[[2, 'D', 6, 'O']]"]) != svg(&["[[2, 'D', 6, 'X']]"]));
}

#[test]
fn a_bad_plan_is_explained() {
    let plans = [
        ("[[2, 'D', 6", "expected a list such as"),
        (
            "[2, 'D', 6, 'X']",
            "building 1 of the plan: expected [site, style, floors, option]",
        ),
        ("[[11, 'D', 6, 'X']]", "the site must be"),
        ("[[1, 'E', 6, 'X']]", "the style must be"),
        ("[[1, 'A', 0, 'X']]", "the floors must be"),
        ("[[1, 'A', 1, '0']]", "the option must be"),
        (
            "[[1, 'A', 1, 'O'], [1, 'B', 1, 'O']]",
            "building 2 of the plan: site 1 already has a building",
        ),
        ("--seed=many", "expected a whole number"),
        ("--plan", "usage"),
    ];
    for (plan, words) in plans {
        typing("cityscapes", "")
            .arg(plan)
            .assert()
            .code(2)
            .stdout(predicate::str::is_empty())
            .stderr(contains(words));
    }
}
