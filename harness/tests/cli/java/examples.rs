//! Tables of small programs, each with a case and what should come of it.
//!
//! A JVM takes seconds to warm up, so a table is marked as one submission with a question for each program.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::desk::Desk;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    /// Also the `program`.
    name: String,
    /// The text of `NAME.java`.
    source: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    case: String,
    verdict: Option<String>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    avoids: Vec<String>,
    /// How many times the case is run.
    times: Option<usize>,
}

pub fn read(table: &str) -> Vec<Example> {
    let mut read: BTreeMap<String, Vec<Example>> = toml::from_str(table).unwrap();
    read.remove("example").unwrap()
}

pub fn lay_out(examples: &[Example]) -> Desk {
    let desk = Desk::new();
    for (index, example) in examples.iter().enumerate() {
        let Example { name, case, .. } = example;
        let cases = (0..example.times.unwrap_or(1))
            .map(|time| format!("[[case]]\nname = '{time}'\n{case}\n"));
        let cases: String = cases.collect();
        desk.write(
            &format!("suite/{index:02}.toml"),
            format!("program = '{name}'\n{cases}"),
        );
        if let Some(source) = &example.source {
            desk.write(&format!("work/{name}.java"), source);
        }
        for (file, text) in &example.files {
            desk.write(&format!("work/{file}"), text);
        }
    }
    desk
}

#[track_caller]
pub fn check(examples: &[Example], result: &Value) {
    let questions = result["questions"].as_array().unwrap();
    assert_eq!(questions.len(), examples.len());
    let mut faults = Vec::new();
    for (example, question) in examples.iter().zip(questions) {
        for case in question["cases"].as_array().unwrap() {
            let message = case["message"].as_str().unwrap_or_default();
            let is_right = case["verdict"] == example.verdict.as_deref().unwrap_or("passed")
                && example.says.iter().all(|words| message.contains(words))
                && !example.avoids.iter().any(|words| message.contains(words));
            if !is_right {
                faults.push(format!("{}: {}\n{message}", example.name, case["verdict"]));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
