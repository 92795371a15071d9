//! One `[[case]]` table, with the settings around it, to a `Case`.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::diagnostic::{Source, read_bytes, read_text};
use super::file::{CaseTable, LimitsTable, Settings};
use super::{
    Case, Checker, Comparison, Diagnostic, Exchange, Exit, Launch, Mode, Rules, Step, Trial,
};
use super::{accepts_anything, dialogue, drawing, scalars};
use crate::outcome::{File, Files, Limits, MB, Marks};

const MOST_OUTPUT: u64 = 64 * MB;

/// What the cases of a suite share while they are read.
pub(super) struct Reader<'a> {
    pub folder: &'a Path,
    pub suite: &'a Source,
    pub own_paths: Vec<PathBuf>,
    pub support: HashMap<String, Files>,
}

/// Where a case stands, for pointing at its keys.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub question: &'a Source,
    pub index: usize,
}

impl Place<'_> {
    pub fn fault(self, key: &str, title: impl Into<String>) -> Diagnostic {
        self.question
            .fault(&format!("case.{}.{key}", self.index), title)
    }
}

impl Reader<'_> {
    pub fn case(
        &mut self,
        table: &CaseTable,
        outer: &Settings,
        place: Place<'_>,
    ) -> Result<Case, Diagnostic> {
        let own = Settings::from(table);
        let settings = own.clone().within(outer);
        let suite = self.suite;
        let inherited = |key: &str, is_own: bool, title: String| match is_own {
            true => place.fault(key, title),
            false if place.question.has(key) => place.question.fault(key, title),
            false => suite.fault(key, title),
        };

        let comparison = comparison(&settings)
            .map_err(|why| inherited("tolerance", own.tolerance.is_some(), why))?;
        let steps = table.steps.iter().flatten().enumerate();
        let steps = steps.map(|(index, step)| {
            Step::new(step, &comparison).map_err(|why| place.fault(&format!("steps.{index}"), why))
        });
        let files = settings
            .files
            .iter()
            .flatten()
            .map(|(name, text)| Ok((inner_name(name)?, File::new(text))));
        let expect_files = table
            .expect_files
            .iter()
            .flatten()
            .map(|(name, text)| Ok((inner_name(name)?, text.clone())));
        let has_rules = table
            .forbid
            .iter()
            .chain(&table.require)
            .any(|names| !names.is_empty())
            || table.allow_imports.is_some();
        let mut trial = Trial {
            launch: Launch {
                program: settings.program.clone(),
                language: settings.language,
                build: settings.build.clone().map(|argv| argv.0),
                run: settings.run.clone().map(|argv| argv.0),
                allow_read: self
                    .allow_read(&settings)
                    .map_err(|why| inherited("allow_read", own.allow_read.is_some(), why))?,
            },
            limits: limits(settings.limits.unwrap_or_default())
                .map_err(|why| inherited("limits", own.limits.is_some(), why))?,
            args: settings.args.clone().unwrap_or_default(),
            exit: settings.exit.map(|exit| exit.0).unwrap_or_default(),
            exchange: self.exchange(table, &settings, place)?,
            files: files
                .collect::<Result<_, String>>()
                .map_err(|why| inherited("files", own.files.is_some(), why))?,
            support: self
                .support(&settings)
                .map_err(|why| inherited("support", own.support.is_some(), why))?,
            expect_files: expect_files
                .collect::<Result<_, String>>()
                .map_err(|why| place.fault("expect_files", why))?,
            steps: steps
                .chain(
                    drawing::steps(table, &comparison, place)?
                        .into_iter()
                        .map(Ok),
                )
                .collect::<Result<_, _>>()?,
            gallery: table.gallery.unwrap_or_default(),
            main: settings.main.unwrap_or_default(),
            random: settings
                .random
                .as_ref()
                .map(|draws| draws.iter().map(|draw| draw.0).collect()),
            seed: settings.seed,
            checker: settings.checker.as_ref().map(|argv| self.checker(&argv.0)),
            rules: has_rules.then(|| Rules {
                forbid: table.forbid.clone().unwrap_or_default(),
                require: table.require.clone().unwrap_or_default(),
                allow_imports: table.allow_imports.clone(),
            }),
            comparison,
            runs: true,
        };
        check_regexes(&trial).map_err(|(key, why)| place.fault(key, why))?;
        if !checks_a_run(
            &trial,
            settings
                .exit
                .is_some_and(|_| own.exit.is_some() || !has_rules),
        ) {
            if !has_rules {
                return Err(place.fault("name", format!("the case \"{}\" asserts nothing", table.name)).advise(
                    "give it a `dialogue`, `stdout`, `stderr`, `exit`, `expect_files`, `checker`, a source rule, or a step with `returns`",
                ));
            }
            trial.runs = false;
        }
        Ok(Case {
            name: table.name.clone(),
            visibility: settings.visibility.unwrap_or_default(),
            weight: settings.weight.map_or(Marks::whole(1), |weight| weight.0),
            worth: Marks::default(),
            marker: dialogue::marker(&settings),
            explore: table.explore.unwrap_or(true),
            hint: settings.hint,
            trial,
        })
    }

    fn exchange(
        &mut self,
        table: &CaseTable,
        settings: &Settings,
        place: Place<'_>,
    ) -> Result<Exchange, Diagnostic> {
        let mut stream =
            |key: &str, text: &Option<String>, file: &Option<String>| match (text, file) {
                (Some(_), Some(_)) => {
                    Err(place.fault(key, format!("a case has `{key}` or `{key}_file`, not both")))
                }
                (None, Some(file)) => read_text(&self.own(file))
                    .map(Some)
                    .map_err(|why| place.fault(&format!("{key}_file"), why)),
                (text, None) => Ok(text.clone()),
            };
        let stdin = stream("stdin", &table.stdin, &table.stdin_file)?;
        let stdout = stream("stdout", &table.stdout, &table.stdout_file)?;
        let stderr = stream("stderr", &table.stderr, &table.stderr_file)?;
        let Some(text) = &table.dialogue else {
            return Ok(Exchange::Pipes {
                stdin: stdin.unwrap_or_default(),
                stdout,
                stderr,
            });
        };
        if stdin.or(stdout).or(stderr).is_some() {
            let title = "a `dialogue` cannot go with `stdin`, `stdout` or `stderr`";
            return Err(place
                .fault("dialogue", title)
                .advise("a dialogue holds both what is typed and what is shown"));
        }
        let [open, close] = dialogue::marker(settings);
        dialogue::parse(text, [&open, &close])
            .map(Exchange::Dialogue)
            .map_err(|why| place.fault("dialogue", why))
    }

    fn support(&mut self, settings: &Settings) -> Result<Files, String> {
        let mut all = Files::new();
        for written in settings.support.iter().flatten() {
            if !self.support.contains_key(written) {
                let path = self.own(written);
                // From outside the suite there is no path to keep, only a name.
                let name = inner_name(written).or_else(|why| {
                    Ok::<_, String>(path.file_name().ok_or(why)?.to_string_lossy().into())
                })?;
                let mut files = Files::new();
                gather(&path, name, &mut files)?;
                self.support.insert(written.clone(), files);
            }
            all.extend(self.support[written].clone());
        }
        Ok(all)
    }

    fn allow_read(&self, settings: &Settings) -> Result<Vec<PathBuf>, String> {
        let resolve = |path: &String| {
            self.folder
                .join(path)
                .canonicalize()
                .map_err(|error| format!("cannot find {path}: {error}"))
        };
        settings.allow_read.iter().flatten().map(resolve).collect()
    }

    fn checker(&mut self, argv: &[String]) -> Checker {
        let named = argv
            .iter()
            .filter(|word| Path::new(word).is_relative() && self.folder.join(word).is_file());
        let named: Vec<_> = named.collect();
        let sources = named
            .into_iter()
            .filter_map(|word| Some((word.clone(), File::new(read_bytes(&self.own(word)).ok()?))));
        Checker {
            argv: argv.to_vec(),
            sources: sources.collect(),
            folder: self.folder.to_owned(),
        }
    }

    fn own(&mut self, written: &str) -> PathBuf {
        let path = self.folder.join(written);
        self.own_paths.push(path.clone());
        path
    }
}

fn comparison(settings: &Settings) -> Result<Comparison, String> {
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
    };
    if limits.output > MOST_OUTPUT {
        Err("the `output` limit can be at most 64MB".into())
    } else {
        Ok(limits)
    }
}

fn checks_a_run(trial: &Trial, states_exit: bool) -> bool {
    let checks_text = match &trial.exchange {
        Exchange::Dialogue(turns) => turns.len() > 1 || !accepts_anything(&turns[0].shown),
        Exchange::Pipes { stdout, stderr, .. } => stdout.is_some() || stderr.is_some(),
    };
    checks_text
        || (states_exit && trial.exit != Exit::Any)
        || !trial.expect_files.is_empty()
        || trial.checker.is_some()
        || trial.gallery
        || trial.steps.iter().any(Step::asserts_something)
}

fn check_regexes(trial: &Trial) -> Result<(), (&'static str, String)> {
    let mut texts: Vec<(&str, &String)> = Vec::new();
    if trial.comparison.mode == Mode::Regex {
        match &trial.exchange {
            Exchange::Dialogue(turns) => {
                texts.extend(turns.iter().map(|turn| ("dialogue", &turn.shown)))
            }
            Exchange::Pipes { stdout, stderr, .. } => {
                texts.extend(
                    stdout
                        .iter()
                        .map(|text| ("stdout", text))
                        .chain(stderr.iter().map(|text| ("stderr", text))),
                );
            }
        }
        texts.extend(
            trial
                .expect_files
                .iter()
                .map(|(_, text)| ("expect_files", text)),
        );
    }
    let steps = trial
        .steps
        .iter()
        .filter(|step| step.comparison.mode == Mode::Regex);
    texts.extend(
        steps
            .flat_map(|step| &step.stdout)
            .map(|text| ("steps", text)),
    );
    texts
        .into_iter()
        .try_for_each(|(key, text)| scalars::regex(text).map(drop).map_err(|why| (key, why)))
}

/// A path that stays inside the working folder, spelt with `/`.
pub fn inner_name(written: &str) -> Result<String, String> {
    let parts = Path::new(written)
        .components()
        .filter(|part| *part != Component::CurDir)
        .map(|part| match part {
            Component::Normal(name) => name.to_str(),
            _ => None,
        });
    let name = parts
        .collect::<Option<Vec<_>>>()
        .filter(|parts| !parts.is_empty())
        .map(|parts| parts.join("/"));
    name.ok_or_else(|| format!("`{written}` is not a path inside the program's folder"))
}

fn gather(path: &Path, name: String, files: &mut Files) -> Result<(), String> {
    let Ok(listing) = fs::read_dir(path) else {
        let bytes = read_bytes(path)?;
        let executable = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
        files.insert(
            name,
            File {
                bytes: bytes.into(),
                executable,
            },
        );
        return Ok(());
    };
    listing.flatten().try_for_each(|entry| {
        gather(
            &entry.path(),
            format!("{name}/{}", entry.file_name().to_string_lossy()),
            files,
        )
    })
}
