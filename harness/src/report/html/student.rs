//! One student of a class's report. What lists and totals need is kept at hand, and the rest goes to the store.

use std::io;

use serde::Serialize;
use serde_json::{Number, Value, json};

use super::case::{Badge, losses, outcome};
use super::files::store_files;
use super::input::{AdjustmentEntry, StudentEntry};
use super::store::Store;
use crate::compare::visible;
use crate::outcome::{CaseView, Marks, View};

/// The id and the adjustments are exactly as `--adjust` takes them. Other text has its invisible characters drawn.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Student {
    id: String,
    label: String,
    status: &'static str,
    total: Option<f64>,
    note: Option<String>,
    review: Option<String>,
    group: Option<String>,
    first_member: usize,
    submitted: Option<String>,
    late: Option<String>,
    adjustments: Vec<AdjustmentEntry>,
    /// For each case, an index into the class's badges. Empty if nothing was run.
    badges: Vec<usize>,
    /// For each case, the share of its marks that it earned.
    shares: Vec<Option<Number>>,
    is_held: bool,
    cases_in_doubt: Vec<usize>,
    manual: Vec<Option<f64>>,
    late_share: Option<f64>,
    /// The number in the store of their outcomes, losses, files, patch and notes.
    details: usize,
}

impl Student {
    /// Adds to `known` any badge that is new.
    pub fn new(
        entry: StudentEntry,
        view: &View,
        store: &mut Store,
        known: &mut Vec<Badge>,
    ) -> io::Result<Self> {
        let details = details(&entry, view, store)?;
        let badges = view.cases().map(|case| index_in(known, Badge::of(case)));
        let label = if entry.name.is_empty() || entry.name == entry.id {
            entry.id.to_owned()
        } else {
            format!("{} ({})", entry.name, entry.id)
        };
        let manual = entry.unadjusted.manual.iter();
        Ok(Self {
            id: entry.id.into(),
            label: visible(&label),
            status: entry.status,
            total: entry.total.map(Marks::to_f64),
            note: entry.note.as_deref().map(visible),
            review: entry.review.as_deref().map(visible),
            group: entry.group.map(visible),
            first_member: entry.first_member,
            submitted: entry.submitted.as_deref().map(visible),
            late: entry.late,
            adjustments: entry.adjustments,
            badges: badges.collect(),
            shares: view.cases().map(share).collect(),
            is_held: entry.unadjusted.is_held,
            manual: manual.map(|marks| marks.map(Marks::to_f64)).collect(),
            cases_in_doubt: entry.unadjusted.cases_in_doubt,
            late_share: entry.unadjusted.late_share.map(Marks::to_f64),
            details: store.put(details)?,
        })
    }
}

fn details(entry: &StudentEntry, view: &View, store: &mut Store) -> io::Result<Value> {
    let outcomes = view.cases().map(|case| store.put(outcome(case)));
    let outcomes = outcomes.collect::<io::Result<Vec<_>>>()?;
    Ok(json!({
        "outcomes": outcomes,
        "losses": losses(view),
        "files": store_files(entry.files, store)?,
        "patch": entry.patch,
        "notes": view.notes,
    }))
}

/// It is nearly always 0 or 1, which keeps a large class's page small.
fn share(case: &CaseView) -> Option<Number> {
    let share = Marks::whole(1).share(case.score?, case.max_score);
    share.to_number().as_number().cloned()
}

fn index_in(known: &mut Vec<Badge>, badge: Badge) -> usize {
    known
        .iter()
        .position(|own| *own == badge)
        .unwrap_or_else(|| {
            known.push(badge);
            known.len() - 1
        })
}
