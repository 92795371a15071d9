//! Words for a program that is not there.

use super::words::Words;
use crate::outcome::{Clue, Missing};

const MOST_LISTED: usize = 8;

pub(super) fn words(missing: &Missing) -> Words {
    match missing {
        Missing::Program {
            wanted,
            extensions,
            clue,
            ..
        } => Words::of(
            program(wanted, extensions, clue),
            format!("have no `{wanted}`"),
        ),
        Missing::OwnCode => Words::of(
            "The submission has no code of your own for this question to use.",
            "have no code of their own",
        ),
        Missing::SeveralPrograms { wanted, files } => Words::of(
            format!(
                "More than one file could be the program: {}. Keep just one.",
                listed(files)
            ),
            format!("hand in more than one `{wanted}`"),
        ),
        Missing::Main { signature } => Words::of(
            format!("Your code has no `{signature}`, so there is nothing to run."),
            "have no `main`",
        ),
        Missing::SeveralMains { wanted, owners } => Words::of(
            format!(
                "More than one class has a `main` method: {}. Keep just one, or put it in {wanted}.",
                listed(owners)
            ),
            "have more than one `main` method",
        ),
        Missing::Command { word } => Words::of(
            format!("The command {word} is not in the submission."),
            format!("have no `{word}`"),
        ),
        Missing::NotExecutable { file } => Words::of(
            format!("The file {file} is not executable."),
            format!("have a `{file}` that is not executable"),
        ),
        Missing::BuiltElsewhere => Words::of(
            "The program is not one that this machine can run. Hand in its source code.",
            "hand in a program built for another machine",
        ),
    }
}

fn program(wanted: &str, extensions: &[String], clue: &Clue) -> String {
    let advice = match clue {
        Clue::NotBuiltIn { file, language } => {
            return format!(
                "{file} is written in {language}, which turnmark does not build or start by itself. If the course uses it, the suite must set `run` to the command that starts the program, and `build` to any command that compiles it."
            );
        }
        Clue::WrongLanguage { file, accepted } => {
            format!("There is {file}, but only {accepted} is accepted.")
        }
        Clue::WrongEnding { file } => {
            format!("There is {file}, but its name does not end as it should.")
        }
        Clue::NotSource { file } => format!(
            "There is {file}, but that is not source code. Hand in the file that you wrote in your editor."
        ),
        Clue::NearName { file } => format!("There is {file}: check its name."),
        Clue::Files(files) if files.is_empty() => "The submission has no files.".into(),
        Clue::Files(files) => format!("The submission holds {}.", listed(files)),
    };
    let sought = match extensions {
        [only] => format!("{wanted}.{only}"),
        _ => format!("`{wanted}` (.{}, or an executable)", extensions.join(", .")),
    };
    format!("The program {sought} is missing. {advice}")
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MOST_LISTED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
