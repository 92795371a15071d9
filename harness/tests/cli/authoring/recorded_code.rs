//! `record` fills in what steps that are code must give.

use predicates::str::contains;

use super::course::turnmark;
use crate::desk::Desk;

const ACCOUNT: &str = "class Account:\n    def __init__(self): self.owners = {'ann'}\n    \
    def __repr__(self): return 'Account(0)'\n    def take(self): raise ValueError('not enough')\n";

fn desk(steps: &str) -> Desk {
    Desk::new()
        .file("suite/suite.toml", "reference = { path = 'model' }")
        .file("suite/model/main.py", ACCOUNT)
        .file(
            "suite/q.toml",
            format!("[[case]]\nname = 'a'\nsteps = [\n{steps}]\n"),
        )
}

#[test]
fn blanks_and_stale_values_are_filled_in() {
    let pairs = [
        ("eval = '1 + 1'", "returns = 2"),
        ("eval = 'None'", "returns_none = true"),
        ("eval = 'Account()'", "shows = \"Account(0)\""),
        ("eval = '[None]', returns = 0", "shows = \"[None]\""),
        (
            "eval = 'Account().owners'",
            "returns = [\"ann\"], type = \"set\"",
        ),
        (
            "eval = '(1,)', shows = '', type = ''",
            "shows = \"(1,)\", type = \"tuple\"",
        ),
        (
            "do = 'Account().take()', raises = '', message = 'old'",
            "raises = \"ValueError\", message = \"not enough\"",
        ),
    ];
    let desk = desk(&pairs.map(|(step, _)| format!("  {{ {step} }},\n")).concat());
    turnmark(&desk, "record suite --yes").success();
    let question = desk.read("suite/q.toml");
    for (line, (_, filled)) in question.lines().skip(3).zip(pairs) {
        assert!(line.ends_with(&format!("', {filled} }},")), "{line}");
    }
    turnmark(&desk, "check suite").success();
    turnmark(&desk, "record suite")
        .success()
        .stdout(contains("Nothing to change"));
}

#[test]
fn a_case_of_blanks_cannot_be_marked_and_a_crash_is_not_recorded() {
    let desk = desk("{ eval = 'Account().take()' }");
    turnmark(&desk, "check suite")
        .code(2)
        .stderr(contains("`turnmark record` fills in"));
    turnmark(&desk, "record suite --yes")
        .code(1)
        .stderr(contains("ValueError"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_value_that_cannot_be_written_does_not_stop_the_others() {
    let desk = desk(
        "{ eval = 'place()' }, { do = 'int *all[] = {place()};' }, { eval = 'all' }, { eval = '*place()' }",
    );
    std::fs::remove_file(desk.path("suite/model/main.py")).unwrap();
    desk.write(
        "suite/model/main.c",
        "int *place(void) { static int n = 7; return &n; }",
    );
    turnmark(&desk, "record suite --yes").success();
    assert!(desk.read("suite/q.toml").contains("returns = 7"));
}
