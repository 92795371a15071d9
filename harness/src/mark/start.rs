//! The command that starts a built program: its arguments, its environment, and what it may read.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use super::build::{Built, Start};
use super::{Entrant, Fault, Marker};
use crate::language::{self, Program, Tool, java, native, python};
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::{Files, Verdict};
use crate::process::{Command, Slot, WAITING_SIGN, Warm};
use crate::suite::Language;

const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// The same on every machine, whatever its settings and its number of cores.
const FIXED: [(&str, &str); 7] = [
    ("LANG", LOCALE),
    ("LC_ALL", LOCALE),
    ("TZ", "UTC"),
    ("TERM", "dumb"),
    ("USER", "student"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];
/// All that a program gets from our own environment, besides PATH.
const PASSED_ON: [&str; 6] = [
    "SYSTEMROOT",
    "WINDIR",
    "COMSPEC",
    "PATHEXT",
    "SDKROOT",
    "OPENBLAS_CORETYPE",
];

impl Marker {
    /// What tells this machine's toolchain for the trial from another. Empty where the trial needs none.
    pub fn toolchain_version(&self, entrant: &Entrant, trial: &crate::suite::Trial) -> String {
        let trial = &Trial::of_setup(&trial.setup);
        let commands = [
            trial.launch.build.as_ref(),
            entrant.command.as_ref().or(trial.launch.run.as_ref()),
        ];
        let named = commands
            .into_iter()
            .flatten()
            .filter_map(|argv| self.toolchains.command(&argv[0]).ok());
        let language = entrant
            .find(&entrant.submission.files, trial)
            .ok()
            .and_then(|program| program.language);
        let tools =
            named.chain(language.and_then(|language| self.toolchains.language(language).ok()));
        tools
            .map(|tool| tool.version().to_owned())
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub(super) fn start(
        &self,
        slot: &Slot<'_>,
        entrant: &Entrant,
        built: &Built,
        trial: &Trial,
    ) -> Result<Command, Fault> {
        refuse_unscriptable(entrant, built, trial)?;
        let Built {
            files,
            folder,
            start,
        } = built;
        let mut command = match start {
            Start::Command(argv) => self.command(slot, argv, files, folder)?,
            Start::Program(program) => match program.language {
                Some(Language::Python) => {
                    self.start_python(slot, &program.file[folder.len()..], built, trial)?
                }
                Some(Language::Java) => self.start_java(slot, program, files, trial)?,
                Some(language) => {
                    let beside = language::folder_and_name(&program.file[folder.len()..]).0;
                    let mut command = self.command(
                        slot,
                        &[format!("./{beside}{}", native::OUTPUT)],
                        files,
                        folder,
                    )?;
                    command
                        .readable
                        .extend(self.toolchains.language(language)?.readable.iter().cloned());
                    command
                }
                None => self.command(
                    slot,
                    &[format!("./{}", &program.file[folder.len()..])],
                    files,
                    folder,
                )?,
            },
        };
        command.limits = trial.limits;
        if built.language() == Some(Language::Java) {
            command.limits.memory += java::OVERHEAD;
        }
        command.argv.extend(trial.args.iter().cloned());
        command.readable.extend(
            trial
                .launch
                .allow_read
                .iter()
                .chain(&entrant.readable)
                .cloned(),
        );
        Ok(command)
    }

    /// `argv` starts with a file of the submission, a path, or a name on the PATH.
    pub(super) fn command(
        &self,
        slot: &Slot<'_>,
        argv: &[String],
        files: &Files,
        folder: &str,
    ) -> Result<Command, Fault> {
        let word = &argv[0];
        let is_own = Path::new(word).is_relative() && word.contains(std::path::is_separator);
        let (program, tool) = if is_own {
            let name = format!(
                "{folder}{}",
                word.replace('\\', "/").trim_start_matches("./")
            );
            let found = files
                .get_key_value(&name)
                .or_else(|| files.get_key_value(&(name.clone() + env::consts::EXE_SUFFIX)));
            let Some((name, file)) = found else {
                let message = format!("The command {word} is not in the submission.");
                return Err(Fault::say(
                    Verdict::MissingProgram,
                    message,
                    format!("have no `{word}`"),
                ));
            };
            let path = slot.work().join(name).to_string_lossy().into_owned();
            // A zip or a Windows editor loses the executable bit and adds a CR, so a script is given to its interpreter.
            match interpreter(&file.bytes) {
                Some(mut words) => {
                    let tool = self.toolchains.command(&words.remove(0))?;
                    ([vec![tool.path()], words, vec![path]].concat(), Some(tool))
                }
                None if file.executable => (vec![path], None),
                None => {
                    let message = format!("The file {name} is not executable.");
                    return Err(Fault::say(
                        Verdict::MissingProgram,
                        message,
                        format!("have a `{word}` that is not executable"),
                    ));
                }
            }
        } else {
            let tool = self.toolchains.command(word)?;
            (vec![tool.path()], Some(tool))
        };
        Ok(base(
            slot,
            [&program, &argv[1..]].concat(),
            tool.as_deref(),
            folder,
        ))
    }

    fn start_python(
        &self,
        slot: &Slot<'_>,
        file: &str,
        built: &Built,
        trial: &Trial,
    ) -> Result<Command> {
        let (folder, draws) = (
            &built.folder,
            trial.draws() || python::uses_turtle(&built.files),
        );
        let tool = self.toolchains.language(Language::Python)?;
        let drivers = once(&self.python_drivers, || {
            self.runner.install("python", &python::drivers())
        })?;
        let path = |name| drivers.join(name).to_string_lossy().into_owned();
        let announces = self.should_announce(trial);
        let driver = (is_scripted(trial) || announces || draws).then(|| path(python::DRIVER));
        let file = if file.starts_with('-') {
            format!("./{file}")
        } else {
            file.to_owned()
        };
        let mut command = base(
            slot,
            [Some(tool.path()), driver, Some(file)]
                .into_iter()
                .flatten()
                .collect(),
            Some(&tool),
            folder,
        );
        let warm = [tool.path(), path(python::WARM)]
            .into_iter()
            .chain(draws.then(|| "turtle".into()));
        command.warm = (!self.cold && self.runner.sees_reads()).then(|| Warm {
            argv: warm.collect(),
        });
        command
            .variables
            .extend(draws.then(|| ("TURNMARK_TURTLE".into(), "1".into())));
        command.readable.push(drivers.to_owned());
        Ok(announcing(command, announces))
    }

    fn start_java(
        &self,
        slot: &Slot<'_>,
        program: &Program,
        files: &Files,
        trial: &Trial,
    ) -> Result<Command, Fault> {
        let tool = self.toolchains.language(Language::Java)?;
        let classes = java::classes(files);
        let main = match trial.steps.is_empty() || trial.main {
            true => java::main_class(&classes, &program.file)
                .map_err(|failure| Fault::new(Verdict::MissingProgram, failure))?,
            false => "-",
        };
        let announces = self.should_announce(trial);
        let driver = (!trial.steps.is_empty() || announces)
            .then(|| self.java_driver(&tool))
            .transpose()?;
        let mut argv = java::run_command(&tool, driver, trial.limits.memory, slot.temporary());
        if driver.is_some() {
            let own = java::named(&classes, &program.file)
                .map_or(language::stem(&program.file), |class| &class.name);
            let all: Vec<&str> = classes.iter().map(|class| class.name.as_str()).collect();
            argv.extend(["turnmark.Driver", own, main, &all.join(",")].map(str::to_owned));
        } else {
            argv.push(main.to_owned());
        }
        let mut command = base(slot, argv, Some(&tool), "");
        command.readable.extend(driver.map(Path::to_owned));
        Ok(announcing(command, announces))
    }

    fn java_driver(&self, tool: &Tool) -> Result<&Path> {
        once(&self.java_driver, || {
            let source = java::driver();
            let classes = self.compile(
                &java::build_command(tool, &source),
                &source,
                "",
                &Trial::default(),
            );
            let classes = classes.map_err(|fault| {
                anyhow!(
                    "turnmark's Java driver could not be built ({})",
                    fault.failure.cause
                )
            })?;
            self.runner.install("java", &classes)
        })
    }

    fn should_announce(&self, trial: &Trial) -> bool {
        !self.runner.sees_reads() && matches!(trial.exchange, Exchange::Dialogue(_))
    }
}

pub(super) fn is_scripted(trial: &Trial) -> bool {
    !trial.steps.is_empty() || trial.random.is_some() || trial.seed.is_some()
}

/// A case that would pass or fail by luck is not run: a program with no driver must speak the protocol itself.
fn refuse_unscriptable(entrant: &Entrant, built: &Built, trial: &Trial) -> Result<()> {
    let language = built.language();
    let has_no_calls = matches!(language, Some(Language::C | Language::Cpp | Language::Rust));
    let needs = [
        (
            trial.random.is_some(),
            "TURNMARK_RANDOM",
            "script the random draws",
        ),
        (
            trial.seed.is_some(),
            "TURNMARK_SEED",
            "seed the random numbers",
        ),
        (
            !trial.steps.is_empty() && has_no_calls,
            "TURNMARK_STEPS",
            "call the functions",
        ),
    ];
    // A ready-built reference, or a command from elsewhere, is the instructor's word that it does.
    let is_vouched_for =
        language.is_none() && (entrant.is_reference || !entrant.readable.is_empty());
    let reads = |variable| {
        built
            .files
            .values()
            .any(|file| file.text().contains(variable))
    };
    let lacks = |(needed, variable, _): &(bool, _, _)| {
        *needed && !is_vouched_for && language != Some(Language::Python) && !reads(*variable)
    };
    let Some((_, variable, what)) = needs.into_iter().find(lacks) else {
        return Ok(());
    };
    let program = language.map_or("this program".into(), |language| {
        format!("a {} program", language::facts(language).name)
    });
    Err(anyhow!(
        "turnmark cannot {what} of {program}, unless it reads {variable} itself"
    ))
}

fn base(slot: &Slot<'_>, argv: Vec<String>, tool: Option<&Tool>, folder: &str) -> Command {
    let temporary = slot.temporary().to_string_lossy();
    let own_folder = tool
        .and_then(|tool| tool.program.parent())
        .map(Path::to_owned);
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(
        own_folder
            .into_iter()
            .chain(env::split_paths(&inherited).filter(|path| path.is_absolute())),
    );
    let homes = if cfg!(windows) {
        &["TEMP", "TMP", "USERPROFILE"][..]
    } else {
        &["HOME", "TMPDIR"]
    };
    let fixed = FIXED
        .into_iter()
        .chain(python::ENVIRONMENT)
        .chain(homes.iter().map(|name| (*name, &*temporary)));
    let mut environment: Vec<_> = fixed
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect();
    environment.push((
        "PATH".into(),
        path.unwrap_or_default().to_string_lossy().into_owned(),
    ));
    environment.extend(
        PASSED_ON
            .iter()
            .filter_map(|name| Some(((*name).to_owned(), env::var(name).ok()?))),
    );
    environment.extend(
        tool.iter()
            .flat_map(|tool| tool.environment.iter().cloned()),
    );
    let readable = tool.map(|tool| tool.readable.clone()).unwrap_or_default();
    Command {
        argv,
        environment,
        folder: slot.work().join(folder),
        readable,
        ..Command::default()
    }
}

fn announcing(mut command: Command, announces: bool) -> Command {
    command.announces = announces;
    command
        .variables
        .extend(announces.then(|| ("TURNMARK_WAITING".to_owned(), WAITING_SIGN.to_owned())));
    command
}

/// The words of a `#!` line, without `env`.
fn interpreter(script: &[u8]) -> Option<Vec<String>> {
    let line = script
        .strip_prefix(b"#!")?
        .split(|byte| *byte == b'\n')
        .next()?;
    let words = str::from_utf8(line)
        .ok()?
        .split_whitespace()
        .skip_while(|word| word.ends_with("/env") || *word == "-S");
    let mut words: Vec<String> = words.map(str::to_owned).collect();
    // The student chooses among the programs on our PATH, and cannot name another file for us to run or open up.
    let first = words.first_mut()?;
    *first = language::folder_and_name(first).1.to_owned();
    Some(words)
}

fn once(
    cell: &OnceLock<Result<PathBuf, String>>,
    make: impl FnOnce() -> Result<PathBuf>,
) -> Result<&Path> {
    cell.get_or_init(|| make().map_err(|error| format!("{error:#}")))
        .as_deref()
        .map_err(|why| anyhow!("{why}"))
}
