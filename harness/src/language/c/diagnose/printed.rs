//! The statement that printed the first wrong text, and where to look when nothing more is known.

use tree_sitter::Node;

use super::lab::{Lab, Scene, Sighting};
use super::snapshot::Stop;
use super::values::{Held, State, held};
use crate::language::c::flags::Purpose;
use crate::language::c::syntax::{LOOPS, Parsed, first_line, quoted, unbracketed, within};
use crate::language::job::{Plan, Task};
use crate::language::trail::code::{Code, Shapes};
use crate::language::trail::{self, Printer};
use crate::outcome::slip::TextFault;
use crate::outcome::{Cause, Lead, Location, Stream, Variable, text_as_bytes};
use crate::rules::reader::parts;

static SHAPES: Shapes = Shapes {
    function: "function_definition",
    loops: &LOOPS,
    assignments: &[
        "assignment_expression",
        "update_expression",
        "init_declarator",
    ],
    declarations: &["declaration", "parameter_declaration"],
    string: "string_literal",
    printers: &[
        "printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "cout",
    ],
    readers: &["scanf", "getchar", "getc", "fgetc", "fgets", "cin"],
    else_if: "else if",
    starts_at_main: true,
};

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
    let trail = Code::new(&parsed, &SHAPES).and_then(|code| {
        let statement = trail::printing_statement(code, lab.inquiry.failure, scene.location.line)?;
        let printer = Printer {
            statement,
            value: culprit(&parsed, statement, value),
            is_value_to_blame: value > 0,
            look: &|node| {
                held(memory, &parsed, within(node))
                    .iter()
                    .map(Variable::from)
                    .collect()
            },
        };
        trail::from_printer(code, lab.inquiry.failure, &printer)
    });
    let tests = trail.iter().flat_map(|trail| &trail.tests);
    let tested: Vec<_> = tests
        .flat_map(|test| held(memory, &parsed, within(*test)))
        .collect();
    // Many programs keep the line break on purpose.
    let suspects = match &lab.inquiry.failure.cause {
        Cause::Text { slip, .. } if slip.has_extra_line_break() => &scene.variables[..],
        _ if allows_for_line_breaks(&parsed) => &[],
        _ => &tested,
    };
    let pointer = kept_line_break(&parsed, suspects).or(trail.map(|trail| trail.sentences));
    add_variables(&mut scene, tested);
    Some(Printed { scene, pointer })
}

/// For output that is missing: the condition that keeps it from being printed.
pub fn absent(lab: Lab) -> Option<Printed> {
    // A step calls functions that nothing in the file does.
    let file = Some(&lab.job.program.entry).filter(|_| matches!(lab.job.task, Task::Program))?;
    let parsed = lab.project().parse(file);
    let (line, pointer) = trail::from_absence(Code::new(&parsed, &SHAPES)?, lab.inquiry.failure)?;
    Some(Printed {
        scene: Scene {
            location: lab.line(file, line)?,
            variables: Vec::new(),
        },
        pointer: Some(pointer),
    })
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
    let TextFault::StopsShort {
        next, in_series, ..
    } = &slip.fault
    else {
        return None;
    };
    if !is_faithful(lab, sighting, plan) {
        return None;
    }
    // Words that are unlike those before them would not have come from another round.
    let may_be_a_round = *in_series || !next.text().contains(char::is_alphabetic);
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
    let around = Code::new(&parsed, &SHAPES).and_then(|code| {
        code.loops_around(trail::printing_statement(code, lab.inquiry.failure, *line)?)
            .last()
    });
    if let Some(test) = around
        .filter(|_| may_be_a_round)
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

/// The part of a statement that gave the wrong text. `value` counts those after a format.
fn culprit<'a>(parsed: &Parsed, statement: Node<'a>, value: u64) -> Option<Node<'a>> {
    let call = statement.named_child(0)?;
    let format = match parsed.field(call, "function") {
        "printf" => 0,
        "fprintf" => 1,
        _ => {
            return within(statement)
                .filter(|node| node.kind() == "identifier")
                .nth(1)
                .map(|_| statement);
        }
    };
    let arguments = parts(call.child_by_field_name("arguments")?);
    arguments
        .get(format + usize::try_from(value).ok().filter(|value| *value > 0)?)
        .copied()
}

fn add_variables(scene: &mut Scene, more: Vec<Held>) {
    for new in more {
        if scene
            .variables
            .iter()
            .all(|known| known.expression != new.expression)
        {
            scene.variables.push(new);
        }
    }
}

fn kept_line_break(parsed: &Parsed, variables: &[Held]) -> Option<String> {
    let text = variables
        .iter()
        .find(|held| held.state == State::EndsInLineBreak)?;
    let name = &text.expression;
    let is_from_fgets = within(parsed.root())
        .any(|call| parsed.field(call, "function") == "fgets" && parsed.mentions(call, name));
    is_from_fgets.then(|| {
        format!("`{name}` still ends with the line break that `fgets` read. If that is not wanted, remove it with `{name}[strcspn({name}, \"\\n\")] = '\\0';`.")
    })
}

fn allows_for_line_breaks(parsed: &Parsed) -> bool {
    within(parsed.root()).any(|node| {
        matches!(
            parsed.text(node),
            r"'\n'" | "strcspn" | "isspace" | "isalpha" | "isalnum"
        )
    })
}
