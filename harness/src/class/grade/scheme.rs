//! What the whole class is marked out of.

use crate::class::inputs::Class;
use crate::outcome::Marks;

pub struct Scheme {
    /// For each manual part, whether anyone has a mark for it. Until then it is no part of the total.
    pub begun: Vec<bool>,
    pub out_of: Marks,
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
