//! All that is known of one student once the class is marked.

use anyhow::Result;

use crate::class::grade::{Grade, Scheme};
use crate::class::inputs::Class;
use crate::class::intake::Intake;
use crate::class::record::{self, Hold, Record, Status};
use crate::outcome::{Files, SuiteResult};

pub struct Graded {
    /// The person whose work counts for this one: themselves, or a member of their group.
    pub submitter: Option<usize>,
    pub record: Record,
    pub result: SuiteResult,
    pub grade: Grade,
    /// As they were marked.
    pub files: Files,
    /// What a tutor's patch changed.
    pub patch: Option<String>,
}

impl Graded {
    pub fn of(class: &Class, scheme: &Scheme, person: usize) -> Result<Self> {
        let (submitter, record) = counting_record(class, person)?.unzip();
        let record = record.unwrap_or_default();
        let result = record.result(class.suite);
        let intake = submitter
            .filter(|_| !record.outcomes.is_empty())
            .and_then(|submitter| Intake::of(class, submitter).ok());
        Ok(Self {
            grade: Grade::new(
                class,
                scheme,
                person,
                submitter.unwrap_or(person),
                &record,
                &result,
            ),
            files: intake
                .as_ref()
                .map(|intake| intake.files().clone())
                .unwrap_or_default(),
            patch: intake.and_then(|intake| intake.difference()),
            submitter,
            record,
            result,
        })
    }

    /// Whether this is the one place where the work is counted, however many share it.
    pub fn is_submitter(&self) -> bool {
        self.submitter == Some(self.grade.person)
    }
}

/// A group has one submission. Several members may hand in the same, or an empty folder, but not different work.
fn counting_record(class: &Class, person: usize) -> Result<Option<(usize, Record)>> {
    let list = &class.list;
    let read = |submitter: usize| {
        Ok((
            submitter,
            record::read(&class.folder.record(list.people[submitter].id()))?,
        ))
    };
    let mut submitters: Vec<_> = list
        .members(person)
        .into_iter()
        .filter_map(|member| list.marked_as(member))
        .collect();
    submitters.sort();
    submitters.dedup();
    let mut records = submitters
        .into_iter()
        .map(read)
        .collect::<Result<Vec<_>>>()?;
    let own = list.marked_as(person);
    if records
        .iter()
        .any(|(_, record)| record.status != Status::Missing)
    {
        records.retain(|(_, record)| record.status != Status::Missing);
    } else {
        return Ok(records
            .into_iter()
            .find(|(submitter, _)| Some(*submitter) == own));
    }
    if records
        .iter()
        .all(|(_, record)| record.submission_hash == records[0].1.submission_hash)
    {
        return Ok(records.into_iter().next());
    }
    let chosen = records
        .iter()
        .position(|(submitter, _)| Some(*submitter) == own);
    let (submitter, mut record) = records.swap_remove(chosen.unwrap_or(0));
    let group = list.people[person].group.clone().unwrap_or_default();
    record.holds.insert(0, Hold::SeveralSubmissions { group });
    record.status = Status::Error;
    Ok(Some((submitter, record)))
}
