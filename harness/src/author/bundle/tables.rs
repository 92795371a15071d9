//! A suite's TOML with only some of its cases, and only the settings that those cases inherit.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::contents::Contents;
use crate::author::pack::{number, toml_file};
use crate::outcome::{Marks, decode};
use crate::report::text::full_name;
use crate::suite::file::Settings;
use crate::suite::{Case, Exchange, Question, Suite, has_extension, is_suite_file, listing};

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
        return rebuild_plain(suite, contents);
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
        let mut own = Vec::new();
        let mut left_out = Vec::new();
        for (case, mut written) in question.cases.iter().zip(cases) {
            if keeps(case) {
                drop_withheld_needs(&mut written, question, case, keeps, contents);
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

    let heirs: Vec<_> = kept
        .iter()
        .flat_map(|kept| kept.cases.iter().map(|case| vec![&kept.table, case]))
        .collect();
    let cases: Vec<&Case> = suite
        .cases()
        .map(|(_, case)| case)
        .filter(|case| keeps(case))
        .collect();
    write_suite_file(suite, &heirs, &cases, contents)?;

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
    kept.into_iter()
        .try_for_each(|kept| kept.write(keeps, contents))
}

/// The cases that `case` needs, among those that the bundle keeps.
pub fn kept_needs(question: &Question, case: &Case, keeps: &dyn Fn(&Case) -> bool) -> Vec<String> {
    let is_kept = |name: &&String| {
        question
            .cases
            .iter()
            .any(|other| other.name == **name && keeps(other))
    };
    case.needs.iter().filter(is_kept).cloned().collect()
}

fn drop_withheld_needs(
    written: &mut Table,
    question: &Question,
    case: &Case,
    keeps: &dyn Fn(&Case) -> bool,
    contents: &mut Contents,
) {
    let needs = kept_needs(question, case, keeps);
    if needs.len() < case.needs.len() {
        written.insert("needs".into(), needs.into());
        contents.warn(format!(
            "{} needs a case that is not public, so students may see it earn marks that it will not get",
            full_name(&question.id, &case.name)
        ));
    }
}

/// The cases of a plain folder all have the same visibility, so all of them are kept.
fn rebuild_plain(suite: &Suite, contents: &mut Contents) -> Result<()> {
    for path in listing(&suite.folder)? {
        let is_of_a_case = ["in", "out", "ans"]
            .iter()
            .any(|end| has_extension(&path, end));
        if is_of_a_case && suite.own_paths.contains(&path.canonicalize()?) {
            contents.add(&name_of(&path), &path)?;
        }
    }
    if suite_file(suite)?.is_some() {
        let cases: Vec<&Case> = suite.cases().map(|(_, case)| case).collect();
        write_suite_file(suite, &[Vec::new()], &cases, contents)?;
    }
    Ok(())
}

fn suite_file(suite: &Suite) -> Result<Option<Table>> {
    let entries = listing(&suite.folder)?;
    let path = entries.iter().find(|path| is_suite_file(path));
    path.map(|path| read(path)).transpose()
}

fn write_suite_file(
    suite: &Suite,
    heirs: &[Vec<&Table>],
    cases: &[&Case],
    contents: &mut Contents,
) -> Result<()> {
    let written = suite_file(suite)?.unwrap_or_default();
    let mut table = Table::from_iter([("title".into(), suite.title.clone().into())]);
    table.extend(chosen(&written, &["format", "due", "late"]));
    if !contents.is_public {
        table.extend(chosen(&written, &["release", "manual"]));
    }
    table.extend(inherited(&written, heirs));
    drop_unused_commands(&mut table, cases);
    contents.carry(&mut table)?;
    contents.put("suite.toml", toml_file(&table))
}

/// Not every case that inherits a checker or a player uses it, and it may give away those that do.
fn drop_unused_commands(table: &mut Table, cases: &[&Case]) {
    let runs = || cases.iter().filter_map(|case| case.trial.run_case());
    if runs().all(|run| run.checker.is_none()) {
        table.remove("checker");
    }
    if !runs().any(|run| matches!(run.exchange, Exchange::Player(_))) {
        table.remove("player");
    }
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
    fn write(mut self, keeps: &dyn Fn(&Case) -> bool, contents: &mut Contents) -> Result<()> {
        let mut table = chosen(&self.table, &["id", "title", "scoring"]);
        table.insert("marks".into(), number(self.marks));
        if !self.withheld.is_zero() {
            table.insert("withheld_weight".into(), number(self.withheld));
        }
        table.extend(inherited(
            &self.table,
            &self.cases.iter().map(|case| vec![case]).collect::<Vec<_>>(),
        ));
        let cases: Vec<&Case> = self
            .question
            .cases
            .iter()
            .filter(|case| keeps(case))
            .collect();
        drop_unused_commands(&mut table, &cases);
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
