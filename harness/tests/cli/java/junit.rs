//! JUnit's tests, each marked by itself. They need the jars that `.ci/install` fetches.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::desk::Desk;

const RIGHT: &str = include_str!("junit/right/Basket.java");
const FOLDER: &str = "src/test/java/shop";
const FIVE: &str = "inherited totals averages lists namesTheLast refuses usesSetUp together fluent asserts prints isQuick \
    assumes disabled discounts startsEmpty repeats made clears WithMore::counts WithMore::Deeper::sums InOrder::after \
    InOrder::before";
const FOUR: &str = "counts totals averages lists namesTheFirst namesTheLast inArray refuses throwsPastTheEnd usesSetUp \
    matches usesRule isQuick assumes ignored clears catchesAll usesVoucher expectsVoucher Discounts::discounts \
    Three::testStartsEmpty";

fn desk(basket: &str) -> Desk {
    let question = |file: &str, tests: &str| {
        let case = |test| {
            format!("[[case]]\nname = '{file}.{test}'\ntest = '{FOLDER}/{file}.java::{test}'\n")
        };
        let cases: String = tests.split(' ').map(case).collect();
        format!("runner = 'junit'\nprogram = 'Basket'\nsupport = ['{FOLDER}/Filled.java']\n{cases}")
    };
    Desk::new()
        .file("suite/five.toml", question("FiveTest", FIVE))
        .file("suite/four.toml", question("FourTest", FOUR))
        .file(
            &format!("suite/{FOLDER}/Filled.java"),
            include_str!("junit/suite/Filled.java"),
        )
        .file(
            &format!("suite/{FOLDER}/FiveTest.java"),
            include_str!("junit/suite/FiveTest.java"),
        )
        .file(
            &format!("suite/{FOLDER}/FourTest.java"),
            include_str!("junit/suite/FourTest.java"),
        )
        .file("work/src/main/java/shop/Basket.java", basket)
}

/// The right solution, with each text replaced by another.
fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(RIGHT.to_owned(), |source, (from, to)| {
        assert!(source.contains(from), "no {from}");
        source.replace(from, to)
    })
}

fn not_passed(result: &Value) -> Vec<&Value> {
    let questions = result["questions"].as_array().unwrap().iter();
    let cases = questions.flat_map(|question| question["cases"].as_array().unwrap());
    cases.filter(|case| case["verdict"] != "passed").collect()
}

#[track_caller]
fn assert_says(result: &Value, name: &str, words: &[&str]) {
    let case = not_passed(result)
        .into_iter()
        .find(|case| case["name"] == name)
        .unwrap();
    let message = case["details"].to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert!(
        !message.contains("turnmark") && !message.contains("at org."),
        "{message}"
    );
}

/// The tests that JUnit's own launcher does not pass, as `FILE.METHOD`.
fn not_passed_by_junit(desk: &Desk) -> BTreeSet<String> {
    let script = format!(
        "jars=$(printf '%s:' /usr/share/java/{{junit4,junit-*[a-z],opentest4j*[a-z],opentest4j,apiguardian-api,assertj-core,picocli,univocity-parsers}}.jar)own
         javac -J-XX:TieredStopAtLevel=1 -cp $jars -d own suite/{FOLDER}/*.java work/src/main/java/shop/*.java &&
         java -XX:TieredStopAtLevel=1 -ea -cp $jars org.junit.platform.console.ConsoleLauncher --scan-classpath own -n '.*' --reports-dir own"
    );
    let ran = Command::new("bash")
        .args(["-c", &script])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(desk.path("own/TEST-junit-jupiter.xml").exists(), "{ran:?}");
    let mut names = BTreeSet::new();
    for engine in ["jupiter", "vintage"] {
        let report = desk.read(&format!("own/TEST-junit-{engine}.xml"));
        for test in roxmltree::Document::parse(&report).unwrap().descendants() {
            if test
                .children()
                .any(|child| ["failure", "error", "skipped"].contains(&child.tag_name().name()))
            {
                let class = test
                    .attribute("classname")
                    .unwrap()
                    .trim_start_matches("shop.");
                let method = test
                    .attribute("name")
                    .unwrap()
                    .split(['(', '['])
                    .next()
                    .unwrap();
                names.insert(
                    format!("{class}${method}")
                        .replacen('$', ".", 1)
                        .replace('$', "::"),
                );
            }
        }
    }
    names
}

fn names(cases: &[&Value]) -> BTreeSet<String> {
    cases
        .iter()
        .map(|case| case["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn every_verdict_agrees_with_junit() {
    let wrong = changed(&[
        ("total += price", "total = price"),
        ("names.get(index)", "names.get(index + index)"),
        ("price >= 100", "price > 100"),
        ("price < 0", "price < -1"),
    ]);
    let desk = desk(&wrong);
    let result = desk.result(&["--jobs=1"]);
    assert_eq!(names(&not_passed(&result)), not_passed_by_junit(&desk));
    for file in ["FiveTest", "FourTest"] {
        assert_says(
            &result,
            &format!("{file}.totals"),
            &["7", "4", "tea and jam", "basket.total()"],
        );
        assert_says(
            &result,
            &format!("{file}.namesTheLast"),
            &["IndexOutOfBounds", "Basket.java, line 24"],
        );
    }
}

#[test]
fn a_tests_trouble_is_its_own() {
    let basket = changed(&[
        ("public int dearest() { return total; }", ""),
        (
            "public static class Voucher extends RuntimeException {}",
            "",
        ),
        ("names.clear();", "System.exit(0);"),
        (
            "System.out.println(",
            "for (long end = System.nanoTime() + 30_000_000_000L; System.nanoTime() < end;) {}\n System.out.println(",
        ),
    ]);
    let desk = desk(&basket)
        .file("suite/suite.toml", "limits = { cpu = '100ms' }")
        .file(
            "work/src/main/java/shop/Test.java",
            "package shop; class Test {}",
        )
        .file(
            "work/test/FourTest.java",
            "package shop; public class FourTest {}",
        );
    let result = desk.result(&["--jobs=1"]);
    let failed = not_passed(&result).into_iter();
    let verdicts: Vec<_> = failed
        .map(|case| format!("{} {}", case["name"], case["verdict"]).replace('"', ""))
        .collect();
    let expected = [
        "FiveTest.prints timeout",
        "FiveTest.disabled wrong_value",
        "FiveTest.clears ended_early",
        "FourTest.ignored wrong_value",
        "FourTest.clears ended_early",
        "FourTest.catchesAll build_failed",
        "FourTest.usesVoucher build_failed",
        "FourTest.expectsVoucher build_failed",
    ];
    assert_eq!(verdicts, expected, "{:#?}", not_passed(&result));
    assert_says(&result, "FiveTest.prints", &["Basket.java, line 28"]);
    assert_says(
        &result,
        "FourTest.catchesAll",
        &["`Basket` has no method `dearest()`"],
    );
    assert_says(&result, "FourTest.usesVoucher", &["class Voucher"]);
}

#[test]
fn what_the_suite_lacks_is_our_error() {
    let cases = "runner = 'junit'
        case = [
          { name = 'library', test = 'MockTest.java::mocks' },
          { name = 'jar', test = 'OneTest.java::one', classpath = ['/nowhere/lib.jar'] },
          { name = 'test', test = 'OneTest.java::once' },
          { name = 'form', test = 'ShyTest.java::one' },
        ]";
    let test = |start: &str| format!("{start} {{ @org.junit.Test public void one() {{}} }}");
    let result = Desk::new()
        .file("suite/q.toml", cases)
        .file(
            "suite/MockTest.java",
            test("import org.mockito.Mock; public class MockTest"),
        )
        .file("suite/OneTest.java", test("public class OneTest"))
        .file("suite/ShyTest.java", test("class ShyTest"))
        .file("work/Main.java", "class Main {}")
        .result(&["--jobs=1"]);
    let cases = not_passed(&result);
    let words = [
        "List its jar",
        "/nowhere/lib.jar",
        "It has `one`",
        "not public",
    ];
    assert_eq!(cases.len(), words.len());
    for (case, words) in cases.into_iter().zip(words) {
        assert!(
            case["verdict"] == "error" && case["message"].as_str().unwrap().contains(words),
            "{case:#}"
        );
    }
}

/// One JUnit 4 test with this body, beside a supplied enum.
fn small_desk(body: &str, basket: &str) -> Desk {
    let question = format!(
        "runner = 'junit'\nprogram = 'Basket'\nsupport = ['Kind.java']\n[[case]]\nname = 'it'\ntest = '{FOLDER}/OneTest.java::it'"
    );
    let test = format!(
        "package shop; public class OneTest {{ @org.junit.Test public void it() throws Exception {{ {body} }} }}"
    );
    Desk::new()
        .file("suite/q.toml", question)
        .file("suite/Kind.java", "package shop; enum Kind { A }")
        .file(&format!("suite/{FOLDER}/OneTest.java"), test)
        .file("work/Basket.java", format!("package shop;\n{basket}"))
}

#[test]
fn repeating_a_supplied_class_is_named_as_that() {
    let desk = small_desk(
        "new Basket(); Kind.A.name();",
        "class Basket {}\nenum Kind { A }",
    );
    desk.expect("build_failed", &["duplicate class"]);
}

#[test]
fn a_class_in_the_wrong_package_is_told_the_right_one() {
    let desk = small_desk("new Basket();", "");
    desk.write("work/Basket.java", "package store; class Basket {}");
    desk.expect("build_failed", &["must be `package shop;`"]);
}

#[test]
fn a_test_may_read_a_source_and_do_without_the_program() {
    let question = ["bag", "basket"]
        .map(|name| format!("[[case]]\nname = '{name}'\ntest = '{FOLDER}/OneTest.java::{name}'\n"));
    let test = r#"package shop; import org.junit.Test; public class OneTest {
        @Test public void bag() throws Exception { new Bag(); new java.io.FileReader("src/main/java/shop/Bag.java").close(); }
        @Test public void basket() { new Basket(); } }"#;
    let settings = "runner = 'junit'\nprogram = 'Basket'\n";
    let result = Desk::new()
        .file("suite/q.toml", format!("{settings}{}", question.concat()))
        .file(&format!("suite/{FOLDER}/OneTest.java"), test)
        .file("work/Bag.java", "package shop; class Bag {}")
        .result(&[]);
    let [failed] = not_passed(&result)[..] else {
        panic!("{result:#}");
    };
    assert_eq!(failed["name"], "basket");
    assert_eq!(failed["verdict"], "missing_program");
}
