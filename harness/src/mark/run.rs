//! Running a built program, and collecting what happened without judging it.

use std::sync::atomic::Ordering;

use super::answers::{self, Answers, Values};
use super::build::Built;
use super::command::{self, Site};
use super::context::Context;
use super::find::Start;
use super::machine::{Company, without_folder};
use super::observation::{Driver, Observation};
use super::shell;
use crate::language::{Plan, TEMPORARY, Trace};
use crate::outcome::{Files, MB, Passing, bytes_as_text, decode};
use crate::process::{
    Command, Resident, Run, Slot, Status, Streams, Tenant, Typist, WAITING_SIGN, as_written,
    read_plain_file,
};
use crate::suite::{Content, Exchange, Kind, Test, Trial};

const FINDINGS: &str = ".turnmark-findings";
const LARGEST_REPORT: u64 = 16 * MB;

/// A run that has ended, with its folders as it left them.
struct Ended<'a> {
    slot: Slot<'a>,
    files: Files,
    run: Run,
}

pub(super) fn observe(
    context: Context,
    built: &Built,
    typist: &mut dyn Typist,
    values: Values,
) -> Passing<Observation> {
    let mut ended = start(
        context,
        built,
        &built.plan,
        typist,
        values,
        Company::WithOthers,
    )?;
    // Our own other runs may have been what slowed it, or what left the system short of memory.
    if ended.run.deserves_another_try() {
        drop(ended);
        typist.restart();
        ended = start(context, built, &built.plan, typist, values, Company::Alone)?;
    }
    let Ended {
        slot,
        mut files,
        run,
    } = ended;
    let trial = context.trial;
    let answers = answers::read(trial, &slot);
    let trace = Trace {
        run,
        findings: findings(&built.plan, &slot),
    };
    let trouble = trouble(context, built, &trace).err();
    let has_checker = trial.run_case().is_some_and(|run| run.checker.is_some());
    let mut written = Files::new();
    if has_checker && !matches!(trace.run.status, Status::Exceeded(_)) {
        for (name, file) in slot.changes(trial.setup.limits.output)?.unwrap_or_default() {
            written.extend(
                name.strip_prefix(built.folder())
                    .map(|name| (name.to_owned(), file)),
            );
        }
    }
    let driver = driver(context, built, &files, &answers);
    if matches!(trial.kind, Kind::Test(_)) {
        files.retain(|name, _| !built.located.supplied.contains(name));
    }
    Ok(Observation {
        left: left_files(trial, &slot, built.folder()),
        run: trace.run,
        answers,
        written,
        language: built.language(),
        driver,
        sources: files,
        trouble,
        played: None,
    })
}

/// A run by another plan than the marked one, for what its instruments find.
pub(super) fn trace(
    context: Context,
    built: &Built,
    plan: &Plan,
    typist: &mut dyn Typist,
) -> Passing<Trace> {
    let ended = start(
        context,
        built,
        plan,
        typist,
        Values::Checked,
        Company::WithOthers,
    )?;
    Ok(Trace {
        findings: findings(plan, &ended.slot),
        run: ended.run,
    })
}

fn start<'a>(
    context: Context<'a>,
    built: &Built,
    plan: &Plan,
    typist: &mut dyn Typist,
    values: Values,
    company: Company,
) -> Passing<Ended<'a>> {
    context.work.runs.fetch_add(1, Ordering::Relaxed);
    let files = built.files(context, plan);
    let mut slot = context.machine.runner.slot()?;
    // A command that nothing was built for may build for itself.
    if context.trial.setup.launch.build.is_none()
        && matches!(built.located.start, Start::Command { .. })
    {
        slot.lay_to_build(&files)?;
    } else {
        slot.lay(&files)?;
    }
    let site = Site {
        slot: &slot,
        files: &files,
        folder: built.folder(),
    };
    let mut command = command(context, built, plan, site)?;
    command
        .variables
        .extend(answers::prepare(context.trial, slot.temporary(), values)?);
    if let Some(aside) = &plan.aside {
        let folder = slot.put_aside(aside.variable, &aside.file)?;
        let path = folder.join(aside.variable).to_string_lossy().into_owned();
        command.variables.push((aside.variable.into(), path));
        command.readable.push(folder);
    }
    let run = context.machine.run(&mut slot, command, typist, company)?;
    if plan.resident.is_some() && may_show_resident(context, built, &run, &slot) {
        drop(slot);
        typist.restart();
        let afresh = Plan {
            resident: None,
            ..plan.clone()
        };
        return start(context, built, &afresh, typist, values, company);
    }
    Ok(Ended { slot, files, run })
}

fn may_show_resident(context: Context, built: &Built, run: &Run, slot: &Slot<'_>) -> bool {
    let answers = answers::bytes(context.trial, slot);
    let outputs = [
        &run.printed(),
        &run.stderr,
        &*String::from_utf8_lossy(&answers),
    ];
    (built.language())
        .is_some_and(|language| outputs.iter().any(|text| language.may_show_resident(text)))
}

fn command(context: Context, built: &Built, plan: &Plan, site: Site) -> Passing<Command> {
    let temporary = site.slot.temporary().to_string_lossy();
    let filled = |text: &String| text.replace(TEMPORARY, &temporary);
    let mut command = match &plan.tool {
        Some(tool) => command::with_tools(
            site,
            plan.argv.iter().map(filled).collect(),
            std::slice::from_ref(tool),
        ),
        None => command::resolve(&context.machine.toolchains, site, &plan.argv)?,
    };
    let variables = plan.variables.iter();
    command
        .variables
        .extend(variables.map(|(name, value)| (name.clone(), filled(value))));
    if plan.has_findings {
        let path = site.slot.temporary().join(FINDINGS);
        command.variables.push((
            "TURNMARK_FINDINGS".into(),
            path.to_string_lossy().into_owned(),
        ));
    }
    if plan.announces {
        command
            .variables
            .push(("TURNMARK_WAITING".into(), WAITING_SIGN.into()));
    }
    command.announces = plan.announces;
    command.warm.clone_from(&plan.warm);
    command.resident = plan.resident.as_ref().map(|resident| Resident {
        argv: resident.argv.iter().map(filled).collect(),
        ..*resident
    });
    command.tenant = Some(Tenant {
        work: context.work.id.0,
        visibility: context.trial.visibility,
    });
    command.limits = plan.limits;
    let launch = &context.trial.setup.launch;
    for paths in [&plan.readable, &launch.allow_read, &context.work.readable] {
        command.readable.extend_from_slice(paths);
    }
    command
        .argv
        .extend(built.source().iter().flat_map(|source| source.args.clone()));
    match &context.trial.kind {
        Kind::Run(run) => {
            command.argv.extend_from_slice(&run.args);
            command.streams = match &run.exchange {
                Exchange::Dialogue(_) | Exchange::Player(_) => Streams::Terminal,
                Exchange::Pipes { stdin, .. } => Streams::Pipes {
                    stdin: bytes_as_text(&stdin.bytes),
                },
            };
        }
        Kind::Test(Test::Reported { args, .. }) => command.argv.extend_from_slice(args),
        Kind::Test(Test::Framework { .. }) | Kind::Rules(_) => {}
    }
    Ok(command)
}

fn findings(plan: &Plan, slot: &Slot<'_>) -> String {
    if !plan.has_findings {
        return String::new();
    }
    let bytes = read_plain_file(slot.temporary(), FINDINGS, MB).unwrap_or_default();
    without_folder(&decode(&bytes), slot)
}

fn trouble(context: Context, built: &Built, trace: &Trace) -> Passing {
    match &built.located.start {
        Start::Source(source) => source.language.review(&built.job(&context, source), trace),
        Start::Executable(_) => Ok(()),
        Start::Command { argv, .. } => {
            let said = [trace.run.last_turn(), &trace.run.stderr].join("\n");
            let toolchains = &context.machine.toolchains;
            shell::require_tools(
                toolchains,
                &said,
                argv,
                &context.trial.setup.support,
                &built.located.files,
            )?;
            let has_failed = trace.run.status != Status::Exited(0) || said.contains("not found");
            built
                .unbuilt
                .clone()
                .filter(|_| has_failed)
                .map_or(Ok(()), Err)
        }
    }
}

fn driver(context: Context, built: &Built, files: &Files, answers: &Answers) -> Driver {
    if built.plan.is_driven {
        return Driver::Ours;
    }
    let has_calls = context
        .trial
        .run_case()
        .is_some_and(|run| run.draws() || !run.steps().is_empty());
    let mentions = || {
        files
            .values()
            .any(|file| file.text().contains("TURNMARK_STEPS"))
    };
    if has_calls && (answers.loaded || answers.garbled || !answers.steps.is_empty() || mentions()) {
        Driver::ItsOwn
    } else {
        Driver::Unknown
    }
}

fn left_files(trial: &Trial, slot: &Slot<'_>, folder: &str) -> Vec<Option<String>> {
    let read = |name: &str, most| read_plain_file(slot.work(), &format!("{folder}{name}"), most);
    match &trial.kind {
        Kind::Run(run) => {
            let left = run.expect_files.iter().map(|expected| {
                let length = expected.content.as_bytes().len() as u64;
                let most = trial.setup.limits.output.max(2 * length) + 1;
                Some(as_compared(
                    &read(&expected.name, most)?,
                    most,
                    &expected.content,
                ))
            });
            left.collect()
        }
        Kind::Test(Test::Reported {
            report: Some(name), ..
        }) => {
            vec![read(name, LARGEST_REPORT).map(|bytes| decode(&bytes).into_owned())]
        }
        Kind::Test(_) | Kind::Rules(_) => Vec::new(),
    }
}

fn as_compared(bytes: &[u8], most: u64, expected: &Content) -> String {
    let Content::Text(expected) = expected else {
        return bytes_as_text(bytes);
    };
    let mut text = decode(bytes).into_owned();
    // Bytes that are not text must not all come to look alike.
    if text.contains(char::REPLACEMENT_CHARACTER) {
        text = bytes_as_text(bytes);
    }
    if !expected.contains("\r\n") {
        text = as_written(&text);
    }
    // What was cut off must not be taken for the end.
    if bytes.len() as u64 == most {
        text += "\n(the file goes on)";
    }
    text
}
