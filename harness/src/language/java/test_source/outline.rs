//! The tests that JUnit 3, 4 and 5 would find, and the methods and fields around them.

use tree_sitter::Node;

use super::annotations::{self, has_modifier, last_name};
use super::code;
use crate::language::java::facts::FACTS;
use crate::language::java::grammar::GRAMMAR;
use crate::language::syntax::within;
use crate::language::test_source::{
    Class, Classes, Definition, FoundTest, Outline, Parsed, PieceKind, children,
};
use crate::outcome::{Files, stem};

/// Classes are looked into no deeper.
const DEEPEST: usize = 16;

struct Walk<'a> {
    outline: &'a mut Outline,
    classes: &'a mut Classes,
    file: &'a str,
    parsed: &'a Parsed,
    /// The student's code may use the members of any other file.
    is_test_code: bool,
    /// In JUnit 3, a test is known by its name.
    is_junit_3: bool,
}

pub fn read(files: &Files) -> Outline {
    let mut outline = Outline::default();
    let mut classes = Classes::default();
    for (file, parsed) in Parsed::all(&GRAMMAR, files, |name| FACTS.is_source(name)) {
        outline.add_file(file, &parsed, |node| own_call(&parsed, node));
        let mut walk = Walk {
            outline: &mut outline,
            classes: &mut classes,
            file,
            parsed: &parsed,
            is_test_code: code::is_for_junit(&parsed),
            is_junit_3: parsed.source.contains("junit.framework.")
                && !parsed.source.contains("@Test"),
        };
        for declaration in children(parsed.root()) {
            walk.class(declaration, 0);
        }
    }
    let runs = |class: &Class| !class.is_abstract;
    for class in classes
        .0
        .iter()
        .filter(|class| class.is_outermost && runs(class))
    {
        let is_the_files_own = class.name == stem(&class.file);
        let place = FoundTest {
            file: class.file.clone(),
            runner: "junit",
            within: Vec::from_iter((!is_the_files_own).then(|| class.name.clone())),
            ..FoundTest::default()
        };
        outline.tests.extend(classes.tests(class, place, &runs));
    }
    outline
}

impl Walk<'_> {
    /// Its place among the classes, if it is one.
    fn class(&mut self, declaration: Node, depth: usize) -> Option<usize> {
        let is_interface = declaration.kind() == "interface_declaration";
        if depth > DEEPEST || !(is_interface || declaration.kind() == "class_declaration") {
            return None;
        }
        let parsed = self.parsed;
        let name = declaration.child_by_field_name("name");
        let details = annotations::details(parsed, &annotations::of(parsed, declaration));
        let mut class = Class {
            file: self.file.to_owned(),
            name: parsed.field(declaration, "name").to_owned(),
            piece: self
                .outline
                .add_piece(self.file, PieceKind::Class, declaration, name),
            bases: bases(parsed, declaration),
            is_outermost: depth == 0,
            is_abstract: is_interface || has_modifier(declaration, "abstract"),
            is_skipped: details.is_skipped,
            not_carried_over: details.not_carried_over,
            ..Class::default()
        };
        for member in children(declaration.child_by_field_name("body")?) {
            class.inner.extend(self.class(member, depth + 1));
            class.tests.extend(self.member(member));
        }
        self.classes.0.push(class);
        Some(self.classes.0.len() - 1)
    }

    /// The test that it defines. A member that only its name can reach is noted as a helper.
    fn member(&mut self, member: Node) -> Option<Definition> {
        let parsed = self.parsed;
        let annotations = annotations::of(parsed, member);
        let is_method = member.kind() == "method_declaration";
        let name_node = match member.kind() {
            "method_declaration" => member.child_by_field_name("name")?,
            "field_declaration" => only_declarator(member)?.child_by_field_name("name")?,
            _ => return None,
        };
        let name = parsed.text(name_node);
        let is_named_as_test = self.is_junit_3
            && name.starts_with("test")
            && has_modifier(member, "public")
            && parsed.field(member, "parameters") == "()";
        if is_method && (annotations::make_a_test(&annotations) || is_named_as_test) {
            return Some(Definition {
                name: name.to_owned(),
                piece: self
                    .outline
                    .add_piece(self.file, PieceKind::Test, member, Some(name_node)),
                details: annotations::details(parsed, &annotations),
                variants: Vec::new(),
                calls_overridden: parsed.text(member).contains(&format!("super.{name}(")),
            });
        }
        let may_override =
            is_method && has_modifier(member, "public") || has_modifier(member, "protected");
        let is_reached_by_name = has_modifier(member, "static") || !may_override;
        if self.is_test_code && annotations.is_empty() && is_reached_by_name {
            self.outline
                .add_piece(self.file, PieceKind::Helper, member, Some(name_node));
        }
        None
    }
}

fn only_declarator(field: Node) -> Option<Node> {
    let mut cursor = field.walk();
    let mut declarators = field.children_by_field_name("declarator", &mut cursor);
    declarators.next().filter(|_| declarators.next().is_none())
}

fn bases(parsed: &Parsed, class: Node) -> Vec<String> {
    let lists = children(class).into_iter().filter(|part| {
        matches!(
            part.kind(),
            "superclass" | "super_interfaces" | "extends_interfaces"
        )
    });
    let types = lists.flat_map(within).filter(|node| {
        let parent = node.parent().map_or("", |parent| parent.kind());
        matches!(parent, "superclass" | "type_list") && node.is_named()
    });
    let name = |node| {
        let without_arguments = parsed.text(node).split('<').next().unwrap_or_default();
        last_name(without_arguments).trim().to_owned()
    };
    types.map(name).collect()
}

/// The name in `name()` or `this.name()`.
fn own_call<'t>(parsed: &Parsed, node: Node<'t>) -> Option<Node<'t>> {
    let is_own =
        node.kind() == "method_invocation" && matches!(parsed.field(node, "object"), "" | "this");
    node.child_by_field_name("name").filter(|_| is_own)
}
