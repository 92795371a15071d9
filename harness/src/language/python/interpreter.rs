//! Finding the real interpreter behind a shim, and the folders that it imports from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::language::tool::{Tool, ask, installed_parts};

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

/// Fails unless the interpreter has turtle, which some systems package apart from it.
pub fn require_turtle(tool: &Tool) -> Result<()> {
    let probe = "import importlib.util as util; print(util.find_spec('turtle') is not None)";
    ensure!(
        ask(&tool.program, &["-I", "-c", probe])?.trim() == "True",
        "{} has no turtle module. Install it with `apt install python3-tk` or `dnf install python3-tkinter`",
        tool.path()
    );
    Ok(())
}
