//! A `player`, which chooses each input by what the program printed.

use crate::desk::Desk;

const HALVING: &str = r#"
import json, sys
low, high = 1, 100
for line in sys.stdin:
    turn = json.loads(line)
    if "Right" in turn["shown"]:
        answer = {"passed": True}
    else:
        if "Higher" in turn["shown"]: low = guess + 1
        if "Lower" in turn["shown"]: high = guess - 1
        guess = (low + high) // 2
        answer = {"type": str(guess)} if low <= high else {"passed": False, "message": "No number fits the hints.", "score": 0.25}
    print(json.dumps(answer), flush=True)
"#;
const GAME: &str = "while (guess := int(input('Guess: '))) != 37:\n    print('Higher' if guess < 37 else 'Lower')\nprint('Right')";

fn game(player: &str, program: &str) -> Desk {
    Desk::with_case("player = ['python3', 'player.py']", "main.py", program)
        .file("suite/player.py", player)
}

#[test]
fn a_player_holds_the_dialogue_and_rules_on_it() {
    game(HALVING, GAME).expect("passed", &[]);
    game(HALVING, GAME)
        .env("TURNMARK_PORTABLE", "1")
        .expect("passed", &[]);
    game(HALVING, &format!("{GAME}\ninput('Again? ')")).expect("passed", &[]);

    let backwards = game(HALVING, &GAME.replace('<', ">"));
    backwards.expect("wrong_output", &["No number fits the hints."]);
    let result = backwards.result(&[]);
    assert_eq!(result["score"], 0.25);
    assert!(result.to_string().contains("Guess: "), "{result:#}");
}

#[test]
fn a_program_that_crashes_or_ends_early_fails_whatever_the_player_says() {
    game(HALVING, "input('Guess: ')").expect("ended_early", &[]);
    game(HALVING, "print('Right'); 1 / 0").expect("crashed", &["ZeroDivisionError"]);
}

#[test]
fn a_player_that_breaks_is_our_error() {
    for player in [
        "raise SystemExit('no dice')",
        "input(); print('50')",
        "input(); print('{\"type\": \"a\\\\nb\"}')",
    ] {
        let desk = game(player, GAME);
        desk.expect("error", &["the player"]);
        assert!(desk.result(&[])["score"].is_null());
    }
}
