//! Arranging a submission as the suite's tests expect to find it, without anything that would steer the tests.

use std::sync::LazyLock;

use regex::Regex;

use super::facts::FACTS;
use super::imports::imported;
use crate::language::crash::regex;
use crate::language::framework::Expectations;
use crate::outcome::{Files, folder_and_name, stem};

/// pytest and the interpreter read these unasked.
const SETTINGS: [&str; 10] = [
    "conftest.py",
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    ".pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
    "sitecustomize.py",
    "usercustomize.py",
];
const FRAMEWORKS: [&str; 5] = [
    "unittest",
    "pytest",
    "_pytest",
    "pluggy",
    "gradescope_utils",
];

/// Gives the folder from which the tests' imports work, if they show one.
pub fn arrange(own: &mut Files, expected: &Expectations) -> Option<String> {
    own.retain(|name, _| !would_steer(name, expected.tests));
    let mut modules = modules_named(expected.tests);
    modules.retain(|module| root_for(expected.tests, module).is_none());
    if let Some(program) = expected.program {
        modules.retain(|module| {
            folder_and_name(module)
                .1
                .eq_ignore_ascii_case(stem(program))
        });
    }
    let roots = modules.iter().filter_map(|module| root_for(own, module));
    let root = roots.min_by_key(|root| root.matches('/').count());
    let root = root.or_else(|| {
        let mut modules = modules.iter();
        modules.find_map(|module| put_in_package(own, module, expected))
    });
    // pytest would take the whole folder for a package, and import from the one above it.
    own.remove(&format!("{}__init__.py", root.as_deref().unwrap_or("")));
    root
}

fn would_steer(name: &str, tests: &Files) -> bool {
    let (folder, file) = folder_and_name(name);
    let package = folder_and_name(folder.trim_end_matches('/')).1;
    let is_the_suites = |test: &String| {
        let is_their_folder = package.starts_with("test")
            && folder_and_name(test)
                .0
                .split('/')
                .any(|part| part == package);
        is_their_folder || stem(test) == package
    };
    SETTINGS.contains(&file)
        || (FACTS.is_source(name) && FRAMEWORKS.contains(&stem(name)))
        || (file == "__init__.py"
            && (FRAMEWORKS.contains(&package) || tests.keys().any(is_the_suites)))
}

/// As paths without extensions, longest first. Tests also name modules in strings, to load or to patch them.
fn modules_named(tests: &Files) -> Vec<String> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"["'](\w+(?:[./]\w+)+)["']"#));
    let mut modules = Vec::new();
    for (_, file) in tests.iter().filter(|(name, _)| FACTS.is_source(name)) {
        let text = file.text();
        let quoted = QUOTED.captures_iter(&text).map(|found| found[1].to_owned());
        for dotted in imported(&text).into_iter().chain(quoted) {
            let path = dotted.trim_start_matches('.').replace('.', "/");
            let ends = path.match_indices('/').map(|(end, _)| end);
            modules.extend(ends.map(|end| path[..end].to_owned()));
            modules.push(path);
        }
    }
    modules.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    modules.dedup();
    modules
}

/// The shallowest folder from which `module` can be imported.
fn root_for(files: &Files, module: &str) -> Option<String> {
    let endings = [".py", ".ipynb", "/__init__.py"].map(|ending| format!("{module}{ending}"));
    let roots = files.keys().filter_map(|name| {
        let root = endings
            .iter()
            .find_map(|ending| name.strip_suffix(ending))?;
        (root.is_empty() || root.ends_with('/')).then_some(root)
    });
    roots
        .min_by_key(|root| root.matches('/').count())
        .map(str::to_owned)
}

/// The tests import `src.bank`, but bank.py was handed in alone, or its folder was unwrapped.
fn put_in_package(own: &mut Files, module: &str, expected: &Expectations) -> Option<String> {
    let was_unwrapped = |package: &str| {
        let wrapping = format!("/{}/", expected.wrapping);
        wrapping.ends_with(&format!("/{package}"))
    };
    let (package, leaf) = folder_and_name(module);
    let whole = format!("{module}/");
    let (root, package) = if was_unwrapped(&whole) && own.contains_key("__init__.py") {
        (String::new(), whole.as_str())
    } else if !package.is_empty() && (expected.program.is_some() || was_unwrapped(package)) {
        (root_for(own, leaf)?, package)
    } else {
        return None;
    };
    for (name, file) in std::mem::take(own) {
        let inner = name.strip_prefix(&root);
        if let Some(inner) = inner {
            own.insert(format!("{root}{package}{inner}"), file.clone());
        }
        // Data may be opened from the working folder, or from beside the code.
        if inner.is_none() || !(FACTS.is_source(&name) || package.starts_with(&name)) {
            own.entry(name).or_insert(file);
        }
    }
    Some(root)
}
