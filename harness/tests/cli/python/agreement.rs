//! Every verdict on a test is the one that its framework gives, on right and wrong solutions written for this test.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use super::marked::{cases, question, says, warm_and_cold, with_pytest};
use crate::desk::{Desk, installed};

const SOLUTION: &str = include_str!("bank/solution.txt");
const WRONG_VALUES: &[(&str, &str)] = &[
    ("self.balance += amount", "self.balance = 2 * amount"),
    ("(\"out\", amount)", "(\"out\", -amount)"),
    ("rate / 100", "rate // 100"),
    (">= 1000", "> 1000"),
    ("amounts.sort()", "return sorted(amounts)"),
    ("\"Balance:\"", "\"Balance\""),
    ("int(input(\"Amount: \"))", "input()"),
    ("account.balance for", "account.balance + 1 for"),
    ("randint(1000, 9999)", "randint(0, 9999)"),
];
const CRASHES: &[(&str, &str)] = &[
    ("amount > self.balance", "False"),
    ("balance -= amount", "balance -= amount + 1"),
    ("int(balance)", "int(owner)"),
    ("def interest", "def intrest"),
    ("\"balance is negative\"", "\"no\" + balance"),
    ("async def", "def"),
];

struct Course {
    desk: Desk,
    runner: &'static str,
}

impl Course {
    fn new(runner: &'static str, files: &[(&str, &str)]) -> Self {
        let desk = with_pytest().file("own.py", include_str!("bank/own_verdicts.txt"));
        for (name, text) in [files, &[("accounts.csv", "Ann,10\nBo,2000\n")]].concat() {
            desk.write(&format!("suite/tests/{name}"), text);
            desk.write(&format!("own/tests/{name}"), text);
        }
        Self { desk, runner }
    }

    /// Marks the solution with these edits, by `mark`, and holds each verdict to the framework's own.
    fn agreed(
        &self,
        edits: &[(&str, &str)],
        mark: fn(&Desk) -> Vec<Value>,
    ) -> BTreeMap<String, Value> {
        let solution = edits.iter().fold(SOLUTION.to_owned(), |text, (from, to)| {
            assert!(text.contains(from), "{from}");
            text.replace(from, to)
        });
        self.desk.write("work/bank.py", &solution);
        self.desk.write("own/bank.py", &solution);
        let own = self.own_verdicts();
        assert!(own.len() >= 20, "{own:?}");
        let settings = format!(
            "program = 'bank'\nrunner = '{}'\nsupport = ['tests']",
            self.runner
        );
        let names: Vec<_> = own.keys().collect();
        self.desk.write("suite/q.toml", question(&settings, &names));
        let mut marked = BTreeMap::new();
        for ((name, has_passed), case) in own.iter().zip(mark(&self.desk)) {
            assert_ne!(case["verdict"], "error", "{case:#}");
            assert_eq!(case["verdict"] == "passed", *has_passed, "{case:#}");
            marked.insert(name.split_once(".py::").unwrap().1.to_owned(), case);
        }
        let failures = own.values().filter(|has_passed| !**has_passed).count();
        assert!(
            if edits.is_empty() {
                failures == 1
            } else {
                failures > 8
            },
            "{own:#?}"
        );
        marked
    }

    fn own_verdicts(&self) -> BTreeMap<String, bool> {
        let output = Command::new(installed("python", "python3"))
            .args(["-B", "../own.py", self.runner])
            .current_dir(self.desk.path("own"))
            .output()
            .unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        serde_json::from_str(said.lines().last().unwrap()).unwrap()
    }
}

fn warm(desk: &Desk) -> Vec<Value> {
    cases(desk, &[])
}

#[test]
fn unittest() {
    let course = Course::new(
        "unittest",
        &[("test_bank.py", include_str!("bank/unittest.txt"))],
    );
    says(
        &course.agreed(&[], warm)["Others::test_skipped"],
        "not this year",
    );

    let wrong = course.agreed(WRONG_VALUES, warm_and_cold);
    says(
        &wrong["Paying::test_deposit"],
        "got 10, but 105 was expected",
    );
    says(
        &wrong["Paying::test_history"],
        "got [('in', 1), ('out', -2)], but",
    );
    says(&wrong["AtTheLimit::test_rich"], "False");
    says(
        &wrong["Others::test_interest"],
        "got 0, but 0.5 was expected",
    );
    says(
        &wrong["Others::test_interest"],
        "returned at bank.py, line 35",
    );
    says(&wrong["Others::test_in_place"], "got [3, 1, 2]");

    let crashed = course.agreed(CRASHES, warm);
    says(
        &crashed["Paying::test_withdraw"],
        "got 69, but 70 was expected",
    );
    says(
        &crashed["Paying::test_withdraw"],
        "says: 30 should be taken from 100.",
    );
    says(&crashed["Paying::test_overdraw"], "Overdrawn not raised");
    says(&crashed["Lists::test_load"], "crashed at bank.py, line 72");
    says(&crashed["Others::test_interest"], "It has `intrest`");
}

#[test]
fn pytest() {
    let files = [
        ("test_bank.py", include_str!("bank/pytest.txt")),
        ("conftest.py", include_str!("bank/conftest.txt")),
    ];
    let course = Course::new("pytest", &files);
    says(&course.agreed(&[], warm)["test_skipped"], "not this year");

    let wrong = course.agreed(WRONG_VALUES, warm);
    says(&wrong["test_deposit"], "got 10, but 105 was expected");
    says(&wrong["test_interest[10-0.5]"], "got 0, but 0.5");
    says(&wrong["test_in_place"], "the list itself should be sorted");
    says(
        &wrong["Classic::test_subtests"],
        "says: Called interest(10, 5).",
    );

    let crashed = course.agreed(CRASHES, warm);
    says(&crashed["test_withdraw"], "got 69, but 70 was expected");
    says(
        &crashed["test_withdraw"],
        "says: 30 should be taken from 100.",
    );
    says(&crashed["test_overdraw"], "DID NOT RAISE");
    says(
        &crashed["test_only_the_fixture_objects"],
        "the balance went below 0",
    );
    assert_eq!(crashed["TestLists::test_load"]["verdict"], "crashed");
}
