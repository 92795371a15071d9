//! Cases as TOML. Only the keys that differ are touched, so comments and layout stay.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike};

use crate::compare::show;
use crate::outcome::Value;
use crate::suite::{Action, Case, Comparison, Exchange, Exit, Expectation, Step, Trial, dialogue};

type Keys = Vec<(&'static str, Option<toml_edit::Value>)>;

/// The table of a question file's case, however the file spells it.
pub fn case_table(document: &mut DocumentMut, index: usize) -> Result<&mut dyn TableLike> {
    let item = document
        .get_mut("case")
        .and_then(|cases| cases.get_mut(index));
    item.and_then(Item::as_table_like_mut)
        .context("the question file has changed meanwhile")
}

/// Makes the table of `case` say `new`.
pub fn update(table: &mut dyn TableLike, case: &Case, new: &Trial) -> Result<()> {
    let old = &case.trial;
    set_changed(table, keys(old, case)?, keys(new, case)?);
    for ((_, before), (name, after)) in old.expect_files.iter().zip(&new.expect_files) {
        let files = table
            .get_mut("expect_files")
            .and_then(Item::as_table_like_mut);
        if let Some(files) = files.filter(|_| before != after) {
            // The name as it is written may have a `./` or backslashes that the loaded one has not.
            let is_it = |key: &&str| key.replace('\\', "/").trim_start_matches("./") == name;
            let key = files
                .iter()
                .map(|(key, _)| key)
                .find(is_it)
                .unwrap_or(name)
                .to_owned();
            set(files, &key, Some(text(after)));
        }
    }
    for (index, (before, after)) in old.steps.iter().zip(&new.steps).enumerate() {
        let step = table
            .get_mut("steps")
            .and_then(|steps| steps.get_mut(index))
            .and_then(Item::as_table_like_mut);
        let step = step.context("the question file has changed meanwhile")?;
        set_changed(
            step,
            step_keys(before, &old.comparison)?,
            step_keys(after, &new.comparison)?,
        );
    }
    Ok(())
}

/// A whole `[[case]]` for `new`, with the settings that `base` has in its own `table`.
pub fn new_case(
    name: &str,
    hidden: bool,
    table: &dyn TableLike,
    base: &Case,
    new: &Trial,
) -> Result<String> {
    const NOT_COPIED: [&str; 8] = [
        "name",
        "visibility",
        "hint",
        "weight",
        "steps",
        "forbid",
        "require",
        "allow_imports",
    ];
    let mut case = Table::new();
    set(&mut case, "name", Some(name.into()));
    set(&mut case, "visibility", hidden.then(|| "hidden".into()));
    let stated = keys(new, base)?;
    let is_stated = |key: &str| {
        stated
            .iter()
            .any(|(stated, _)| *stated == key.trim_end_matches("_file"))
    };
    for (key, item) in table
        .iter()
        .filter(|(key, _)| !NOT_COPIED.contains(key) && !is_stated(key))
    {
        set(
            &mut case,
            key,
            item.clone()
                .into_value()
                .ok()
                .map(|value| value.decorated(" ", "")),
        );
    }
    if !new.expect_files.is_empty() {
        let files: InlineTable = new
            .expect_files
            .iter()
            .map(|(name, contents)| (name, contents.as_str()))
            .collect();
        set(&mut case, "expect_files", Some(files.into()));
    }
    set(&mut case, "steps", steps(new)?);
    for ((key, value), (_, before)) in stated.into_iter().zip(keys(&base.trial, base)?) {
        let is_inherited =
            ["args", "exit", "seed", "random"].contains(&key) && !table.contains_key(key);
        if !is_inherited || written(&value) != written(&before) {
            set(&mut case, key, value);
        }
    }
    Ok(format!("[[case]]\n{case}"))
}

/// A question file's text with one more case at its end.
pub fn appended(file: &str, case: &str) -> String {
    format!("{}\n\n{case}", file.trim_end_matches('\n'))
}

fn keys(trial: &Trial, case: &Case) -> Result<Keys> {
    let exit = match trial.exit {
        Exit::Status(status) => i64::from(status).into(),
        Exit::Nonzero => "nonzero".into(),
        Exit::Any => "any".into(),
    };
    let mut keys: Keys = vec![
        ("args", Some(Array::from_iter(&trial.args).into())),
        ("exit", Some(exit)),
        ("seed", trial.seed.map(|seed| i64::from(seed).into())),
        (
            "random",
            trial
                .random
                .as_ref()
                .map(|draws| Array::from_iter(draws.iter().copied()).into()),
        ),
    ];
    match &trial.exchange {
        Exchange::Dialogue(turns) => {
            let session = dialogue::write(turns, &case.marker).context(
                "what is shown cannot be told from what is typed: give the question other delimiters, \
                 such as marker = [\"{{\", \"}}\"], and do not type EOF",
            )?;
            keys.push(("dialogue", Some(text(&session))));
        }
        Exchange::Pipes {
            stdin,
            stdout,
            stderr,
        } => keys.extend([
            (
                "stdin",
                Some(stdin)
                    .filter(|stdin| !stdin.is_empty())
                    .map(|stdin| text(stdin)),
            ),
            ("stdout", stdout.as_deref().map(text)),
            ("stderr", stderr.as_deref().map(text)),
        ]),
    }
    Ok(keys)
}

fn steps(trial: &Trial) -> Result<Option<toml_edit::Value>> {
    let mut steps = Array::new();
    for step in &trial.steps {
        let keys = step_keys(step, &trial.comparison)?
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        steps.push_formatted(
            toml_edit::Value::from(InlineTable::from_iter(keys)).decorated("\n  ", ""),
        );
    }
    steps.set_trailing_comma(true);
    steps.set_trailing("\n");
    Ok((!steps.is_empty()).then(|| steps.into()))
}

fn step_keys(step: &Step, of_case: &Comparison) -> Result<Keys> {
    let action = match step.action {
        Action::Call => "call",
        Action::New => "new",
        Action::Get => "get",
    };
    let (mut returns, mut returns_none, mut raises) = (None, None, None);
    match &step.expectation {
        Some(Expectation::Returns(Value::Nothing)) => returns_none = Some(true.into()),
        Some(Expectation::Returns(expected)) => returns = Some(value(expected)?),
        Some(Expectation::Raises(exception)) => raises = Some(exception.into()),
        None => {}
    }
    let regex = |how: &Comparison| {
        how.extract
            .as_ref()
            .map_or("", regex::Regex::as_str)
            .to_owned()
    };
    let (mode, extract) = (step.comparison.mode, regex(&step.comparison));
    Ok(vec![
        (action, Some(step.name.as_str().into())),
        (
            "args",
            Some(value(&Value::List(step.args.clone()))?).filter(|_| !step.args.is_empty()),
        ),
        ("returns", returns),
        ("returns_none", returns_none),
        ("raises", raises),
        ("private", step.private.map(Into::into)),
        (
            "compare",
            (mode != of_case.mode).then(|| format!("{mode:?}").to_lowercase().into()),
        ),
        (
            "extract",
            (extract != regex(of_case)).then(|| extract.into()),
        ),
        ("stdout", step.stdout.as_deref().map(one_line)),
    ])
}

fn value(neutral: &Value) -> Result<toml_edit::Value> {
    let unwritable = || format!("TOML cannot hold the value {}", show(neutral));
    let key = |key: &Value| match key {
        Value::Text(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        _ => None,
    };
    Ok(match neutral {
        Value::Bool(truth) => (*truth).into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => one_line(text),
        Value::List(items) => items.iter().map(value).collect::<Result<Array>>()?.into(),
        Value::Map { map } => {
            let pairs = map
                .iter()
                .map(|(name, item)| Ok((key(name).with_context(unwritable)?, value(item)?)));
            pairs.collect::<Result<InlineTable>>()?.into()
        }
        Value::Number { number } => number
            .parse::<f64>()
            .ok()
            .filter(|number| !number.is_finite())
            .with_context(unwritable)?
            .into(),
        Value::Nothing | Value::Set { .. } | Value::Other { .. } => anyhow::bail!(unwritable()),
    })
}

/// Between `'''`, as it looks on the screen, wherever TOML allows that.
fn text(text: &str) -> toml_edit::Value {
    let literal = format!("'''\n{text}'''").parse::<toml_edit::Value>().ok();
    let is_faithful =
        |value: &toml_edit::Value| value.as_str() == Some(text) && !text.contains('\r');
    literal
        .filter(|value| text.contains('\n') && is_faithful(value))
        .unwrap_or_else(|| one_line(text))
}

/// Every JSON string is a TOML string too, unless it holds DEL.
fn one_line(text: &str) -> toml_edit::Value {
    serde_json::Value::from(text)
        .to_string()
        .parse()
        .unwrap_or_else(|_| text.into())
}

fn set_changed(table: &mut dyn TableLike, old: Keys, new: Keys) {
    for ((_, before), (key, after)) in old.into_iter().zip(new) {
        if written(&before) != written(&after) && !table.contains_key(&format!("{key}_file")) {
            set(table, key, after);
        }
    }
}

fn set(table: &mut dyn TableLike, key: &str, new: Option<toml_edit::Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), new) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
}

fn written(value: &Option<toml_edit::Value>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}
