//! Finding the JDK behind a link or a shim.

use std::path::Path;

use anyhow::{Context, Result};

use crate::language::tool::{Tool, ask, beside};

pub fn examine(path: &Path) -> Result<Tool> {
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
