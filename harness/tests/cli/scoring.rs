//! `scoring`, `needs` and a checker's `score`; and what a failure reveals of hints and hidden cases.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::desk::Desk;

fn marked(question: &str, program: &str) -> Desk {
    Desk::new()
        .file("suite/q.toml", question)
        .file("work/main.py", program)
}

fn verdicts(result: &Value) -> Value {
    let cases = result["questions"][0]["cases"].as_array().unwrap();
    cases.iter().map(|case| case["verdict"].clone()).collect()
}

#[test]
fn all_or_nothing_needs_every_case_that_counts() {
    let question = "marks = 4\nscoring = 'all'\ncase = [
        { name = 'a', stdin = '1', stdout = '1' },
        { name = 'b', stdin = '2', stdout = '2' },
        { name = 'free', stdin = '3', stdout = 'x', weight = 0 }]";
    assert_eq!(marked(question, "print(input())").result(&[])["score"], 4);
    let result = marked(question, "print(1)").result(&[]);
    assert_eq!(result["score"], 0);
    assert_eq!(
        verdicts(&result),
        json!(["passed", "wrong_output", "wrong_output"])
    );
}

#[test]
fn a_case_earns_nothing_unless_those_that_it_needs_passed() {
    let question = "case = [
        { name = 'c', stdin = '1', stdout = '1', needs = ['b'] },
        { name = 'b', stdin = '1', stdout = '1', needs = ['a'] },
        { name = 'a', stdin = '2', stdout = '2' }]";
    assert_eq!(marked(question, "print(input())").result(&[])["score"], 3);
    let desk = marked(question, "print(1)");
    let result = desk.result(&[]);
    assert_eq!(
        verdicts(&result),
        json!(["skipped", "skipped", "wrong_output"])
    );
    assert_eq!(result["score"], 0);
    // Asked for alone, a case must not earn what it would not in a whole run.
    desk.turnmark(&["run", "suite", "work", "--only=q/c"])
        .assert()
        .code(1);
}

#[test]
fn our_error_in_a_needed_case_is_no_zero_for_the_next() {
    let question = "case = [
        { name = 'a', run = ['no-such-tool'], stdout = '1' },
        { name = 'b', stdout = '1', needs = ['a'] }]";
    assert_eq!(
        verdicts(&marked(question, "print(1)").result(&[])),
        json!(["error", "error"])
    );
}

#[test]
fn a_checker_may_give_a_share() {
    let with_score = |score: &str| {
        let checker = format!("print('{{\"passed\": false, \"score\": {score}}}')");
        marked(
            "marks = 8\ncase = [{ name = 'a', checker = ['python3', 'check.py'] }]",
            "",
        )
        .file("suite/check.py", checker)
        .result(&[])
    };
    assert_eq!(with_score("0.75")["score"], 6);
    assert_eq!(verdicts(&with_score("75")), json!(["error"]));
}

#[test]
fn a_hint_shows_only_when_its_own_check_failed() {
    let question = "case = [
        { name = 'a', stdout = '1', hint = 'Count from one.' },
        { name = 'b', stdout = '1', hint = 'Mind the edge.', visibility = 'hidden' }]";
    let hints = || contains("Count from one.").or(contains("Mind the edge."));
    let run = |program| {
        marked(question, program)
            .turnmark(&["run", "suite", "work"])
            .assert()
            .code(1)
    };
    run("print(1")
        .stdout(hints().not())
        .stdout(contains("SyntaxError").count(2));
    run("print(0)").stdout(hints());
}
