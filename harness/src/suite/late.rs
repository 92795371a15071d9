//! What handing in late costs.

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use crate::outcome::Marks;

const DAY: u128 = 24 * 60 * 60 * 1_000_000_000;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Late {
    /// The percentage of the available marks that each day costs.
    pub per_day: Marks,
    /// Work that is later than this many days earns nothing.
    pub days: Option<u32>,
    /// The first day begins this long after the work is due.
    pub grace: std::time::Duration,
}

impl Late {
    /// The number of days begun.
    pub fn days_late(&self, due: Timestamp, submitted: Timestamp) -> u32 {
        let overdue = submitted.duration_since(due).max(SignedDuration::ZERO);
        let counted = overdue.unsigned_abs().saturating_sub(self.grace);
        u32::try_from(counted.as_nanos().div_ceil(DAY)).unwrap_or(u32::MAX)
    }

    /// The marks to take off, which are never more than `available`.
    pub fn penalty(&self, due: Timestamp, submitted: Timestamp, available: Marks) -> Marks {
        let days = self.days_late(due, submitted);
        if self.days.is_some_and(|most| days > most) {
            return available;
        }
        available
            .share(self.per_day, Marks::whole(100))
            .share(Marks::whole(days as usize), Marks::whole(1))
            .min(available)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_begun_after_the_grace_costs_its_share() {
        let late = Late {
            per_day: Marks::whole(30),
            days: Some(2),
            grace: std::time::Duration::from_secs(600),
        };
        let due: Timestamp = "2027-03-01T23:59:00+11:00".parse().unwrap();
        let cost = |late: &Late, seconds| {
            let submitted = due + SignedDuration::from_secs(seconds);
            late.penalty(due, submitted, Marks::whole(10)).to_string()
        };
        let seconds = [-5, 600, 601, 87_000, 87_001, 173_401];
        assert_eq!(
            seconds.map(|seconds| cost(&late, seconds)),
            ["0", "0", "3", "3", "6", "10"]
        );
        let endless = Late { days: None, ..late };
        assert_eq!(cost(&endless, 173_401), "9");
        assert_eq!(cost(&endless, 900_000), "10");
    }
}
