//! Steps, random draws and source rules.

use crate::desk::Desk;

fn python(case: &str, source: &str) -> Desk {
    Desk::with_case(case, "main.py", source)
}

const DOUBLES: &str = "steps = [{ call = 'double', args = [21], returns = 42 }]";

#[test]
fn a_wrong_call_is_explained() {
    let attempts: [(&str, &str, &[&str]); 13] = [
        ("def double(n): return 2.0 * n", "passed", &[]),
        (
            "def double(n): return str(2 * n)",
            "wrong_value",
            &["string \"42\""],
        ),
        (
            "def double(n): print(2 * n)",
            "wrong_value",
            &["printed its answer"],
        ),
        ("def double(n): 2 * n", "wrong_value", &["nothing"]),
        ("def doubel(n): return 2 * n", "wrong_value", &["`doubel`"]),
        (
            "def double(n, m): return 2 * n",
            "wrong_value",
            &["1 argument", "double(n, m)"],
        ),
        (
            "def double(n):\n  return n[0]",
            "crashed",
            &["main.py, line 2", "TypeError"],
        ),
        (
            "def double(n): raise SystemExit",
            "wrong_value",
            &["instead of returning"],
        ),
        (
            "import os\ndef double(n): os._exit(0)",
            "wrong_value",
            &["ended during"],
        ),
        (
            "def double(n): return 2 * n\ninput()",
            "crashed",
            &["__main__"],
        ),
        (
            "from unittest.mock import ANY\ndef double(n): return ANY",
            "wrong_value",
            &[],
        ),
        (
            "def double(n):\n  x = []; x.append(x); return x",
            "wrong_value",
            &["contains itself"],
        ),
        (
            "def double(n): return [10**100000, 'x' * 10**7]",
            "wrong_value",
            &[],
        ),
    ];
    for (source, verdict, words) in attempts {
        python(DOUBLES, source).expect(verdict, words);
    }
}

#[test]
fn a_traceback_shows_only_the_students_frames() {
    let desk = python(DOUBLES, "import json\ndef double(n): return json.loads('')");
    let trace = desk.result(&[])["questions"][0]["cases"][0]["details"]["excerpt"].to_string();
    assert_eq!(trace.matches("File ").count(), 1, "{trace}");
}

#[test]
fn a_students_modules_do_not_break_the_driver() {
    let desk = python(
        &format!("random = []\n{DOUBLES}"),
        "import random\ndef double(n): return random.TWO * n",
    );
    desk.file("work/random.py", "TWO = 2")
        .file("work/json.py", "raise SystemExit(3)")
        .expect("passed", &[]);
    let desk = python(
        DOUBLES,
        "import chance, values\ndef double(n): return chance.ONE * values.TWO * n",
    );
    desk.file("work/chance.py", "ONE = 1")
        .file("work/values.py", "TWO = 2")
        .expect("passed", &[]);
}

#[test]
fn an_imported_file_that_lacks_its_guard_is_named() {
    let with = |shop: &str| {
        python(
            "dialogue = 'Name: <<Ann>>'",
            "from menu import show\ninput('Name? ')",
        )
        .file("work/menu.py", "import shop\ndef show(): pass")
        .file(
            "work/shop.py",
            format!("def main():\n    input('Buy: ')\n{shop}"),
        )
    };
    with("main()").expect(
        "wrong_output",
        &["Line 3 of shop.py runs as soon as that file is imported"],
    );
    assert!(
        !with("if __name__ == '__main__':\n    main()")
            .result(&[])
            .to_string()
            .contains("shop.py")
    );
}

#[test]
fn a_call_can_hold_a_dialogue() {
    let case =
        "steps = [{ call = 'buy', returns = [30, 3] }]\ndialogue = '''\nHow many? <<3>>\n'''";
    python(
        case,
        "def buy():\n  n = int(input('How many? '))\n  return 10 * n, n",
    )
    .expect("passed", &[]);
    python(case, "def bye(): pass").expect("ended_early", &["no function named `buy`"]);
}

#[test]
fn steps_check_variables_exceptions_and_their_own_output() {
    let case = "main = true\nstdin = 'Ann'\nsteps = [{ get = 'name', returns = 'Ann' }, { call = 'greet', stdout = 'Hi Ann', returns_none = true },
        { call = 'fail', raises = 'LookupError' }]";
    let source = "if __name__ == '__main__': name = input('?')\ndef greet(): print('Hi', name)\ndef fail(): {}[0]";
    python(case, source).expect("passed", &[]);
    python(case, &source.replace("'Hi'", "'hi'")).expect("wrong_output", &["greet()"]);
    python(case, &source.replace("{}[0]", "pass"))
        .expect("wrong_value", &["should raise LookupError"]);
}

#[test]
fn one_case_judges_java_too() {
    let case = "steps = [{ new = 'Main', args = [2] }, { call = 'mark', args = [1] }, { get = 'land', private = true, returns = [0, 8] }]";
    let source = "class Main { private int[] land; Main(int n) { land = new int[n]; }\nvoid mark(int at) { land[at] = 8; } }";
    Desk::with_case(case, "Main.java", source).expect("passed", &[]);
    Desk::with_case(case, "Main.java", &source.replace("private", ""))
        .expect("wrong_value", &["must be private"]);
    Desk::with_case(case, "Main.java", &source.replace("[at]", "[9]"))
        .expect("crashed", &["Main.java, line 2"]);
    python(
        case,
        "class Main:\n  def __init__(self, n): self._land = [0] * n\n  def mark(self, at): self._land[at] = 8",
    )
    .expect("passed", &[]);
}

#[test]
fn draws_are_scripted_and_one_too_many_is_explained() {
    let case = "random = [0.25, 0.99, 0.5]\nstdout = '0.25 6'";
    python(case, "from random import *\nprint(random(), randint(1, 6))").expect("passed", &[]);
    python(case, "import random\nfor _ in range(4): random.random()")
        .expect("wrong_value", &["once too often"]);
    python(
        &format!("run = ['python3', 'main.py']\n{case}"),
        "import random\nprint(random.random(), 6)",
    )
    .expect("passed", &[]);
    Desk::with_case(&format!("run = ['sh', 'a.sh']\n{case}"), "a.sh", "")
        .expect("error", &["cannot script"]);
    python(
        "seed = 1\nstdout = '0.134'",
        "import random\nprint(round(random.random(), 3))",
    )
    .expect("passed", &[]);
    Desk::with_case(
        case,
        "Main.java",
        "class Main { public static void main(String[] a) { new java.util.SplittableRandom(); } }",
    )
    .expect("error", &["cannot script"]);
}

#[cfg(unix)]
#[test]
fn any_executable_can_answer() {
    let script = "grep -q 42 \"$TURNMARK_STEPS\" || echo \"{\\\"value\\\": 4$(echo $TURNMARK_RANDOM | cut -c3)}\" >> \"$TURNMARK_RESULTS\"";
    Desk::with_case(
        &format!("run = ['sh', 'a.sh']\nrandom = [0.2]\n{DOUBLES}"),
        "a.sh",
        script,
    )
    .expect("passed", &[]);
    Desk::with_case(
        &format!("run = ['sh', 'a.sh']\n{DOUBLES}"),
        "a.sh",
        "echo { > $TURNMARK_RESULTS",
    )
    .expect("wrong_value", &["could not be read"]);
}

#[test]
fn rules_read_the_source_and_point_at_the_line() {
    let rules = "forbid = ['for']\nallow_imports = ['math']";
    python(rules, "# for\nimport math, mine\nprint('for')\ninput()")
        .file("work/mine.py", "")
        .expect("passed", &[]);
    python(rules, "pass\nfor x in []: pass").expect("rule_broken", &["2", "for"]);
    python(rules, "import os").expect("rule_broken", &["os"]);
    python("require = ['main_guard']\nstdout = '1'", "print(2)").expect("wrong_output", &[]);
}
