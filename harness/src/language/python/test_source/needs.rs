//! The modules that a file of tests imports, loads by name, or runs.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::libraries::is_library;
use super::literal::{self, last_name};
use crate::language::crash::regex;
use crate::language::python::grammar::GRAMMAR;
use crate::language::syntax::within;
use crate::language::test_source::{Needs, Parsed};
use crate::outcome::{Files, folder_and_name};

/// Helsinki's package of helpers, which comes with each of its exercises.
pub const TMC: &str = "tmc";

static SCRIPT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|[\s/])(\w+)\.py\b"));
static DOTTED: LazyLock<Regex> = LazyLock::new(|| regex(r"^\w+(?:\.\w+)*$"));

struct Import {
    /// With the dots that make it relative.
    module: String,
    /// False for what may as well be a function, or just a word.
    is_certain: bool,
}

pub fn of(files: &Files, file: &str) -> Needs {
    let parsed = Parsed::of(&GRAMMAR, &files[file]);
    let folders = folders_above(file);
    let mut needs = Needs::default();
    for Import { module, is_certain } in imports(&parsed).into_iter().chain(named(&parsed)) {
        let bare = module.trim_start_matches('.');
        let path = bare.replace('.', "/");
        let is_library = is_library(path.split('/').next().unwrap_or_default(), files);
        let mut roots = folders.iter().copied().chain(["src/"]);
        let is_at = |root: &&str| !modules_at(files, &format!("{root}{path}")).is_empty();
        // A test may add any folder to `sys.path`.
        let anywhere = || {
            let ending = format!("/{path}.py");
            let found = files.keys().filter(|name| name.ends_with(&ending));
            let nearest = found.min_by_key(|name| name.matches('/').count())?;
            (is_certain && !is_library).then(|| &nearest[..=nearest.len() - ending.len()])
        };
        match roots.find(is_at).or_else(anywhere) {
            Some(root) => {
                let ends = path.match_indices('/').map(|(end, _)| end);
                for end in ends.chain([path.len()]) {
                    needs
                        .files
                        .extend(modules_at(files, &format!("{root}{}", &path[..end])));
                }
            }
            None if is_certain && !is_library && !bare.is_empty() => needs.absent.push(path),
            None => {}
        }
    }
    needs
        .absent
        .retain(|path| path.split('/').next() != Some(TMC));
    needs
}

/// The top is no package, whatever it holds.
pub fn companions(file: &str) -> Vec<String> {
    let names = ["__init__.py", "conftest.py", "pytest.ini"];
    let folders = folders_above(file).into_iter();
    let paths = folders.flat_map(|folder| names.map(|name| format!("{folder}{name}")));
    paths.filter(|path| path != "__init__.py").collect()
}

/// The first part of the name of each module that is imported.
pub fn packages(parsed: &Parsed) -> Vec<String> {
    let first = |import: &Import| import.module.split('.').next().map(str::to_owned);
    imports(parsed).iter().filter_map(first).collect()
}

fn imports(parsed: &Parsed) -> Vec<Import> {
    let mut imports = Vec::new();
    for statement in within(parsed.root()) {
        if !matches!(
            statement.kind(),
            "import_statement" | "import_from_statement"
        ) {
            continue;
        }
        let from = parsed.field(statement, "module_name");
        let is_from_here = from.ends_with('.');
        let mut cursor = statement.walk();
        for name in statement.children_by_field_name("name", &mut cursor) {
            let name = parsed.text(name.child_by_field_name("name").unwrap_or(name));
            let dot = if from.is_empty() || is_from_here {
                ""
            } else {
                "."
            };
            imports.push(Import {
                module: format!("{from}{dot}{name}"),
                is_certain: dot.is_empty(),
            });
        }
        if !from.is_empty() && !is_from_here {
            imports.push(Import {
                module: from.to_owned(),
                is_certain: true,
            });
        }
    }
    imports
}

/// The modules in strings, as in `import_module("shop")` and `run("python3 shop.py")`.
fn named(parsed: &Parsed) -> Vec<Import> {
    let is_loaded = |string: Node| {
        let call = string.parent().and_then(|arguments| arguments.parent());
        let called = call.map_or("", |call| last_name(parsed.field(call, "function")));
        matches!(called, "import_module" | "__import__" | "run_module")
    };
    let is_prose = |string: &Node| {
        string
            .parent()
            .is_some_and(|parent| parent.kind() == "expression_statement")
    };
    let mut imports = Vec::new();
    let strings = within(parsed.root()).filter(|node| node.kind() == "string");
    for node in strings.filter(|node| !is_prose(node)) {
        let text = literal::string(parsed, node).unwrap_or_default();
        imports.extend(SCRIPT.captures_iter(&text).map(|found| Import {
            module: found[1].to_owned(),
            is_certain: true,
        }));
        if DOTTED.is_match(&text) {
            let is_in_src = text.starts_with("src.") && text.matches('.').count() == 1;
            imports.push(Import {
                is_certain: is_in_src || is_loaded(node),
                module: text,
            });
        }
    }
    imports
}

fn modules_at(files: &Files, path: &str) -> Vec<String> {
    let mut names = vec![format!("{path}.py"), format!("{path}/__init__.py")];
    names.retain(|name| files.contains_key(name));
    names
}

/// The file's own folder first, and the top last.
fn folders_above(file: &str) -> Vec<&str> {
    let own = folder_and_name(file).0;
    let folders = std::iter::successors(Some(own), |folder| {
        Some(folder_and_name(folder.strip_suffix('/')?).0)
    });
    folders.collect()
}
