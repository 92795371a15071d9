//! C and C++: building, diagnosis, steps and `memcheck`.
#![cfg(target_os = "linux")]

mod beginners;
mod building;
mod diagnosis;
mod memory;
mod rules;
mod steps;
mod steps_in_cpp;

use serde_json::Value;

use crate::desk::Desk;

/// The staff's results of every case, from one run.
struct Marked(Vec<Value>);

impl Marked {
    fn of(desk: &Desk) -> Self {
        let result = desk.result(&[]);
        let questions = result["questions"].as_array().unwrap().iter();
        Self(
            questions
                .flat_map(|question| question["cases"].as_array().unwrap().clone())
                .collect(),
        )
    }

    /// One question, and a submission of one file.
    fn file(question: &str, name: &str, source: &str) -> Self {
        Self::of(
            &Desk::new()
                .file("suite/q.toml", question)
                .file(&format!("work/{name}"), source),
        )
    }

    #[track_caller]
    fn case(&self, name: &str) -> &Value {
        self.0.iter().find(|case| case["name"] == name).unwrap()
    }

    /// Asserts a case's verdict, and that its message holds each of `words`.
    #[track_caller]
    fn expect(&self, name: &str, verdict: &str, words: &[&str]) -> &Self {
        let case = self.case(name);
        assert_eq!(case["verdict"], verdict, "{case:#}");
        for word in words {
            assert!(
                case["message"].as_str().unwrap().contains(word),
                "no {word:?} in {case:#}"
            );
        }
        self
    }

    /// Asserts that every case passed, but for those whose names start with "wrong".
    #[track_caller]
    fn expect_the_rest_to_pass(&self) {
        for case in &self.0 {
            let is_wrong = case["name"].as_str().unwrap().starts_with("wrong");
            assert_eq!(case["verdict"] != "passed", is_wrong, "{case:#}");
        }
    }

    /// As `name = value`.
    fn variables(&self, name: &str) -> Vec<String> {
        let variables = self.case(name)["details"]["variables"]
            .as_array()
            .into_iter()
            .flatten();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        variables
            .map(|variable| format!("{} = {}", text(&variable["name"]), text(&variable["value"])))
            .collect()
    }
}
