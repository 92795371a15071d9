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
fn a_read_that_no_driver_announces_is_answered() {
    let case = "dialogue = \"Name: <<Ann>>\\nAge: <<3>>\\nAnn 3\"";
    let python = "print('Name: ', end='', flush=True)
name = open(0, closefd=False).readline().strip()
print(name, input('Age: '))";
    portable(case, "main.py", python).expect("passed", &[]);
    let wrong = portable(
        &format!("{case}\nlimits = {{ wall = '3s' }}"),
        "main.py",
        &python.replace("Name", "Who"),
    );
    assert_eq!(
        wrong.result(&[])["questions"][0]["cases"][0]["verdict"],
        "wrong_output"
    );
    // Windows runs a dialogue on pipes, where there is no console.
    if cfg!(unix) {
        let java = r#"public class Main { public static void main(String[] a) {
            System.out.println(System.console().readLine("Name: ") + " " + System.console().readLine("Age: ")); } }"#;
        portable(case, "Main.java", java).expect("passed", &[]);
    }
}

#[test]
fn a_pause_is_not_taken_for_a_read() {
    let source = "import time
print('Wait', flush=True); time.sleep(1.3)
print('Name: ', end='', flush=True); time.sleep(1.3)
print(input(), input())";
    let desk = portable(
        "dialogue = \"Wait\\nName: <<Ann>>\\n<<Lee>>\\nAnn Lee\"",
        "main.py",
        source,
    );
    assert_eq!(desk.result(&[])["score"], 1);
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
