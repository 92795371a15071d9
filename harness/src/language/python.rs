//! Starting Python programs.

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

pub fn drivers() -> Files {
    let sources = [
        (DRIVER, include_str!("drivers/driver.py")),
        (WARM, include_str!("drivers/warm.py")),
        (PRECOMPILE, include_str!("drivers/precompile.py")),
    ];
    sources.into_iter().map(|(name, source)| (name.to_owned(), File::new(source))).collect()
}
