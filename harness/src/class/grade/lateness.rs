//! How late a student's work is, and what that costs.

use jiff::ZonedDateTime;

use crate::class::people::ClassList;
use crate::outcome::Marks;
use crate::submission::Submitted;
use crate::suite::{Late, Suite};

pub struct Lateness {
    pub submitted: Option<Submitted>,
    /// The days begun since the work was due. `None` unless both times are known.
    pub days: Option<u32>,
    /// The share of the available marks that it costs. `None` if it may cost some, but the time cannot be read.
    pub share: Option<Marks>,
}

impl Default for Lateness {
    fn default() -> Self {
        Self {
            submitted: None,
            days: None,
            share: Some(Marks::default()),
        }
    }
}

impl Lateness {
    /// A group's work came when `submitter` handed it in, and is due at the latest extension of any member.
    pub fn of(submitter: usize, members: &[usize], class: &ClassList, suite: &Suite) -> Self {
        let people = || {
            [submitter]
                .into_iter()
                .chain(members.iter().copied())
                .map(|member| &class.people[member])
        };
        let by_roster = people()
            .find_map(|person| person.submitted_by_roster)
            .map(Submitted::At);
        let mut lateness = Self {
            submitted: by_roster.or_else(|| class.people[submitter].submitted.clone()),
            ..Self::default()
        };
        let Some(usual) = &suite.due else {
            return lateness;
        };
        let extensions = people().filter_map(|person| person.due?.completed_by(usual));
        let due = extensions.max().as_ref().unwrap_or(usual).timestamp();
        let submitted = match &lateness.submitted {
            Some(Submitted::At(time)) => time
                .completed_by(usual)
                .as_ref()
                .map(ZonedDateTime::timestamp),
            Some(Submitted::Unreadable(_)) => None,
            Some(Submitted::Late) | None => return lateness,
        };
        lateness.days = submitted.map(|submitted| {
            suite
                .late
                .as_ref()
                .unwrap_or(&Late::default())
                .days_late(due, submitted)
        });
        if let Some(late) = &suite.late {
            lateness.share =
                submitted.map(|submitted| late.penalty(due, submitted, Marks::whole(1)));
        }
        lateness
    }

    pub fn penalty(&self, available: Marks) -> Option<Marks> {
        Some(available.share(self.share?, Marks::whole(1)))
    }

    pub fn time(&self) -> Option<String> {
        match self.submitted.as_ref()? {
            Submitted::At(time) => Some(time.to_string()),
            Submitted::Unreadable(text) => Some(text.clone()),
            Submitted::Late => None,
        }
    }

    /// `None` if it is not known to be late.
    pub fn in_words(&self) -> Option<String> {
        match self.days {
            Some(1) => Some("1 day late".into()),
            Some(days @ 2..) => Some(format!("{days} days late")),
            _ => (self.submitted == Some(Submitted::Late))
                .then(|| "late, by Canvas's account".into()),
        }
    }
}
