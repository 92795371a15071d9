//! What bundles make of scoring, a term, players, jars, expected bytes and test files.

use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::Desk;

fn bundle(desk: &Desk, target: &str) -> assert_cmd::assert::Assert {
    desk.turnmark(&["bundle", "suite", "--for", target, "--out", "out"])
        .assert()
}

fn every_key() -> Desk {
    let suite = "due = 2027-03-01T23:59:00+11:00\nlate = { per_day = '5%', days = 7 }\n\
        player = ['python3', 'play.py']\nclasspath = ['lib/*', '/opt/none/*.jar']\n\
        manual = [{ name = 'Style', marks = 5, rubric = [{ name = 'Magic numbers', marks = -2 }] }]";
    let question = "scoring = 'all'\ncase = [\n\
        { name = 'bytes', stdout = '', expect_files = { 'a.bin' = { file = 'want.bin' } } },\n\
        { name = 'later', stdout = '1', needs = ['bytes', 'secret game'] },\n\
        { name = 'secret game', visibility = 'private' },\n\
        { name = 'a test', runner = 'unittest', test = 'tests/test_a.py::A::test_one' }]";
    Desk::new()
        .file("suite/suite.toml", suite)
        .file("suite/q.toml", question)
        .file("suite/play.py", "")
        .file("suite/want.bin", b"\0\xc8\r\n")
        .file("suite/lib/a.jar", "a")
        .file("suite/lib/notes.txt", "")
        .file(
            "suite/tests/test_a.py",
            "import unittest\nclass A(unittest.TestCase):\n    def test_one(self): pass\n",
        )
}

#[test]
fn students_get_what_the_public_cases_use_and_no_more() {
    let desk = every_key();
    bundle(&desk, "students").success().stderr(
        contains("q/later needs a case that is not public").and(contains("/opt/none/*.jar")),
    );
    assert_eq!(
        std::fs::read(desk.path("out/want.bin")).unwrap(),
        b"\0\xc8\r\n"
    );
    assert!(desk.path("out/lib/a.jar").exists() && desk.path("out/tests/test_a.py").exists());
    assert!(!desk.path("out/play.py").exists() && !desk.path("out/lib/notes.txt").exists());
    let question = desk.read("out/q.toml");
    assert!(question.contains("scoring = \"all\"") && question.contains("needs = [\"bytes\"]"));
    assert!(!question.contains("secret"), "{question}");
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_platform_gets_the_player_and_the_term() {
    let desk = every_key();
    bundle(&desk, "ed").success();
    assert!(desk.path("out/marking/suite/play.py").exists());
    let suite = desk.read("out/marking/suite/suite.toml");
    for kept in [
        "2027-03-01T23:59:00+11:00",
        "5%",
        "Magic numbers",
        "play.py",
    ] {
        assert!(suite.contains(kept), "no {kept} in {suite}");
    }
}

#[test]
fn expected_bytes_of_a_hidden_case_are_not_handed_out() {
    let question = "support = ['data']\ncase = [{ name = 'a', stdout = '' },\n\
        { name = 'b', visibility = 'hidden', expect_files = { a = { file = 'data/want.bin' } } }]";
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("suite/data/want.bin", "x");
    bundle(&desk, "students").code(2).stderr(contains(
        "want.bin, which belongs to a case that is not public",
    ));
}

#[test]
fn a_plain_folder_keeps_its_settings_but_not_its_reference() {
    let desk = Desk::new()
        .file(
            "suite/suite.toml",
            "compare = 'exact'\nreference = { path = 'model' }",
        )
        .file("suite/model/main.py", "print('hi')")
        .file("suite/1.in", "")
        .file("suite/1.out", "hi\n");
    bundle(&desk, "students").success();
    assert_eq!(
        desk.read("out/suite.toml"),
        "title = \"suite\"\ncompare = \"exact\"\n"
    );
    assert!(desk.path("out/1.out").exists() && !desk.path("out/model").exists());
}
