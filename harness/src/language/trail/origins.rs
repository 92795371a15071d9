//! The statements that compute a value.

use tree_sitter::Node;

use super::code::{Code, contains, guards, identifiers, listed};
use super::setters;
use crate::language::syntax::{first_line, outwards, unbracketed, within};
use crate::outcome::Variable;
use crate::rules::reader::parts;

/// More statements than this are only listed by line, and more than twice as many are no help.
const MOST_QUOTED: usize = 4;
const MOST_NAMES: usize = 2;
/// How many copies and calls a value is followed through.
const DEEPEST: usize = 3;

/// `variables` are what is known of the values there.
pub fn of(code: Code, value: Node, variables: &[Variable]) -> Option<String> {
    follow(code, value, variables, DEEPEST)
}

/// For a condition, the counters of whose loops are plain to see.
pub fn of_test(code: Code, test: Node) -> Option<String> {
    let mut names = names(code, test);
    names.retain(|name| !matches!(setters::of(code, name, test)[..], [only] if code.is_loop(only)));
    follow_names(code, &names, test, &[], DEEPEST - 1)
}

fn follow(code: Code, value: Node, variables: &[Variable], room: usize) -> Option<String> {
    follow_names(
        code,
        &names(code, value),
        value,
        variables,
        room.checked_sub(1)?,
    )
}

fn names<'a>(code: Code<'a>, value: Node) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in identifiers(value).filter(|name| !is_index(*name, value)) {
        names.extend(Some(code.text(name)).filter(|name| !names.contains(name)));
    }
    names
}

fn follow_names(
    code: Code,
    names: &[&str],
    value: Node,
    variables: &[Variable],
    room: usize,
) -> Option<String> {
    // What a function is given says less than what it does.
    let functions: Vec<_> = names
        .iter()
        .filter_map(|name| Some((*name, code.function(name)?)))
        .collect();
    let sentences: Vec<_> = if functions.is_empty() {
        names
            .iter()
            .filter_map(|name| variable(code, name, value, variables, room))
            .collect()
    } else {
        functions
            .iter()
            .map(|(name, function)| result(code, name, *function, room))
            .collect()
    };
    (1..=MOST_NAMES)
        .contains(&sentences.len())
        .then(|| sentences.join(" "))
}

fn is_index(name: Node, value: Node) -> bool {
    let mut inner = outwards(name).take_while(|outer| *outer != value);
    inner.any(|outer| {
        outer
            .prev_sibling()
            .is_some_and(|before| before.kind() == "[")
    })
}

fn result(code: Code, name: &str, function: Node, room: usize) -> String {
    let returns: Vec<_> = within(function)
        .filter(|node| node.kind() == "return_statement")
        .collect();
    let start = format!(
        "The value comes from `{name}`, which starts at line {}",
        first_line(function)
    );
    let computed = match returns[..] {
        [only] => only
            .named_child(0)
            .map(unbracketed)
            .filter(|value| value.kind() == "identifier"),
        _ => None,
    };
    match (
        computed.and_then(|value| follow(code, value, &[], room)),
        places(code, &returns),
    ) {
        (Some(further), _) => format!("{start}. There, {further}"),
        (None, Some(places)) => format!("{start} and returns at {places}."),
        (None, None) if returns.is_empty() => format!("{start} and has no `return`."),
        (None, None) => format!("{start}."),
    }
}

fn variable(
    code: Code,
    name: &str,
    used: Node,
    variables: &[Variable],
    room: usize,
) -> Option<String> {
    let setters = setters::of(code, name, used);
    // A value that is only read, or a member of an object, has no history worth telling here.
    let is_read = |node: &Node| {
        let body = node.child_by_field_name("body");
        let mut heading = parts(*node).into_iter().filter(|part| Some(*part) != body);
        heading.any(|part| code.reads(part))
    };
    if setters.iter().all(is_read) || matches!(name, "self" | "this") {
        return None;
    }
    let mut sentence = format!("`{name}` is set at {}.", places(code, &setters)?);
    let further = match setters[..] {
        [only] if !code.is_loop(only) => given(only)
            .filter(|value| value.kind() == "identifier" || calls_own(code, *value))
            .and_then(|value| follow(code, value, &[], room)),
        _ => never_reset(code, name, &setters, used)
            .or_else(|| never_beaten(code, name, &setters, variables))
            .or_else(|| product_of_zero(code, name, &setters)),
    };
    sentence.extend(further.map(|further| format!(" {further}")));
    Some(sentence)
}

/// What an assignment stores.
fn given(setter: Node) -> Option<Node> {
    let part = |field| setter.child_by_field_name(field);
    part("right").or(part("value")).map(unbracketed)
}

fn calls_own(code: Code, value: Node) -> bool {
    identifiers(value).any(|name| code.function(code.text(name)).is_some())
}

fn places(code: Code, statements: &[Node]) -> Option<String> {
    if statements.len() > MOST_QUOTED {
        let mut lines: Vec<_> = statements
            .iter()
            .map(|node| first_line(*node).to_string())
            .collect();
        lines.dedup();
        return (lines.len() <= 2 * MOST_QUOTED)
            .then(|| format!("lines {}", listed(&lines, "and")));
    }
    let mut statements = statements.to_vec();
    statements.dedup_by_key(|node| (first_line(*node), guards(*node)));
    let each: Vec<_> = statements.iter().map(|node| place(code, *node)).collect();
    (!each.is_empty()).then(|| listed(&each, "and"))
}

/// A statement, with the nearest condition or loop that governs it.
fn place(code: Code, statement: Node) -> String {
    if code.is_loop(statement) {
        let (heading, line) = code.heading(statement);
        return format!("line {line} ({heading})");
    }
    let around = code.loops_around(statement).next();
    let guard = guards(statement).first().copied();
    let governor = match (
        guard.filter(|guard| around.is_none_or(|around| contains(around, guard.test))),
        around,
    ) {
        (Some(guard), _) => format!(", {}", code.proviso(guard)),
        (None, Some(around)) => format!(", in {}", code.heading(around).0),
        (None, None) => String::new(),
    };
    format!(
        "line {} ({}{governor})",
        first_line(statement),
        code.quote(statement)
    )
}

/// A total that an inner loop collects, and that is used in each round of an outer one.
fn never_reset(code: Code, name: &str, setters: &[Node], used: Node) -> Option<String> {
    let outer = code.loops_around(used).next()?;
    // A function that the loop calls may reset it.
    if setters
        .iter()
        .any(|setter| code.scope(*setter) != code.scope(used))
    {
        return None;
    }
    let inside: Vec<_> = setters
        .iter()
        .filter(|node| contains(outer, **node))
        .collect();
    let collects = |setter: &&Node| {
        let is_plain = setter
            .children(&mut setter.walk())
            .any(|part| part.kind() == "=");
        let builds_on_itself =
            !is_plain || given(**setter).is_some_and(|value| code.parsed.mentions(value, name));
        let is_whole = setter
            .named_child(0)
            .is_some_and(|target| target.kind() == "identifier");
        let inner = code.loops_around(**setter).next();
        builds_on_itself && is_whole && !code.is_loop(**setter) && inner != Some(outer)
    };
    (!inside.is_empty() && inside.iter().all(collects)).then(|| {
        format!("Nothing resets it inside the loop at line {}, so each round goes on from the one before.", first_line(outer))
    })
}

/// A largest or smallest value that starts as a constant, and still is that constant.
fn never_beaten(
    code: Code,
    name: &str,
    setters: &[Node],
    variables: &[Variable],
) -> Option<String> {
    let [start, later] = setters else { return None };
    let number = |text: &str| text.parse::<f64>().ok();
    let held = variables.iter().find(|variable| variable.name == name)?;
    let (test, rival) = (guards(*later).first()?.test, code.text(given(*later)?));
    let is_contest = code.parsed.mentions(test, name)
        && code.text(test).contains(rival)
        && number(rival).is_none();
    (is_contest && number(code.text(given(*start)?))? == number(&held.value)?)
        .then(|| "It still has its starting value, since nothing in this input beat that. Start it from the first value, and check the direction of the comparison.".into())
}

fn product_of_zero(code: Code, name: &str, setters: &[Node]) -> Option<String> {
    let [start, later] = setters else { return None };
    let factors = given(*later).filter(|value| code.parsed.field(*value, "operator") == "*");
    let multiplies = code.parsed.field(*later, "operator") == "*="
        || factors.is_some_and(|product| {
            parts(product)
                .iter()
                .any(|factor| code.text(*factor) == name)
        });
    (multiplies && code.text(given(*start)?).parse() == Ok(0.0))
        .then(|| "A product that starts at 0 stays 0: start it at 1.".into())
}
