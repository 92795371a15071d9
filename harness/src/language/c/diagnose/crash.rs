//! Where a program crashed, and the causes that the crash itself shows.

use super::lab::{Lab, Scene, Sighting};
use super::memory::{Memory, Object};
use super::snapshot::Stop;
use super::values::State;
use crate::language::c::syntax::{declared_name, enclosing_function, quoted, within};
use crate::language::crash::first_location;
use crate::outcome::{Cause, Location, MB, size_in_words};

const ARITHMETIC_FAULT: u64 = 8;
const SEGMENTATION_FAULT: u64 = 11;
const FAILED_ASSERTION: &str = "The condition of that `assert` was false.";
/// With more calls than this in progress, it is their number that has filled the stack.
const DEEP: u64 = 500;
/// A fault this close to 0 is the use of a field or an item through `NULL`.
const NEAR_NULL: u64 = 4096;

pub struct Crash {
    pub scene: Scene,
    pub advice: Option<String>,
    /// The advice is the whole story, so no bug need be looked for elsewhere.
    pub is_explained: bool,
}

pub fn find(lab: Lab, sighting: &Sighting) -> Option<Crash> {
    // A step's exception was caught, so any signal came later.
    if matches!(
        lab.inquiry.failure.cause,
        Cause::Exception {
            during: Some(_),
            ..
        }
    ) {
        return None;
    }
    let Some(Stop::Signal { number, address }) = sighting.snapshot.stop else {
        return failed_assertion(lab, sighting);
    };
    let (location, memory) = lab.calls(sighting).next()?;
    let is_fault = number == SEGMENTATION_FAULT;
    if is_fault && sighting.snapshot.depth > DEEP {
        return endless_recursion(lab, sighting);
    }
    if is_fault && let Some(crash) = large_array(lab, &location, memory) {
        return Some(crash);
    }
    let scene = lab.scene(location, memory);
    if number == ARITHMETIC_FAULT && scene.variables.iter().any(|held| held.shown == "0") {
        let advice = Some("It divided by zero. Check the divisor first.".into());
        return Some(Crash {
            scene,
            advice,
            is_explained: true,
        });
    }
    let null = scene
        .variables
        .iter()
        .find(|held| held.state == State::Null);
    let is_in_the_stack = memory.frame.top.wrapping_sub(address) < 1 << 40;
    let advice = match null {
        _ if scene.location.source.starts_with("assert") => Some(FAILED_ASSERTION.into()),
        _ if !is_fault => None,
        Some(null) if address < NEAR_NULL => Some(format!(
            "{} is `NULL` there, so it points to nothing. Check for `NULL` before you use it.",
            quoted(&null.expression)
        )),
        _ if is_in_the_stack && !lab.array_lengths(&scene.location).is_empty() => Some(format!(
            "The array that is declared there is too large for the stack, which holds {}. Check that its length has been read by then, or allocate it with `malloc`.",
            size_in_words(lab.job.options.limits.stack)
        )),
        _ if address.wrapping_sub(sighting.snapshot.base) < MB && points_to_a_literal(lab, &scene) => Some(
            "It changes a string that was written in quotes, which is read-only. Declare an array, as in `char text[] = \"...\";`, not a pointer.".into(),
        ),
        _ => None,
    };
    Some(Crash {
        scene,
        advice,
        is_explained: false,
    })
}

/// Without the probe, a failed assertion still names its own line.
fn failed_assertion(lab: Lab, sighting: &Sighting) -> Option<Crash> {
    let said = [sighting.run.last_turn(), &sighting.run.stderr].concat();
    let assertion = said.lines().rfind(|line| line.contains("Assertion"))?;
    // macOS writes "file main.c, line 3".
    let location = first_location(&assertion.replace(", line ", ":"), lab.job.files)?;
    Some(Crash {
        scene: Scene {
            location,
            variables: Vec::new(),
        },
        advice: Some(FAILED_ASSERTION.into()),
        is_explained: true,
    })
}

fn endless_recursion(lab: Lab, sighting: &Sighting) -> Option<Crash> {
    // The innermost call had no room to start.
    let (location, _) = lab.calls(sighting).nth(1)?;
    let parsed = lab.project().parse(&location.file);
    let function = enclosing_function(parsed.on_line(location.line).last()?)?;
    let name = parsed.text(declared_name(function.child_by_field_name("declarator")?)?);
    let advice = format!(
        "`{name}` kept calling itself until the stack was full. It needs a case that returns without another call, and each call must move towards that case."
    );
    // How deep it got depends on the machine, and so do its variables.
    Some(Crash {
        scene: Scene {
            location,
            variables: Vec::new(),
        },
        advice: Some(advice),
        is_explained: true,
    })
}

fn large_array(lab: Lab, location: &Location, memory: Memory) -> Option<Crash> {
    let stack = lab.job.options.limits.stack;
    let locals = memory.info.locals(memory.frame.code);
    let sizes: Vec<_> = locals
        .filter_map(|local| Some((memory.size(Object::at(0, local.kind))?, local)))
        .collect();
    let total = sizes
        .iter()
        .map(|(size, _)| *size)
        .reduce(u64::saturating_add)?;
    let (size, largest) = sizes
        .into_iter()
        .max_by_key(|(size, _)| *size)
        .filter(|_| total > stack - stack / 32)?;
    let advice = format!(
        "`{}` takes {:.0} MB, and all local variables must fit on the stack, which holds {}. Make it smaller, declare it `static`, or allocate it with `malloc`.",
        largest.name,
        size as f64 / MB as f64,
        size_in_words(stack)
    );
    Some(Crash {
        scene: Scene {
            location: lab.line(&location.file, largest.declared_at)?,
            variables: Vec::new(),
        },
        advice: Some(advice),
        is_explained: true,
    })
}

fn points_to_a_literal(lab: Lab, scene: &Scene) -> bool {
    let parsed = lab.project().parse(&scene.location.file);
    let mut nodes = within(parsed.root());
    nodes.any(|node| {
        let is_pointer =
            node.kind() == "init_declarator" && parsed.field(node, "declarator").starts_with('*');
        is_pointer && parsed.field(node, "value").starts_with('"')
    })
}
