//! Which classes a file names, and whether it is for testing, a stub, or working code.

use std::collections::HashSet;

use tree_sitter::Node;

use super::annotations::last_name;
use crate::language::java::facts::FACTS;
use crate::language::java::grammar::GRAMMAR;
use crate::language::syntax::within;
use crate::language::test_source::{Needs, Parsed, Role, children};
use crate::outcome::{Files, stem};

/// Parts of the names of packages that exist to test or to mark.
const TESTING: [&str; 4] = ["junit", "jh61b", "jgrade", "edutestutils"];
/// The methods that find a class by its name.
const REFLECTION: [&str; 5] = [
    "forName",
    "loadClass",
    "findClass",
    "newInstanceOfClass",
    "reflect",
];

pub fn needs(files: &Files, file: &str) -> Needs {
    let parsed = Parsed::of(&GRAMMAR, &files[file]);
    let leaves = within(parsed.root())
        .filter(|node| node.kind().ends_with("identifier") || node.kind() == "string_fragment");
    // A class that is found by reflection is named in a string.
    let words = leaves.flat_map(|node| {
        parsed
            .text(node)
            .split(|c: char| !c.is_alphanumeric() && c != '_')
    });
    let mut seen = HashSet::new();
    let mut needs = Needs::default();
    for word in words.filter(|word| seen.insert(*word)) {
        let namesakes = files
            .keys()
            .filter(|name| FACTS.is_source(name) && stem(name) == word);
        let nearest = namesakes.min_by_key(|name| name.matches('/').count());
        needs.files.extend(nearest.cloned());
    }
    let own = stem(file);
    let tested = ["Test", "Tests", "Tester", "TestCase"]
        .iter()
        .find_map(|ending| own.strip_suffix(ending))
        .or_else(|| own.strip_prefix("Test"));
    // A word in a message or in the expected output is no class.
    let reflects = REFLECTION.iter().any(|word| seen.contains(word));
    let is_named = |class: &str| {
        within(parsed.root()).any(|node| match node.kind() {
            "string_fragment" => reflects && last_name(parsed.text(node)) == class,
            kind => kind.ends_with("identifier") && parsed.text(node) == class,
        })
    };
    let is_absent =
        |class: &&str| is_named(class) && needs.files.iter().all(|name| stem(name) != *class);
    needs
        .absent
        .extend(tested.filter(is_absent).map(str::to_owned));
    needs
}

pub fn role(source: &str) -> Role {
    let parsed = Parsed::new(&GRAMMAR, source);
    if is_for_junit(&parsed) {
        return Role::Testing;
    }
    let mut role = Role::Declarations;
    let routines = within(parsed.root()).filter(|node| {
        matches!(
            node.kind(),
            "method_declaration" | "constructor_declaration"
        )
    });
    for routine in routines {
        let Some(body) = routine.child_by_field_name("body").map(children) else {
            continue;
        };
        let gives_up = |statement: &Node| {
            statement.kind() == "throw_statement"
                && parsed.text(*statement).contains("UnsupportedOperation")
        };
        let opens_the_keyboard = |statement: &Node| {
            statement.kind() == "local_variable_declaration"
                && parsed.text(*statement).contains("System.in")
        };
        if !body
            .iter()
            .all(|statement| gives_up(statement) || opens_the_keyboard(statement))
        {
            return Role::Written;
        }
        if body.iter().any(gives_up) || parsed.field(routine, "name") == "main" {
            role = Role::Stub;
        }
    }
    role
}

pub fn is_for_junit(parsed: &Parsed) -> bool {
    let mut parts = headers(parsed).flat_map(|header| header.split(['.', ' ', ';']));
    parts.any(|part| TESTING.contains(&part))
}

/// Its `package` and `import` lines.
pub fn headers(parsed: &Parsed) -> impl Iterator<Item = &str> {
    let top = children(parsed.root()).into_iter();
    top.filter(|node| matches!(node.kind(), "import_declaration" | "package_declaration"))
        .map(|node| parsed.text(node))
}
