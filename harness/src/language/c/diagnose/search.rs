//! Looking for the one bug that best explains a failure, the most telling signs first.

use super::bug::{Bug, Certainty};
use super::lab::{Lab, Scene, Sighting};
use super::{checks, habits, input, unset, warnings};
use crate::language::c::flags::Purpose;
use crate::language::c::syntax::{first_line, last_line, outwards};
use crate::rules::reader::parts;

/// `scene` is where the failure showed, in the run of `sighting`.
pub fn best_bug(lab: Lab, sighting: &Sighting, scene: Option<&Scene>) -> Option<Bug> {
    let is_plain = lab.is_plain_slip();
    // A slip of spelling or spacing needs no sanitizer, and a machine may have none.
    let screening = (!is_plain).then(|| lab.build(Purpose::Screening)).flatten();
    let messages = match &screening {
        Some(screening) => Some(screening.messages.clone()),
        None => lab.build(Purpose::Warning).map(|build| build.messages),
    };
    let warnings = warnings::read(lab, &messages.unwrap_or_default());

    let mut in_source: Vec<_> = warnings
        .iter()
        .filter_map(|warning| warning.bug(lab, scene))
        .collect();
    in_source.extend(habits::find(lab));
    let (sure, likely): (Vec<_>, Vec<_>) = that_ran(lab, in_source, scene)
        .into_iter()
        .partition(|bug| bug.certainty == Certainty::Sure);
    sure.into_iter()
        .next()
        .or_else(|| input::find(lab, sighting))
        .or_else(|| {
            let found = checks::find(lab, screening?.plan)?;
            let there = Scene {
                location: found.location.clone(),
                variables: found.variables.clone(),
            };
            // An unset index or length is the cause of the bad access that follows.
            let seen = scene.filter(|scene| scene.location == there.location);
            unset::in_scene(lab, &there)
                .or(seen.and_then(|seen| unset::in_scene(lab, seen)))
                .or(Some(found))
        })
        .or_else(|| {
            let seen = scene.and_then(|scene| unset::in_scene(lab, scene));
            seen.or_else(|| {
                that_ran(lab, unset::suspected(lab, &warnings), scene)
                    .into_iter()
                    .next()
            })
        })
        .or_else(|| likely.into_iter().next())
        .or_else(|| (!is_plain).then(|| unset::in_allocated_memory(lab))?)
}

/// Those in code that ran before the failure showed, where that can be told, with any at the scene first.
fn that_ran(lab: Lab, mut bugs: Vec<Bug>, scene: Option<&Scene>) -> Vec<Bug> {
    let is_at_scene = |bug: &Bug| scene.is_some_and(|scene| scene.location == bug.location);
    bugs.sort_by_key(|bug| (!is_at_scene(bug), bug.location.line));
    if bugs.iter().all(is_at_scene) {
        return bugs;
    }
    let traced = lab
        .build(Purpose::Tracing)
        .and_then(|build| lab.probe(build.plan));
    let Some(traced) = traced.filter(|traced| !traced.snapshot.visited.is_empty()) else {
        return bugs;
    };
    let lines: Vec<_> = traced
        .snapshot
        .visited
        .iter()
        .filter_map(|code| traced.info.line(*code))
        .collect();
    bugs.retain(|bug| {
        let parsed = lab.project().parse(&bug.location.file);
        let mut nodes = parsed.on_line(bug.location.line);
        let Some(node) = nodes.find(|node| node.kind() != "translation_unit") else {
            return true;
        };
        // The probe knows only where each run of statements starts.
        let block = outwards(node).find(|outer| {
            let is_branch = |field| {
                outer
                    .parent()
                    .and_then(|parent| parent.child_by_field_name(field))
                    == Some(*outer)
            };
            is_branch("consequence")
                || matches!(
                    outer.kind(),
                    "else_clause" | "case_statement" | "function_definition"
                )
        });
        let Some(block) = block else { return true };
        let inside = parts(block)
            .first()
            .copied()
            .filter(|_| block.kind() == "compound_statement");
        // A bug in a function's heading is about all of the function.
        let end = if block == node {
            last_line(block)
        } else {
            bug.location.line
        };
        let range = first_line(inside.unwrap_or(block))..=end;
        is_at_scene(bug)
            || lines
                .iter()
                .any(|line| line.file == bug.location.file && range.contains(&line.number))
    });
    bugs
}
