//! Starting Python programs.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::embedded;
use crate::outcome::{File, Files};

pub const DRIVER: &str = "driver.py";
pub const WARM: &str = "warm.py";
pub const PRECOMPILE: &str = "precompile.py";

/// Set for every program, since any of them may start Python. They make a run the same on every machine.
pub const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // Each version of Python warns of different things, and a dialogue would show the warning.
    ("PYTHONWARNINGS", "ignore::SyntaxWarning"),
];

/// Whether any of these files may import turtle. A false alarm costs only a slower start.
pub fn uses_turtle(files: &Files) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(from|import)(.|\\\r?\n)*\bturtle\b").expect("a valid regex")
    });
    let mentions = |file: &File| file.text().contains("turtle") && IMPORT.is_match(&file.bytes);
    files
        .iter()
        .any(|(name, file)| name.ends_with(".py") && mentions(file))
}

pub fn drivers() -> Files {
    embedded(&[
        (DRIVER, include_str!("drivers/driver.py")),
        (WARM, include_str!("drivers/warm.py")),
        (PRECOMPILE, include_str!("drivers/precompile.py")),
        ("chance.py", include_str!("drivers/chance.py")),
        ("values.py", include_str!("drivers/values.py")),
        ("scenes.py", include_str!("drivers/scenes.py")),
        ("recorder.py", include_str!("drivers/recorder.py")),
        ("headless.py", include_str!("drivers/headless.py")),
        ("colours.txt", include_str!("drivers/colours.txt")),
    ])
}
