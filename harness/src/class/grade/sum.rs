//! Adding up: cases to questions, questions and manual parts to a total, with adjustments at each level.

use super::lateness::Lateness;
use super::obstacle::Obstacle;
use crate::class::decisions::{Adjustment, Change, Part};
use crate::class::inputs::Class;
use crate::class::record::{Hold, Record, Status};
use crate::outcome::{CaseResult, Marks, SuiteResult};
use crate::suite::Question;

/// What the whole class is marked out of.
pub struct Scheme {
    /// For each manual part, whether anyone has a mark for it. Until then it is no part of the total.
    pub begun: Vec<bool>,
    pub out_of: Marks,
}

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
}

/// The adjustments in force for one student.
struct Adjusted<'a> {
    adjustments: Vec<&'a Adjustment>,
    holds: &'a [Hold],
}

impl Scheme {
    pub fn of(class: &Class) -> Self {
        let manual = &class.suite.manual;
        let begun: Vec<_> = manual
            .iter()
            .map(|part| class.decisions.has_begun(part, &class.list))
            .collect();
        let counted = manual
            .iter()
            .zip(&begun)
            .filter(|(_, begun)| **begun)
            .map(|(part, _)| part.marks);
        let out_of = class
            .suite
            .cases()
            .map(|(_, case)| case.worth)
            .chain(counted)
            .sum();
        Self { begun, out_of }
    }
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
                .map(Obstacle::Held)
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

impl<'a> Adjusted<'a> {
    fn question(&self, question: &Question, result: &SuiteResult) -> Option<Marks> {
        let whole = Part::Question(question.id.clone());
        let is_settled = self.touches(&Part::Total) || self.touches(&whole);
        let results = result.questions.iter().find(|own| own.id == question.id);
        let cases = question.cases.iter().enumerate().map(|(index, case)| {
            let part = Part::Case {
                question: question.id.clone(),
                case: case.name.clone(),
            };
            let result = results.and_then(|results| results.cases.get(index));
            let earned = self.earned(result, is_settled || self.touches(&part));
            self.marks(&part, earned, case.worth)
        });
        self.marks(
            &whole,
            cases.sum(),
            question.cases.iter().map(|case| case.worth).sum(),
        )
    }

    /// What a case earned, unless that is in doubt and no person has settled it.
    fn earned(&self, result: Option<&CaseResult>, is_settled: bool) -> Option<Marks> {
        let Some(result) = result else {
            return (is_settled && !self.holds.is_empty()).then(Marks::default);
        };
        let is_held = self.holds.iter().any(|hold| hold.covers(result));
        result.score.filter(|_| is_settled || !is_held)
    }

    fn marks(&self, part: &Part, unadjusted: Option<Marks>, maximum: Marks) -> Option<Marks> {
        let mut marks = unadjusted;
        let mut added = Marks::default();
        for adjustment in self
            .adjustments
            .iter()
            .filter(|adjustment| adjustment.part == *part)
        {
            match adjustment.change {
                Change::Set(amount) => marks = Some(amount.of(maximum)),
                Change::Add(amount) => added = added + amount.of(maximum),
                Change::Withdraw => {}
            }
        }
        marks
            .filter(|_| self.disagreement(part, maximum).is_none())
            .map(|marks| marks + added)
    }

    fn touches(&self, part: &Part) -> bool {
        self.adjustments
            .iter()
            .any(|adjustment| adjustment.part == *part)
    }

    fn sets(&self, part: &Part) -> impl Iterator<Item = &'a Adjustment> {
        let adjustments = self.adjustments.iter().copied();
        adjustments.filter(move |adjustment| {
            adjustment.part == *part && matches!(adjustment.change, Change::Set(_))
        })
    }

    fn disagreement(&self, part: &Part, maximum: Marks) -> Option<Obstacle> {
        let first = self.sets(part).next()?;
        let other = self
            .sets(part)
            .find(|other| other.change.amount(maximum) != first.change.amount(maximum))?;
        Some(Obstacle::Disagreement(Box::new([
            first.clone(),
            other.clone(),
        ])))
    }

    fn faults(&self, class: &Class, scheme: &Scheme) -> Option<Obstacle> {
        self.adjustments
            .iter()
            .find_map(
                |Adjustment { part, change, .. }| match (part.maximum(class.suite), change) {
                    (Some(maximum), Change::Set(amount)) if amount.fits(maximum) => self
                        .disagreement(
                            part,
                            if *part == Part::Total {
                                scheme.out_of
                            } else {
                                maximum
                            },
                        ),
                    (None, _) | (_, Change::Set(_)) => Some(Obstacle::Outdated(part.clone())),
                    _ => None,
                },
            )
    }
}
