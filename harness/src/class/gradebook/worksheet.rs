//! What only Moodle's grading worksheet knows: teams, the times of submissions, and extensions. It is kept in the output
//! folder, so that a regrade without `--gradebook` gives the same marks.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::export::Gradebook;
use super::headings::Key;
use crate::class::folder::files;
use crate::class::matching::loose_name;
use crate::class::table::{Row, Table};
use crate::submission::time::WrittenTime;
use crate::submission::{Download, Handin, Layout, Student, Submitted};

const FILE: &str = "worksheet.json";

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Worksheet {
    /// By their numbers.
    participants: BTreeMap<String, Participant>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Participant {
    name: String,
    pub team: Option<String>,
    pub submitted: Option<Submitted>,
    pub due: Option<WrittenTime>,
}

impl Worksheet {
    pub fn kept(out: &Path) -> Result<Self> {
        files::kept(&out.join(FILE))
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::keep(&out.join(FILE), self)
    }

    /// `None` if it is another kind of gradebook, or the download is not Moodle's.
    pub fn of(gradebook: &Gradebook, download: &Download) -> Option<Self> {
        let table = &gradebook.table;
        let numbers = Key::participants(table).filter(|_| download.layout == Layout::Moodle)?;
        let team = team_column(gradebook, download);
        let submitted = submitted_column(gradebook);
        let due = table.columns(&["due date"]).first().copied();
        let participant = |(row, name): (&Row, String)| {
            let text = |column: Option<usize>| {
                Some(row.text(column?)).filter(|text| !["", "-"].contains(text))
            };
            Participant {
                name,
                team: text(team).map(str::to_owned),
                submitted: text(submitted).map(Submitted::read),
                due: extension(row, gradebook.column)
                    .or_else(|| WrittenTime::read(text(due)?, None).ok()),
            }
        };
        let participants = table
            .rows
            .iter()
            .zip(Key::names(table).texts)
            .map(participant);
        Some(Self {
            participants: numbers.texts.into_iter().zip(participants).collect(),
        })
    }

    pub fn participant(&self, number: &str) -> Option<&Participant> {
        self.participants.get(number)
    }

    pub fn has_teams(&self) -> bool {
        self.participants
            .values()
            .any(|participant| participant.team.is_some())
    }

    /// Gives each team's work to its members, since a team's number may also be some participant's. Returns, for each
    /// team's number, the id that now stands for the team.
    pub fn share_out_teams(&self, download: &mut Download) -> HashMap<String, String> {
        let mut successors = HashMap::new();
        if download.layout != Layout::Moodle || !self.has_teams() {
            return successors;
        }
        let mut shared = Vec::new();
        for mut handin in std::mem::take(&mut download.handins) {
            let members = self.members(&handin.student.name);
            if members.is_empty() && self.is_one_participants(&handin) {
                shared.push(handin);
                continue;
            }
            let number = handin.student.id.clone();
            let first = shared.len();
            shared.extend(members.iter().map(|(id, member)| {
                let mut copy = handin.clone();
                copy.group.clone_from(&member.team);
                copy.student = Student {
                    id: (*id).clone(),
                    name: member.name.clone(),
                    aliases: Vec::new(),
                };
                copy
            }));
            if members.is_empty() {
                handin.student.id = format!("team {number}");
                shared.push(handin);
            }
            successors.insert(number, shared[first].student.id.clone());
        }
        download.regroup(shared);
        successors
    }

    /// Moodle drops some characters from a team's name to make a folder's, so a looser match is tried too.
    fn members(&self, folder_name: &str) -> Vec<(&String, &Participant)> {
        let spellings: [fn(&str) -> String; 2] = [|name| name.replace('_', " "), loose_name];
        let members = spellings.into_iter().map(|spell| {
            let wanted = Some(spell(folder_name));
            let all = self.participants.iter();
            all.filter(|(_, member)| member.team.as_deref().map(spell) == wanted)
                .collect::<Vec<_>>()
        });
        let mut members = members.filter(|members| !members.is_empty());
        let members = members.next().unwrap_or_default();
        let is_one_team = members
            .iter()
            .all(|(_, member)| member.team == members[0].1.team);
        if is_one_team { members } else { Vec::new() }
    }

    /// Before version 4.1, Moodle gave each member a folder, named `TEAM-NAME`.
    fn is_one_participants(&self, handin: &Handin) -> bool {
        let name = loose_name(&handin.student.name);
        self.participant(&handin.student.id)
            .is_some_and(|participant| {
                let team = loose_name(participant.team.as_deref().unwrap_or_default());
                if participant.name.is_empty() {
                    handin.is_anonymous
                        || handin.student.name.contains('-') && name.starts_with(&team)
                } else {
                    name.ends_with(&(team + &loose_name(&participant.name)))
                }
            })
    }
}

/// In any language, it holds the names of the download's folders, and comes after the identifier and the full name.
fn team_column(gradebook: &Gradebook, download: &Download) -> Option<usize> {
    let table = &gradebook.table;
    let folders: HashSet<_> = download
        .handins
        .iter()
        .map(|handin| loose_name(&handin.student.name))
        .collect();
    let matches = |column: usize| {
        table
            .texts(column)
            .filter(|text| !text.is_empty() && folders.contains(&loose_name(text)))
            .count()
    };
    let translated = || {
        let best = (1..gradebook.column)
            .rev()
            .max_by_key(|column| matches(*column))?;
        let is_for_names = best == 1 || table.columns(&["full name"]).contains(&best);
        (!is_for_names && matches(best) > 0).then_some(best)
    };
    table
        .columns(&["group", "team"])
        .first()
        .copied()
        .or_else(translated)
}

/// In any language, it is the first of the two columns of times after the grade.
fn submitted_column(gradebook: &Gradebook) -> Option<usize> {
    let table: &Table = &gradebook.table;
    let holds_times = |column: &usize| {
        table
            .texts(*column)
            .all(|text| text == "-" || matches!(Submitted::read(text), Submitted::At(_)))
    };
    let translated = || {
        let mut columns = (gradebook.column + 1..table.header.len()).filter(holds_times);
        columns.next().filter(|_| columns.next().is_some())
    };
    table
        .columns(&["last modified (submission)"])
        .first()
        .copied()
        .or_else(translated)
}

/// The status, which comes before the grade, may hold "… - Extension granted until: DATE".
fn extension(row: &Row, grade: usize) -> Option<WrittenTime> {
    let mut phrases = row.texts().take(grade).flat_map(|text| text.split(" - "));
    phrases.find_map(|phrase| WrittenTime::read(phrase.split_once(':')?.1, None).ok())
}
