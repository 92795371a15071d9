//! `explore` and `record --generate`.

use predicates::str::contains;

use crate::desk::Desk;

const SHOP: &str = r#"gold = 50
print("Once upon a time.")
while True:
    print("1. Buy\n2. Leave")
    if input("Choice: ") == "2":
        break
    count = int(input("How many? "))
    if 0 < count * 10 <= gold:
        gold -= count * 10
        print("Left:", gold)
    else:
        print("No.")
print("Farewell.")
"#;
const SHOP_CASE: &str = "compare = 'pattern'\n[[case]]\nname = 'a'\ndialogue = '''
[..]\n1. Buy\n2. Leave\nChoice: <<1>>\nHow many? <<2>>\nLeft: 30\n1. Buy\n2. Leave\nChoice: <<2>>\n...\n'''\n";

/// The submission is the reference with `edits` made.
fn pair(question: &str, reference: &str, edits: &[(&str, &str)]) -> Desk {
    let work = edits.iter().fold(reference.to_owned(), |work, (from, to)| {
        assert!(work.contains(from));
        work.replace(from, to)
    });
    Desk::new()
        .file("suite/suite.toml", "reference = { path = \"reference\" }\n")
        .file("suite/q.toml", question)
        .file("suite/reference/main.py", reference)
        .file("work/main.py", work)
}

/// What `explore` prints, having shown that it pastes in, passes on the reference and fails the submission.
#[track_caller]
fn found(desk: &Desk) -> String {
    desk.turnmark(&["run", "suite", "work"]).assert().success();
    let output = desk
        .turnmark(&["explore", "suite", "work"])
        .assert()
        .code(1)
        .get_output()
        .stdout
        .clone();
    let case = String::from_utf8(output).unwrap();
    desk.write("suite/q.toml", desk.read("suite/q.toml") + &case);
    desk.turnmark(&["run", "suite", "--reference"])
        .assert()
        .success();
    desk.turnmark(&["run", "suite", "work"]).assert().code(1);
    case
}

#[track_caller]
fn agrees(desk: &Desk) {
    desk.turnmark(&["explore", "suite", "work", "--tries=60"])
        .assert()
        .success()
        .stdout(contains("No difference on"));
}

#[test]
fn a_dialogue_is_shrunk_and_is_the_same_for_any_number_of_jobs() {
    let desk = pair(SHOP_CASE, SHOP, &[("<= gold", "< gold")]);
    let [one, four] = ["--jobs=1", "--jobs=4"]
        .map(|jobs| desk.turnmark(&["explore", "suite", "work", jobs]).output());
    assert_eq!(one.unwrap().stdout, four.unwrap().stdout);
    let case = found(&desk);
    assert!(
        case.contains("'''\n[..]\n1. Buy") && case.ends_with("<<2>>\n...\n'''\n"),
        "{case}"
    );
    assert!(case.matches("How many? <<").count() <= 2, "{case}");
}

#[test]
fn free_wording_and_choices_that_are_not_on_the_menu_raise_no_alarm() {
    let edits = [
        ("Once upon a time.", "Hello!"),
        ("Farewell.", "Bye,\\nbye."),
        ("== \"2\"", "!= \"1\""),
    ];
    agrees(&pair(SHOP_CASE, SHOP, &edits));
}

#[test]
fn a_question_narrows_and_widens_the_inputs() {
    let with = |setting: &str| format!("explore = {{ {setting} }}\n{SHOP_CASE}");
    agrees(&pair(
        &with("'How many' = { only = '^[1-9]' }"),
        SHOP,
        &[("0 < count", "0 <= count")],
    ));
    assert!(
        found(&pair(
            &with("Choice = { also = ['x'] }"),
            SHOP,
            &[("== \"2\"", "!= \"1\"")]
        ))
        .contains("<<x>>")
    );
    let misspelt = pair(&with("Chose = { also = ['x'] }"), SHOP, &[]);
    misspelt
        .turnmark(&["explore", "suite", "work", "--tries=5"])
        .assert()
        .stderr(contains("\"Chose\""));
}

#[test]
fn piped_input_keeps_its_count_true_and_its_tolerance() {
    let question = "tolerance = { absolute = 0.01 }\n[[case]]\nname = 'a'\nstdin = \"3\\n4 9 2\\n\"\nstdout = '5'\n";
    let mean = "n = int(input())\nall = [int(word) for word in input().split()]\nprint(sum(all) / len(all))\n";
    agrees(&pair(
        question,
        mean,
        &[("sum(all) / len(all)", "round(sum(all) / n, 3)")],
    ));
    let case = found(&pair(question, mean, &[("/ len(all)", "/ 3")]));
    assert!(
        case.ends_with("stdin = '''\n1\n1\n'''\nstdout = '''\n1.0\n'''\n"),
        "{case}"
    );
}

#[test]
fn a_typed_count_stays_true() {
    let question = "[[case]]\nname = 'a'\ndialogue = \"Count: <<3>>\\nNumbers: <<4 9 2>>\\n15\"\n";
    let total = "n = int(input('Count: '))\nif n > 0: print(sum(map(int, input('Numbers: ').split()[:n])))\n";
    agrees(&pair(question, total, &[("[:n]", "")]));
    assert!(found(&pair(question, total, &[("[:n]", "[:3]")])).contains("Count: <<4>>"));
}

#[test]
fn piped_numbers_get_no_letters() {
    let question = "[[case]]\nname = 'a'\nstdin = \"1\\n4\\n\"\nstdout = '1'\n\
                    [[case]]\nname = 'b'\nstdin = \"0\\n\\n\"\nstdout = '0'\n";
    let count = "input()\nprint(len(input().split()))\n";
    agrees(&pair(
        question,
        count,
        &[("input().split()", "[int(word) for word in input().split()]")],
    ));
}

#[test]
fn calls_arguments_and_draws_are_varied() {
    let call =
        "[[case]]\nname = 'a'\nsteps = [{ call = 'top', args = [[3, 8, 5]], returns = 8 }]\n";
    let case = found(&pair(
        call,
        "def top(all): return max(all)",
        &[("max(all)", "max(all[1:] or all)")],
    ));
    assert!(case.contains("args = [[1, 0]], returns = 1"), "{case}");

    let argument = "[[case]]\nname = 'a'\nargs = ['4']\nstdout = 'True'\n";
    let case = found(&pair(
        argument,
        "import sys\nprint(int(sys.argv[1]) > 0)",
        &[(">", ">=")],
    ));
    assert!(case.contains("args = [\"0\"]"), "{case}");

    let draw = "[[case]]\nname = 'a'\nrandom = [0.1]\nstdout = 'True'\n";
    let case = found(&pair(
        draw,
        "import random\nprint(random.random() <= 0.5)",
        &[("<=", "<")],
    ));
    assert!(case.contains("random = [0.5]"), "{case}");
}

#[test]
fn a_submission_without_the_program_is_no_agreement() {
    let desk =
        pair(&format!("program = 'main'\n{SHOP_CASE}"), SHOP, &[]).file("other/notes.txt", "");
    desk.turnmark(&["explore", "suite", "other"])
        .assert()
        .code(2)
        .stderr(contains("nothing to explore"));
}

#[test]
fn generated_cases_are_hidden_leave_wording_free_and_catch_hard_coding() {
    let desk = pair(SHOP_CASE, SHOP, &[("Once upon a time.", "Hello!")]);
    desk.write(
        "cheat/main.py",
        SHOP.replace("\"Left:\", gold", "\"Left: 30\""),
    );
    desk.turnmark(&["run", "suite", "cheat"]).assert().success();
    desk.turnmark(&["record", "suite", "--generate=5", "--yes"])
        .assert()
        .success();
    let question = desk.read("suite/q.toml");
    assert!(question.starts_with(SHOP_CASE));
    assert_eq!(question.matches("visibility = \"hidden\"").count(), 5);
    desk.turnmark(&["run", "suite", "work"]).assert().success();
    desk.turnmark(&["run", "suite", "cheat"]).assert().code(1);
}

#[test]
fn the_case_that_is_shown_is_diagnosed() {
    let reference = "n = int(input())\nprint('Total:', n * 2)\n";
    let question = "[[case]]\nname = 'a'\nstdin = '2'\nstdout = 'Total: 4'\n";
    let case = found(&pair(question, reference, &[("* 2", "+ 2")]));
    assert!(case.contains("main.py, line 2"), "{case}");
}
