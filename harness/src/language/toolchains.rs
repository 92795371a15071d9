//! Finding compilers, interpreters and other commands. Each is looked for once.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::registry::{LANGUAGES, Language};
use super::tool::{Tool, beside};
use crate::outcome::Memo;

#[derive(Default)]
pub struct Toolchains(Memo<Sought, Result<Arc<Tool>, String>>);

#[derive(PartialEq)]
enum Sought {
    Language(Language),
    Command(String),
}

impl Toolchains {
    pub fn language(&self, language: Language) -> Result<Arc<Tool>> {
        let facts = language.facts();
        self.once(Sought::Language(language), || {
            let mut trouble = anyhow!("`{}` is not on the PATH", facts.commands[0]);
            // Windows puts a stub on the PATH that only opens its Store, so every match is tried.
            let matches = |command| which::which_all(command).into_iter().flatten();
            for path in facts.commands.iter().flat_map(matches) {
                match examine(language, &path) {
                    Ok(tool) => return Ok(tool),
                    Err(error) => trouble = error,
                }
            }
            Err(anyhow!(
                "{language} is needed, but {trouble:#}. Install {}",
                facts.install
            ))
        })
    }

    /// The program that a command's first word names: a path, or a name on the PATH.
    pub fn command(&self, word: &str) -> Result<Arc<Tool>> {
        if let Some(language) = respelt_on_windows(word) {
            return self.language(language);
        }
        self.once(Sought::Command(word.to_owned()), || {
            let path = which::which(word).map_err(|_| {
                anyhow!("the command `{word}` was not found. Install it, or add it to the PATH")
            })?;
            // A relative path may lead into a submission, whose `#!` line must choose nothing.
            let is_installed = Path::new(word).is_absolute() || !word.contains(['/', '\\']);
            let interpreter = interpreter_of(&path).filter(|_| is_installed);
            let mut tool = identify(path)?;
            if let Some(Ok(interpreter)) = interpreter.map(identify) {
                tool.readable.extend(interpreter.readable);
                tool.environment.extend(interpreter.environment);
            }
            Ok(tool)
        })
    }

    /// A command of the suite's own, such as a checker, as this system spells it.
    pub fn spelt(&self, argv: &[String]) -> Result<Vec<String>> {
        let mut argv = argv.to_vec();
        if let Some(language) = respelt_on_windows(&argv[0]) {
            let tool = self.language(language)?;
            let start = [tool.path()].into_iter().chain(tool.options.clone());
            argv.splice(..1, start);
        }
        Ok(argv)
    }

    fn once(&self, sought: Sought, find: impl FnOnce() -> Result<Tool>) -> Result<Arc<Tool>> {
        let find = || find().map(Arc::new).map_err(|error| format!("{error:#}"));
        self.0.get(sought, |_| find()).map_err(|why| anyhow!(why))
    }
}

fn identify(path: PathBuf) -> Result<Tool> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    for language in LANGUAGES {
        let facts = language.facts();
        if facts.commands.contains(&&*name) {
            return examine(*language, &path);
        }
        if facts.companions.contains(&&*name) {
            let mut tool = examine(*language, &beside(&path, facts.commands[0]))
                .unwrap_or_else(|_| Tool::at(path.clone()));
            tool.program = beside(&tool.program, &name);
            return Ok(tool);
        }
    }
    Ok(Tool::at(path))
}

/// What the `#!` line of an installed script names. A package manager's scripts need all that it needs.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    const LONGEST_LINE: u64 = 256;
    script.parent().filter(|folder| folder.ends_with("bin"))?;
    let start = BufReader::new(File::open(script).ok()?.take(LONGEST_LINE));
    let line = start.lines().next()?.ok()?;
    let path = Path::new(line.strip_prefix("#!")?.split_whitespace().next()?);
    path.is_absolute().then(|| path.to_owned())
}

fn examine(language: Language, path: &Path) -> Result<Tool> {
    let mut tool = language.examine(path)?;
    tool.knows_version = true;
    Ok(tool)
}

/// A suite names an interpreter as Unix does. On Windows that name may be missing, or be the Store's stub.
fn respelt_on_windows(word: &str) -> Option<Language> {
    let is_its_interpreter = |language: &Language| {
        let facts = language.facts();
        facts.launcher.is_some() && facts.commands.contains(&word)
    };
    let mut languages = LANGUAGES.iter().copied();
    languages.find(is_its_interpreter).filter(|_| cfg!(windows))
}
