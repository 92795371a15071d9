//! The statement that printed the first wrong text, and where to look when nothing more is known.

use tree_sitter::Node;

use super::bug::quoted;
use super::habits::changed_by;
use super::lab::{Lab, Scene, Sighting};
use super::snapshot::Stop;
use super::values::{Held, State, held};
use crate::language::c::flags::Purpose;
use crate::language::c::outline::{definitions, top_level};
use crate::language::c::syntax::{
    Parsed, enclosing_function, first_line, index_of, is_loop, outwards, unbracketed, within,
};
use crate::language::job::Plan;
use crate::outcome::slip::TextFault;
use crate::outcome::{Cause, Lead, Location, Stream, text_as_bytes};
use crate::rules::reader::parts;

/// More places than this are no help.
const MOST_LINES: usize = 4;

pub struct Printed {
    pub scene: Scene,
    /// What leads to that statement, or to its values.
    pub pointer: Option<String>,
}

/// `plan` is what the sighting ran.
pub fn find(lab: Lab, sighting: &Sighting, plan: &Plan) -> Option<Printed> {
    let Some(Stop::Printed { value }) = sighting.snapshot.stop else {
        return None;
    };
    let (location, memory) = lab
        .calls(sighting)
        .next()
        .filter(|_| is_faithful(lab, sighting, plan))?;
    let mut scene = lab.scene(location, memory);
    let parsed = lab.project().parse(&scene.location.file);
    let mut pointer = kept_line_break(&parsed, &scene);
    if let Some(statement) =
        printing_statement(&parsed, &scene).filter(|_| pointer.is_none() && !lab.is_plain_slip())
    {
        pointer = culprit(&parsed, statement, value).and_then(|culprit| origins(&parsed, culprit));
        if let Some(condition) = deciding_condition(statement).filter(|_| pointer.is_none()) {
            add_variables(&mut scene, held(memory, &parsed, within(condition.test)));
            let (test, line) = (
                quoted(parsed.text(condition.test)),
                first_line(condition.test),
            );
            pointer = Some(format!(
                "That line ran because {test}, at line {line}, was {}.",
                condition.held
            ));
        }
    }
    Some(Printed { scene, pointer })
}

/// For output that stops short: the last statement that printed anything, if a loop should have run it again.
pub fn last(lab: Lab, sighting: &Sighting, plan: &Plan) -> Option<Printed> {
    let Cause::Text {
        stream: Stream::Output,
        slip,
    } = &lab.inquiry.failure.cause
    else {
        return None;
    };
    if !matches!(slip.fault, TextFault::StopsShort { .. }) || !is_faithful(lab, sighting, plan) {
        return None;
    }
    let offset = text_as_bytes(&sighting.run.printed())
        .len()
        .checked_sub(1)?;
    let lab = Lab {
        lead: Lead::Printed { step: None, offset },
        ..lab
    };
    let sighting = lab.probe(plan.clone())?;
    let (location, memory) = lab.calls(&sighting).next()?;
    let mut scene = lab.scene(location, memory);
    let parsed = lab.project().parse(&scene.location.file);
    let Location { file, line, .. } = &scene.location;
    let mut pointer = format!("The last text was printed at {file}, line {line}.");
    let around = printing_statement(&parsed, &scene)
        .and_then(|statement| outwards(statement).filter(|outer| is_loop(*outer)).last());
    if let Some(test) = around
        .and_then(|around| around.child_by_field_name("condition"))
        .map(unbracketed)
    {
        pointer += &format!(
            " The loop around it goes on only while {}, at line {}.",
            quoted(parsed.text(test)),
            first_line(test)
        );
        add_variables(&mut scene, held(memory, &parsed, within(test)));
    }
    Some(Printed {
        scene,
        pointer: Some(pointer),
    })
}

/// A program with undefined behaviour may print something else when it is built in another way.
fn is_faithful(lab: Lab, sighting: &Sighting, plan: &Plan) -> bool {
    lab.build(Purpose::Marking).is_some_and(|marked| {
        marked.plan.made == plan.made
            || lab
                .run(&marked.plan)
                .is_some_and(|run| run.turns == sighting.run.turns)
    })
}

/// The only one on the scene's line.
fn printing_statement<'a>(parsed: &'a Parsed, scene: &Scene) -> Option<Node<'a>> {
    let mut statements = parsed
        .on_line(scene.location.line)
        .filter(|node| node.kind() == "expression_statement");
    statements.next().filter(|_| statements.next().is_none())
}

/// The part of a statement that gave the wrong text. `value` counts those after a format.
fn culprit<'a>(parsed: &Parsed, statement: Node<'a>, value: u64) -> Option<Node<'a>> {
    let call = statement.named_child(0)?;
    let format = match parsed.field(call, "function") {
        "printf" => 0,
        "fprintf" => 1,
        _ => return Some(statement),
    };
    let arguments = parts(call.child_by_field_name("arguments")?);
    arguments
        .get(format + usize::try_from(value).ok().filter(|value| *value > 0)?)
        .copied()
}

fn add_variables(scene: &mut Scene, mut more: Vec<Held>) {
    more.retain(|new| {
        scene
            .variables
            .iter()
            .all(|known| known.expression != new.expression)
    });
    scene.variables.extend(more);
}

fn kept_line_break(parsed: &Parsed, scene: &Scene) -> Option<String> {
    let text = scene
        .variables
        .iter()
        .find(|held| held.state == State::EndsInLineBreak)?;
    let name = &text.expression;
    let is_from_fgets = within(parsed.root())
        .any(|call| parsed.field(call, "function") == "fgets" && parsed.mentions(call, name));
    is_from_fgets.then(|| {
        format!("`{name}` still ends with the line break that `fgets` read. If that is not wanted, remove it with `{name}[strcspn({name}, \"\\n\")] = '\\0';`.")
    })
}

/// The lines that compute what an expression prints.
fn origins(parsed: &Parsed, printed: Node) -> Option<String> {
    let function = enclosing_function(printed)?;
    let is_index = |node: Node| {
        outwards(node).any(|outer| {
            outer.parent().and_then(index_of) == Some(outer)
                || outer.kind() == "subscript_argument_list"
        })
    };
    let mut names = Vec::new();
    for node in within(printed).filter(|node| node.kind() == "identifier" && !is_index(*node)) {
        names.extend(Some(parsed.text(node)).filter(|name| !names.contains(name)));
    }
    let sentences: Vec<_> = names
        .into_iter()
        .filter_map(|name| {
            if let Some(callee) = definition(parsed, name) {
                return Some(format!(
                    "The value comes from `{name}`, which starts at line {}.",
                    first_line(callee)
                ));
            }
            let mut lines: Vec<_> = within(function)
                .filter(|node| computes(parsed, *node, name))
                .map(first_line)
                .collect();
            lines.dedup();
            let lines: Vec<_> = lines.iter().map(ToString::to_string).collect();
            match &lines[..] {
                [] => None,
                [only] => Some(format!("`{name}` is set at line {only}.")),
                [rest @ .., last] => (rest.len() < MOST_LINES)
                    .then(|| format!("`{name}` is set at lines {} and {last}.", rest.join(", "))),
            }
        })
        .collect();
    (1..=2)
        .contains(&sentences.len())
        .then(|| sentences.join(" "))
}

fn definition<'a>(parsed: &'a Parsed, name: &str) -> Option<Node<'a>> {
    let mut functions = top_level(parsed)
        .into_iter()
        .filter(|item| item.kind() == "function_definition");
    functions.find(|function| definitions(parsed, *function) == [name])
}

fn computes(parsed: &Parsed, node: Node, name: &str) -> bool {
    let initialised = node
        .child_by_field_name("declarator")
        .filter(|_| node.kind() == "init_declarator");
    let target = changed_by(node)
        .or(initialised)
        .and_then(|target| within(target).find(|inner| inner.kind() == "identifier"));
    target.is_some_and(|target| parsed.text(target) == name)
}

struct Condition<'a> {
    test: Node<'a>,
    held: bool,
}

fn deciding_condition(statement: Node) -> Option<Condition> {
    outwards(statement)
        .zip(outwards(statement).skip(1))
        .find_map(|(branch, outer)| {
            let test = outer
                .child_by_field_name("condition")
                .filter(|_| outer.kind() == "if_statement")?;
            Some(Condition {
                test: unbracketed(test),
                held: branch.kind() != "else_clause",
            })
        })
}
