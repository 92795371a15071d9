//! Beginners' mistakes that are legal code, and that compilers do not warn of.

use tree_sitter::Node;

use super::bug::{Bug, Certainty};
use super::lab::Lab;
use super::{arithmetic, arrays};
use crate::language::c::syntax::{
    Parsed, declarators, declared_name, first_line, outwards, quoted, unbracketed, within,
};
use crate::language::habits::{
    Check, loop_ends_at_semicolon, loop_never_repeats, steps_another_counter,
};

const CHECKS: [(Check, Certainty); 12] = [
    (loop_never_repeats, Certainty::Sure),
    (steps_another_counter, Certainty::Sure),
    (arrays::neighbour_past_the_end, Certainty::Sure),
    (loop_ends_at_semicolon, Certainty::Sure),
    (alternative_is_a_constant, Certainty::Sure),
    (differs_from_either, Certainty::Sure),
    (changes_only_copies, Certainty::Sure),
    (sign_after_equals, Certainty::Likely),
    (shares_its_counter, Certainty::Likely),
    (line_after_a_word, Certainty::Likely),
    (arithmetic::whole_division, Certainty::Likely),
    (arithmetic::caret_as_power, Certainty::Likely),
];

/// The checks climb the tree from many nodes, which takes long in a file of this many.
const MOST_NODES: usize = 20_000;

pub fn find(lab: Lab) -> Vec<Bug> {
    let mut bugs = Vec::new();
    for file in lab.own_files() {
        let parsed = lab.project().parse(file);
        for node in within(parsed.root())
            .take(MOST_NODES)
            .filter(Node::is_named)
        {
            bugs.extend(CHECKS.iter().find_map(|&(check, certainty)| {
                let advice = check(&parsed, node)?;
                Some(Bug {
                    certainty,
                    ..Bug::sure(lab.line(file, first_line(node))?, advice)
                })
            }));
        }
    }
    bugs
}

/// `x == 1 || 2`
fn alternative_is_a_constant(parsed: &Parsed, node: Node) -> Option<String> {
    let (left, right) = sides(parsed, node, &["||", "&&"])?;
    let (subject, _) = sides(parsed, left, &["==", "!="])?;
    let [subject, constant, comparison, joint] = [
        parsed.text(subject),
        parsed.text(right),
        parsed.field(left, "operator"),
        parsed.field(node, "operator"),
    ];
    matches!(right.kind(), "number_literal" | "char_literal" | "string_literal").then(|| {
        let whole = quoted(&format!("{} {joint} {subject} {comparison} {constant}", parsed.text(left)));
        format!("{} stands alone after `{joint}`, so it is not compared with anything. Write each comparison in full: {whole}.", quoted(constant))
    })
}

/// `x != 1 || x != 2`, and `x == 1 && x == 2`
fn differs_from_either(parsed: &Parsed, node: Node) -> Option<String> {
    let (left, right) = sides(parsed, node, &["||", "&&"])?;
    let (comparison, truth, other) = match parsed.field(node, "operator") {
        "||" => ("!=", "always", "&&"),
        _ => ("==", "never", "||"),
    };
    let (first, second) = (
        sides(parsed, left, &[comparison])?,
        sides(parsed, right, &[comparison])?,
    );
    let are_constants = [first.1, second.1]
        .iter()
        .all(|side| side.kind().ends_with("_literal"));
    let is_one_value =
        parsed.text(first.0) == parsed.text(second.0) && !parsed.text(first.0).contains(['(', '+']);
    (are_constants && is_one_value && parsed.text(first.1) != parsed.text(second.1)).then(|| {
        format!(
            "{} is {truth} true. You probably mean `{other}`.",
            quoted(parsed.text(node))
        )
    })
}

/// A `void` function that does nothing but assign to its own parameters and variables.
fn changes_only_copies(parsed: &Parsed, node: Node) -> Option<String> {
    if node.kind() != "function_definition" || parsed.field(node, "type") != "void" {
        return None;
    }
    let declared = |kind: &str| -> Vec<&str> {
        let declarations = within(node)
            .filter(|inner| inner.kind() == kind && !parsed.text(*inner).contains(['&']));
        declarations
            .flat_map(declarators)
            .filter_map(declared_name)
            .map(|name| parsed.text(name))
            .collect()
    };
    let (parameters, locals) = (declared("parameter_declaration"), declared("declaration"));
    let targets: Vec<_> = within(node)
        .filter_map(changed_by)
        .map(|target| parsed.text(target))
        .collect();
    let has_effect = targets
        .iter()
        .any(|target| !parameters.contains(target) && !locals.contains(target))
        || within(node).any(|inner| {
            matches!(
                inner.kind(),
                "call_expression" | "<<" | ">>" | "delete" | "throw"
            )
        });
    let copy = targets
        .iter()
        .find(|target| parameters.contains(target))
        .filter(|_| !has_effect)?;
    let name = parsed.text(declared_name(node.child_by_field_name("declarator")?)?);
    Some(format!(
        "`{name}` changes only its own copy of `{copy}`, so its caller sees no change. Pass the variable's address and assign through it with `*`, or return the new value."
    ))
}

/// `sum =+ x`
fn sign_after_equals(parsed: &Parsed, node: Node) -> Option<String> {
    let operator = node
        .child_by_field_name("operator")
        .filter(|_| node.kind() == "assignment_expression")?;
    let after = parsed.after(operator);
    let sign = ["+", "- "]
        .into_iter()
        .find(|sign| after.starts_with(sign) && !after.starts_with("++"))?
        .trim();
    (parsed.text(operator) == "=")
        .then(|| format!("`={sign}` only stores a value. You probably mean `{sign}=`."))
}

fn shares_its_counter(parsed: &Parsed, node: Node) -> Option<String> {
    let counter = |node: Node| {
        let start = node
            .child_by_field_name("initializer")
            .filter(|start| start.kind() == "assignment_expression")?;
        Some(parsed.field(start, "left")).filter(|_| node.kind() == "for_statement")
    };
    let name = counter(node)?;
    let mut outer_loops = outwards(node)
        .skip(1)
        .filter(|outer| outer.kind() == "for_statement");
    outer_loops
        .any(|outer| outer.child_by_field_name("update").and_then(changed_by).is_some_and(|stepped| parsed.text(stepped) == name))
        .then(|| format!("this loop counts with `{name}`, and so does the loop around it. Give each loop a variable of its own."))
}

/// `cin >> n; getline(cin, line);`
fn line_after_a_word(parsed: &Parsed, node: Node) -> Option<String> {
    let is_getline =
        parsed.field(node, "function").ends_with("getline") && parsed.text(node).contains("cin");
    let function = is_getline
        .then(|| outwards(node).find(|outer| outer.kind() == "function_definition"))??;
    let before = parsed
        .text(function)
        .get(..node.end_byte() - function.start_byte())?;
    let mut uses = before.rsplit("cin");
    let (own, earlier) = (uses.next()?, uses.next()?);
    let is_dropped = own.contains("ws")
        || parsed
            .after(node)
            .lines()
            .take(2)
            .any(|line| line.contains("getline"));
    (earlier.trim_start().starts_with(">>") && !earlier.contains("ws") && !earlier.contains("getchar") && !is_dropped).then(|| {
        "`getline` reads only what the earlier `>>` left of its line, which is usually nothing. Write `getline(std::cin >> std::ws, ...)`.".into()
    })
}

/// What an assignment, a `++` or a `--` changes.
pub fn changed_by(node: Node) -> Option<Node> {
    match node.kind() {
        "assignment_expression" => node.child_by_field_name("left"),
        "update_expression" => node.child_by_field_name("argument"),
        _ => None,
    }
}

fn sides<'a>(parsed: &Parsed, node: Node<'a>, operators: &[&str]) -> Option<(Node<'a>, Node<'a>)> {
    let side = |field| Some(unbracketed(node.child_by_field_name(field)?));
    let is_wanted =
        node.kind() == "binary_expression" && operators.contains(&parsed.field(node, "operator"));
    is_wanted.then(|| side("left").zip(side("right")))?
}
