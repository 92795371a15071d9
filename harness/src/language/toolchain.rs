//! Finding compilers and interpreters behind their shims, and what each needs to read. Each is looked for once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use sha2::{Digest, Sha256};

use super::facts;
use crate::outcome::Limits;
use crate::process::{Status, run_trusted};
use crate::suite::Language;

/// The parts of an installation that its programs read. Its other folders may hold a person's own data.
const INSTALLED_PARTS: [&str; 9] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "pyvenv.cfg",
    "x86_64-conda-linux-gnu",
];
const PYTHON_PROBE: &str = "import sys, site
assert sys.version_info >= (3, 8), 'it is older than 3.8'
print(sys.executable, site.USER_BASE or '', sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";

#[derive(Debug, Default)]
pub struct Tool {
    pub program: PathBuf,
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(String, String)>,
    version: OnceLock<String>,
    knows_version: bool,
}

type Found = Arc<OnceLock<Result<Arc<Tool>, String>>>;

#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<String, Found>>);

impl Toolchains {
    pub fn language(&self, language: Language) -> Result<Arc<Tool>> {
        let facts = facts(language);
        self.once(format!("language {}", facts.name), || {
            let mut trouble = anyhow!("`{}` is not on the PATH", facts.commands[0]);
            // Windows puts a `python` on the PATH that only opens its Store, so every match is tried.
            for path in facts
                .commands
                .iter()
                .flat_map(|command| which::which_all(command).into_iter().flatten())
            {
                match self.examine(language, &path) {
                    Ok(tool) => return Ok(tool),
                    Err(error) => trouble = error,
                }
            }
            Err(anyhow!(
                "{} is needed, but {trouble:#}. Install {}",
                facts.name,
                facts.install
            ))
        })
    }

    /// The program that a command's first word names: a path, or a name on the PATH.
    pub fn command(&self, word: &str) -> Result<Arc<Tool>> {
        if is_python_on_windows(word) {
            return self.language(Language::Python);
        }
        self.once(word.to_owned(), || {
            let path = which::which(word).map_err(|_| {
                anyhow!("the command `{word}` was not found. Install it, or add it to the PATH")
            })?;
            let name = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let sibling = |tool: Tool| Tool {
                program: beside(&tool.program, &name),
                ..tool
            };
            match name.as_str() {
                "python" | "python3" => self.examine(Language::Python, &path),
                "java" | "javac" => self.examine(Language::Java, &path).map(sibling),
                "rustc" | "cargo" => self
                    .examine(Language::Rust, &beside(&path, "rustc"))
                    .map(sibling),
                _ => Ok(Tool::at(path)),
            }
        })
    }

    /// A command of the suite's own, such as a checker, as this system spells it.
    pub fn spelt(&self, argv: &[String]) -> Result<Vec<String>> {
        let mut argv = argv.to_vec();
        if is_python_on_windows(&argv[0]) {
            argv.splice(
                ..1,
                [self.language(Language::Python)?.path(), "-Xutf8".into()],
            );
        }
        Ok(argv)
    }

    fn once(&self, key: String, find: impl FnOnce() -> Result<Tool>) -> Result<Arc<Tool>> {
        let found = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default()
            .clone();
        let tool = found.get_or_init(|| find().map(Arc::new).map_err(|error| format!("{error:#}")));
        tool.clone().map_err(|why| anyhow!(why))
    }

    fn examine(&self, language: Language, path: &Path) -> Result<Tool> {
        let tool = match language {
            Language::Python => python(&behind_pyenv(path).unwrap_or_else(|| path.to_owned()))?,
            Language::Java => java(path)?,
            Language::C | Language::Cpp => Tool::at(path.to_owned()),
            Language::Rust => {
                let sysroot = PathBuf::from(ask(path, &["--print", "sysroot"])?.trim());
                let mut tool = Tool::at(beside(&sysroot.join("bin/rustc"), "rustc"));
                tool.readable.extend(
                    self.language(Language::C)
                        .iter()
                        .flat_map(|linker| linker.readable.clone()),
                );
                tool
            }
        };
        Ok(Tool {
            knows_version: true,
            ..tool
        })
    }
}

impl Tool {
    /// What tells one release of it from another. It takes a while the first time.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| {
            // An unknown program may do anything with `--version`.
            let stated = self
                .knows_version
                .then(|| ask(&self.program, &["--version"]).ok())
                .flatten();
            stated
                .and_then(|text| text.lines().next().map(str::to_owned))
                .unwrap_or_else(|| {
                    Sha256::digest(fs::read(&self.program).unwrap_or_default())
                        .iter()
                        .map(|byte| format!("{byte:02x}"))
                        .collect()
                })
        })
    }

    pub fn beside(&self, name: &str) -> String {
        beside(&self.program, name).to_string_lossy().into_owned()
    }

    pub fn path(&self) -> String {
        self.program.to_string_lossy().into_owned()
    }

    fn at(program: PathBuf) -> Self {
        let mut readable = vec![program.clone()];
        for file in [Some(program.clone()), program.canonicalize().ok()]
            .into_iter()
            .flatten()
        {
            let prefix = file
                .parent()
                .filter(|folder| folder.ends_with("bin"))
                .and_then(Path::parent);
            readable.extend(prefix.into_iter().flat_map(installed_parts));
        }
        readable.sort();
        readable.dedup();
        Self {
            program,
            readable,
            ..Self::default()
        }
    }
}

/// A suite says `python3`, which on Windows is missing or is the Store's stub.
fn is_python_on_windows(word: &str) -> bool {
    cfg!(windows) && matches!(word, "python" | "python3")
}

fn python(path: &Path) -> Result<Tool> {
    let answer = ask(path, &["-E", "-X", "utf8", "-c", PYTHON_PROBE])?;
    let lines: Vec<&str> = answer.lines().collect();
    let [executable, user_base, prefix, base_prefix, search_path @ ..] = &lines[..] else {
        anyhow::bail!("it does not run")
    };
    let mut tool = Tool::at(executable.into());
    let further = [prefix, base_prefix]
        .into_iter()
        .flat_map(|prefix| installed_parts(Path::new(prefix)));
    for path in further.chain(
        search_path
            .iter()
            .map(PathBuf::from)
            .filter(|path| path.is_absolute()),
    ) {
        if !tool.readable.iter().any(|known| path.starts_with(known)) {
            tool.readable.push(path);
        }
    }
    // Programs get another HOME, but should still find what `pip install --user` put in the real one.
    tool.environment
        .push(("PYTHONUSERBASE".into(), (*user_base).to_owned()));
    Ok(tool)
}

/// pyenv's shim is a shell script that takes longer than all of a student's cases.
fn behind_pyenv(shim: &Path) -> Option<PathBuf> {
    let root = shim
        .parent()
        .filter(|folder| folder.ends_with("shims"))?
        .parent()?;
    let chosen = env::var("PYENV_VERSION")
        .or_else(|_| fs::read_to_string(root.join("version")))
        .ok()?;
    let version = chosen.split([':', '\n', ' ']).next()?;
    Some(
        root.join("versions")
            .join(version)
            .join("bin")
            .join(shim.file_name()?),
    )
    .filter(|path| path.is_file())
}

fn java(path: &Path) -> Result<Tool> {
    let real = if cfg!(unix) {
        path.canonicalize()?
    } else {
        path.to_owned()
    };
    let home = match real
        .ancestors()
        .nth(2)
        .filter(|home| home.join("lib/modules").exists())
    {
        Some(home) => home.to_owned(),
        None => {
            let settings = ask(
                &beside(path, "java"),
                &["-XshowSettings:properties", "-version"],
            )?;
            settings
                .lines()
                .find_map(|line| line.trim().strip_prefix("java.home = "))
                .context("it has no home")?
                .into()
        }
    };
    let mut tool = Tool::at(beside(&home.join("bin").join("javac"), "javac"));
    tool.readable.extend(Tool::at(path.to_owned()).readable);
    Ok(tool)
}

fn installed_parts(prefix: &Path) -> Vec<PathBuf> {
    let is_personal =
        prefix.ends_with(".local") || env::home_dir().is_some_and(|home| home == prefix);
    let parts = INSTALLED_PARTS
        .iter()
        .chain((!is_personal).then_some(&"share"));
    parts
        .map(|part| prefix.join(part))
        .filter(|path| path.exists())
        .collect()
}

fn beside(program: &Path, name: &str) -> PathBuf {
    program.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX))
}

fn ask(program: &Path, arguments: &[&str]) -> Result<String> {
    let argv: Vec<String> = [&*program.to_string_lossy()]
        .iter()
        .chain(arguments)
        .map(|word| (*word).to_owned())
        .collect();
    // Not in the current folder: a submission there could choose the toolchain with a version file.
    let root = program.ancestors().last().unwrap_or(program);
    let run = run_trusted(&argv, root, String::new(), Limits::TOOL)?;
    let complaint = run.stderr.lines().last().unwrap_or_default();
    ensure!(
        run.status == Status::Exited(0),
        "{} does not work ({complaint})",
        program.display()
    );
    Ok(if run.last_turn().is_empty() {
        run.stderr
    } else {
        run.printed()
    })
}
