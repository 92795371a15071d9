//! Adding up: cases to questions, questions and manual parts to a total, with adjustments at each level.
//! The report's `marking/totals.js` does the same while a tutor marks, so a change here needs one there.

use super::adjusted::Adjusted;
use super::lateness::Lateness;
use super::obstacle::Obstacle;
use super::scheme::Scheme;
use crate::class::decisions::Part;
use crate::class::inputs::Class;
use crate::class::record::{Record, Status};
use crate::outcome::{Marks, SuiteResult};

pub struct Grade {
    pub person: usize,
    pub status: Status,
    /// For each question, then each manual part.
    pub parts: Vec<Option<Marks>>,
    pub lateness: Lateness,
    /// What lateness took from the total.
    pub late_penalty: Marks,
    pub total: Option<Marks>,
    /// Why there is no total. A student who simply handed in nothing has none.
    pub obstacle: Option<Obstacle>,
    /// The cases that pass, but that a person has set to less than their marks.
    pub lowered_passes: Vec<Part>,
}

impl Grade {
    /// `record` is that of `submitter`, whose work counts for `person`, and `result` follows from it.
    pub fn new(
        class: &Class,
        scheme: &Scheme,
        person: usize,
        submitter: usize,
        record: &Record,
        result: &SuiteResult,
    ) -> Self {
        let Class {
            suite,
            list,
            decisions,
            ..
        } = class;
        let adjusted = Adjusted {
            adjustments: decisions.adjustments.in_force(person, list),
            holds: &record.holds,
        };
        let questions: Vec<_> = suite
            .questions
            .iter()
            .map(|question| adjusted.question(question, result))
            .collect();
        let manual = suite.manual.iter().map(|part| {
            adjusted.marks(
                &Part::Manual(part.name.clone()),
                decisions.manual.get(person, list, part),
                part.marks,
            )
        });
        let manual: Vec<_> = manual.collect();
        let lateness = match record.status {
            Status::Missing => Lateness::default(),
            _ => Lateness::of(submitter, &list.members(person), list, suite),
        };
        let is_waived = adjusted.touches(&Part::Total);
        let penalty = lateness
            .penalty(scheme.out_of)
            .or(is_waived.then(Marks::default));
        let counted = manual
            .iter()
            .zip(&scheme.begun)
            .filter(|(_, begun)| **begun)
            .map(|(marks, _)| marks);
        let sum: Option<Marks> = questions.iter().chain(counted).copied().sum();
        let total = adjusted.marks(
            &Part::Total,
            sum.zip(penalty).map(|(sum, penalty)| sum - penalty),
            scheme.out_of,
        );

        let awaited =
            (0..manual.len()).find(|&index| scheme.begun[index] && manual[index].is_none());
        let obstacle = if let Some(obstacle) = adjusted.faults(class, scheme) {
            Some(obstacle)
        } else if total.is_some() {
            None
        } else if questions.contains(&None) {
            let has_marks = !adjusted.adjustments.is_empty() || manual.iter().any(Option::is_some);
            record
                .holds
                .first()
                .cloned()
                .map(|hold| Obstacle::Held(Box::new(hold)))
                .or(has_marks.then_some(Obstacle::NoSubmission))
        } else if penalty.is_none() {
            lateness.time().map(Obstacle::UnreadableTime)
        } else {
            awaited.map(|index| Obstacle::AwaitsManualMark(suite.manual[index].name.clone()))
        };
        let status = match &obstacle {
            Some(obstacle) if obstacle.is_trouble() => Status::Error,
            _ if total.is_none() && questions.contains(&None) => Status::Missing,
            _ => Status::Marked,
        };
        Self {
            person,
            status,
            parts: [questions, manual].concat(),
            lateness,
            late_penalty: penalty
                .filter(|_| adjusted.sets(&Part::Total).next().is_none())
                .unwrap_or_default(),
            total: total
                .filter(|_| obstacle.is_none())
                .map(|total| total.max(Marks::default())),
            obstacle,
            lowered_passes: adjusted.lowered_passes(result),
        }
    }

    /// What adjustments of the total, and its floor of 0, added to the parts less the late penalty.
    pub fn adjustment(&self) -> Option<Marks> {
        Some(self.total? + self.late_penalty - self.parts.iter().flatten().copied().sum())
    }

    /// What the numbers that are shown, each to two places, lack to add up to the total that is shown.
    pub fn rounding(&self) -> Option<Marks> {
        let shown = |marks: Marks| {
            marks
                .to_string()
                .parse()
                .ok()
                .and_then(Marks::from_signed_decimal)
                .unwrap_or(marks)
        };
        let parts: Marks = self.parts.iter().flatten().copied().map(shown).sum();
        Some(shown(self.total?) + shown(self.late_penalty) - parts - shown(self.adjustment()?))
    }
}
