//! The small changes that can be made to a source file, found on its syntax tree.

use std::ops::Range;

use tree_sitter::Node;

use crate::rules::Grammar;

const SWAPS: [(&str, &[&str]); 22] = [
    ("<", &["<="]),
    ("<=", &["<"]),
    (">", &[">="]),
    (">=", &[">"]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("//", &["/"]),
    ("%", &["*"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("True", &["False"]),
    ("False", &["True"]),
    ("true", &["false"]),
    ("false", &["true"]),
];
const OPERATIONS: [&str; 6] = [
    "comparison_operator",
    "boolean_operator",
    "binary_operator",
    "augmented_assignment",
    "binary_expression",
    "assignment_expression",
];
const DROPPABLE: [&str; 6] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
    "raise_statement",
    "throw_statement",
];
/// Nothing in these is behaviour.
const INERT: [&str; 6] = [
    "type",
    "annotation",
    "preproc_include",
    "import_declaration",
    "package_declaration",
    "ERROR",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutation {
    pub bytes: Range<usize>,
    pub replacement: String,
    /// Whether it takes out a whole statement.
    pub drops: bool,
}

/// In the order of the source.
pub fn mutations(grammar: &Grammar, source: &str) -> Vec<Mutation> {
    let tree = grammar.parse(source);
    let mut found = Vec::new();
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        let is_docstring = node.kind() == "expression_statement"
            && node.child(0).is_some_and(|only| only.kind() == "string");
        if !is_docstring && !INERT.contains(&node.kind()) {
            found.extend(at(node, grammar, source));
            pending.extend(node.children(&mut node.walk()));
        }
    }
    found.sort_by_key(|mutation| mutation.bytes.start);
    found
}

fn at(node: Node<'_>, grammar: &Grammar, source: &str) -> Vec<Mutation> {
    let text = &source[node.byte_range()];
    let replacing = |node: Node<'_>, replacement: &str| Mutation {
        bytes: node.byte_range(),
        replacement: replacement.to_owned(),
        drops: false,
    };
    let replacements: Vec<String> = match node.kind() {
        kind if DROPPABLE.contains(&kind) => {
            return vec![Mutation {
                drops: true,
                ..replacing(node, grammar.nothing)
            }];
        }
        "if_statement" | "elif_clause" => {
            let condition = node.child_by_field_name("condition");
            return condition
                .iter()
                .flat_map(|condition| grammar.conditions.map(|truth| replacing(*condition, truth)))
                .collect();
        }
        "integer"
        | "decimal_integer_literal"
        | "float"
        | "decimal_floating_point_literal"
        | "number_literal" => neighbours(text),
        "string" | "string_literal" => {
            let content = text.trim_start_matches(char::is_alphanumeric);
            let quotes = if content.starts_with("\"\"\"") || content.starts_with("'''") {
                3
            } else {
                1
            };
            let (opening, rest) =
                text.split_at((text.len() - content.len() + quotes).min(text.len()));
            vec![format!("{opening}X{rest}")]
        }
        kind if ["true", "false"].contains(&kind)
            || node
                .parent()
                .is_some_and(|parent| OPERATIONS.contains(&parent.kind())) =>
        {
            SWAPS
                .iter()
                .filter(|(from, _)| *from == text)
                .flat_map(|(_, to)| to.iter().map(|to| (*to).to_owned()))
                .collect()
        }
        _ => Vec::new(),
    };
    replacements
        .iter()
        .map(|replacement| replacing(node, replacement))
        .collect()
}

/// One more and one less; for a decimal, a tenth of it.
fn neighbours(number: &str) -> Vec<String> {
    match (number.parse::<i32>(), number.parse::<f64>()) {
        (Ok(0), _) => vec!["1".into()],
        (Ok(whole), _) => [1, -1]
            .map(|step| (i64::from(whole) + step).to_string())
            .into(),
        (_, Ok(0.0)) => vec!["0.1".into()],
        (_, Ok(decimal)) => [1.1, 0.9]
            .map(|factor| format!("{:?}", (decimal * factor) as f32))
            .into(),
        _ => Vec::new(),
    }
}
