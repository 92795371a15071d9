//! Reading the cases of a result.

use serde_json::Value;

use crate::desk::Desk;

/// Every case, after checking that a cold start gives just the same result.
#[track_caller]
pub fn warm_and_cold(desk: &Desk) -> Vec<Value> {
    let (warm, cold) = (cases(desk, &[]), cases(desk, &["--cold"]));
    for (warm, cold) in warm.iter().zip(&cold) {
        assert_eq!(warm, cold, "warm: {warm:#}\ncold: {cold:#}");
    }
    warm
}

pub fn cases(desk: &Desk, flags: &[&str]) -> Vec<Value> {
    let result = desk.result(flags);
    let questions = result["questions"].as_array().unwrap().iter();
    questions
        .flat_map(|question| question["cases"].as_array().unwrap().clone())
        .collect()
}

pub fn verdicts(cases: &[Value]) -> String {
    let verdicts = cases.iter().map(|case| case["verdict"].as_str().unwrap());
    verdicts.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn says(case: &Value, words: &str) {
    let message = case["message"].as_str().unwrap_or_default();
    assert!(message.contains(words), "no {words:?} in {case:#}");
}

/// What the staff read at a terminal, with its lines joined.
pub fn report(desk: &Desk) -> String {
    let arguments = ["run", "suite", "work", "--audience=staff"];
    let output = desk.turnmark(&arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A desk whose `python3` has pytest.
#[cfg(target_os = "linux")]
pub fn with_pytest() -> Desk {
    let pytest = crate::desk::installed("python", "pytest");
    let path = format!("{}:/usr/bin:/bin", pytest.parent().unwrap().display());
    Desk::new().env("PATH", &path)
}

/// A question with a case for each test.
pub fn question(settings: &str, tests: &[impl AsRef<str>]) -> String {
    let cases = tests.iter().map(|test| {
        let test = test.as_ref();
        format!("[[case]]\nname = {test:?}\ntest = {test:?}\n")
    });
    format!("{settings}\n{}", cases.collect::<String>())
}

/// Such as "n = 1; total = 2".
#[cfg(target_os = "linux")]
pub fn variables(case: &Value) -> String {
    let listed = case["details"]["variables"]
        .as_array()
        .into_iter()
        .flatten();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let pairs = listed.map(|each| format!("{} = {}", text(&each["name"]), text(&each["value"])));
    pairs.collect::<Vec<_>>().join("; ")
}

/// The one case of a program main.py.
#[track_caller]
pub fn only(case: &str, source: &str) -> Value {
    warm_and_cold(&Desk::with_case(case, "main.py", source)).remove(0)
}
