//! Judging a case's `scenes`, and the sheet that shows them all.

use std::process::Stdio;

use anyhow::anyhow;

use super::steps::written;
use super::{Fault, Marker, Observation};
use crate::compare::drawing::{self, Drawn};
use crate::mark::flat::{Step, Trial};
use crate::outcome::{Drawing, Picture, Verdict};
use crate::suite::Language;

const MOST_POINTS: usize = 200_000;
/// Stands in the sheet for a scene that crashed or was never reached.
static BLANK: Drawing = Drawing {
    shapes: Vec::new(),
    background: None,
    random: false,
};

pub(super) fn scenes(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    let mut earlier = Vec::new();
    for (step, answer) in trial.steps.iter().zip(&seen.answers.steps) {
        let Some(scene) = &step.scene else { continue };
        let drawn = drawn(step, answer.drawing.as_ref().unwrap_or(&BLANK));
        if answer.drawing.is_none() && seen.language == Some(Language::Java) {
            return Err(anyhow!("turnmark cannot record what a Java program draws").into());
        }
        if is_too_detailed(drawn.drawing) {
            let message = format!(
                "{} draws more than 200,000 points. Look for a loop that runs too often.",
                drawn.title
            );
            return Err(Fault::say(Verdict::OutputLimit, message, "draw too much"));
        }
        drawing::check(scene, &drawn, &earlier).map_err(|failure| {
            Fault::say(
                Verdict::WrongOutput,
                format!("{:?} {}", failure.slip, failure.picture.is_some()),
                failure.slip.kind(),
            )
        })?;
        earlier.push(drawn);
    }
    Ok(())
}

/// `None` unless the case asks for a sheet and something was drawn.
pub(super) fn sheet(trial: &Trial, seen: &Observation) -> Option<Picture> {
    let drawing = |index: usize| {
        seen.answers
            .steps
            .get(index)?
            .drawing
            .as_ref()
            .filter(|each| !is_too_detailed(each))
    };
    let steps = trial.steps.iter().enumerate().filter(|_| trial.gallery);
    let scenes: Vec<_> = steps
        .map(|(index, step)| drawn(step, drawing(index).unwrap_or(&BLANK)))
        .collect();
    scenes
        .iter()
        .any(|scene| !scene.drawing.shapes.is_empty())
        .then(|| drawing::gallery(&scenes))
}

impl Marker {
    /// A Python that lacks turtle is our trouble. It is asked, because a program can print any traceback.
    pub(super) fn blame_missing_turtle(&self, fault: Fault) -> Fault {
        let lacks_turtle = || {
            let python = self.toolchains.language(Language::Python).ok()?;
            let mut probe = std::process::Command::new(&python.program);
            probe.args([
                "-I",
                "-c",
                "import importlib.util as u, sys; sys.exit(0 if u.find_spec('turtle') else 3)",
            ]);
            (probe.stdin(Stdio::null()).output().ok()?.status.code() == Some(3))
                .then(|| python.path())
        };
        let says = |word| fault.failure.message.contains(word);
        match (says("ModuleNotFoundError") && says("turtle")).then(lacks_turtle).flatten() {
            Some(python) => anyhow!(
                "{python} has no turtle module. Install it with `apt install python3-tk` or `dnf install python3-tkinter`"
            )
            .into(),
            None => fault,
        }
    }
}

fn drawn<'a>(step: &Step, drawing: &'a Drawing) -> Drawn<'a> {
    let subject: String = if step.name.is_empty() {
        "Your program".into()
    } else {
        format!("`{}`", written(step))
    };
    let name = step.scene.as_ref().and_then(|scene| scene.name.clone());
    Drawn {
        title: name.unwrap_or_else(|| subject.trim_matches('`').into()),
        call: (!step.name.is_empty()).then(|| written(step)),
        drawing,
    }
}

fn is_too_detailed(drawing: &Drawing) -> bool {
    drawing
        .shapes
        .iter()
        .map(|shape| shape.points.len())
        .sum::<usize>()
        > MOST_POINTS
}
