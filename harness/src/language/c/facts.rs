//! The fixed facts about C and C++.

use super::grammar::{C_GRAMMAR, CPP_GRAMMAR};
use crate::language::support::Facts;
use crate::outcome::Spelling;
use crate::rules::Grammar;

/// One of the two languages that share this folder.
pub struct Dialect {
    pub facts: &'static Facts,
    pub grammar: &'static Grammar,
    pub standard: &'static str,
    /// Keeps as warnings what newer compilers have made errors, so that a verdict does not turn on their version.
    pub leniency: &'static [&'static str],
    /// For the build that is marked.
    pub optimisation: &'static [&'static str],
    /// Makes the standard library check how it is used, for a diagnosis.
    pub library_checks: &'static [&'static str],
}

pub static C: Dialect = Dialect {
    facts: &C_FACTS,
    grammar: &C_GRAMMAR,
    standard: "-std=gnu17",
    leniency: &[
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=return-type",
        // A compiler that lacks these would refuse their `-Wno-error=` form.
        "-Wno-return-mismatch",
        "-Wno-declaration-missing-parameter-type",
    ],
    optimisation: &[],
    library_checks: &[],
};

pub static CPP: Dialect = Dialect {
    facts: &CPP_FACTS,
    grammar: &CPP_GRAMMAR,
    standard: "-std=gnu++2a",
    leniency: &[],
    optimisation: &["-O1"],
    library_checks: &["-D_GLIBCXX_ASSERTIONS"],
};

impl Dialect {
    pub fn is_c(&self) -> bool {
        self.facts.key == C_FACTS.key
    }
}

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
    grammar: Some(&C_GRAMMAR),
    echo: "#include <stdio.h>\nint main(void) { putchar(getchar()); }",
    idle: |_| "int main(void) { return 0; }".into(),
};

static CPP_FACTS: Facts = Facts {
    key: "cpp",
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    headers: &["h", "hpp", "hh", "hxx", "tpp"],
    commands: &["c++", "g++", "clang++"],
    install: "g++ or clang, with `apt install g++` or `xcode-select --install`",
    spelling: Spelling {
        nothing: "nullptr",
        ..Spelling::NEUTRAL
    },
    grammar: Some(&CPP_GRAMMAR),
    echo: "#include <iostream>\nint main() { std::cout.put(std::cin.get()); }",
    ..C_FACTS
};
