//! Cases as TOML. Only the keys that differ are touched, so comments and layout stay.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike};

use crate::author::run_trial::RunTrial;
use crate::compare::show;
use crate::outcome::{Request, Value, Visibility};
use crate::suite::{
    Case, Comparison, Content, Exchange, Exit, Expectation, SET_TYPE, Step, dialogue,
};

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
pub fn update(table: &mut dyn TableLike, case: &Case, new: &RunTrial) -> Result<()> {
    let old = &run_of(case)?;
    set_changed(table, keys(old, case)?, keys(new, case)?);
    for (before, after) in old.run.expect_files.iter().zip(&new.run.expect_files) {
        let name = &after.name;
        let (Content::Text(before), Content::Text(after)) = (&before.content, &after.content)
        else {
            continue;
        };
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
    for (index, (before, after)) in old.run.steps().iter().zip(new.run.steps()).enumerate() {
        let step = table
            .get_mut("steps")
            .and_then(|steps| steps.get_mut(index))
            .and_then(Item::as_table_like_mut);
        let step = step.context("the question file has changed meanwhile")?;
        set_changed(
            step,
            step_keys(before, &old.run.comparison)?,
            step_keys(after, &new.run.comparison)?,
        );
    }
    Ok(())
}

/// A whole `[[case]]` for `new`, with the settings that `base` has in its own `table`.
pub fn new_case(
    name: &str,
    visibility: Visibility,
    table: &dyn TableLike,
    base: &Case,
    new: &RunTrial,
) -> Result<String> {
    const NOT_COPIED: [&str; 9] = [
        "name",
        "needs",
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
    set(
        &mut case,
        "visibility",
        (visibility == Visibility::Hidden).then(|| "hidden".into()),
    );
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
    if !new.run.expect_files.is_empty() {
        let files: InlineTable = new
            .run
            .expect_files
            .iter()
            .filter_map(|file| Some((&file.name, file.content.as_text()?)))
            .collect();
        set(&mut case, "expect_files", Some(files.into()));
    }
    set(&mut case, "steps", steps(new)?);
    for ((key, value), (_, before)) in stated.into_iter().zip(keys(&run_of(base)?, base)?) {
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

fn run_of(case: &Case) -> Result<RunTrial> {
    RunTrial::of(&case.trial).context("the case does not run the program")
}

fn keys(trial: &RunTrial, case: &Case) -> Result<Keys> {
    let exit = match trial.run.exit {
        Exit::Status(status) => i64::from(status).into(),
        Exit::Nonzero => "nonzero".into(),
        Exit::Any => "any".into(),
    };
    let mut keys: Keys = vec![
        ("args", Some(Array::from_iter(&trial.run.args).into())),
        ("exit", Some(exit)),
        ("seed", trial.setup.seed.map(|seed| i64::from(seed).into())),
        (
            "random",
            trial
                .setup
                .random
                .as_ref()
                .map(|draws| Array::from_iter(draws.iter().copied()).into()),
        ),
    ];
    match &trial.run.exchange {
        Exchange::Dialogue(turns) => {
            let session = dialogue::write(turns, &case.marker).context(
                "what is shown cannot be told from what is typed: give the question other delimiters, \
                 such as marker = [\"{{\", \"}}\"], and do not type EOF",
            )?;
            keys.push(("dialogue", Some(text(&session))));
        }
        Exchange::Player(_) => {}
        Exchange::Pipes { stdout, stderr, .. } => keys.extend([
            (
                "stdin",
                trial.stdin().filter(|stdin| !stdin.is_empty()).map(text),
            ),
            (
                "stdout",
                stdout.as_ref().and_then(Content::as_text).map(text),
            ),
            ("stderr", stderr.as_deref().map(text)),
        ]),
    }
    Ok(keys)
}

fn steps(trial: &RunTrial) -> Result<Option<toml_edit::Value>> {
    let mut steps = Array::new();
    for step in trial.run.steps() {
        let keys = step_keys(step, &trial.run.comparison)?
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
    let action = match step.request {
        Request::Call { .. } => "call",
        Request::New { .. } => "new",
        Request::Get { .. } => "get",
        Request::Set { .. } => "set",
        Request::Do { .. } => "do",
        Request::Eval { .. } => "eval",
    };
    let given = match &step.request {
        Request::Set { value: given, .. } => Some(value(given)?),
        _ => None,
    };
    let mut returns = None;
    let mut returns_none = None;
    let mut raises = None;
    let mut message = None;
    match &step.expectation {
        Some(Expectation::Returns(Value::Nothing)) => returns_none = Some(true.into()),
        Some(Expectation::Returns(Value::Set { set }))
            if step.type_name.as_deref() == Some(SET_TYPE) =>
        {
            returns = Some(value(&Value::List(set.clone()))?);
        }
        Some(Expectation::Returns(expected)) => returns = Some(value(expected)?),
        Some(Expectation::Raises {
            name,
            message: text,
        }) => {
            raises = Some(name.into());
            message = text.as_deref().map(one_line);
        }
        None => {}
    }
    let regex = |how: &Comparison| {
        how.extract
            .as_ref()
            .map_or("", regex::Regex::as_str)
            .to_owned()
    };
    let mode = step.comparison.mode;
    let extract = regex(&step.comparison);
    let args = step.request.args();
    Ok(vec![
        (action, Some(one_line(step.request.subject()))),
        (
            "args",
            Some(value(&Value::List(args.to_vec()))?).filter(|_| !args.is_empty()),
        ),
        ("value", given),
        ("returns", returns),
        ("returns_none", returns_none),
        ("shows", step.shows.as_deref().map(one_line)),
        ("type", step.type_name.as_deref().map(one_line)),
        ("raises", raises),
        ("message", message),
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
    let unwritable = || {
        format!(
            "TOML cannot hold the value {}",
            show(neutral, crate::outcome::Spelling::NEUTRAL)
        )
    };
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
        (None, Some(new)) => {
            // In an inline table, the space before the brace belongs to the last value.
            let last = table
                .iter_mut()
                .last()
                .and_then(|(_, last)| last.as_value_mut());
            if let Some(decor) = last.map(toml_edit::Value::decor_mut)
                && decor.suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
            {
                decor.set_suffix("");
            }
            table.insert(key, new.into());
        }
        (_, None) => drop(table.remove(key)),
    }
}

fn written(value: &Option<toml_edit::Value>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}
