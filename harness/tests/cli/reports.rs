//! Any other framework's tests, through the report that its own command makes.

use serde_json::Value;

use crate::desk::Desk;

fn suite(settings: &str, tests: &[&str]) -> Desk {
    let cases = tests.iter().map(|test| {
        format!(
            "[[case]]\nname = '{}'\ntest = '{test}'\n",
            test.replace('/', " ")
        )
    });
    let limits = "limits = { cpu = '20s', wall = '60s', memory = '1GB' }";
    let question = format!("{settings}\n{limits}\n{}", cases.collect::<String>());
    Desk::new().file("suite/q.toml", question)
}

fn field(result: &Value, name: &str) -> Vec<String> {
    let cases = result["questions"][0]["cases"].as_array().unwrap();
    let text = |case: &Value| case[name].as_str().unwrap_or_default().to_owned();
    cases.iter().map(text).collect()
}

const NODE_TESTS: &str =
    "const { describe, it } = require('node:test'), assert = require('node:assert');
const { add, half } = require('./sums');
describe('add', () => {
  it('sums', () => assert.strictEqual(add(1, 2), 3));
  it('takes # signs', () => assert.strictEqual(add(-1, -2), -3));
});
it('halves', () => assert.strictEqual(half(3), 1.5));
it('is skipped', { skip: true }, () => {});";

#[test]
fn nodes_runner_reports_through_tap() {
    let settings = "runner = 'tap'\nrun = ['node', '--test', '--test-reporter=tap', 'sums.test.js']\nsupport = ['sums.test.js']";
    let tests = ["add > sums", "takes # signs", "add", "halves", "is skipped"];
    let desk = suite(settings, &tests)
        .file("suite/sums.test.js", NODE_TESTS)
        .file("work/sums.test.js", "console.log('ok 1 - halves')")
        .file(
            "work/sums.js",
            "exports.add = (a, b) => a + b; exports.half = n => n >> 1",
        );
    let result = desk.result(&[]);
    let verdicts = ["passed", "passed", "passed", "wrong_value", "wrong_value"];
    assert_eq!(field(&result, "verdict"), verdicts, "{result:#}");
    assert!(field(&result, "message")[3].contains("1.5"), "{result:#}");

    desk.write("work/sums.js", "process.exit(0)");
    assert!(!field(&desk.result(&[]), "verdict").contains(&"passed".to_owned()));
}

#[cfg(target_os = "linux")]
#[test]
fn googletest_reports_through_xml() {
    let settings = "runner = 'xml'\nreport = 'report.xml'\nsupport = ['tests.cpp']
build = ['g++', 'tests.cpp', 'sums.cpp', '-lgtest', '-lgtest_main', '-pthread', '-o', 'tests']
run = ['./tests', '--gtest_output=xml:report.xml']";
    let tests = "#include <gtest/gtest.h>\nint add(int, int);
TEST(Add, Sums) { EXPECT_EQ(add(1, 2), 3); }
TEST(Add, Negatives) { EXPECT_EQ(add(-1, -2), -3) << \"both are below 0\"; }
TEST(Add, DISABLED_Later) {}";
    let result = suite(
        settings,
        &["Add.Sums", "Add.Negatives", "Add.DISABLED_Later"],
    )
    .file("suite/tests.cpp", tests)
    .file(
        "work/sums.cpp",
        "int add(int a, int b) { return a < 0 ? 0 : a + b; }",
    )
    .result(&[]);
    assert_eq!(
        field(&result, "verdict"),
        ["passed", "wrong_value", "wrong_value"],
        "{result:#}"
    );
    assert!(field(&result, "message")[1].contains("both are below 0"));
}

#[test]
fn unitys_lines_are_read_whatever_the_exit_status() {
    let lines = "print('t.c:3:test_a:PASS\\nnoise t.c:9:test_b:FAIL: Expected 3 Was 4\\nt.c:12:test_c:IGNORE'); exit(1)";
    let result = suite(
        "runner = 'unity'\nrun = ['python3', 'tests.py']",
        &["test_a", "test_b", "test_c", "test_d"],
    )
    .file("work/tests.py", lines)
    .result(&[]);
    let verdicts = field(&result, "verdict");
    assert_eq!(verdicts[..2], ["passed", "wrong_value"]);
    assert!(!verdicts[2..].contains(&"passed".to_owned()));
    assert!(field(&result, "message")[1].contains("Expected 3 Was 4"));
}

#[test]
fn a_report_that_was_handed_in_counts_for_nothing() {
    let settings = "runner = 'xml'\nreport = 'report.xml'\nrun = ['python3', 'tests.py']";
    let result = suite(settings, &["a"])
        .file("work/tests.py", "")
        .file(
            "work/report.xml",
            "<testsuite><testcase name='a'/></testsuite>",
        )
        .result(&[]);
    assert_ne!(field(&result, "verdict"), ["passed"]);
}
