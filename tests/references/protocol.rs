//! The references answer steps and take draws as `docs/protocol.md` says.

use std::fs;

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::typing;

const BUY_AND_HUNT: &str = "Ann\nskip\n3\n1\ncheddar 12\n3\n2\n";

#[test]
fn variables_are_read_after_main() {
    let script = json!({ "main": true, "steps": [{ "get": "name" }, { "get": "is_valid_start", "unknown": 1 }] });
    assert_eq!(
        answers(typing("q2", "9 lives\n"), script),
        [
            json!({ "value": "9 lives", "printed": "" }),
            json!({ "value": false, "printed": "" })
        ]
    );
}

#[test]
fn a_call_holds_a_dialogue() {
    let script = json!({ "steps": [{ "call": "buy_cheese", "args": [20] }] });
    let printed =
        "You have 20 gold to spend.\nState [cheese quantity]: Successfully purchase 2 cheddar.\n";
    assert_eq!(
        answers(typing("shop", "cheddar 2\n"), script),
        [json!({ "value": [20, 2], "printed": printed })]
    );
}

#[test]
fn wrong_names_and_arguments_are_answered_with_the_right_ones() {
    let script = json!({ "steps": [{ "call": "buy" }, { "call": "buy_cheese", "args": [1, 2] }] });
    let lines = answers(typing("shop", ""), script);
    assert_eq!(
        lines[0]["missing"],
        json!(["buy_cheese", "display_inventory"])
    );
    assert_eq!(lines[1]["signatures"], json!(["buy_cheese(gold)"]));
}

#[test]
fn steps_after_new_use_that_object() {
    let script = json!({ "steps": [
        { "new": "LandVille", "args": [1, 2] },
        { "call": "displayLand" },
        { "get": "land" },
        { "new": "LandVille", "args": [i64::MAX, 2] },
    ] });
    let lines = answers(typing("landville", ""), script);
    assert_eq!(lines[1], json!({ "value": null, "printed": "0 0\n" }));
    assert_eq!(
        lines[2],
        json!({ "value": [[0, 0]], "private": true, "printed": "" })
    );
    assert_eq!(lines[3]["raised"]["type"], "IllegalArgumentException");
}

#[test]
fn one_draw_too_many_is_reported() {
    for (draws, horns) in [("", 1), ("0.5,0.9", 3)] {
        let mut game = typing("game", format!("{BUY_AND_HUNT}{}", "yes\n".repeat(horns)));
        game.env("TURNMARK_RANDOM", draws);
        assert_eq!(results(game), [json!({ "event": "out_of_draws" })]);
    }
}

#[test]
fn the_seed_decides_the_hunt() {
    let input = format!("{BUY_AND_HUNT}{}", "yes\n".repeat(12));
    let hunt = |seed| {
        typing("game", &*input)
            .env("TURNMARK_SEED", seed)
            .unwrap()
            .stdout
    };
    assert_eq!(hunt("7"), hunt("7"));
    assert_ne!(hunt("7"), hunt("-8"));
}

#[test]
fn a_faulty_variable_is_named() {
    for (variable, value) in [
        ("TURNMARK_RANDOM", "1.5"),
        ("TURNMARK_SEED", "x"),
        ("TURNMARK_STEPS", "absent.json"),
    ] {
        typing("game", "")
            .env(variable, value)
            .assert()
            .code(2)
            .stderr(contains(variable));
    }
}

fn answers(mut command: Command, script: Value) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.json");
    fs::write(&path, script.to_string()).unwrap();
    command.env("TURNMARK_STEPS", path);
    let mut lines = results(command);
    assert_eq!(lines.remove(0), json!({ "event": "loaded" }));
    lines
}

fn results(mut command: Command) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    command.env("TURNMARK_RESULTS", &path).assert().stderr("");
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
