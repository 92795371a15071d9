//! Applying one student's adjustments, a part at a time.

use super::obstacle::Obstacle;
use super::scheme::Scheme;
use crate::class::decisions::{Adjustment, Change, Part};
use crate::class::inputs::Class;
use crate::class::record::Hold;
use crate::outcome::{CaseResult, Marks, SuiteResult};
use crate::suite::Question;

/// The adjustments in force for one student.
pub struct Adjusted<'a> {
    pub adjustments: Vec<&'a Adjustment>,
    pub holds: &'a [Hold],
}

impl<'a> Adjusted<'a> {
    pub fn question(&self, question: &Question, result: &SuiteResult) -> Option<Marks> {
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

    pub fn marks(&self, part: &Part, unadjusted: Option<Marks>, maximum: Marks) -> Option<Marks> {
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

    pub fn lowered_passes(&self, result: &SuiteResult) -> Vec<Part> {
        let mut parts = Vec::new();
        for question in result
            .questions
            .iter()
            .filter(|_| !self.adjustments.is_empty())
        {
            for case in question
                .cases
                .iter()
                .filter(|case| case.failure().is_none())
            {
                let part = Part::Case {
                    question: question.id.clone(),
                    case: case.name.clone(),
                };
                let is_lower = |set: &Adjustment| set.change.amount(case.worth) < case.score;
                if self.sets(&part).any(is_lower) {
                    parts.push(part);
                }
            }
        }
        parts
    }

    pub fn touches(&self, part: &Part) -> bool {
        self.adjustments
            .iter()
            .any(|adjustment| adjustment.part == *part)
    }

    pub fn sets(&self, part: &Part) -> impl Iterator<Item = &'a Adjustment> {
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

    pub fn faults(&self, class: &Class, scheme: &Scheme) -> Option<Obstacle> {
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
