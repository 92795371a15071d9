//! What a test's annotations say of it: JUnit's own, and the `@GradedTest` of Gradescope's autograders.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use crate::language::crash::regex;
use crate::language::test_source::{Adapted, FoundTest, Parsed, children};
use crate::outcome::Marks;

const TESTS: [&str; 6] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
    "Theory",
];

static SKIP: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"@(?:org\.junit\.(?:jupiter\.api\.)?)?(?:Disabled|Ignore)\b(?:\("[^"\n]*"\)|\(\))?"#)
});

pub struct Annotation<'t> {
    /// Without its package.
    name: &'t str,
    node: Node<'t>,
}

pub fn of<'t>(parsed: &'t Parsed, declaration: Node<'t>) -> Vec<Annotation<'t>> {
    let all = modifiers(declaration).map(children).unwrap_or_default();
    let read = all.into_iter().map(|node| Annotation {
        name: last_name(parsed.field(node, "name")),
        node,
    });
    read.collect()
}

pub fn has_modifier(declaration: Node, word: &str) -> bool {
    modifiers(declaration).is_some_and(|modifiers| {
        let mut cursor = modifiers.walk();
        let mut all = modifiers.children(&mut cursor);
        all.any(|modifier| modifier.kind() == word)
    })
}

pub fn make_a_test(annotations: &[Annotation]) -> bool {
    let mut names = annotations.iter().map(|annotation| annotation.name);
    names.any(|name| TESTS.contains(&name))
}

pub fn details(parsed: &Parsed, annotations: &[Annotation]) -> FoundTest {
    let mut test = FoundTest::default();
    for annotation in annotations {
        let value = |key| annotation.value(parsed, key);
        match annotation.name {
            "DisplayName" => test.title = test.title.or(value("value")),
            "Disabled" | "Ignore" => test.is_skipped = true,
            "GradedTest" => {
                test.title = value("name").or(test.title);
                test.number = value("number");
                let written = value("max_score").or(value("points")).unwrap_or("1".into());
                let weight = written.trim_end_matches(['d', 'f']).parse().ok();
                test.weight = weight.and_then(Marks::from_decimal);
                if test.weight.is_none() {
                    test.weight = Some(Marks::whole(1));
                    test.not_carried_over
                        .push("A weight that is not a plain number of 0 or more became 1");
                }
                if let Some(visibility) = value("visibility") {
                    test.show_as_gradescope(last_name(&visibility));
                }
            }
            "Points" => test.not_carried_over.push(
                "@Points was not carried over, so each test earns its own mark. To need them all, set scoring = \"all\"",
            ),
            "TestMethodOrder" | "FixMethodOrder" => test.not_carried_over.push(
                "The order of the tests was not carried over. Each runs by itself, so none can rely on an earlier one",
            ),
            _ => {}
        }
    }
    test
}

/// Exercism disables all tests but the first, for the student to enable one by one.
pub fn enable_all(source: &str) -> Option<Adapted> {
    let skipped = SKIP.find_iter(source).count();
    let is_staged = source.contains("(\"Remove to run")
        || (skipped > 1 && skipped + 1 == source.matches("@Test").count());
    is_staged.then(|| Adapted {
        source: SKIP.replace_all(source, "").into_owned(),
        note: "The tests that were disabled for students to enable were enabled",
    })
}

/// `C`, of `a.b.C`.
pub fn last_name(dotted: &str) -> &str {
    dotted.rsplit('.').next().unwrap_or_default()
}

fn modifiers(declaration: Node) -> Option<Node> {
    let mut parts = children(declaration).into_iter();
    parts.find(|part| part.kind() == "modifiers")
}

impl Annotation<'_> {
    /// The text of the string that it starts with, or else as it is written.
    fn value(&self, parsed: &Parsed, key: &str) -> Option<String> {
        let arguments = children(self.node.child_by_field_name("arguments")?);
        let value =
            arguments
                .into_iter()
                .find_map(|argument| match parsed.field(argument, "key") {
                    "" if key == "value" => Some(argument),
                    written if written == key => argument.child_by_field_name("value"),
                    _ => None,
                })?;
        let written = parsed.text(value);
        let mut strings = serde_json::Deserializer::from_str(written).into_iter::<String>();
        let text = strings.next().and_then(Result::ok);
        Some(text.unwrap_or_else(|| written.trim_matches('"').to_owned()))
    }
}
