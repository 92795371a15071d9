//! Where a program was looping, waiting or sleeping when it was stopped.

use tree_sitter::Node;

use super::bug::Bug;
use super::habits::changed_by;
use super::lab::{Lab, Scene, Sighting};
use super::snapshot::Stop;
use super::values::held;
use crate::language::c::syntax::{
    Parsed, first_line, is_loop, last_line, quoted, unbracketed, within,
};
use crate::outcome::{Insight, Location};
use crate::rules::reader::parts;

pub struct Stopped {
    pub scene: Scene,
    /// What it was doing there.
    pub activity: Insight,
    /// Why it could not have gone on, if the code shows that.
    pub bug: Option<Bug>,
}

pub fn find(lab: Lab, sighting: &Sighting) -> Option<Stopped> {
    if let Stop::Looping { first, last } = sighting.snapshot.stop?
        && let Some(stopped) = in_a_loop(lab, sighting, first, last)
    {
        return Some(stopped);
    }
    let (location, memory) = lab.calls(sighting).next()?;
    let bug = waits_for_more(lab, &location)
        .filter(|_| matches!(sighting.snapshot.stop, Some(Stop::Reading)));
    let mut scene = lab.scene(location, memory);
    // What a read is about to fill has no value yet.
    if !lab.is_looping() {
        scene.variables.clear();
    }
    let activity = match sighting.snapshot.stop? {
        Stop::Reading => Insight::ReadingHere,
        Stop::Signal { .. } if scene.location.source.contains("sleep") => Insight::SleepingHere,
        _ => Insight::StoppedHere,
    };
    Some(Stopped {
        scene,
        activity,
        bug,
    })
}

/// The innermost loop that holds all the code that ran lately.
fn in_a_loop(lab: Lab, sighting: &Sighting, first: u64, last: u64) -> Option<Stopped> {
    let (start, end) = (
        lab.line_of_code(sighting, first)?,
        lab.line_of_code(sighting, last)?,
    );
    let parsed = lab.project().parse(&start.file);
    let holds = |node: &Node, line| (first_line(*node)..=last_line(*node)).contains(&line);
    let around = within(parsed.root())
        .filter(|node| is_loop(*node) && holds(node, start.line) && holds(node, end.line))
        .last()?;
    let condition = around.child_by_field_name("condition");
    let location = lab.line(&start.file, first_line(condition.unwrap_or(around)))?;
    let mut calls = lab.calls(sighting);
    let call = calls.find(|(place, _)| place.file == start.file && holds(&around, place.line));
    let variables = call
        .zip(condition)
        .map(|((_, memory), condition)| held(memory, &parsed, within(condition)));
    Some(Stopped {
        activity: Insight::LoopingHere,
        bug: never_changes(&parsed, around)
            .or_else(|| moves_away(&parsed, around))
            .map(|advice| Bug::sure(location.clone(), advice)),
        scene: Scene {
            location,
            variables: variables.unwrap_or_default(),
        },
    })
}

fn never_changes(parsed: &Parsed, around: Node) -> Option<String> {
    let condition = unbracketed(around.child_by_field_name("condition")?);
    let parts = [
        around.child_by_field_name("body"),
        around.child_by_field_name("update"),
        Some(condition),
    ];
    let inside = || parts.into_iter().flatten().flat_map(within);
    // A function of the student's, a pointer or a reference could change anything.
    let may_change = |node: Node| {
        let function = parsed.field(node, "function");
        let is_harmless = function.is_empty()
            || function.ends_with("printf")
            || ["puts", "putchar", "strlen"].contains(&function);
        !is_harmless
            || matches!(
                node.kind(),
                "break_statement" | "return_statement" | "goto_statement" | ">>"
            )
            || changed_by(node).is_some_and(|target| {
                target.kind() == "pointer_expression"
                    || within(target)
                        .find(|name| name.kind() == "identifier")
                        .is_some_and(|name| parsed.mentions(condition, parsed.text(name)))
            })
    };
    (!inside().any(may_change) && within(condition).any(|node| node.kind() == "identifier")).then(|| {
        format!("nothing inside the loop changes {}, so once that is true it stays true. Change its variable in each round.", quoted(parsed.text(condition)))
    })
}

/// `for (i = 9; i >= 0; i++)`
fn moves_away(parsed: &Parsed, around: Node) -> Option<String> {
    let (condition, update) = (
        around.child_by_field_name("condition")?,
        around.child_by_field_name("update")?,
    );
    let counter = parsed.text(changed_by(update)?);
    let (step, direction) = match (
        parsed.field(condition, "operator"),
        parsed.field(update, "operator"),
    ) {
        (">" | ">=", "++") => ("--", "up"),
        ("<" | "<=", "--") => ("++", "down"),
        _ => return None,
    };
    (parsed.field(condition, "left") == counter)
        .then(|| format!("`{counter}` counts {direction}, away from the end of the loop. Write `{counter}{step}`, or change the condition."))
}

/// `scanf("%d\n", &n)`
fn waits_for_more(lab: Lab, location: &Location) -> Option<Bug> {
    let parsed = lab.project().parse(&location.file);
    let call = parsed
        .on_line(location.line)
        .find(|node| parsed.field(*node, "function") == "scanf")?;
    let format = parsed.text(*parts(call.child_by_field_name("arguments")?).first()?);
    let advice = "the format of `scanf` ends in a space or `\\n`, which makes it wait until something else is typed. Remove that from the format.";
    (format.ends_with("\\n\"") || format.ends_with(" \""))
        .then(|| Bug::sure(location.clone(), advice))
}
