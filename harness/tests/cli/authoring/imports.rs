//! `turnmark import`: each imported suite passes a right program and fails a wrong one.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::desk::Desk;

const GREETER: &str = "name = input('Name: ')\nprint('Hello,', name)";

fn import(desk: &Desk, source: &str, more: &[&str]) -> assert_cmd::assert::Assert {
    desk.turnmark(&["import", source, "--out=suite"])
        .args(more)
        .assert()
}

fn verdicts(desk: &Desk, program: &str) -> Vec<String> {
    desk.write("work/main.py", program);
    let result = desk.result(&[]);
    let cases = result["questions"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|question| question["cases"].as_array().unwrap());
    cases
        .map(|case| case["verdict"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn ed_transcripts_become_dialogues_however_they_were_saved() {
    let desk = Desk::new()
        .file("ed/1.in", "Ann\r\n")
        .file("ed/1.OUT", "\u{FEFF}Name: Ann\r\nHello, Ann\r\n");
    desk.write("ed/more/2.in", "<<b>>");
    desk.write("ed/more/2.out", "Name: <<b>>\nHello, <<b>>\n");
    desk.write("ed/3.in", "");
    import(&desk, "ed", &[])
        .success()
        .stdout(contains("are dialogues").and(contains("3.in was left out")));
    assert_eq!(verdicts(&desk, GREETER), ["passed", "passed"]);
    assert_eq!(
        verdicts(&desk, "print('Name: ', end='')"),
        ["ended_early", "ended_early"]
    );
}

#[test]
fn ed_outputs_without_echo_are_piped_and_doubt_is_not_guessed_away() {
    let desk = Desk::new()
        .file("ed/1.in", "Ann\n")
        .file("ed/1.out", "Name: Hello, Ann\n");
    import(&desk, "ed", &[])
        .code(2)
        .stderr(contains("--echo yes or --echo no"));
    import(&desk, "ed", &["--echo=no"]).success();
    assert_eq!(verdicts(&desk, GREETER), ["passed"]);
    import(&desk, "ed", &["--echo=no"])
        .code(2)
        .stderr(contains("already there"));
    import(
        &Desk::new().file("ed/1.in", "1 2\n").file("ed/1.out", "3\n"),
        "ed",
        &[],
    )
    .success()
    .stdout(contains("piped"));
}

#[test]
fn a_prompt_that_is_sure_in_one_case_places_the_input_in_another() {
    let desk = Desk::new()
        .file("ed/1.in", "7\n")
        .file("ed/1.out", "Gold: 5\nBuy: 7\n");
    import(
        &desk
            .file("ed/2.in", "5\n")
            .file("ed/2.out", "Gold: 5\nBuy: 5\n"),
        "ed",
        &[],
    )
    .success()
    .stdout(contains("more than one").not());
}

#[test]
fn pasted_sessions_keep_a_hash_that_is_not_an_input() {
    let pasted = "$ python3 main.py\nName:\u{A0}#Ann\nPlayer #1 is Ann\n#####\n#\n\n$ python3 main.py 2\nName: #B#b\nPlayer #2 is B#b\n#####\n#go\n";
    let desk = Desk::new().file("handout.txt", pasted);
    import(&desk, "handout.txt", &[])
        .success()
        .stdout(contains("2 cases").and(contains("Line 3: its # follows no prompt")));
    let right = "import sys\nname = input('Name: ')\nprint(f'Player #{len(sys.argv)} is', name)\nprint('#' * 5)\ninput()";
    assert_eq!(verdicts(&desk, right), ["passed", "passed"]);
    assert_eq!(
        verdicts(&desk, &right.replace("* 5", "* 4")),
        ["wrong_output", "wrong_output"]
    );
}

#[test]
fn classroom_tests_keep_their_comparisons_and_points() {
    let test = |comparison: &str, output: &str| {
        json!({"name": "t", "setup": "", "run": "python3 main.py", "input": "Ann", "output": output,
               "comparison": comparison, "timeout": 1, "points": 2})
    };
    let tests = [
        test("exact", "Name: Hello, Ann\r\n"),
        test("included", "llo, A"),
        test("regex", r"H\w+, Ann$"),
        test("regex", "(?<=a)b"),
        json!({"name": "runs", "setup": "sudo -H pip3 install pytest", "run": "python3 -c pass", "points": null, "extra": 1}),
    ];
    let desk = Desk::new().file(
        "repo/.github/classroom/autograding.json",
        json!({"tests": tests}).to_string(),
    );
    import(&desk, "repo", &[]).success().stdout(
        contains("look-around")
            .and(contains("pip3"))
            .and(contains("`extra`")),
    );
    assert_eq!(verdicts(&desk, GREETER), ["passed"; 4]);
    assert_eq!(desk.result(&[])["max_score"], 6);
    assert_eq!(
        verdicts(&desk, "print('Hi')"),
        ["wrong_output", "wrong_output", "wrong_output", "passed"]
    );
}

#[test]
fn a_classroom_test_passes_its_own_text() {
    let texts = [
        "   MENU\n====\n",
        "\n\nTotal: $5 (a+b)\r\n",
        "\tx  \n\n y ...\n",
        "a [..] b",
    ];
    let tests = texts.iter().flat_map(|text| {
        ["exact", "included"].map(|comparison| {
            json!({"run": "python3 main.py", "input": text, "output": text, "comparison": comparison})
        })
    });
    let anchored = json!({"run": "python3 main.py", "input": "\n 12\n\n", "output": r"^\d+$", "comparison": "regex"});
    let tests: Vec<_> = tests.chain([anchored]).collect();
    let desk = Desk::new().file("a.json", json!({"tests": tests}).to_string());
    import(&desk, "a.json", &[]).success();
    assert_eq!(
        verdicts(&desk, "print(open(0).read(), end='')"),
        ["passed"; 9]
    );
    assert_eq!(
        verdicts(&desk, "print(open(0).read().strip())"),
        ["passed"; 9]
    );
    assert_eq!(
        verdicts(&desk, "print(open(0).read().strip()[:-1] + '!')"),
        ["wrong_output"; 9]
    );
}

#[test]
fn only_a_text_that_shows_a_session_is_taken_for_one() {
    for (name, text) in [
        (
            "tests.txt",
            "files=primes.c\n\n1 stdin=\"39\" expected_stdout=\"39 is not prime\"\n",
        ),
        ("README.md", "# Lab 1\n\nDo this:\n## Steps\n"),
        ("test.sh", "#!/bin/sh\nx=$(date)  # now\n"),
        ("test_lab.py", "def f():\n#TODO\n    pass\n"),
    ] {
        let desk = Desk::new().file(name, text);
        import(&desk, name, &[])
            .code(2)
            .stderr(contains("--from session"));
        import(&desk, name, &["--from=session"]).success();
    }
    for text in [
        "Name: #Ann\nHello\n",
        "Your name?\r\n#Ann\r\n",
        "$ ./hello\nHello\n",
    ] {
        import(&Desk::new().file("a.txt", text), "a.txt", &[]).success();
    }
}

#[test]
fn kattis_hands_down_included_files_and_arguments() {
    let program = "import sys, words\nprint(words.HALF, int(input()) / int(sys.argv[1]))";
    let desk = kattis("problem_format_version: 2025-09\nconstants: {most: 9}")
        .file("half/submissions/accepted/good.py", program)
        .file("half/include/python3/words.py", "HALF = 'Half'")
        .file("half/include/cpp/words.h", "")
        .file("half/data/sample/test_group.yaml", "args: ['2']")
        .file("half/data/secret/test_group.yaml", "args: [2]");
    import(&desk, "half", &["--program=main"])
        .success()
        .stdout(contains("include/cpp was left out").and(contains("`constants`")));
    assert_eq!(verdicts(&desk, program), ["passed", "passed"]);
    desk.turnmark(&["run", "suite", "--reference"])
        .assert()
        .success();
}

fn kattis(problem: &str) -> Desk {
    let desk = Desk::new().file("half/problem.yaml", problem);
    for (name, input, answer) in [
        ("sample/1", "1\n", "Half 0.5\n"),
        ("secret/big/1", "3\n", "Half 1.5\n"),
    ] {
        desk.write(&format!("half/data/{name}.in"), input);
        desk.write(&format!("half/data/{name}.ans"), answer);
    }
    desk.file(
        "half/submissions/accepted/good.py",
        "print('Half', int(input()) / 2)",
    )
}

#[test]
fn kattis_flags_reach_their_groups() {
    let desk = kattis("name: Half\nvalidator_flags: float_tolerance 1e-3\nlimits:\n  memory: 512");
    desk.write(
        "half/data/secret/testdata.yaml",
        "output_validator_flags: case_sensitive",
    );
    import(&desk, "half", &[])
        .success()
        .stdout(contains("no time limit"));
    assert!(desk.read("suite/suite.toml").contains(r#"stack = "512MB""#));
    desk.turnmark(&["run", "suite", "--reference"])
        .assert()
        .success();
    assert_eq!(
        verdicts(&desk, "print('HALF\\n', int(input()) / 2 + 1e-4)"),
        ["passed", "wrong_output"]
    );
    assert_eq!(
        verdicts(&desk, "print('Half', int(input()) / 2 + 1e-2)"),
        ["wrong_output", "wrong_output"]
    );
    assert_eq!(
        desk.result(&[])["questions"][1]["cases"][0]["visibility"],
        "hidden"
    );
}

#[test]
fn a_kattis_case_may_have_its_own_flags() {
    let desk =
        kattis("problem_format_version: 2025-09\nname: {en: Half}\nlimits: {time_limit: 1.5}");
    desk.write(
        "half/data/test_group.yaml",
        "output_validator_args: [float_absolute_tolerance, 0.1]",
    );
    desk.write("half/data/sample/1.yaml", "output_validator_args: []");
    import(&desk, "half", &[]).success();
    assert_eq!(
        verdicts(&desk, "print('half', int(input()) / 2 + 0.01)"),
        ["wrong_output", "passed"]
    );
}

#[test]
fn what_cannot_be_imported_writes_nothing() {
    let desk = kattis("validation: custom")
        .file("a.json", "[1")
        .file(
            "50.json",
            r#"{"tests": [{"type": "io", "run": "./a", "expected": "1"}]}"#,
        )
        .file("empty/notes.txt", "");
    for (source, why) in [
        ("half", "own validator"),
        ("a.json", "not Classroom's"),
        ("50.json", "Classroom 50"),
        ("empty", "no test"),
        ("none", "there is no"),
    ] {
        import(&desk, source, &[]).code(2).stderr(contains(why));
        assert!(!desk.path("suite").exists());
    }
}
