//! `adjustments.json`: every adjustment ever made, from which follow those that are in force.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::adjustment::{Adjustment, Change, Part};
use super::adjustments_csv::Reader;
use super::history::{Event, History};
use crate::class::folder::files;
use crate::class::people::{ClassList, Finder};
use crate::suite::Suite;

const FILE: &str = "adjustments.json";

#[derive(Default)]
pub struct Adjustments {
    /// Oldest first.
    all: Vec<Adjustment>,
    /// The indices of those about each piece of work, by the first of the people who share it.
    by_work: HashMap<usize, Vec<usize>>,
    /// Those who have adjustments but are not in the class.
    pub unknown: BTreeSet<String>,
    /// Those with a row that gives a reason but no marks, and has nothing to withdraw.
    pub without_effect: BTreeSet<String>,
}

/// An adjustment, and whether no later one has replaced or withdrawn it.
pub struct Entry<'a> {
    pub adjustment: &'a Adjustment,
    pub is_in_force: bool,
}

impl Adjustments {
    /// Those kept in `out`, and then each row of `given` that says something new.
    pub fn gather(
        out: &Path,
        given: &[PathBuf],
        suite: &Suite,
        class: &ClassList,
        history: &mut History,
    ) -> Result<Self> {
        let finder = class.finder();
        let mut adjustments = Self::default();
        let mut parts = Part::all(suite);
        for mut adjustment in files::kept::<Vec<Adjustment>>(&out.join(FILE))? {
            adjustment.student = finder.id_of_kept(&adjustment.student);
            match Part::named(&adjustment.part.name(), &parts) {
                // A part keeps its adjustments when only the letter case of its name changes.
                Ok(part) if !parts.contains(&adjustment.part) => adjustment.part = part.clone(),
                Err(_) if !parts.contains(&adjustment.part) => parts.push(adjustment.part.clone()),
                _ => {}
            }
            adjustments.push(adjustment, class, &finder);
        }
        let reader = Reader {
            suite,
            class,
            finder: &finder,
            parts: &parts,
            now: history.now,
        };
        let mut pending = Self::default();
        for file in given {
            let rows = reader
                .read(file)
                .with_context(|| format!("cannot use the adjustments in {}", file.display()))?;
            rows.into_iter()
                .for_each(|row| pending.push(row, class, &finder));
        }
        // The same files are often given again, perhaps with rows added. Only what is new is taken.
        for row in &pending.all {
            let Some(work) = work_of(row, class, &finder) else {
                continue;
            };
            let is_last_word = pending
                .rivals(work, row)
                .last()
                .is_some_and(|last| std::ptr::eq(*last, row));
            let kept = adjustments.rivals(work, row);
            let is_new = match kept.last() {
                Some(last) if is_last_word => !last.says_the_same(row),
                Some(_) => !kept.iter().any(|kept| kept.says_the_same(row)),
                None => row.change != Change::Withdraw,
            };
            if kept.is_empty() && !is_new && !row.reason.is_empty() {
                adjustments.without_effect.insert(row.student.clone());
            }
            if is_new {
                history.add(&Event {
                    student: &row.student,
                    part: &row.part.name(),
                    change: &row.change.to_string(),
                    reason: &row.reason,
                    by: &row.by,
                });
                adjustments.push(row.clone(), class, &finder);
            }
        }
        Ok(adjustments)
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::keep(&out.join(FILE), &self.all)
    }

    /// Those about this person or their group, oldest first.
    pub fn of(&self, person: usize, class: &ClassList) -> Vec<Entry<'_>> {
        let own = self.about(class.members(person)[0]);
        let entry = |(index, adjustment): (usize, &&'_ Adjustment)| {
            let is_replaced = own[index + 1..]
                .iter()
                .any(|later| later.rivals(adjustment));
            Entry {
                adjustment: own[index],
                is_in_force: !is_replaced && adjustment.change != Change::Withdraw,
            }
        };
        own.iter().enumerate().map(entry).collect()
    }

    pub fn in_force(&self, person: usize, class: &ClassList) -> Vec<&Adjustment> {
        let entries = self.of(person, class).into_iter();
        entries
            .filter(|entry| entry.is_in_force)
            .map(|entry| entry.adjustment)
            .collect()
    }

    fn about(&self, work: usize) -> Vec<&Adjustment> {
        self.by_work
            .get(&work)
            .into_iter()
            .flatten()
            .map(|&index| &self.all[index])
            .collect()
    }

    fn push(&mut self, adjustment: Adjustment, class: &ClassList, finder: &Finder) {
        match work_of(&adjustment, class, finder) {
            Some(work) => self.by_work.entry(work).or_default().push(self.all.len()),
            None => {
                self.unknown.insert(adjustment.student.clone());
            }
        }
        self.all.push(adjustment);
    }

    fn rivals(&self, work: usize, adjustment: &Adjustment) -> Vec<&Adjustment> {
        let mut rivals = self.about(work);
        rivals.retain(|other| other.rivals(adjustment));
        rivals
    }
}

fn work_of(adjustment: &Adjustment, class: &ClassList, finder: &Finder) -> Option<usize> {
    Some(class.members(finder.find(&adjustment.student)?)[0])
}
