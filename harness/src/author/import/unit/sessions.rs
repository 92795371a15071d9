//! Sessions at an interpreter's prompt, such as doctests, as cases with steps.

use toml::{Table, Value};

use super::tree::Tree;
use super::{add_work, describe_reference, listed};
use crate::author::import::{Imported, table};
use crate::language::{self, Answer, Example, LANGUAGES, Role, Session};
use crate::outcome::{Files, stem};

/// Whether a text that is not code has any. A program's own prompt may look like an interpreter's, but takes no code.
pub fn has_sessions(text: &str) -> bool {
    let readers = LANGUAGES
        .iter()
        .filter_map(|language| language.test_reader());
    let sessions = readers.flat_map(|reader| reader.sessions("", text));
    let mut examples = sessions.flat_map(|session| session.examples);
    examples.any(|example| example.code.contains('('))
}

/// A question for each file that has sessions. A file of code is also the solution, or the starter.
pub fn read(tree: &Tree, imported: &mut Imported) {
    for language in LANGUAGES {
        let Some(reader) = language.test_reader() else {
            continue;
        };
        let is_source = |name: &str| language.facts().is_source(name);
        let is_wanted = |name: &String| match &tree.chosen {
            Some(chosen) => name == chosen && (is_source(name) || !language::is_code(name)),
            None => is_source(name) && !name.contains('/'),
        };
        let mut work = Files::new();
        let cases_before = imported.cases;
        for (name, file) in tree.files.iter().filter(|(name, _)| is_wanted(name)) {
            let sessions = reader.sessions(name, &file.text().replace("\r\n", "\n"));
            let mut settings = Table::new();
            if is_source(name) && !sessions.is_empty() {
                let mut pending = vec![name.clone()];
                while let Some(name) = pending.pop() {
                    if work
                        .insert(name.clone(), tree.files[&name].clone())
                        .is_none()
                    {
                        pending.extend(reader.needs(&tree.files, &name).files);
                    }
                }
                let is_named = imported.settings.contains_key("program");
                settings.extend((!is_named).then(|| ("program".into(), stem(name).into())));
            }
            let cases = sessions
                .iter()
                .map(|session| case(session, imported))
                .collect();
            imported.question(stem(name), settings, cases);
        }
        if imported.cases == cases_before {
            continue;
        }
        imported
            .settings
            .insert("language".into(), language.facts().key.into());
        let roles: Vec<Role> = work
            .iter()
            .map(|(name, file)| reader.role(name, &file.text()))
            .collect();
        if roles.contains(&Role::Written) {
            add_work(&work, &Files::new(), imported);
        } else {
            add_work(&Files::new(), &work, imported);
        }
        describe_reference(imported);
    }
}

fn case(session: &Session, imported: &mut Imported) -> Table {
    if !session.not_carried_over.is_empty() {
        let options = listed(std::collections::BTreeSet::from_iter(
            &session.not_carried_over,
        ));
        imported.note(format!("{}: {options} was not carried over.", session.name));
    }
    let steps: Vec<Table> = session.examples.iter().map(step).collect();
    table([
        ("name", session.name.clone().into()),
        ("steps", steps.into()),
    ])
}

fn step(example: &Example) -> Table {
    let code = Value::from(example.code.clone());
    let (mut step, expected) = match &example.answer {
        Answer::Silence => (table([("do", code)]), None),
        Answer::Nothing => (table([("eval", code), ("returns_none", true.into())]), None),
        Answer::Shows(text) => (table([("eval", code)]), Some(("shows", text))),
        Answer::Prints(text) => (table([("do", code)]), Some(("stdout", text))),
        Answer::Raises { name, message } => (
            table([("do", code), ("raises", name.clone().into())]),
            message.as_ref().map(|text| ("message", text)),
        ),
    };
    let Some((key, text)) = expected else {
        return step;
    };
    if example.has_ellipses && text.contains("...") {
        step.insert(key.into(), as_regex(text, example.ignores_spacing).into());
        step.insert("compare".into(), "regex".into());
    } else {
        step.insert(key.into(), text.clone().into());
        step.extend(
            example
                .ignores_spacing
                .then(|| ("compare".into(), "words".into())),
        );
    }
    step
}

/// An ellipsis may stand for part of a line and for several lines at once, which no wildcard of a pattern does.
fn as_regex(text: &str, ignores_spacing: bool) -> String {
    let (text, space) = if ignores_spacing {
        (
            text.split_whitespace().collect::<Vec<_>>().join(" "),
            r"\s+",
        )
    } else {
        (text.trim_end_matches('\n').to_owned(), " ")
    };
    let parts: Vec<_> = text
        .split("...")
        .map(|part| regex::escape(part).replace(' ', space))
        .collect();
    // A line that is only an ellipsis may stand for no line at all.
    format!("(?s){}", parts.join(".*").replace("\n.*\n", "\n.*"))
}
