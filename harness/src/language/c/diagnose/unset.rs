//! Values that were never given: found by our filler, or by a run in which the filler is another.

use super::bug::Bug;
use super::lab::{Lab, Scene};
use super::values::State;
use super::warnings::Warning;
use crate::language::c::flags::Purpose;
use crate::language::c::syntax::{first_line, quoted, within};
use crate::language::job::Plan;
use crate::outcome::Lead;

/// Makes the GNU C library fill each new block with the complement of this byte, which is Clang's filler.
const PERTURBATION: &str = "85";

/// A variable of the scene that holds the filler.
pub fn in_scene(lab: Lab, scene: &Scene) -> Option<Bug> {
    // Such a call may have been about to fill it.
    let fills = ["scanf", "gets", "strcpy", "sprintf", "cin"];
    let is_being_filled = fills
        .iter()
        .any(|name| scene.location.source.contains(name));
    let mut on_the_line = scene
        .variables
        .iter()
        .filter(|held| scene.location.source.contains(&held.expression));
    let advice = on_the_line.find_map(|held| {
        let name = quoted(&held.expression);
        let declared = held.declared_at.map_or(String::new(), |line| format!(" (declared at line {line})"));
        match held.state {
            State::Unset if is_being_filled => None,
            State::Unset if lab.array_lengths(&scene.location).contains(&held.expression) => Some(format!(
                "{name} is the length of an array, but has no value yet. Give it its value before the array is declared."
            )),
            State::Unset if held.expression.contains('[') => Some(format!(
                "{name} was never given a value. Check which positions of the array are filled, and which are used."
            )),
            State::Unset => Some(format!("{name}{declared} is used, but it was never given a value.")),
            State::UnsetPointer => Some(format!("the pointer {name}{declared} was never given anything to point to. Use an array, an address, or memory from `malloc`.")),
            State::Drifted => Some(format!("{name}{declared} comes from a value that was never set. A sum or a count must start at 0.")),
            State::Unterminated => Some(format!("{name} has no `'\\0'` to end it. Store one after its last character.")),
            State::Ordinary | State::Null | State::EndsInLineBreak => None,
        }
    })?;
    Some(Bug {
        variables: scene.variables.clone(),
        ..Bug::sure(scene.location.clone(), advice)
    })
}

/// The variables that the compiler suspects, if an unset one makes a difference to this run.
pub fn suspected(lab: Lab, warnings: &[Warning]) -> Vec<Bug> {
    let suspects: Vec<_> = warnings
        .iter()
        .filter_map(Warning::unset_variable)
        .collect();
    let matters = || {
        lab.build(Purpose::ZeroFilled)
            .is_some_and(|zeroed| differs(lab, &zeroed.plan))
    };
    // Two more runs to the limit would take too long.
    if suspects.is_empty() || lab.inquiry.lead == Lead::Stopped || !matters() {
        return Vec::new();
    }
    suspects
}

/// `malloc` often gives zeros, and so hides this bug for a while.
pub fn in_allocated_memory(lab: Lab) -> Option<Bug> {
    let mut places = Vec::new();
    for file in lab.own_files() {
        let parsed = lab.project().parse(file);
        let calls =
            within(parsed.root()).filter(|node| parsed.field(*node, "function") == "malloc");
        places.extend(calls.filter_map(|call| lab.line(file, first_line(call))));
    }
    let [place] = &places[..] else { return None };
    let mut plan = lab.build(Purpose::Marking)?.plan;
    plan.variables
        .push(("MALLOC_PERTURB_".into(), PERTURBATION.into()));
    let advice = "`malloc` gives memory that holds no particular values, and the program uses some of it before filling it. Set every item and field, end each string with `'\\0'`, or use `calloc`.";
    (lab.inquiry.lead != Lead::Stopped && differs(lab, &plan))
        .then(|| Bug::likely(place.clone(), advice))
}

/// Whether a plan behaves otherwise than the marked one, which behaves the same each time.
fn differs(lab: Lab, plan: &Plan) -> bool {
    let Some(marked) = lab.build(Purpose::Marking) else {
        return false;
    };
    let behaviour = |plan| lab.run(plan).map(|run| (run.turns, run.status));
    let usual = behaviour(&marked.plan);
    behaviour(plan) != usual && behaviour(&marked.plan) == usual
}
