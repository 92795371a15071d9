//! Marking a program that does nothing, which should earn nothing.

use super::remark::{Level, Remark};
use crate::language::{self, Language};
use crate::mark::{Marker, Work};
use crate::outcome::{File, Files, Marks, Verdict, stem};
use crate::report::text::full_name;
use crate::submission::Submission;
use crate::suite::{Kind, Suite, Test};

pub fn doing_nothing(suite: &Suite, marker: &Marker, jobs: usize) -> Remark {
    let files = suite.cases().map(|(_, case)| {
        let launch = &case.trial.setup.launch;
        idle_program(
            launch.program.as_deref().map_or("main", stem),
            launch.language,
        )
    });
    let submission = Submission {
        files: files.collect::<Files>(),
        ..Submission::default()
    };
    // A suite with its own commands has no file that we could write for it, and a report needs its command.
    let mut suite = suite.clone();
    for case in suite
        .questions
        .iter_mut()
        .flat_map(|question| &mut question.cases)
        .filter(|case| !matches!(case.trial.kind, Kind::Test(Test::Reported { .. })))
    {
        case.trial.setup.launch.build = None;
        case.trial.setup.launch.run = None;
    }
    let result = marker.suite(
        &suite,
        &Work::student(&suite, submission),
        None,
        |_, _| true,
        jobs,
        || (),
    );
    let earned: Vec<_> = result
        .questions
        .iter()
        .flat_map(|question| question.cases.iter().map(|case| (&question.id, case)))
        .filter(|(_, case)| case.verdict() == Verdict::Passed && !case.worth.is_zero())
        .collect();
    if earned.is_empty() {
        return Remark::new(
            Level::Fine,
            "a program that does nothing earns nothing",
            Vec::new(),
        );
    }
    let marks: Marks = earned.iter().map(|(_, case)| case.worth).sum();
    let title = format!(
        "a program that does nothing earns {marks} of {} marks",
        result.max_score()
    );
    Remark::new(
        Level::Warning,
        title,
        earned
            .into_iter()
            .map(|(id, case)| full_name(id, &case.name))
            .collect(),
    )
}

fn idle_program(name: &str, language: Option<Language>) -> (String, File) {
    if language.is_none() && cfg!(unix) {
        let script = File {
            executable: true,
            ..File::new("#!/bin/sh\n")
        };
        return (name.to_owned(), script);
    }
    let facts = language.unwrap_or(language::LANGUAGES[0]).facts();
    (
        format!("{name}.{}", facts.extensions[0]),
        File::new((facts.idle)(name)),
    )
}
