//! What the references do where the assignments leave a choice.

use predicates::prelude::*;
use predicates::str::contains;

use crate::typing;

#[test]
fn name_applies_a_function_to_its_argument() {
    typing("name", "")
        .args(["is_valid_name", "g8rthunt"])
        .assert()
        .success()
        .stdout("True\n");
    typing("name", "")
        .args(["is_one_word", ""])
        .assert()
        .success()
        .stdout("False\n");
    typing("name", "")
        .args(["is_one_word", "a\tb"])
        .assert()
        .success()
        .stdout("True\n");
    typing("name", "")
        .args(["is_nice", "Ann"])
        .assert()
        .code(2)
        .stderr(contains("usage: name is_valid_length|"));
}

#[test]
fn training_forgives_capitals_and_spaces() {
    typing("q4", "hello\n\nLEFT\n Yes \n")
        .assert()
        .stdout(contains("Caught a Brown mouse!"));
    typing("train", "\n\nleft\nyes\nmaybe\n\nright\nyes\nNO\n")
        .assert()
        .stdout(contains("Caught").count(2));
}

#[test]
fn the_shop_forgives_capitals_and_spaces_but_not_nonsense() {
    typing("shop", "9\n1\nCheddar  2\n2\n3\n")
        .assert()
        .stdout(contains("Gold - 105\nCheddar - 2\n"));
    for request in ["cheddar two", "brie -2", "hello there", "cheddar 2 please"] {
        typing("shop", format!("1\n{request}\n3\n"))
            .assert()
            .stdout(contains("Sorry, did not understand."));
    }
}

#[test]
fn any_answer_but_no_continues_the_hunt() {
    let input = format!("Ann\nSKIP\n9\n2\n{}maybe\nyes\n", "wait\n".repeat(5));
    typing("game", input)
        .assert()
        .stdout(contains("continue the hunt? Sound").and(contains("out of cheese")));
}

#[test]
fn landville_asks_again_for_an_integer_and_refuses_a_house_of_no_size() {
    typing("landville", "three\n3\n3\n1\n0\n1\n1\n1\n1\n4\n")
        .assert()
        .stdout(
            contains("whole number")
                .and(contains("at least one row"))
                .and(contains("1 1 1\n1 8 1\n1 1 1\n")),
        );
}
