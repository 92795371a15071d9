//! Finding the real interpreter behind a shim, and the folders that it imports from.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};

use super::facts::FACTS;
use crate::language::job::Job;
use crate::language::tool::{Tool, ask, installed_parts};
use crate::outcome::Memo;

const PYTHON_PROBE: &str = "import sys, site
assert sys.version_info >= (3, 8), 'it is older than 3.8'
print(sys.executable, site.USER_BASE or '', sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";

pub fn examine(path: &Path) -> Result<Tool> {
    let path = &behind_pyenv(path).unwrap_or_else(|| path.to_owned());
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
    tool.options.push("-Xutf8".into());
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

/// The interpreter that runs this job.
pub fn of(job: &Job) -> Result<Arc<Tool>> {
    match &job.program.command {
        Some(command) => job.workshop.command(command),
        None => job.workshop.tool(FACTS.key),
    }
}

/// Fails unless the interpreter has turtle, which some systems package apart from it.
pub fn require_turtle(tool: &Tool) -> Result<()> {
    ensure!(
        has_module(tool, "turtle")?,
        "{} has no turtle module. Install it with `apt install python3-tk` or `dnf install python3-tkinter`",
        tool.path()
    );
    Ok(())
}

/// `package` is the module's name for pip.
pub fn require_library(tool: &Tool, module: &'static str, package: &str) -> Result<()> {
    let python = tool.path();
    ensure!(
        has_module(tool, module)?,
        "the tests need {module}, which {python} does not have. Install it with `{python} -m pip install {package}`, \
         or put a virtual environment that has it first on the PATH"
    );
    Ok(())
}

pub fn version_of(tool: &Tool, library: &'static str) -> Result<String> {
    require_library(tool, library, library)?;
    let probe = format!("from importlib.metadata import version; print(version('{library}'))");
    Ok(ask(&tool.program, &["-E", "-c", &probe])?.trim().to_owned())
}

fn has_module(tool: &Tool, module: &'static str) -> Result<bool> {
    type Answers = Memo<(PathBuf, &'static str), Result<bool, String>>;
    static ANSWERS: LazyLock<Answers> = LazyLock::new(Memo::default);
    let probe =
        format!("import importlib.util as util; print(util.find_spec('{module}') is not None)");
    let answer = ANSWERS.get((tool.program.clone(), module), |_| {
        let said = ask(&tool.program, &["-E", "-c", &probe]);
        said.map(|said| said.trim() == "True")
            .map_err(|error| format!("{error:#}"))
    });
    answer.map_err(|why| anyhow!(why))
}
