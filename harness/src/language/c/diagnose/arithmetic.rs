//! Arithmetic that does not mean what it would in mathematics.

use tree_sitter::Node;

use crate::language::c::syntax::{
    Parsed, declarators, declared_name, outwards, quoted, unbracketed,
};
use crate::rules::reader::parts;

const REAL_FUNCTIONS: [&str; 7] = ["pow", "sqrt", "fabs", "ceil", "round", "sin", "cos"];
const DEEPEST: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    Whole,
    Real,
}

/// A division of whole numbers whose result is then used as a real number, or that is always 0.
pub fn whole_division(parsed: &Parsed, node: Node) -> Option<String> {
    if node.kind() != "binary_expression" || parsed.field(node, "operator") != "/" {
        return None;
    }
    let (left, right) = (parsed.field(node, "left"), parsed.field(node, "right"));
    let constants = left.parse::<u64>().ok().zip(right.parse::<u64>().ok());
    let is_exact = constants.is_some_and(|(left, right)| left.is_multiple_of(right));
    let is_zero = constants.is_some_and(|(left, right)| 0 < left && left < right);
    if is_exact
        || kind(parsed, node, DEEPEST)? != Number::Whole
        || !(is_zero || is_used_as_real(parsed, node))
    {
        return None;
    }
    let mended = match right.parse::<u64>() {
        Ok(_) => format!("{left} / {right}.0"),
        Err(_) => format!("{left} / (double) {right}"),
    };
    Some(format!(
        "{} divides two whole numbers, so any fraction is dropped. To keep it, write {}.",
        quoted(parsed.text(node)),
        quoted(&mended)
    ))
}

pub fn caret_as_power(parsed: &Parsed, node: Node) -> Option<String> {
    let is_caret = node.kind() == "binary_expression" && parsed.field(node, "operator") == "^";
    let mut exponent = parsed
        .field(node, "right")
        .split(|c: char| !c.is_alphanumeric());
    let is_power = is_caret
        && (matches!(exponent.next(), Some("2" | "3"))
            || matches!(parsed.field(node, "left"), "2" | "10"));
    is_power.then(|| {
        "`^` does not raise to a power: it combines bits. Multiply, or use `pow` from `math.h`."
            .into()
    })
}

fn is_used_as_real(parsed: &Parsed, division: Node) -> bool {
    let is_real = |node: Option<Node>| {
        node.and_then(|node| kind(parsed, node, DEEPEST)) == Some(Number::Real)
    };
    for outer in outwards(division).skip(1) {
        return match outer.kind() {
            "parenthesized_expression" => continue,
            "binary_expression"
                if matches!(parsed.field(outer, "operator"), "+" | "-" | "*" | "/") =>
            {
                if !is_real(Some(outer)) {
                    continue;
                }
                true
            }
            "cast_expression" => is_real(Some(outer)),
            "argument_list" => is_real(outer.parent()),
            "assignment_expression" => is_real(outer.child_by_field_name("left")),
            "init_declarator" => {
                outer
                    .parent()
                    .and_then(|declaration| named(parsed.field(declaration, "type")))
                    == Some(Number::Real)
            }
            "return_statement" => {
                let function = outwards(outer).find(|outer| outer.kind() == "function_definition");
                function.and_then(|function| named(parsed.field(function, "type")))
                    == Some(Number::Real)
            }
            _ => false,
        };
    }
    false
}

/// `None` where the source alone does not say.
fn kind(parsed: &Parsed, node: Node, room: usize) -> Option<Number> {
    let node = unbracketed(node);
    let room = room.checked_sub(1)?;
    let of = |field| kind(parsed, node.child_by_field_name(field)?, room);
    match node.kind() {
        "number_literal" if parsed.text(node).contains(['.', 'e']) => Some(Number::Real),
        "number_literal" => Some(Number::Whole),
        "identifier" => declared(parsed, node),
        "subscript_expression" | "unary_expression" => of("argument"),
        "cast_expression" => named(parsed.field(node, "type")),
        "call_expression" => REAL_FUNCTIONS
            .contains(&parsed.field(node, "function"))
            .then_some(Number::Real),
        "binary_expression" => match (of("left"), of("right")) {
            (Some(Number::Real), _) | (_, Some(Number::Real)) => Some(Number::Real),
            (left, right) => left.and(right),
        },
        _ => None,
    }
}

/// By the nearest declaration or `#define` around it.
fn declared(parsed: &Parsed, name: Node) -> Option<Number> {
    let wanted = parsed.text(name);
    for scope in outwards(name) {
        let function = scope
            .child_by_field_name("declarator")
            .filter(|_| scope.kind() == "function_definition");
        let list = function.and_then(|function| function.child_by_field_name("parameters"));
        for item in parts(list.unwrap_or(scope)) {
            if item.kind() == "preproc_def" && parsed.field(item, "name") == wanted {
                let value = parsed.field(item, "value").trim();
                return value
                    .parse::<i64>()
                    .map(|_| Number::Whole)
                    .or(value.parse::<f64>().map(|_| Number::Real))
                    .ok();
            }
            let mut names = declarators(item).into_iter().filter_map(declared_name);
            if item.kind().ends_with("declaration")
                && names.any(|other| parsed.text(other) == wanted)
            {
                return named(parsed.field(item, "type"));
            }
        }
    }
    None
}

fn named(kind: &str) -> Option<Number> {
    match kind.split_whitespace().next_back()? {
        "float" | "double" => Some(Number::Real),
        "int" | "long" | "short" | "unsigned" | "size_t" => Some(Number::Whole),
        _ => None,
    }
}
