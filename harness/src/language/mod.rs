//! How each language is found, built and started, and how its crashes read.

mod advice;
pub mod crash;
mod find;
pub mod java;
pub mod native;
pub mod python;
mod toolchain;

pub use find::{Program, TIE, find};
pub use toolchain::{Tool, Toolchains};

use crate::outcome::{File, Files};
use crate::suite::Language;

pub struct Facts {
    pub language: Language,
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Other files that its compiler reads.
    pub headers: &'static [&'static str],
    /// The commands that may be its compiler or interpreter, best first.
    pub commands: &'static [&'static str],
    pub install: &'static str,
    /// A right program that prints the digit which it is given.
    pub echo: &'static str,
}

pub const LANGUAGES: [Facts; 5] = [
    Facts {
        language: Language::Python,
        name: "Python",
        extensions: &["py"],
        headers: &[],
        commands: if cfg!(windows) {
            &["python", "py", "python3"]
        } else {
            &["python3", "python"]
        },
        install: "Python 3.8 or later, from python.org or with `apt install python3`",
        echo: "print(input())",
    },
    Facts {
        language: Language::Java,
        name: "Java",
        extensions: &["java"],
        headers: &[],
        commands: &["javac"],
        install: "a JDK, version 11 or later, from adoptium.net or with `apt install default-jdk`",
        echo: "class Main { public static void main(String[] a) throws Exception { System.out.println((char) System.in.read()); } }",
    },
    Facts {
        language: Language::C,
        name: "C",
        extensions: &["c"],
        headers: &["h"],
        commands: &["cc", "gcc", "clang"],
        install: "gcc or clang, with `apt install gcc` or `xcode-select --install`",
        echo: "#include <stdio.h>\nint main(void) { putchar(getchar()); }",
    },
    Facts {
        language: Language::Cpp,
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        headers: &["h", "hpp"],
        commands: &["c++", "g++", "clang++"],
        install: "g++ or clang, with `apt install g++` or `xcode-select --install`",
        echo: "#include <iostream>\nint main() { std::cout.put(std::cin.get()); }",
    },
    Facts {
        language: Language::Rust,
        name: "Rust",
        extensions: &["rs"],
        headers: &[],
        commands: &["rustc"],
        install: "Rust, from rustup.rs",
        echo: r#"fn main() { print!("{}", std::io::stdin().lines().next().unwrap().unwrap()); }"#,
    },
];

pub fn facts(language: Language) -> &'static Facts {
    LANGUAGES
        .iter()
        .find(|facts| facts.language == language)
        .expect("every language has its facts")
}

/// The language of a source file.
pub fn of(file: &str) -> Option<Language> {
    LANGUAGES
        .iter()
        .find(|facts| facts.extensions.contains(&extension(file)))
        .map(|facts| facts.language)
}

/// Whether a compiler or interpreter may read this file as code.
pub fn is_code(file: &str) -> bool {
    of(file).is_some()
        || LANGUAGES
            .iter()
            .any(|facts| facts.headers.contains(&extension(file)))
}

/// Splits `src/main.py` into `src/` and `main.py`.
pub fn folder_and_name(file: &str) -> (&str, &str) {
    file.split_at(file.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn stem(file: &str) -> &str {
    let name = folder_and_name(file).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn extension(file: &str) -> &str {
    folder_and_name(file)
        .1
        .rsplit_once('.')
        .map_or("", |(_, extension)| extension)
}

/// Files of our own, from their names and texts.
fn embedded(sources: &[(&str, &str)]) -> Files {
    sources
        .iter()
        .map(|&(name, source)| (name.to_owned(), File::new(source)))
        .collect()
}
