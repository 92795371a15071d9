//! What a test's decorators and docstring say of it, chiefly those of gradescope-utils.

use tree_sitter::Node;

use super::literal::{self, last_name};
use crate::language::test_source::{FoundTest, Parsed, children};
use crate::outcome::{Marks, Visibility};

pub struct Decorator<'t> {
    /// With its dots, and without its arguments.
    pub path: &'t str,
    pub node: Node<'t>,
}

/// The decorators of a class or a function, from the outermost.
pub fn of<'t>(parsed: &'t Parsed, statement: Node<'t>) -> Vec<Decorator<'t>> {
    let all = children(statement).into_iter();
    let expressions = all
        .filter(|child| child.kind() == "decorator")
        .filter_map(|decorator| decorator.named_child(0));
    let read = expressions.map(|node| Decorator {
        path: parsed.text(node.child_by_field_name("function").unwrap_or(node)),
        node,
    });
    read.collect()
}

pub fn details(parsed: &Parsed, definition: Node, decorators: &[Decorator]) -> FoundTest {
    let docstring = literal::docstring(parsed, definition).unwrap_or_default();
    let mut test = FoundTest {
        title: docstring
            .trim()
            .lines()
            .next()
            .map(|line| line.trim().into()),
        ..FoundTest::default()
    };
    for decorator in decorators {
        let name = last_name(decorator.path);
        let keyword = if name == "partial_credit" {
            "weight"
        } else {
            "val"
        };
        let argument = literal::argument(parsed, decorator.node, 0, keyword);
        let value = argument.map(|value| {
            let value = literal::resolved(parsed, value);
            literal::string(parsed, value).unwrap_or_else(|| parsed.text(value).to_owned())
        });
        match name {
            "weight" | "partial_credit" | "max_score" => {
                let weight = argument.and_then(|node| literal::number(parsed, node));
                set_weight(&mut test, weight.or_else(|| value?.parse().ok()));
            }
            "number" => test.number = value,
            "visibility" => test.show_as_gradescope(last_name(&value.unwrap_or_default())),
            "hide_errors" => test.hint = Some(value.unwrap_or_else(|| "Test failed".into())),
            "leaderboard" => test
                .not_carried_over
                .push("@leaderboard was not carried over"),
            "tags" => test.not_carried_over.push("@tags was not carried over"),
            "points" => test.not_carried_over.push(POINTS),
            "skip" => test.is_skipped = true,
            "expand" | "data" | "idata" | "file_data" => test.is_template = true,
            _ => {}
        }
    }
    if test.hint.is_some() && test.visibility != Some(Visibility::Private) {
        test.visibility = Some(Visibility::Hidden);
    }
    test
}

const POINTS: &str = "@points was not carried over, so each test earns its own mark. To need them all, set scoring = \"all\"";

fn set_weight(test: &mut FoundTest, weight: Option<f64>) {
    test.weight = weight.and_then(Marks::from_decimal);
    if test.weight.is_none() {
        test.weight = Some(Marks::whole(1));
        test.not_carried_over
            .push("A weight that is not a plain number of 0 or more became 1");
    }
}
