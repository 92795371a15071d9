//! A suite's TOML with only some of its cases, and only the settings that those cases inherit.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::contents::Contents;
use crate::author::pack::toml_file;
use crate::outcome::{Marks, decode};
use crate::suite::file::Settings;
use crate::suite::{Case, Question, Suite};

pub fn rebuild(
    suite: &Suite,
    keeps: &dyn Fn(&Case) -> bool,
    contents: &mut Contents,
) -> Result<()> {
    if suite
        .questions
        .iter()
        .any(|question| question.file.is_dir())
    {
        // A plain folder has no TOML, and all its cases are public.
        let mut files = suite.own_paths.iter().filter(|path| path.is_file());
        return files.try_for_each(|path| contents.add(&name_of(path), path));
    }
    let mut kept = Vec::new();
    let mut unnamed = Marks::default();
    for question in &suite.questions {
        let mut table = read(&question.file)?;
        let cases = table
            .remove("case")
            .map(Value::try_into::<Vec<Table>>)
            .transpose()?
            .unwrap_or_default();
        let (mut own, mut left_out) = (Vec::new(), Vec::new());
        for (case, written) in question.cases.iter().zip(cases) {
            if keeps(case) {
                own.push(written)
            } else {
                left_out.push((case, written))
            }
        }
        left_out
            .iter()
            .for_each(|(_, written)| contents.withhold(written));
        let counted = question
            .cases
            .iter()
            .filter(|case| !case.weight.is_zero())
            .count();
        let marks = amount(&table, "marks").unwrap_or(Marks::whole(counted));
        let withheld = left_out
            .iter()
            .map(|(case, _)| case.weight)
            .chain(amount(&table, "withheld_weight"))
            .sum();
        if own.is_empty() {
            // Even its name may be private.
            unnamed = unnamed + marks;
        } else {
            kept.push(Kept {
                question,
                table,
                cases: own,
                marks,
                withheld,
            });
        }
    }

    let suite_file = suite
        .own_paths
        .iter()
        .find(|path| name_of(path).eq_ignore_ascii_case("suite.toml"));
    let written = suite_file
        .map(|path| read(path))
        .transpose()?
        .unwrap_or_default();
    let mut table = Table::from_iter([("title".into(), suite.title.clone().into())]);
    table.extend(chosen(
        &written,
        if contents.is_public {
            &["format"]
        } else {
            &["format", "release"]
        },
    ));
    let heirs: Vec<_> = kept
        .iter()
        .flat_map(|kept| kept.cases.iter().map(|case| vec![&kept.table, case]))
        .collect();
    table.extend(inherited(&written, &heirs));
    contents.carry(&mut table)?;
    contents.put("suite.toml", toml_file(&table))?;

    let mut free_id = "withheld".to_owned();
    while kept.iter().any(|kept| {
        kept.question.id == free_id || kept.question.file.with_extension("").ends_with(&free_id)
    }) {
        free_id += "-marks";
    }
    if !unnamed.is_zero() {
        let table = Table::from_iter([
            ("marks".into(), number(unnamed)),
            ("withheld_weight".into(), 1.into()),
        ]);
        contents.put(&format!("{free_id}.toml"), toml_file(&table))?;
    }
    kept.into_iter().try_for_each(|kept| kept.write(contents))
}

struct Kept<'a> {
    question: &'a Question,
    /// As written, without its cases.
    table: Table,
    cases: Vec<Table>,
    marks: Marks,
    /// The weight of the cases left out.
    withheld: Marks,
}

impl Kept<'_> {
    fn write(mut self, contents: &mut Contents) -> Result<()> {
        let mut table = chosen(&self.table, &["id", "title"]);
        table.insert("marks".into(), number(self.marks));
        if !self.withheld.is_zero() {
            table.insert("withheld_weight".into(), number(self.withheld));
        }
        table.extend(inherited(
            &self.table,
            &self.cases.iter().map(|case| vec![case]).collect::<Vec<_>>(),
        ));
        [&mut table]
            .into_iter()
            .chain(&mut self.cases)
            .try_for_each(|table| contents.carry(table))?;
        table.insert("case".into(), self.cases.into());
        contents.put(&name_of(&self.question.file), toml_file(&table))
    }
}

/// The settings of `outer` that reach some case. Each heir is the nearer tables of one case, which may override them.
fn inherited(outer: &Table, heirs: &[Vec<&Table>]) -> Table {
    let reaches = |overrides: &dyn Fn(&Table) -> bool| {
        heirs
            .iter()
            .any(|heir| !heir.iter().any(|near| overrides(near)))
    };
    let mut settings = Table::new();
    for (key, value) in outer {
        if Table::from_iter([(key.clone(), value.clone())])
            .try_into::<Settings>()
            .is_err()
        {
            continue;
        }
        if let Value::Table(parts) = value {
            let mut parts = parts.clone();
            parts.retain(|part, _| {
                reaches(&|near| near.get(key).is_some_and(|near| near.get(part).is_some()))
            });
            settings.extend((!parts.is_empty()).then(|| (key.clone(), parts.into())));
        } else if reaches(&|near| near.contains_key(key)) {
            settings.insert(key.clone(), value.clone());
        }
    }
    settings
}

fn chosen(table: &Table, keys: &[&str]) -> Table {
    keys.iter()
        .filter_map(|key| Some(((*key).to_owned(), table.get(*key)?.clone())))
        .collect()
}

fn read(path: &Path) -> Result<Table> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&bytes).replace("\r\n", "\n").parse()?)
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn amount(table: &Table, key: &str) -> Option<Marks> {
    Marks::from_decimal(table.get(key)?.clone().try_into().ok()?)
}

/// Exact, because these are sums of numbers that were read to six places.
fn number(marks: Marks) -> Value {
    marks
        .to_number()
        .as_i64()
        .map_or(marks.to_f64().into(), Value::from)
}
