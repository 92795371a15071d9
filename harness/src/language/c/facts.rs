//! The fixed facts about C and C++.

use super::grammar::GRAMMAR;
use crate::language::support::Facts;
use crate::outcome::Spelling;

/// One of the two languages that share this folder.
pub struct Dialect {
    pub facts: &'static Facts,
    /// For every build.
    pub flags: &'static [&'static str],
    /// For the build that is marked.
    pub optimisation: &'static [&'static str],
}

pub static C: Dialect = Dialect {
    facts: &C_FACTS,
    flags: &[],
    optimisation: &[],
};

pub static CPP: Dialect = Dialect {
    facts: &CPP_FACTS,
    flags: &["-std=gnu++2a"],
    optimisation: &["-O1"],
};

static C_FACTS: Facts = Facts {
    key: "c",
    name: "C",
    extensions: &["c"],
    headers: &["h"],
    products: &["o", "obj", "gch"],
    commands: &["cc", "gcc", "clang"],
    companions: &[],
    launcher: None,
    install: "gcc or clang, with `apt install gcc` or `xcode-select --install`",
    packages: &["build-essential"],
    environment: &[],
    is_compiled: true,
    starts_beside_entry: true,
    takes_draws: false,
    spelling: Spelling {
        nothing: "NULL",
        ..Spelling::NEUTRAL
    },
    show: |expression| format!("{expression};"),
    grammar: Some(&GRAMMAR),
    echo: "#include <stdio.h>\nint main(void) { putchar(getchar()); }",
    idle: |_| "int main(void) { return 0; }".into(),
};

static CPP_FACTS: Facts = Facts {
    key: "cpp",
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    headers: &["h", "hpp", "hh", "hxx"],
    commands: &["c++", "g++", "clang++"],
    install: "g++ or clang, with `apt install g++` or `xcode-select --install`",
    spelling: Spelling {
        nothing: "nullptr",
        ..Spelling::NEUTRAL
    },
    grammar: None,
    echo: "#include <iostream>\nint main() { std::cout.put(std::cin.get()); }",
    ..C_FACTS
};
