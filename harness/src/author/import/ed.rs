//! Ed's input and output tests. With its `pty` setting on, each `.out` is a transcript that shows the input too.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use toml::Table;

use super::echo::Transcript;
use super::{Imported, dialogue, is_prompt, table, text_of};
use crate::suite::{has_extension, listing};

const DEEPEST: usize = 8;

/// The texts of NAME.in and NAME.out.
struct Pair {
    name: String,
    input: String,
    output: String,
}

pub fn read(folder: &Path, echo: Option<bool>, imported: &mut Imported) -> Result<()> {
    let mut pairs = Vec::new();
    gather(folder, "", &mut pairs, imported)?;
    let transcripts: Vec<_> = pairs
        .iter()
        .map(|pair| Transcript::new(&pair.input, &pair.output))
        .collect();
    let is_echoed = echo.map_or_else(|| guess(&transcripts), Ok)?;
    let placed = |transcript: &Transcript| {
        transcript
            .place(is_prompt)
            .or_else(|| transcript.place(|_| true))
    };
    // A prompt that is beyond doubt in one case settles where the input goes in the others.
    let sure = transcripts
        .iter()
        .filter_map(|transcript| Some(transcript.sure_prompts(&placed(transcript)?)));
    let known: HashSet<&str> = sure.flatten().collect();

    let mut cases = Vec::new();
    for (
        Pair {
            name,
            input,
            output,
        },
        transcript,
    ) in pairs.iter().zip(&transcripts)
    {
        let placing = transcript
            .place(|prompt| known.contains(prompt))
            .or_else(|| placed(transcript));
        cases.push(match placing.filter(|_| is_echoed) {
            Some(placing) => {
                if !placing.is_sure() {
                    imported.note(format!(
                        "{name}: an input fits more than one line. Check where it is typed."
                    ));
                }
                dialogue(name, &transcript.lines(&placing), imported)
            }
            None => {
                if is_echoed {
                    imported.note(format!(
                        "{name}: the output does not show every input, so this case is piped."
                    ));
                }
                table([
                    ("name", name.clone().into()),
                    ("stdin", input.clone().into()),
                    ("stdout", output.clone().into()),
                ])
            }
        });
    }
    if !cases.is_empty() {
        imported.note(if is_echoed {
            "The outputs show the input, so the cases are dialogues. If that is wrong, pass --echo no."
        } else {
            "The cases are piped, and only standard output is compared. For transcripts, pass --echo yes."
        });
        imported.note("Ed keeps scores, visibility and limits outside these files: each case is public, for one mark.");
    }
    imported.question("tests", Table::new(), cases);
    Ok(())
}

/// Sure only if every input follows a prompt, or if no case shows its input that way.
fn guess(transcripts: &[Transcript]) -> Result<bool> {
    let typed = || {
        transcripts
            .iter()
            .filter(|transcript| transcript.has_input())
    };
    let count = |prompts: fn(&str) -> bool| {
        typed()
            .filter(|transcript| transcript.place(prompts).is_some())
            .count()
    };
    let all = typed().count();
    let prompted = count(is_prompt);
    let anywhere = count(|_| true);
    if prompted == all {
        return Ok(all > 0);
    }
    ensure!(
        anywhere < all && prompted * 2 < all,
        "cannot tell whether the .out files show what was typed: {anywhere} of {all} have their input at the ends \
         of lines. Pass --echo yes or --echo no"
    );
    Ok(false)
}

fn gather(
    folder: &Path,
    prefix: &str,
    pairs: &mut Vec<Pair>,
    imported: &mut Imported,
) -> Result<()> {
    let entries = listing(folder)?;
    let partner = |path: &Path, extension| -> Option<&PathBuf> {
        entries
            .iter()
            .find(|other| other.file_stem() == path.file_stem() && has_extension(other, extension))
    };
    for path in &entries {
        let name = format!(
            "{prefix}{}",
            path.file_name().unwrap_or_default().to_string_lossy()
        );
        let input = partner(path, "in");
        if path.is_dir() && name.matches('/').count() < DEEPEST {
            gather(path, &format!("{name}/"), pairs, imported)?;
        } else if has_extension(path, "out") && path.is_file() {
            let input = input
                .map(|input| text_of(input))
                .transpose()?
                .unwrap_or_default();
            pairs.push(Pair {
                name: name[..name.len() - ".out".len()].to_owned(),
                input,
                output: text_of(path)?,
            });
        } else if input != Some(path) {
            imported.note(format!(
                "{name} was left out. If the program needs it, add it to `support`."
            ));
        } else if partner(path, "out").is_none() {
            imported.note(format!("{name} was left out, because it has no .out file."));
        }
    }
    Ok(())
}
