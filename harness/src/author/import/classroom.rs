//! GitHub Classroom's `autograding.json`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;
use serde_json::Value as Json;
use toml::{Table, Value};

use super::{Imported, table, text_of};

pub const PLACE: &str = ".github/classroom/autograding.json";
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
        source.join(PLACE)
    } else {
        source.to_owned()
    };
    let Autograding { tests } = serde_json::from_str(&text_of(&file)?)
        .with_context(|| format!("{} is not Classroom's autograding.json", file.display()))?;
    let has_points = tests
        .iter()
        .any(|test| number(&test.points).is_some_and(|points| points > 0.0));
    let (mut cases, mut marks) = (Vec::new(), 0.0);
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

    let written = test
        .output
        .as_deref()
        .unwrap_or_default()
        .replace("\r\n", "\n");
    let output = written.trim();
    let (compare, stdout) = match test.comparison.as_deref() {
        _ if written.is_empty() && !case.contains_key("stdin") => (None, String::new()),
        Some("exact") => {
            imported
                .note("`exact` became `lines`, which forgives spaces at the end of a line but not before the text.");
            (Some("lines"), output.to_owned())
        }
        Some("regex") => {
            let whole = format!("(?s:.*)(?:{written})(?s:.*)");
            Regex::new(&written)
                .map_err(|_| "its regex needs JavaScript, as look-around and back-references do")?;
            (Some("regex"), whole)
        }
        _ if output.is_empty() => (None, String::new()),
        _ if output.contains("..") || output.contains("[new]") => {
            (Some("regex"), format!("(?s).*{}.*", regex::escape(output)))
        }
        _ => (Some("pattern"), format!("...\n[..]{output}[..]\n...\n")),
    };
    case.extend(match compare {
        Some(compare) => table([("compare", compare.into()), ("stdout", stdout.into())]),
        None => table([("exit", 0.into())]),
    });
    for key in test.unknown.keys() {
        imported.note(format!(
            "The key `{key}` is not Classroom's, and was left out."
        ));
    }
    Ok(case)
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
