//! What stands around a course's tests: stubs, Gradescope's runner and paths, and the packages to install.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::libraries::{self, REQUIREMENTS};
use super::literal::{self, last_name};
use super::needs::{self, TMC};
use crate::language::crash::regex;
use crate::language::python::facts::FACTS;
use crate::language::python::grammar::GRAMMAR;
use crate::language::syntax::within;
use crate::language::test_source::{
    Adapted, FoundTest, Layout, Parsed, Recipe, Requirements, Role, TestSetting, children,
};
use crate::outcome::{Files, decode, stem};

pub static LAYOUT: Layout = Layout {
    markers: &["pyproject.toml", "setup.py"],
    tooling: &[REQUIREMENTS, "setup.cfg", "tox.ini", ".pytest_cache"],
};

static DEFAULT_VISIBILITY: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"JSONTestRunner\([^)]*\bvisibility\s*=\s*['"]?(\w+)"#));
static GRADESCOPE_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"/autograder/(?:submission|source)\b"));
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:pass|\.\.\.|return(?: None)?|raise NotImplementedError\b.*)$"));

pub fn role(file: &str, source: &str) -> Role {
    let parsed = Parsed::new(&GRAMMAR, source);
    let is_framework =
        |name: &String| matches!(&**name, "unittest" | "pytest" | "gradescope_utils");
    if stem(file) == "conftest"
        || file.starts_with(&format!("{TMC}/"))
        || needs::packages(&parsed).iter().any(is_framework)
    {
        return Role::Testing;
    }
    let is_idle = |statement: &Node| {
        let is_docstring = statement.kind() == "expression_statement"
            && statement
                .named_child(0)
                .is_some_and(|value| value.kind() == "string");
        is_docstring || PLACEHOLDER.is_match(parsed.text(*statement))
    };
    let is_main_block =
        |statement: &Node| parsed.field(*statement, "condition").contains("__main__");
    let declares = |statement: &Node| {
        statement.kind().starts_with("import")
            || statement.kind().ends_with("definition")
            || is_main_block(statement)
            || literal::assignment(*statement).is_some()
    };
    let functions = within(parsed.root()).filter(|node| node.kind() == "function_definition");
    let bodies: Vec<Node> = functions
        .filter_map(|node| node.child_by_field_name("body"))
        .collect();
    let top = children(parsed.root());
    // Beneath Helsinki's invitation to write, a stub may have a few lines that try out what is still missing.
    let invites = source.to_lowercase().contains("your solution here");
    let is_empty = |statement: &Node| is_idle(statement) || (invites && is_main_block(statement));
    if !bodies
        .iter()
        .all(|body| children(*body).iter().all(is_idle))
        || !top
            .iter()
            .all(|statement| is_idle(statement) || declares(statement))
    {
        Role::Written
    } else if !bodies.is_empty() || (top.iter().all(is_empty) && stem(file) != "__init__") {
        Role::Stub
    } else {
        Role::Declarations
    }
}

/// Here the tests and the student's files share the working folder.
pub fn adapt(source: &str) -> Option<Adapted> {
    let parsed = Parsed::new(&GRAMMAR, source);
    let checks = within(parsed.root()).filter(|node| {
        last_name(parsed.field(*node, "function")) == "check_submitted_files"
            && literal::argument(&parsed, *node, 1, "base").is_none()
    });
    let ends =
        checks.filter_map(|call| Some(literal::argument(&parsed, call, 0, "paths")?.end_byte()));
    let mut adapted = source.to_owned();
    for end in ends.collect::<BTreeSet<_>>().into_iter().rev() {
        adapted.insert_str(end, ", base=\".\"");
    }
    let adapted = GRADESCOPE_FOLDER.replace_all(&adapted, ".");
    (adapted != source).then(|| Adapted {
        source: adapted.into_owned(),
        note: "Gradescope's folders `/autograder/submission` and `/autograder/source` became the working folder",
    })
}

pub fn recipe(project: &Files, given: &Files) -> Recipe {
    let mut recipe = Recipe::default();
    for (name, file) in project.iter().filter(|(name, _)| FACTS.is_source(name)) {
        let text = file.text();
        if let Some(found) = DEFAULT_VISIBILITY.captures(&text) {
            let mut default = FoundTest::default();
            default.show_as_gradescope(&found[1]);
            recipe.visibility = default.visibility;
        }
        if text.contains("post_processor") && !given.contains_key(name) {
            recipe.notes.push(format!(
                "The post_processor of {name} was not carried over. For lateness, set `due` and `late`."
            ));
        }
    }
    let mut used = packages_of(given);
    // The driver has a stand-in for it.
    used.remove("gradescope_utils");
    if used.contains(TMC)
        && !given
            .keys()
            .any(|name| name.starts_with(&format!("{TMC}/")))
    {
        recipe.notes.push(format!(
            "The tests import `{TMC}`, which is not here. Copy that folder into the suite, and add it to `support`."
        ));
    }
    let mut wanted: Vec<_> = used
        .iter()
        .filter_map(|name| libraries::on_pypi(name))
        .collect();
    if project.contains_key(REQUIREMENTS) {
        recipe.kept.push(REQUIREMENTS.into());
        wanted.push("-r requirements.txt");
    }
    if !wanted.is_empty() {
        let wanted = wanted.join(" ");
        recipe.notes.push(format!(
            "Wherever you mark, run `pip install {wanted}` first."
        ));
    }
    recipe
}

pub fn requirements(setting: &TestSetting) -> Requirements {
    let mut modules = packages_of(&setting.support);
    modules.extend(setting.runners.iter().map(|runner| runner.to_lowercase()));
    modules.retain(|module| !setting.support.keys().any(|name| stem(name) == module));
    let listed = fs::read(setting.suite_folder.join(REQUIREMENTS)).unwrap_or_default();
    let listed = decode(&listed);
    let known = modules
        .iter()
        .filter_map(|module| libraries::on_pypi(module));
    let wanted: BTreeSet<&str> = libraries::requirements(&listed).chain(known).collect();
    if wanted.is_empty() {
        return Requirements::default();
    }
    let quoted = wanted
        .iter()
        .map(|line| format!("'{}'", line.replace('\'', "\"")));
    let quoted = quoted.collect::<Vec<_>>().join(" ");
    Requirements {
        packages: vec!["python3-pip"],
        commands: vec![format!(
            "env PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install {quoted}"
        )],
    }
}

fn packages_of(files: &Files) -> BTreeSet<String> {
    let sources = Parsed::all(&GRAMMAR, files, |name| FACTS.is_source(name));
    sources
        .flat_map(|(_, parsed)| needs::packages(&parsed))
        .collect()
}
