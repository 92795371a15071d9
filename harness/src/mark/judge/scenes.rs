//! Judging a case's `scenes`, and the gallery that shows them all.

use super::written::written;
use crate::compare::drawing::{self, Drawn};
use crate::mark::observation::Observation;
use crate::outcome::{Cause, Drawing, Evidence, Failure, Passing, Picture};
use crate::suite::{Calls, RunCase, Scene};

const MOST_POINTS: usize = 200_000;
/// Stands in the gallery for a scene that crashed or was never reached.
static BLANK: Drawing = Drawing {
    shapes: Vec::new(),
    background: None,
    random: false,
};

pub fn scenes(case: &RunCase, seen: &Observation) -> Passing {
    let Calls::Scenes { scenes, .. } = &case.calls else {
        return Ok(());
    };
    let mut earlier = Vec::new();
    for (scene, answer) in scenes.iter().zip(&seen.answers.steps) {
        let drawn = drawn(scene, answer.drawing.as_ref().unwrap_or(&BLANK), seen);
        if is_too_detailed(drawn.drawing) {
            return Err(Cause::DrawsTooMuch { call: drawn.call }.into());
        }
        drawing::check(scene, &drawn, &earlier).map_err(|mismatch| {
            let evidence = Evidence {
                picture: mismatch.picture,
                ..Evidence::default()
            };
            Failure::new(Cause::Drawing(mismatch.slip), evidence)
        })?;
        earlier.push(drawn);
    }
    Ok(())
}

/// `None` unless the case asks for a gallery and something was drawn.
pub fn gallery(case: &RunCase, seen: &Observation) -> Option<Picture> {
    let Calls::Scenes {
        scenes,
        gallery: true,
        ..
    } = &case.calls
    else {
        return None;
    };
    let drawing = |index: usize| {
        let drawing = seen.answers.steps.get(index)?.drawing.as_ref();
        drawing.filter(|drawing| !is_too_detailed(drawing))
    };
    let scenes = scenes.iter().enumerate();
    let all: Vec<_> = scenes
        .map(|(index, scene)| drawn(scene, drawing(index).unwrap_or(&BLANK), seen))
        .collect();
    let has_any = all.iter().any(|drawn| !drawn.drawing.shapes.is_empty());
    has_any.then(|| drawing::gallery(&all))
}

fn drawn<'a>(scene: &Scene, drawing: &'a Drawing, seen: &Observation) -> Drawn<'a> {
    let call = scene
        .call
        .as_ref()
        .map(|call| written(call, seen.spelling()));
    let title = scene.name.clone().or(call.clone());
    Drawn {
        title: title.unwrap_or_else(|| "Your program".into()),
        call,
        drawing,
    }
}

fn is_too_detailed(drawing: &Drawing) -> bool {
    let points = drawing.shapes.iter().map(|shape| shape.points.len());
    points.sum::<usize>() > MOST_POINTS
}
