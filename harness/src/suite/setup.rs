//! A case's settings to its `Setup` and its `Comparison`.

use super::comparison::Comparison;
use super::diagnostic::Diagnostic;
use super::file::{LimitsTable, Settings};
use super::origin::Origin;
use super::paths::inner_name;
use super::reader::Reader;
use super::trial::{Launch, Setup};
use crate::outcome::{File, Files, Limits, MB};

const MOST_OUTPUT: u64 = 64 * MB;

pub(super) fn read(
    settings: &Settings,
    origin: Origin<'_>,
    reader: &mut Reader<'_>,
) -> Result<Setup, Diagnostic> {
    let mut files = Files::new();
    for (written, text) in settings.files.iter().flatten() {
        let name = inner_name(written).map_err(|why| origin.setting_fault("files", why))?;
        files.insert(name, File::new(text));
    }
    let mut support = Files::new();
    for written in settings.support.iter().flatten() {
        let more = reader.support(written);
        support.extend(more.map_err(|why| origin.setting_fault("support", why))?);
    }
    let draws = settings.random.as_ref();
    Ok(Setup {
        launch: launch(settings, origin, reader)?,
        limits: limits(settings.limits.unwrap_or_default())
            .map_err(|why| origin.setting_fault("limits.output", why))?,
        files,
        support,
        random: draws.map(|draws| draws.iter().map(|draw| draw.0).collect()),
        seed: settings.seed,
        skip_sleep: settings.skip_sleep.unwrap_or_default(),
        memcheck: settings.memcheck.unwrap_or_default(),
    })
}

fn launch(
    settings: &Settings,
    origin: Origin<'_>,
    reader: &mut Reader<'_>,
) -> Result<Launch, Diagnostic> {
    let readable = settings.allow_read.iter().flatten();
    let allow_read = readable
        .map(|written| reader.existing_path(written))
        .collect::<Result<_, _>>()
        .map_err(|why| origin.setting_fault("allow_read", why))?;
    let jars = settings.classpath.iter().flatten();
    Ok(Launch {
        program: settings.program.clone(),
        language: settings.language,
        build: settings.build.clone().map(|argv| argv.0),
        build_flags: settings
            .build_flags
            .clone()
            .map_or(Vec::new(), |flags| flags.0),
        classpath: jars.flat_map(|written| reader.jars(written)).collect(),
        run: settings.run.clone().map(|argv| argv.0),
        allow_read,
    })
}

pub(super) fn comparison(settings: &Settings) -> Result<Comparison, String> {
    let bounds: Vec<f64> = settings
        .tolerance
        .iter()
        .flat_map(|tolerance| [tolerance.absolute, tolerance.relative])
        .flatten()
        .collect();
    if !bounds
        .iter()
        .all(|bound| bound.is_finite() && *bound >= 0.0)
    {
        return Err("a tolerance is a number that is 0 or more".into());
    }
    Ok(Comparison {
        mode: settings.compare.unwrap_or_default(),
        ignore_case: settings.ignore_case.unwrap_or_default(),
        tolerance: settings.tolerance.filter(|_| !bounds.is_empty()),
        extract: settings.extract.clone().and_then(|pattern| pattern.0),
    })
}

fn limits(table: LimitsTable) -> Result<Limits, String> {
    let default = Limits::default();
    let cpu = table.cpu.map_or(default.cpu, |time| time.0);
    let limits = Limits {
        cpu,
        wall: table.wall.map_or(default.wall.max(cpu * 2), |time| time.0),
        memory: table.memory.map_or(default.memory, |size| size.0),
        output: table.output.map_or(default.output, |size| size.0),
        disk: table.disk.map_or(default.disk, |size| size.0),
        processes: table
            .processes
            .map_or(default.processes, |count| count.get().into()),
        stack: table.stack.map_or(default.stack, |size| size.0),
    };
    if limits.output > MOST_OUTPUT {
        Err("the `output` limit can be at most 64MB".into())
    } else {
        Ok(limits)
    }
}
