//! The keys of a case that runs the program, to a `RunCase`.

use super::comparison::Comparison;
use super::diagnostic::Diagnostic;
use super::dialogue::{self, accepts_anything};
use super::drawing::Scene;
use super::file::{CaseTable, ExpectedFileTable, Settings};
use super::origin::Origin;
use super::paths::inner_name;
use super::reader::Reader;
use super::steps::Step;
use super::trial::{Calls, Content, Exchange, ExpectedFile, RunCase};
use crate::outcome::File;
use crate::rules::Rules;

pub(super) fn read(
    table: &CaseTable,
    settings: &Settings,
    comparison: Comparison,
    rules: Option<Rules>,
    origin: Origin<'_>,
    reader: &mut Reader<'_>,
) -> Result<RunCase, Diagnostic> {
    let calls = calls(table, settings, &comparison, origin)?;
    let mut exchange = exchange(table, settings, origin, reader)?;
    let has_other_checks = rules.is_some() || !matches!(calls, Calls::WholeProgram);
    if let Some(player) = &settings.player {
        if table.player.is_some() && exchange.is_some() {
            let title = "a `player` cannot go with `dialogue`, `stdin`, `stdout` or `stderr`";
            return Err(origin
                .fault("player", title)
                .advise("the player chooses what is typed, and judges what is shown"));
        }
        if table.player.is_some() || (exchange.is_none() && !has_other_checks) {
            exchange = Some(Exchange::Player(reader.trusted_command(&player.0)));
        }
    }
    let checker = settings.checker.as_ref();
    Ok(RunCase {
        args: settings.args.clone().unwrap_or_default(),
        exit: settings.exit.map(|exit| exit.0).unwrap_or_default(),
        exchange: exchange.unwrap_or_default(),
        comparison,
        expect_files: expected_files(table, reader)
            .map_err(|why| origin.fault("expect_files", why))?,
        calls,
        checker: checker.map(|argv| reader.trusted_command(&argv.0)),
        rules,
    })
}

/// Whether it checks more than how the program ends.
pub(super) fn checks_something(run: &RunCase) -> bool {
    let checks_output = match &run.exchange {
        Exchange::Dialogue(turns) => turns.len() > 1 || !accepts_anything(&turns[0].shown),
        Exchange::Player(_) => true,
        Exchange::Pipes { stdout, stderr, .. } => stdout.is_some() || stderr.is_some(),
    };
    let checks_calls = match &run.calls {
        Calls::WholeProgram => false,
        Calls::Steps { steps, .. } => steps.iter().any(Step::asserts_something),
        Calls::Scenes {
            scenes, gallery, ..
        } => *gallery || scenes.iter().any(Scene::asserts_something),
    };
    checks_output || checks_calls || !run.expect_files.is_empty() || run.checker.is_some()
}

/// `None` if the case has neither a dialogue nor any stream.
fn exchange(
    table: &CaseTable,
    settings: &Settings,
    origin: Origin<'_>,
    reader: &mut Reader<'_>,
) -> Result<Option<Exchange>, Diagnostic> {
    let inline = |text: &Option<String>| text.clone().map(Content::Text);
    let stdin = stream(
        "stdin",
        inline(&table.stdin),
        &table.stdin_file,
        origin,
        |file| reader.content(file),
    )?;
    let stdout = stream(
        "stdout",
        inline(&table.stdout),
        &table.stdout_file,
        origin,
        |file| reader.content(file),
    )?;
    let stderr = stream(
        "stderr",
        table.stderr.clone(),
        &table.stderr_file,
        origin,
        |file| reader.text(file),
    )?;
    let has_pipes = stdin.is_some() || stdout.is_some() || stderr.is_some();
    let Some(text) = &table.dialogue else {
        return Ok(has_pipes.then(|| Exchange::Pipes {
            stdin: File::new(stdin.as_ref().map_or(&[][..], Content::as_bytes)),
            stdout,
            stderr,
        }));
    };
    if has_pipes {
        let title = "a `dialogue` cannot go with `stdin`, `stdout` or `stderr`";
        return Err(origin
            .fault("dialogue", title)
            .advise("a dialogue holds both what is typed and what is shown"));
    }
    let [open, close] = settings.marker();
    let turns = dialogue::parse(text, [&open, &close]);
    Ok(Some(Exchange::Dialogue(
        turns.map_err(|why| origin.fault("dialogue", why))?,
    )))
}

/// What `key` holds, or else the file that `key_file` names.
fn stream<T>(
    key: &str,
    inline: Option<T>,
    file: &Option<String>,
    origin: Origin<'_>,
    read: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, Diagnostic> {
    match (inline, file) {
        (Some(_), Some(_)) => {
            Err(origin.fault(key, format!("a case has `{key}` or `{key}_file`, not both")))
        }
        (None, Some(file)) => read(file)
            .map(Some)
            .map_err(|why| origin.fault(&format!("{key}_file"), why)),
        (inline, None) => Ok(inline),
    }
}

fn expected_files(table: &CaseTable, reader: &mut Reader<'_>) -> Result<Vec<ExpectedFile>, String> {
    let expected = table.expect_files.iter().flatten().map(|(name, written)| {
        Ok(ExpectedFile {
            name: inner_name(name)?,
            content: match written {
                ExpectedFileTable::Text(text) => Content::Text(text.clone()),
                ExpectedFileTable::Bytes { file } => Content::Bytes(reader.bytes(file)?),
            },
        })
    });
    expected.collect()
}

fn calls(
    table: &CaseTable,
    settings: &Settings,
    comparison: &Comparison,
    origin: Origin<'_>,
) -> Result<Calls, Diagnostic> {
    let main = settings.main.unwrap_or_default();
    let gallery = table.gallery.unwrap_or_default();
    let steps = table.steps.as_deref().unwrap_or_default();
    let scenes = table.scenes.as_deref().unwrap_or_default();
    if !scenes.is_empty() {
        if table.steps.is_some() {
            return Err(origin.fault("scenes", "a case has `steps` or `scenes`, not both"));
        }
        let read = scenes.iter().enumerate().map(|(index, scene)| {
            let scene = scene.read(&scenes[..index]);
            scene.map_err(|why| origin.fault(&format!("scenes.{index}"), why))
        });
        let scenes = read.collect::<Result<_, _>>()?;
        return Ok(Calls::Scenes {
            main,
            scenes,
            gallery,
        });
    }
    if gallery {
        return Err(origin.fault(
            "gallery",
            "`gallery` shows a case's `scenes`, and this case has none",
        ));
    }
    if steps.is_empty() {
        return Ok(Calls::WholeProgram);
    }
    let read = steps.iter().enumerate().map(|(index, step)| {
        let step = step.read(comparison);
        step.map_err(|why| origin.fault(&format!("steps.{index}"), why))
    });
    let steps = read.collect::<Result<_, _>>()?;
    Ok(Calls::Steps { main, steps })
}
