//! Sessions pasted from a handout, with `#` before each input. A line such as `$ ./shop` starts a new one.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use toml::Table;

use super::{Imported, Line, dialogue, is_prompt, text_of};

/// A line that starts a program. It captures the program and its arguments.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    let launchers = crate::language::LANGUAGES
        .iter()
        .filter_map(|language| language.facts().launcher);
    let launchers = launchers.collect::<Vec<_>>().join("|");
    Regex::new(&format!(
        r"^[$>%]\s+(?:(?:{launchers})\s+|\./)([\w./-]+)(.*)$"
    ))
    .expect("it is valid")
});

/// Whether anything marks this text as a session. A comment or a heading has a space after its `#`, or no prompt before.
pub fn is_in(text: &str) -> bool {
    let before = [""].into_iter().chain(text.lines());
    before.zip(text.lines()).any(|(before, line)| {
        let (shown, typed) = split(line);
        let is_answer = typed.is_some_and(|typed| !typed.starts_with([' ', '\t', '#', '!']));
        COMMAND.is_match(line) || (is_answer && (is_prompt(shown) || is_prompt(before)))
    })
}

pub fn read(file: &Path, imported: &mut Imported) -> Result<()> {
    // Handouts are full of no-break spaces, which no program prints.
    let text = text_of(file)?.replace('\u{A0}', " ");
    let mut sessions: Vec<(Option<[&str; 2]>, Vec<Line>)> = vec![(None, Vec::new())];
    for (index, line) in text.lines().enumerate() {
        if let Some(found) = COMMAND.captures(line) {
            sessions.push((Some(found.extract().1), Vec::new()));
            continue;
        }
        let split = split(line);
        if split.1.is_none() && line.contains('#') {
            imported.note(format!(
                "Line {}: its # follows no prompt, so it was kept as output.",
                index + 1
            ));
        }
        sessions
            .last_mut()
            .into_iter()
            .for_each(|(_, lines)| lines.push(split));
    }
    let is_blank = |(shown, typed): &Line| shown.trim().is_empty() && typed.is_none();
    if sessions.len() > 1 && !sessions.remove(0).1.iter().all(is_blank) {
        imported.note("The text before the first command was left out.");
    }

    let mut cases = Vec::new();
    for (command, mut lines) in sessions {
        while lines.pop_if(|line| is_blank(line)).is_some() {}
        if lines.is_empty() {
            continue;
        }
        let name = format!("session {}", cases.len() + 1);
        let mut case = dialogue(&name, &lines, imported);
        if let Some([program, arguments]) = command {
            if !imported.settings.contains_key("program") {
                let stem = Path::new(program)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy();
                case.insert("program".into(), stem.into_owned().into());
            }
            if arguments.contains(['"', '\'', '<', '>', '|']) {
                imported.note(format!(
                    "{name}: no shell reads `args`, so check its quotes and redirections."
                ));
            }
            let arguments: Vec<_> = arguments.split_whitespace().collect();
            case.extend((!arguments.is_empty()).then(|| ("args".into(), arguments.into())));
        }
        cases.push(case);
    }
    if text.contains(['‘', '’', '“', '”', '–', '…']) {
        imported
            .note("The text has curly quotes, dashes or ellipses. Programs must print the same ones, so check them.");
    }
    imported.note("Blank lines and spaces were kept as pasted. Try the suite on a right program before you use it.");
    imported.question("sessions", Table::new(), cases);
    Ok(())
}

/// An input's `#` opens its line or follows a prompt. `Player #1` and a row of `###` are output.
fn split(line: &str) -> Line<'_> {
    let mut places = line
        .match_indices('#')
        .map(|(at, _)| (&line[..at], line[at + 1..].trim_end()));
    let is_input = |(shown, typed): &(&str, &str)| {
        let is_drawing = typed.ends_with('#') && shown.is_empty();
        (shown.is_empty() || is_prompt(shown)) && !is_drawing
    };
    places
        .find(is_input)
        .map_or((line, None), |(shown, typed)| (shown, Some(typed)))
}
