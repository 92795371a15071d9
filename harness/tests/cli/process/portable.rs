//! What differs between systems must not change a verdict. These run the portable backend, on Linux too.

use predicates::str::contains;

use crate::desk::Desk;

fn portable(case: &str, file: &str, source: &str) -> Desk {
    Desk::with_case(case, file, source).env("TURNMARK_PORTABLE", "1")
}

#[test]
fn exact_output_has_the_line_ends_that_the_program_wrote() {
    let case = "compare = 'exact'\nstdout = \"a\\n\"\nstderr = \"b\\n\"\nexpect_files = { 'c.txt' = \"c\\n\" }";
    let rest =
        "import sys\nprint('b', file=sys.stderr)\nwith open('c.txt', 'w') as f: print('c', file=f)";
    portable(case, "main.py", &format!("print('a')\n{rest}")).expect("passed", &[]);
    portable(case, "main.py", &format!("print('a\\r')\n{rest}")).expect("wrong_output", &[]);
}

#[test]
fn exact_dialogues_and_steps_agree_in_both_languages() {
    let case = "compare = 'exact'\ndialogue = \"é\\nName: <<Zoë>>\\nZoë\\n\"\nsteps = [{ call = 'f', stdout = \"é\\nName: Zoë\\n\" }]";
    let java = r#"public class Main { static void f() { System.out.println("é"); System.out.print("Name: ");
        System.out.println(new java.util.Scanner(System.in).nextLine()); } }"#;
    portable(case, "Main.java", java).expect("passed", &[]);
    portable(
        case,
        "main.py",
        "def f():\n  print('é')\n  print('Name: ', end='')\n  print(input())",
    )
    .expect("passed", &[]);
}

#[test]
fn python3_names_python_in_commands_and_checkers() {
    let checker =
        "import json, sys\nprint(json.dumps({'passed': json.load(sys.stdin)['stdout'] == 'é\\n'}))";
    portable(
        "run = ['python3', 'other.py']\nchecker = ['python3', 'check.py']",
        "other.py",
        "print('é')",
    )
    .file("suite/check.py", checker)
    .expect("passed", &[]);
}

#[test]
fn a_slow_or_endless_talker_is_stopped() {
    let case = "stdout = ''\nlimits = { cpu = '1s', wall = '2s', output = '64KB' }";
    portable(case, "main.py", "import time\ntime.sleep(20)").expect("timeout", &[]);
    portable(case, "main.py", "for _ in range(10**6): print('again')").expect("output_limit", &[]);
}

#[test]
fn it_says_that_it_does_not_isolate() {
    let desk = portable("stdout = '1'", "main.py", "print(1)");
    desk.turnmark(&["run", "suite", "work"])
        .assert()
        .success()
        .stderr(contains("not isolated"));
    desk.turnmark(&["run", "suite", "work", "--isolation=required"])
        .assert()
        .code(2);
}
