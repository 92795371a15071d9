//! Telling libraries from a course's own modules.

use crate::outcome::Files;

pub const REQUIREMENTS: &str = "requirements.txt";

/// Libraries that courses' tests use: the module, and its name on PyPI. An unknown name is never installed, because
/// it is probably the student's module, and anybody may have published a package of that name.
pub const KNOWN: [(&str, &str); 21] = [
    ("PIL", "pillow"),
    ("ddt", "ddt"),
    ("freezegun", "freezegun"),
    ("gradescope_utils", "gradescope-utils"),
    ("hypothesis", "hypothesis"),
    ("matplotlib", "matplotlib"),
    ("mock", "mock"),
    ("networkx", "networkx"),
    ("numpy", "numpy"),
    ("pandas", "pandas"),
    ("parameterized", "parameterized"),
    ("pexpect", "pexpect"),
    ("pycodestyle", "pycodestyle"),
    ("pytest", "pytest"),
    ("pytest_mock", "pytest-mock"),
    ("requests", "requests"),
    ("scipy", "scipy"),
    ("sklearn", "scikit-learn"),
    ("sympy", "sympy"),
    ("timeout_decorator", "timeout-decorator"),
    ("yaml", "pyyaml"),
];

pub fn on_pypi(module: &str) -> Option<&'static str> {
    let known = KNOWN.iter().find(|(name, _)| *name == module);
    known.map(|(_, package)| *package)
}

pub fn is_library(module: &str, project: &Files) -> bool {
    let mut standard = include_str!("standard_modules.txt").split_whitespace();
    let listed = project.get(REQUIREMENTS).map(|file| file.text());
    let listed = listed.unwrap_or_default();
    let is_module = |line: &str| {
        let mut parts = line.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        parts
            .next()
            .is_some_and(|name| name.replace('-', "_").eq_ignore_ascii_case(module))
    };
    on_pypi(module).is_some()
        || standard.any(|name| name == module)
        || requirements(&listed).any(is_module)
}

/// The lines of a requirements file that name a package, without their comments.
pub fn requirements(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines();
    lines
        .map(|line| line.split(" #").next().unwrap_or_default().trim())
        .map(|line| line.trim_end_matches('\\').trim_end())
        .filter(|line| line.starts_with(char::is_alphanumeric))
}
