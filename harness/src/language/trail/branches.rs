//! The conditions that led to one statement and not to another.

use tree_sitter::Node;

use super::code::{Code, Guard, guards, listed, previous};
use crate::language::syntax::{first_line, outwards, quoted, unbracketed, within};
use crate::outcome::Variable;

/// More conditions than this are no help.
const MOST: usize = 4;

/// The nearest condition, and the failed ones that come before it.
pub fn leading_to(statement: Node) -> Vec<Guard> {
    let mut guards = guards(statement).into_iter();
    let nearest = guards.next();
    let failed = guards.filter(|guard| !guard.holds);
    nearest.into_iter().chain(failed).take(MOST - 1).collect()
}

/// The `case` that holds a statement, and what its `switch` looks at.
pub fn switched<'a>(code: Code, statement: Node<'a>) -> Option<(String, Node<'a>)> {
    let case = outwards(statement).find(|outer| {
        matches!(
            outer.kind(),
            "case_statement" | "switch_block_statement_group"
        )
    })?;
    let subject =
        unbracketed(outwards(case).find_map(|outer| outer.child_by_field_name("condition"))?);
    let colon = within(case).find(|token| token.kind() == ":")?;
    let label = code
        .text(case)
        .get(..colon.start_byte() - case.start_byte())?;
    let sentence = format!(
        "That line is under {} in the `switch` on {}, at line {}.",
        quoted(label),
        code.quote(subject),
        first_line(subject)
    );
    Some((sentence, subject))
}

/// The condition at which the way to `taken` leaves the way to `wanted`, as it went.
pub fn fork<'a>(taken: Node<'a>, wanted: Node<'a>) -> Option<Guard<'a>> {
    let others = guards(wanted);
    let is_opposed = |guard: &Guard| {
        others.contains(&Guard {
            holds: !guard.holds,
            ..*guard
        })
    };
    guards(taken).into_iter().find(is_opposed)
}

/// "`a < b`, at line 3, was true"
pub fn outcomes(code: Code, guards: &[Guard]) -> String {
    let each = guards.iter().rev().map(|Guard { test, holds }| {
        format!(
            "{}, at line {}, was {holds}",
            code.quote(*test),
            first_line(*test)
        )
    });
    each.collect::<Vec<_>>().join(", and ")
}

/// What each of the statements that could have printed the expected text depends on. `None` if one always runs.
pub fn unreached<'a>(code: Code, wanted: &[Node<'a>]) -> Option<(String, Vec<Guard<'a>>)> {
    let nearest = wanted
        .iter()
        .map(|statement| guards(*statement).first().copied());
    let nearest: Vec<_> = nearest.collect::<Option<_>>()?;
    let lines: Vec<_> = wanted
        .iter()
        .map(|node| first_line(*node).to_string())
        .collect();
    let needs = nearest
        .iter()
        .map(|guard| format!("{} is {}", code.quote(guard.test), guard.holds));
    let (lines, needs) = (
        listed(&lines, "and"),
        listed(&needs.collect::<Vec<_>>(), "or"),
    );
    let sentence = match wanted.len() {
        0 => return None,
        1 => format!("Line {lines} could print the expected text, but it runs only if {needs}."),
        2..=MOST => {
            format!("Lines {lines} could print the expected text, but they run only if {needs}.")
        }
        _ => format!(
            "Lines {lines} could print the expected text: follow their conditions with this input."
        ),
    };
    Some((sentence, nearest))
}

/// A comparison in a failed condition that failed only because its sides are equal.
pub fn tie(code: Code, guards: &[Guard], variables: &[Variable]) -> Option<String> {
    let value = |side: Node| {
        let text = code.text(unbracketed(side));
        let held = variables.iter().find(|variable| variable.name == text);
        held.map_or(text, |held| &held.value).parse::<f64>().ok()
    };
    let failed = guards.iter().rev().filter(|guard| !guard.holds);
    failed.flat_map(|guard| within(guard.test)).find_map(|sign| {
        let (left, right) = (sign.prev_named_sibling()?, sign.next_named_sibling()?);
        (is_strict(sign) && value(left)? == value(right)?).then(|| {
            let comparison = code.quote(sign.parent().unwrap_or(sign));
            format!("The two sides of {comparison} are equal here. If that should count, write `{}=`.", sign.kind())
        })
    })
}

/// For when no values are known: the input repeats a number, and the conditions only ask which variable is larger.
pub fn tie_in_input(guards: &[Guard], input: &str) -> Option<&'static str> {
    let mut numbers: Vec<f64> = input
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    numbers.sort_by(f64::total_cmp);
    let repeats = numbers.windows(2).any(|pair| pair[0] == pair[1]);
    let only_ranks = |guard: &Guard| {
        let is_other = |node: Node| {
            node.child_count() == 0
                && !is_strict(node)
                && !matches!(
                    node.kind(),
                    "identifier" | "(" | ")" | "&&" | "||" | "and" | "or"
                )
        };
        guard.holds && within(guard.test).any(is_strict) && !within(guard.test).any(is_other)
    };
    (repeats && guards.iter().all(only_ranks)).then_some(
        "This input has equal numbers, for which both `<` and `>` are false. To allow for those, write `<=` and `>=`.",
    )
}

fn is_strict(sign: Node) -> bool {
    matches!(sign.kind(), "<" | ">")
}

/// An `if` that is tested even when the one before it has printed.
pub fn missing_else(code: Code, guard: Guard) -> Option<String> {
    let own = outwards(guard.test).find(|outer| outer.kind() == "if_statement")?;
    let earlier =
        previous(own).filter(|node| node.kind() == "if_statement" && code.prints(*node))?;
    earlier.child_by_field_name("alternative").is_none().then(|| {
        format!(
            "That `if` is separate from the one at line {}, so both can print. If only one should, join them with `{}`.",
            first_line(earlier),
            code.shapes.else_if
        )
    })
}
