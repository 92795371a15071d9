//! The fixed facts about Python.

use super::grammar::GRAMMAR;
use crate::language::support::Facts;
use crate::outcome::Spelling;

pub static FACTS: Facts = Facts {
    key: "python",
    name: "Python",
    extensions: &["py", "ipynb"],
    headers: &[],
    products: &["pyc"],
    commands: if cfg!(windows) {
        &["python", "py", "python3"]
    } else {
        &["python3", "python"]
    },
    companions: &[],
    launcher: Some(r"python[\d.]*|py"),
    install: "Python 3.8 or later, from python.org or with `apt install python3`",
    packages: &["python3"],
    environment: &[
        ("PYTHONHASHSEED", "0"),
        ("PYTHONUTF8", "1"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // Each version warns of different things, and a dialogue would show the warning.
        ("PYTHONWARNINGS", "ignore::SyntaxWarning"),
    ],
    is_compiled: false,
    starts_beside_entry: true,
    takes_draws: true,
    spelling: Spelling {
        nothing: "None",
        truth: "True",
        falsehood: "False",
    },
    show: |expression| format!("print({expression})"),
    grammar: Some(&GRAMMAR),
    echo: "print(input())",
    idle: |_| String::new(),
};
