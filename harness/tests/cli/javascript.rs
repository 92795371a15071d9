//! JavaScript: dialogues, steps, crashes, draws and rules.

use crate::desk::Desk;

fn script(case: &str, source: &str) -> Desk {
    Desk::with_case(case, "main.js", source)
}

const AREA: &str = "dialogue = '''\nRows: <<3>>\nColumns: <<4>>\n12\n'''";
const LINES: &str = "readline.createInterface({ input: process.stdin, output: process.stdout })";

#[test]
fn a_dialogue_is_held_however_the_program_reads() {
    let programs = [
        format!(
            "const readline = require('readline'), lines = {LINES};
            lines.question('Rows: ', r => lines.question('Columns: ', c => {{ console.log(r * c); lines.close(); }}));"
        ),
        format!(
            "import * as readline from 'node:readline/promises';
            const lines = {LINES}, rows = await lines.question('Rows: ');
            await new Promise(wake => setTimeout(wake, 300));
            console.log(rows * await lines.question('Columns: ')); lines.close();"
        ),
        "const fs = require('fs');
        function ask(prompt) { process.stdout.write(prompt); const bytes = Buffer.alloc(99);
            return Number(bytes.toString('utf8', 0, fs.readSync(0, bytes))); }
        console.log(ask('Rows: ') * ask('Columns: '));"
            .to_owned(),
        "import promptSync from 'prompt-sync';
        const prompt = promptSync();
        console.log(prompt('Rows: ') * prompt('Columns: '));"
            .to_owned(),
    ];
    for program in programs {
        let desk = script(AREA, &program);
        desk.expect("passed", &[]);
        desk.env("TURNMARK_PORTABLE", "1").expect("passed", &[]);
    }
}

#[test]
fn an_interface_that_is_never_closed_is_named() {
    let source =
        format!("const readline = require('readline'); {LINES}.question('Name: ', () => {{}})");
    script("dialogue = 'Name: <<Ann>>'", &source).expect("wants_more_input", &["`close()`"]);
}

#[test]
fn all_that_was_printed_before_an_exit_arrives() {
    let source = "console.log('x'.repeat(300000)); console.log('end'); process.exit(0)";
    script("stdout = '''\n...\nend'''\ncompare = 'pattern'", source).expect("passed", &[]);
}

const ACCOUNT: &str = "'use strict';
const RATE = 2;
class Short extends RangeError {}
class Account {
  #balance;
  constructor(balance) { this.#balance = balance; this.payees = new Set(); }
  pay(other, amount) {
    if (amount > this.#balance) throw new Short('not enough');
    this.#balance -= amount; other.#balance += amount; this.payees.add('b');
  }
  worth() { return this.#balance * RATE; }
  toString() { return `Account(${this.#balance})`; }
}
exports.later = async (n) => ({ n });
if (require.main === module) console.log('running');";

#[test]
fn steps_reach_what_is_not_exported() {
    let steps = r#"stdout = ""
    steps = [
      { call = "later", args = [1], returns = { n = 1 } },
      { do = "const a = new Account(5), b = new Account(0)" },
      { do = "a.pay(b, 2)" },
      { eval = "b", shows = "Account(2)", type = "Account" },
      { eval = "a.payees", returns = ["b"], type = "set" },
      { do = "a.pay(b, 9)", raises = "RangeError", message = "not enough" },
      { eval = "(await later(2)).n", returns = 2 },
      { set = "RATE", value = 10 },
      { new = "Account", args = [1] },
      { set = "balance", value = 4 },
      { get = "balance", returns = 4, private = true },
      { call = "worth", returns = 40 },
    ]"#;
    script(steps, ACCOUNT).expect("passed", &[]);
}

#[test]
fn steps_follow_a_program_that_ran_to_its_end() {
    let case = "main = true\nstdout = 'hi'\nsteps = [{ get = 'total', returns = 3 }]";
    for ending in ["", "process.exit(0)"] {
        let source = format!("let total = 3; console.log('hi'); {ending}");
        script(case, &source).expect("passed", &[]);
    }
}

#[test]
fn a_wrong_step_is_explained() {
    let twice = "steps = [{ call = 'twice', args = [2], returns = 4 }]";
    script(twice, "export const twice = n => 2 * n").expect("passed", &[]);
    script(twice, "function twise(n) {}").expect("wrong_value", &["twise"]);
    script(twice, "function twice(n) { console.log(2 * n) }").expect("wrong_value", &["return"]);
    script(
        twice,
        "const twice = n => { const a = []; a.push(a); return a }",
    )
    .expect("wrong_value", &["contains itself"]);
    script(twice, "const twice = n => new Array(1e9)").expect("wrong_value", &["too large"]);
    script(twice, "function twice(n) {\n  return n.a.b }")
        .expect("crashed", &["TypeError", "main.js, line 2"]);
    script(twice, "function twice(n) {\n  return n n }")
        .expect("build_failed", &["SyntaxError", "main.js, line 2"]);
    let code = "steps = [{ do = 'let n = 1' }, { eval = 'twice(n)', returns = 2 }]";
    let result = script(code, "const twice = n => n").result(&[]).to_string();
    assert!(
        result.contains(r"let n = 1\nconsole.log(twice(n));"),
        "{result}"
    );
}

#[test]
fn a_crash_names_its_line_and_none_of_nodes() {
    let one = "stdout = '1'";
    script(one, "const n = 1;\nn = 2;").expect("crashed", &["`let`", "main.js, line 2"]);
    script(one, "\nprompt('Name')").expect("crashed", &["browser", "line 2"]);
    script(one, "throw 'oops'").expect("crashed", &["oops"]);
    script(one, "JSON.parse('{')").expect("crashed", &["SyntaxError"]);
    script(one, "if (1) {\nconsole.log(1").expect("build_failed", &["SyntaxError"]);
    script(one, "const f = () => f(); f()").expect("crashed", &["kept calling itself"]);
    let hoard = "const all = []; for (let n = 0; n < 1e4; n++) all.push(new Array(1e5).fill(n))";
    script(
        &format!("{one}\nlimits = {{ memory = '32MB', cpu = '20s' }}"),
        hoard,
    )
    .expect("memory_limit", &[]);

    let desk = script(one, "require('./lib/read')").file(
        "work/lib/read.js",
        "\n\nrequire('fs').readFileSync('none.txt')",
    );
    desk.expect("crashed", &["does not exist", "lib/read.js, line 3"]);
    assert!(!desk.result(&[]).to_string().contains("node:"));
}

#[test]
fn wrong_output_and_an_endless_loop_name_their_lines() {
    script("stdout = \"a\\nb\"", "console.log('a')\n\nconsole.log('B')")
        .expect("wrong_output", &["main.js, line 3"]);
    let source = "const start = Date.now();\nwhile (Date.now() - start < 60000) {}";
    script("stdout = 'a'", source).expect("timeout", &["main.js, line 2"]);
}

#[test]
fn draws_are_scripted_or_seeded() {
    let roll = "console.log(Math.floor(Math.random() * 6) + 1, require('crypto').randomInt(1, 7))";
    script("random = [0.5, 0.99]\nstdout = '4 6'", roll).expect("passed", &[]);
    script("random = [0.5]\nstdout = '4 6'", roll).expect("wrong_value", &["random"]);
    script("seed = 1\nstdout = '3 4'", roll).expect("passed", &[]);
}

#[test]
fn rules_read_the_scripts_that_are_loaded() {
    let rules = "forbid = ['for', 'sort', 'Math.max', 'recursion']\nallow_imports = ['fs']";
    let with_helper = |source: &str| {
        script(
            rules,
            "const { least } = require('./helper'); require('node:fs/promises') // for",
        )
        .file("work/helper.js", source)
        .file("work/old.js", "for (;;) {}")
    };
    with_helper("function sort(a) { return a }\nexports.least = a => sort(a)[0]")
        .expect("passed", &[]);
    for breach in [
        "[2, 1].sort()",
        "for (const a of []) {}",
        "const { max } = Math; max(1, 2)",
        "const down = n => n && down(n - 1)",
        "require('os')",
    ] {
        with_helper(&format!("\n{breach}")).expect("rule_broken", &["helper.js, line 2"]);
    }
}

#[test]
fn a_web_pages_script_is_not_taken_for_the_program() {
    Desk::new()
        .file("suite/q.toml", "[[case]]\nname = 'a'\nstdout = '1'")
        .file("work/sums.py", "print(1)")
        .file("work/index.html", "<script src=page.js></script>")
        .file("work/page.js", "alert(1)")
        .expect("passed", &[]);
}
