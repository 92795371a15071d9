//! What stands between a program that printed nothing and its printing statements.

use tree_sitter::Node;

use super::code::{Code, contains, guards, identifiers};
use crate::language::syntax::first_line;

/// A line to look at, and why.
pub fn explain(code: Code) -> Option<(usize, String)> {
    let statements: Vec<_> = code.printing_statements().collect();
    let first = *statements.first()?;
    let holds_all = |outer: &Node| statements.iter().all(|inner| contains(*outer, *inner));
    let function = Some(code.scope(first)).filter(holds_all)?;
    if let Some(name) = code
        .name_of(function)
        .filter(|name| !is_called(code, name, function))
    {
        let line = first_line(function);
        return Some((
            line,
            format!(
                "All its printing is in `{name}`, at line {line}, which nothing in this file calls."
            ),
        ));
    }
    let is_shared = |guard: &_| {
        statements
            .iter()
            .all(|other| guards(*other).contains(guard))
    };
    if let Some(guard) = guards(first).into_iter().find(is_shared) {
        let line = first_line(guard.test);
        return Some((
            line,
            format!(
                "It prints only if {}, at line {line}, is {}.",
                code.quote(guard.test),
                guard.holds
            ),
        ));
    }
    let (heading, line) = code.heading(code.loops_around(first).find(holds_all)?);
    Some((
        line,
        format!("It prints only inside {heading}, at line {line}."),
    ))
}

/// A mention in a declaration, such as `void table(int n);`, calls nothing.
fn is_called(code: Code, name: &str, function: Node) -> bool {
    let is_use = |mention: &Node| {
        code.text(*mention) == name
            && !contains(function, *mention)
            && mention
                .parent()
                .is_none_or(|parent| parent.kind() != "function_declarator")
    };
    (name == "main" && code.shapes.starts_at_main)
        || identifiers(code.parsed.root()).any(|mention| is_use(&mention))
}
