//! A suite with no configuration: a folder of `NAME.in` with `NAME.out` or `NAME.ans`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::diagnostic::read_text;
use super::load::{has_extension, listing, name_of};
use super::{Case, Diagnostic, Exchange, Question, Suite, Trial};
use crate::outcome::{Limits, MB, Marks, Visibility};

pub fn has_inputs(entries: &[PathBuf]) -> bool {
    entries.iter().any(|entry| has_extension(entry, "in"))
}

pub fn load(given: &Path, folder: PathBuf) -> Result<Suite, Diagnostic> {
    let entries = listing(given)?;
    let with = |extension| {
        entries
            .iter()
            .filter(move |entry| has_extension(entry, extension))
    };
    // `.ans` comes last and wins: where a package has both, `.out` is only for display.
    let answers: HashMap<_, _> = with("out")
        .chain(with("ans"))
        .map(|path| (path.file_stem(), path))
        .collect();
    let (mut cases, mut own_paths) = (Vec::new(), Vec::new());
    let real_folder = folder.canonicalize().unwrap_or_default();
    for input in with("in") {
        let name = input
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let Some(answer) = answers.get(&input.file_stem()) else {
            let title = format!("{} has no expected output", input.display());
            return Err(
                Diagnostic::new(title).advise(format!("add {name}.out or {name}.ans beside it"))
            );
        };
        let (stdin, stdout) = (
            read_text(input).map_err(Diagnostic::new)?,
            read_text(answer).map_err(Diagnostic::new)?,
        );
        // There is nowhere to raise the limit, so it makes room for the answer.
        let limits = Limits {
            output: (2 * stdout.len() as u64).next_multiple_of(MB).max(MB),
            ..Limits::default()
        };
        let exchange = Exchange::Pipes {
            stdin,
            stdout: Some(stdout),
            stderr: None,
        };
        let trial = Trial {
            exchange,
            limits,
            runs: true,
            ..Trial::default()
        };
        own_paths.extend(
            ["in", "out", "ans"].map(|extension| real_folder.join(format!("{name}.{extension}"))),
        );
        own_paths.extend(
            [input, answer].map(|path| real_folder.join(path.file_name().unwrap_or_default())),
        );
        cases.push(Case {
            name,
            visibility: Visibility::Public,
            weight: Marks::whole(1),
            worth: Marks::whole(1),
            hint: None,
            marker: super::dialogue::MARKER.map(str::to_owned),
            explore: true,
            trial,
        });
    }
    if cases.is_empty() {
        return Err(Diagnostic::new(format!("there is no suite in {}", given.display()))
            .advise("a suite is a folder with suite.toml and question files, or with NAME.in and NAME.out files"));
    }
    let title = name_of(&folder);
    let question = Question {
        id: title.clone(),
        title: None,
        file: given.to_owned(),
        cases,
        explore: Default::default(),
    };
    let withheld = Marks::default();
    Ok(Suite {
        title,
        folder,
        release: None,
        reference: None,
        manual: Vec::new(),
        questions: vec![question],
        withheld,
        own_paths,
    })
}
