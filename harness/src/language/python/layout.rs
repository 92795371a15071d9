//! Arranging a submission as the suite's tests expect to find it, without anything that would steer the tests.

use std::sync::LazyLock;

use regex::Regex;

use super::facts::FACTS;
use super::imports::imported;
use crate::language::crash::regex;
use crate::language::framework::Expectations;
use crate::outcome::{Files, extension, folder_and_name, stem};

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
    let sources = expected
        .tests
        .iter()
        .filter(|(name, _)| FACTS.is_source(name));
    let texts: Vec<_> = sources.map(|(_, file)| file.text()).collect();
    spell_as_imported(own, &texts, expected);
    let root = [modules_imported, modules_quoted]
        .into_iter()
        .find_map(|named_in| {
            let modules = texts.iter().flat_map(|text| named_in(text));
            root_of_any(own, modules.collect(), expected)
        });
    // pytest would take the whole folder for a package, and import from the one above it.
    own.remove(&format!("{}__init__.py", root.as_deref().unwrap_or("")));
    root
}

/// The letter case of a program's name is forgiven, but an import would not forgive it.
fn spell_as_imported(own: &mut Files, tests: &[impl AsRef<str>], expected: &Expectations) {
    let Some(program) = expected.program.map(stem) else {
        return;
    };
    let sources = own.keys().filter(|name| FACTS.is_source(name));
    let alike = sources.filter(|name| stem(name).eq_ignore_ascii_case(program));
    let [written] = &alike.cloned().collect::<Vec<_>>()[..] else {
        return;
    };
    let modules = tests.iter().map(AsRef::as_ref);
    let modules = modules.flat_map(|text| [modules_imported(text), modules_quoted(text)].concat());
    let names: Vec<String> = modules
        .map(|path| folder_and_name(&path).1.into())
        .collect();
    let is_named = |wanted: &str| names.iter().any(|name| name == wanted);
    if is_named(program)
        && !is_named(stem(written))
        && let Some(file) = own.remove(written)
    {
        let folder = folder_and_name(written).0;
        own.insert(format!("{folder}{program}.{}", extension(written)), file);
    }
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

/// As paths without extensions. `from a import b` gives `a`, and then `a/b`, which may be no module.
fn modules_imported(source: &str) -> Vec<String> {
    let imports = imported(source);
    let dotted = imports
        .iter()
        .flat_map(|import| [import.from.map(str::to_owned), Some(import.dotted())]);
    dotted
        .flatten()
        .map(|dotted| dotted.trim_start_matches('.').replace('.', "/"))
        .collect()
}

/// Tests also name modules in strings, to load, run or patch them.
fn modules_quoted(source: &str) -> Vec<String> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"["'](\w+(?:[./]\w+)+)["']"#));
    let mut modules = Vec::new();
    for found in QUOTED.captures_iter(source) {
        let path = found[1].replace('.', "/");
        modules.extend(
            path.match_indices('/')
                .map(|(end, _)| path[..end].to_owned()),
        );
        modules.push(path);
    }
    modules
}

fn root_of_any(
    own: &mut Files,
    mut modules: Vec<String>,
    expected: &Expectations,
) -> Option<String> {
    modules.retain(|module| root_for(expected.tests, module).is_none());
    if modules.iter().any(|module| names_program(module, expected)) {
        modules.retain(|module| names_program(module, expected));
    }
    let roots = modules.iter().filter_map(|module| root_for(own, module));
    let shallowest = roots.min_by_key(|root| root.matches('/').count());
    shallowest.or_else(|| {
        modules
            .iter()
            .find_map(|module| put_in_package(own, module, expected))
    })
}

fn names_program(module: &str, expected: &Expectations) -> bool {
    let mut parts = module.split('/');
    expected
        .program
        .is_some_and(|program| parts.any(|part| part == stem(program)))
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
    } else if !package.is_empty() && (names_program(module, expected) || was_unwrapped(package)) {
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
