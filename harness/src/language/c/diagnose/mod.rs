//! Looking into a failed case: first for the line at which it showed, then for the bug behind it.
//!
//! The program runs again with a probe loaded into it (`runtime/probe.h`), and the build's own DWARF turns what the
//! probe saw into lines and values. That takes a few milliseconds, where a debugger would take hundreds.

mod arithmetic;
mod arrays;
mod bug;
mod checks;
mod crash;
mod debug_info;
mod formats;
mod habits;
mod input;
mod lab;
mod memory;
mod printed;
mod search;
mod snapshot;
mod stopped;
mod unset;
mod values;
mod warnings;

use super::facts::Dialect;
use super::flags::Purpose;
use crate::language::diagnosis::{Diagnosis, Inquiry};
use crate::language::job::Job;
use crate::outcome::{Cause, Insight, Lead, Variable};
use bug::{Bug, Certainty};
use lab::{Lab, Scene, Sighting};

pub fn diagnose(dialect: &Dialect, job: &Job, inquiry: &Inquiry) -> Diagnosis {
    let lab = Lab {
        dialect,
        job,
        inquiry,
        lead: inquiry.lead,
    };
    let diagnosis = match (&inquiry.failure.cause, inquiry.lead) {
        (Cause::Leak { .. }, _) => None,
        (cause, _) if !cause.reached_the_check() => None,
        (Cause::BadAccess(_), _) => bad_access(lab),
        (_, Lead::Crashed) => crashed(lab),
        (_, Lead::Stopped) => was_stopped(lab),
        (_, Lead::Printed { .. } | Lead::Open) => wrong_answer(lab),
    };
    diagnosis.unwrap_or_default()
}

/// `memcheck` has said what happened and where, so only the values are lacking.
fn bad_access(lab: Lab) -> Option<Diagnosis> {
    let bug = checks::explain(lab, Purpose::ReportingAddresses)?;
    let is_the_same = lab.inquiry.failure.evidence.location.as_ref() == Some(&bug.location);
    is_the_same.then(|| at(Some(scene_of(&bug)), Vec::new()))
}

fn crashed(lab: Lab) -> Option<Diagnosis> {
    let sighting = sight(lab, Purpose::Probing)?;
    let crash = crash::find(lab, &sighting);
    let is_explained = crash.as_ref().is_some_and(|crash| crash.is_explained);
    let advice = crash.as_ref().and_then(|crash| crash.advice.clone());
    let scene = crash.map(|crash| crash.scene);
    let bug = (!is_explained)
        .then(|| search::best_bug(lab, &sighting, scene.as_ref()))
        .flatten();
    let Some(bug) = bug.filter(|bug| bug.certainty == Certainty::Sure || advice.is_none()) else {
        return Some(at(scene, advice.map(Insight::Advice).into_iter().collect()));
    };
    // A bad access that a sanitizer saw is where the program broke, even if it fell over later.
    let scene = scene
        .filter(|_| bug.variables.is_empty())
        .unwrap_or_else(|| scene_of(&bug));
    let advice = bug.sentences(Some(&scene.location));
    Some(at(Some(scene), vec![Insight::Advice(advice)]))
}

fn was_stopped(lab: Lab) -> Option<Diagnosis> {
    let purpose = if lab.is_looping() {
        Purpose::Tracing
    } else {
        Purpose::Probing
    };
    let sighting = sight(lab, purpose)?;
    let stopped = stopped::find(lab, &sighting);
    let mut insights: Vec<_> = stopped
        .iter()
        .map(|stopped| stopped.activity.clone())
        .collect();
    let stuck = stopped.as_ref().and_then(|stopped| stopped.bug.clone());
    let scene = stopped.map(|stopped| stopped.scene);
    let found = search::best_bug(lab, &sighting, scene.as_ref());
    let (sure, likely) = match found {
        Some(bug) if bug.certainty == Certainty::Sure => (Some(bug), None),
        other => (None, other),
    };
    let bug = sure.or(stuck).or(likely);
    let named = scene.as_ref().map(|scene| &scene.location);
    insights.extend(bug.map(|bug| Insight::Advice(bug.sentences(named))));
    Some(at(scene, insights))
}

fn wrong_answer(lab: Lab) -> Option<Diagnosis> {
    let plan = lab.build(Purpose::Probing)?.plan;
    let sighting = lab.probe(plan.clone())?;
    let (scene, pointer) = match printed::find(lab, &sighting, &plan) {
        Some(printed) => (Some(printed.scene), printed.pointer),
        None => (None, None),
    };
    let bug = search::best_bug(lab, &sighting, scene.as_ref());
    let is_the_place = |bug: &Bug| match &scene {
        Some(scene) => {
            bug.certainty == Certainty::Sure
                && bug.location != scene.location
                && !lab.is_plain_slip()
        }
        None => true,
    };
    if let Some(bug) = bug.as_ref().filter(|bug| is_the_place(bug)) {
        return Some(at(
            Some(scene_of(bug)),
            vec![Insight::Advice(bug.sentences(None))],
        ));
    }
    let Some(scene) = scene else {
        let last = printed::absent(lab).or_else(|| printed::last(lab, &sighting, &plan))?;
        return Some(at(
            Some(last.scene),
            last.pointer.map(Insight::Trail).into_iter().collect(),
        ));
    };
    let advice = bug.map(|bug| Insight::Advice(bug.sentences(Some(&scene.location))));
    let insights = [Insight::PrintedHere]
        .into_iter()
        .chain(advice.or(pointer.map(Insight::Trail)));
    Some(at(Some(scene), insights.collect()))
}

fn sight(lab: Lab, purpose: Purpose) -> Option<Sighting> {
    let build = lab.build(purpose).or_else(|| lab.build(Purpose::Probing))?;
    lab.probe(build.plan)
}

fn scene_of(bug: &Bug) -> Scene {
    Scene {
        location: bug.location.clone(),
        variables: bug.variables.clone(),
    }
}

fn at(scene: Option<Scene>, insights: Vec<Insight>) -> Diagnosis {
    Diagnosis {
        variables: scene
            .iter()
            .flat_map(|scene| &scene.variables)
            .map(Variable::from)
            .collect(),
        location: scene.map(|scene| scene.location),
        insights,
    }
}
