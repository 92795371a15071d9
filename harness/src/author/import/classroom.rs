//! GitHub Classroom's `autograding.json`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde::Deserialize;
use serde_json::Value as Json;
use toml::{Table, Value};

use super::{Imported, table, text_of};

pub const PATH: &str = ".github/classroom/autograding.json";
const INSTALLERS: [&str; 7] = ["sudo", "apt", "apt-get", "pip", "pip3", "curl", "wget"];

#[derive(Deserialize)]
struct Autograding {
    tests: Vec<Test>,
}

/// Real files omit keys, set them to null, and quote their numbers.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Test {
    name: Option<String>,
    setup: Option<String>,
    run: Option<String>,
    input: Option<String>,
    output: Option<String>,
    comparison: Option<String>,
    timeout: Json,
    points: Json,
    #[serde(flatten)]
    unknown: BTreeMap<String, Json>,
}

pub fn read(source: &Path, imported: &mut Imported) -> Result<()> {
    let file = if source.is_dir() {
        source.join(PATH)
    } else {
        source.to_owned()
    };
    let Autograding { tests } = serde_json::from_str(&text_of(&file)?)
        .with_context(|| format!("{} is not Classroom's autograding.json", file.display()))?;
    // Read as Classroom's, such a test would expect nothing, and so pass a wrong program.
    let is_classroom_50 =
        |key: &String| ["expected", "expected-file", "exit-code"].contains(&&**key);
    ensure!(
        !tests
            .iter()
            .any(|test| test.unknown.keys().any(is_classroom_50)),
        "{} holds Classroom 50's tests, which turnmark cannot import",
        file.display()
    );
    let has_points = tests
        .iter()
        .any(|test| number(&test.points).is_some_and(|points| points > 0.0));
    let mut cases = Vec::new();
    let mut marks = 0.0;
    for (index, test) in tests.iter().enumerate() {
        let name = filled(&test.name).map_or(format!("test {}", index + 1), str::to_owned);
        match case(&name, test, imported) {
            Ok(mut case) => {
                let points = number(&test.points).unwrap_or_default();
                case.extend(has_points.then(|| ("weight".into(), points.into())));
                marks += points;
                cases.push(case);
            }
            Err(why) => imported.note(format!("{name} was left out, because {why}.")),
        }
    }
    imported.note("Each case runs in a fresh copy of the work, so none can use what an earlier one built or wrote.");
    imported.note("Commands run the student's copy of any test file. Put your own in `support`.");
    imported.question(
        "tests",
        if has_points {
            table([("marks", marks.into())])
        } else {
            Table::new()
        },
        cases,
    );
    Ok(())
}

fn case(name: &str, test: &Test, imported: &mut Imported) -> Result<Table, &'static str> {
    let mut case = table([("name", name.into())]);
    match filled(&test.setup) {
        Some(setup)
            if setup
                .split_whitespace()
                .any(|word| INSTALLERS.contains(&word)) =>
        {
            imported.note(format!(
                "The setup `{setup}` was left out: builds have no network. Install that first."
            ));
        }
        setup => case.extend(setup.map(|setup| ("build".into(), command(setup)))),
    }
    case.insert(
        "run".into(),
        command(filled(&test.run).ok_or("it has no `run`")?),
    );
    let seconds = (number(&test.timeout)
        .filter(|minutes| *minutes > 0.0)
        .unwrap_or(1.0)
        * 60.0)
        .clamp(1.0, 3600.0);
    let time = Value::from(format!("{seconds}s"));
    case.insert(
        "limits".into(),
        table([
            ("cpu", time.clone()),
            ("wall", time),
            ("memory", "2GB".into()),
        ])
        .into(),
    );
    case.extend(
        test.input
            .clone()
            .filter(|input| !input.is_empty())
            .map(|input| ("stdin".into(), input.into())),
    );

    case.extend(expectation(test, imported)?);
    for key in test.unknown.keys() {
        imported.note(format!(
            "The key `{key}` is not Classroom's, and was left out."
        ));
    }
    Ok(case)
}

/// Classroom trims both ends of the output and of the expected text, however it compares them.
fn expectation(test: &Test, imported: &mut Imported) -> Result<Table, &'static str> {
    let written = test
        .output
        .as_deref()
        .unwrap_or_default()
        .replace("\r\n", "\n");
    let text = written.trim();
    let stdout =
        |compare: &str, text: &str| table([("compare", compare.into()), ("stdout", text.into())]);
    let only_exit = || table([("exit", 0.into())]);
    if written.is_empty() && test.input.as_deref().is_none_or(str::is_empty) {
        return Ok(only_exit());
    }
    Ok(match test.comparison.as_deref() {
        // A right program may print the opening space or leave it out, and only a regex can allow both.
        Some("exact") if !text.is_empty() && !written.starts_with(text) => {
            stdout("regex", &format!(r"\s*{}\s*", regex::escape(text)))
        }
        Some("exact") => {
            imported.note("`exact` became `lines`, which forgives spaces at the end of a line but not before the text.");
            stdout("lines", text)
        }
        Some("regex") => {
            Regex::new(&written).map_err(
                |_| "its regex uses what ours lack, such as look-around or a back-reference",
            )?;
            stdout("regex", &anywhere(&written))
        }
        _ if text.is_empty() => only_exit(),
        _ if text.contains("..") || text.contains("[new]") => {
            stdout("regex", &anywhere(&regex::escape(text)))
        }
        _ => stdout("pattern", &format!("...\n[..]{text}[..]\n...\n")),
    })
}

/// A regex for a whole output in which `regex` matches, once the output is trimmed.
fn anywhere(regex: &str) -> String {
    let mut regex = regex.to_owned();
    if let Some(rest) = regex.strip_prefix('^') {
        regex = format!(r"^\s*{rest}");
    }
    if let Some(rest) = regex.strip_suffix('$')
        && (rest.len() - rest.trim_end_matches('\\').len()).is_multiple_of(2)
    {
        regex = format!(r"{rest}\s*$");
    }
    format!("(?s:.*)(?:{regex})(?s:.*)")
}

/// Plain words need no shell, and so work on Windows too.
fn command(line: &str) -> Value {
    let is_plain = line
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || " -_./+,:".contains(letter));
    if is_plain {
        line.split_whitespace().collect()
    } else {
        vec!["sh", "-c", line]
    }
    .into()
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref()
        .map(str::trim)
        .filter(|text| !text.is_empty())
}

fn number(value: &Json) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
}
