//! Reading a file given to `--adjust`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;

use super::adjustment::{Adjustment, Amount, Change, Part};
use crate::class::matching::NOT_UTF_8;
use crate::class::people::{ClassList, Finder, student_column};
use crate::class::table::{Row, Table, heading, unguarded};
use crate::suite::Suite;

const HEADINGS: &str = "it needs the headings student,part,set,add,reason,by";

pub struct Reader<'a> {
    pub suite: &'a Suite,
    pub class: &'a ClassList,
    pub finder: &'a Finder,
    /// The suite's, and those that it no longer has but that may have an adjustment to withdraw.
    pub parts: &'a [Part],
    pub now: Timestamp,
}

struct Columns {
    student: usize,
    part: Option<usize>,
    set: Option<usize>,
    add: Option<usize>,
    reason: Option<usize>,
    by: usize,
}

impl Reader<'_> {
    pub fn read(&self, file: &Path) -> Result<Vec<Adjustment>> {
        let has = |header: &[String], name: &str| header.iter().any(|text| heading(text) == name);
        let is_header = |header: &[String]| {
            student_column(header).is_some() && (has(header, "set") || has(header, "add"))
        };
        let table = Table::read(file, is_header)?.context(HEADINGS)?;
        let columns = Columns {
            student: student_column(&table.header).context(HEADINGS)?,
            part: table.column("part")?,
            set: table.column("set")?,
            add: table.column("add")?,
            reason: table.column("reason")?,
            by: table
                .column("by")?
                .with_context(|| format!("it does not say who decided: {HEADINGS}"))?,
        };
        // Without its part, a row would be taken for one about the total.
        let is_near = |name: &str| {
            table
                .header
                .iter()
                .any(|text| strsim::osa_distance(&heading(text), name) == 1)
        };
        let optional = [
            ("part", columns.part),
            ("set", columns.set),
            ("add", columns.add),
        ];
        if let Some((name, _)) = optional
            .iter()
            .find(|(name, column)| column.is_none() && is_near(name))
        {
            bail!("a heading looks like a misspelling of \"{name}\": {HEADINGS}");
        }
        let rows = table.rows.iter().filter_map(|row| {
            self.row(row, &columns)
                .with_context(|| format!("on line {}", row.line))
                .transpose()
        });
        rows.collect()
    }

    /// `None` for a row that only lists a student.
    fn row(&self, row: &Row, columns: &Columns) -> Result<Option<Adjustment>> {
        let text = |column: Option<usize>| column.map_or("", |column| unguarded(row.text(column)));
        let [student, part, set, add, reason, by] = [
            Some(columns.student),
            columns.part,
            columns.set,
            columns.add,
            columns.reason,
            Some(columns.by),
        ]
        .map(text);
        if [set, add, reason, by].concat().is_empty() {
            return Ok(None);
        }
        ensure!(
            ![student, part, reason, by]
                .concat()
                .contains(char::REPLACEMENT_CHARACTER),
            "a cell cannot be read. {NOT_UTF_8}"
        );
        let person = self
            .finder
            .find(student)
            .or_else(|| Some(self.class.group_named(student)?[0]));
        let person = person.with_context(|| format!("\"{student}\" is not the id or the name of exactly one student or group of this class"))?;
        let part = Part::named(part, self.parts)?;
        let change = self.change(part, set, add)?;
        ensure!(!by.is_empty(), "`by` is empty: say who decided this");
        ensure!(
            !reason.is_empty() || change == Change::Withdraw,
            "`reason` is empty: say why, for the student to read"
        );
        Ok(Some(Adjustment {
            student: self.class.people[person].id().into(),
            part: part.clone(),
            change,
            reason: reason.replace("\r\n", "\n"),
            by: by.into(),
            when: self.now,
        }))
    }

    fn change(&self, part: &Part, set: &str, add: &str) -> Result<Change> {
        if set.is_empty() && add.is_empty() {
            return Ok(Change::Withdraw);
        }
        ensure!(
            set.is_empty() || add.is_empty(),
            "both `set` and `add` are filled in: choose one"
        );
        let maximum = part
            .maximum(self.suite)
            .with_context(|| format!("the suite no longer has {part}"))?;
        let amount = |text: &str| {
            Amount::read(text).with_context(|| {
                format!("\"{text}\" is neither marks, such as -1.5, nor a percentage, such as -10%")
            })
        };
        if set.is_empty() {
            return amount(add).map(Change::Add);
        }
        ensure!(
            amount(set)?.fits(maximum),
            "{part} cannot be set to {set}: it is out of {maximum}"
        );
        amount(set).map(Change::Set)
    }
}
