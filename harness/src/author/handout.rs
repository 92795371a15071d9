//! The examples in a suite's Markdown, drawn from its public cases.
//!
//! A line such as `<!-- dialogue of 6-shop/leaves at once -->` says what the fenced block below it must hold.

use std::fs;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use super::change::Change;
use crate::compare;
use crate::mark::written;
use crate::outcome::{Request, Spelling, Visibility};
use crate::report::text::full_name;
use crate::suite::{Case, Content, Exchange, Expectation, RunCase, Step, Suite, dialogue};

static MARK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^<!--\s*(\w+) of ([^/\s]+)/(.*?)\s*-->$").expect("it is valid"));

pub struct Page {
    /// Brings its examples up to date.
    pub change: Change,
    pub examples: usize,
    /// The place and the case of each example that is out of date.
    pub stale: Vec<String>,
}

/// The Markdown files beside `suite.toml`. With `is_whole` false, the examples of other questions are passed over.
pub fn pages(suite: &Suite, is_whole: bool) -> Result<Vec<Page>> {
    let mut paths: Vec<_> = fs::read_dir(&suite.folder)?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.retain(|path| {
        path.is_file()
            && path
                .extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("md"))
    });
    paths.sort();
    paths
        .iter()
        .map(|path| redraw(Change::open(path)?, suite, is_whole))
        .collect()
}

fn redraw(mut change: Change, suite: &Suite, is_whole: bool) -> Result<Page> {
    let file = change
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let old = std::mem::take(&mut change.text);
    let lines: Vec<&str> = old.split_inclusive('\n').collect();
    let mut examples = 0;
    let mut stale = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        change.text += line;
        next += 1;
        let Some((_, [part, id, name])) = MARK.captures(line.trim()).map(|found| found.extract())
        else {
            continue;
        };
        if !is_whole && suite.questions.iter().all(|question| question.id != id) {
            continue;
        }
        let place = format!("{file}, line {next}");
        let drawn = example(suite, part, &full_name(id, name)).with_context(|| place.clone())?;
        let (start, end) = block(&lines, next)
            .with_context(|| format!("{place}: a fenced block must come next"))?;
        let indent =
            &lines[start - 1][..lines[start - 1].len() - lines[start - 1].trim_start().len()];
        let drawn: Vec<_> = drawn
            .trim_end()
            .lines()
            .map(|line| format!("{indent}{line}").trim_end().to_owned())
            .collect();
        let fence = lines[end].trim();
        ensure!(
            !drawn.iter().any(|line| line.trim().starts_with(fence)),
            "{place}: this example needs a longer fence"
        );
        change.text.extend(lines[next..start].iter().copied());
        if lines[start..end]
            .iter()
            .map(|line| line.trim_end())
            .eq(&drawn)
        {
            change.text.extend(lines[start..end].iter().copied());
        } else {
            change
                .text
                .extend(drawn.iter().flat_map(|line| [line, "\n"]));
            stale.push(format!("{place}: {}", full_name(id, name)));
        }
        examples += 1;
        next = end;
    }
    Ok(Page {
        change,
        examples,
        stale,
    })
}

/// The lines inside the fenced block that is the next thing from line `from` on.
fn block(lines: &[&str], from: usize) -> Option<(usize, usize)> {
    let open = (from..lines.len()).find(|&index| !lines[index].trim().is_empty())?;
    let opening = lines[open].trim_start();
    let sign = opening
        .chars()
        .next()
        .filter(|sign| ['`', '~'].contains(sign))?;
    let fence = &opening[..opening.len() - opening.trim_start_matches(sign).len()];
    let closes = |line: &str| line.starts_with(fence) && line.trim_matches(sign).is_empty();
    let close = (open + 1..lines.len()).find(|&index| closes(lines[index].trim()))?;
    (fence.len() >= 3).then_some((open + 1, close))
}

fn example(suite: &Suite, part: &str, name: &str) -> Result<String> {
    let names: Vec<_> = suite
        .cases()
        .map(|(question, case)| (full_name(&question.id, &case.name), case))
        .collect();
    let Some((_, case)) = names.iter().find(|(known, _)| known == name) else {
        let near = compare::nearest(name, names.iter().map(|(known, _)| known.as_str()));
        bail!(
            "there is no case {name}{}",
            near.map_or(String::new(), |near| format!("; did you mean {near}?"))
        );
    };
    ensure!(
        case.visibility == Visibility::Public,
        "{name} is not public, so a handout must not show it"
    );
    part_of(case, part)?.with_context(|| format!("{name} has no `{part}`"))
}

fn part_of(case: &Case, part: &str) -> Result<Option<String>> {
    let steps = case.trial.steps();
    Ok(
        match (part, case.trial.run_case().map(|run| &run.exchange)) {
            ("dialogue", Some(Exchange::Dialogue(turns))) => dialogue::write(turns, &case.marker),
            ("stdin", Some(Exchange::Pipes { stdin, .. })) => Some(stdin.text().into_owned()),
            (
                "stdout",
                Some(Exchange::Pipes {
                    stdout: Some(Content::Text(stdout)),
                    ..
                }),
            ) => Some(stdout.clone()),
            ("stdout", _) => steps
                .iter()
                .filter_map(|step| step.stdout.clone())
                .reduce(|all, more| all + &more),
            ("steps", _) => {
                let scenes = case.trial.run_case().map_or(&[][..], RunCase::scenes);
                let calls = scenes.iter().filter_map(|scene| scene.call.as_ref());
                let calls = calls.map(|call| written(call, Spelling::NEUTRAL) + "\n");
                steps
                    .iter()
                    .map(step)
                    .chain(calls)
                    .reduce(|all, more| all + &more)
            }
            ("dialogue" | "stdin", _) => None,
            _ => bail!(
                "an example shows a case's `dialogue`, `stdin`, `stdout` or `steps`, not its `{part}`"
            ),
        },
    )
}

fn step(step: &Step) -> String {
    let verb = match step.request {
        Request::Get { .. } => "holds",
        Request::Eval { .. } => "is",
        _ => "returns",
    };
    let outcome = match (&step.expectation, &step.shows) {
        (
            Some(Expectation::Raises {
                name,
                message: Some(message),
            }),
            _,
        ) => format!(" raises {name}: {message}"),
        (Some(Expectation::Raises { name, .. }), _) => format!(" raises {name}"),
        (_, Some(shown)) => format!(" {verb} {shown}"),
        (Some(Expectation::Returns(value)), None) => {
            format!(" {verb} {}", compare::show(value, Spelling::NEUTRAL))
        }
        (None, None) => String::new(),
    };
    format!(
        "{}{outcome}\n{}",
        written(&step.request, Spelling::NEUTRAL),
        step.stdout.as_deref().unwrap_or_default()
    )
}
