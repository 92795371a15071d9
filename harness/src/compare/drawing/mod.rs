//! Judging a drawing by its geometry, and showing what is wrong with it.

mod geometry;
mod matching;
mod picture;
mod place;
mod relation;
#[cfg(test)]
mod tests;

use geometry::{Extent, outline};
use picture::{Panel, picture};

use crate::outcome::{Drawing, Failure, Picture};
use crate::suite::Scene;

/// A scene as the program drew it.
pub struct Drawn<'a> {
    /// What a sentence calls it.
    pub subject: String,
    /// What a picture calls it.
    pub title: String,
    pub drawing: &'a Drawing,
}

type Checked = Result<(), Box<Failure>>;

/// Explains the first expectation that `drawn` does not meet. `earlier` are the scenes before it.
pub fn check(scene: &Scene, drawn: &Drawn<'_>, earlier: &[Drawn<'_>]) -> Checked {
    if !scene.asserts_something() {
        return Ok(());
    }
    if scene.draws == Some(false) {
        let message = format!(
            "{} should draw nothing, but it draws something.",
            drawn.subject
        );
        return outline(drawn.drawing).map_or(Ok(()), |_| {
            fail(
                message,
                "draw where nothing should be drawn",
                &[drawn.panel()],
                ["", ""],
            )
        });
    }
    let extent = drawn.extent()?;
    scene
        .centred_on
        .iter()
        .try_for_each(|centre| place::centred(drawn, extent, *centre, scene.within))?;
    scene
        .stands_on
        .iter()
        .try_for_each(|ground| place::stands(drawn, extent, *ground, scene.within))?;
    scene.fits_in.iter().try_for_each(|&[low, high]| {
        place::fits(drawn, extent, Extent { low, high }, scene.within)
    })?;
    scene
        .taller_than
        .iter()
        .try_for_each(|other| relation::taller(drawn, extent, &earlier[*other], scene.within))?;
    if !scene.same_as.is_empty() {
        relation::same(
            drawn,
            &scene
                .same_as
                .iter()
                .map(|part| &earlier[*part])
                .collect::<Vec<_>>(),
            scene,
        )?;
    }
    scene
        .differs_from
        .iter()
        .try_for_each(|other| relation::differs(drawn, &earlier[*other], scene.within))
}

/// Every scene, for a person to look at.
pub fn sheet(scenes: &[Drawn<'_>]) -> Picture {
    picture(
        &scenes.iter().map(Drawn::panel).collect::<Vec<_>>(),
        ["", ""],
    )
}

impl Drawn<'_> {
    fn panel(&self) -> Panel<'_> {
        Panel::new(&self.title, self.drawing)
    }

    fn extent(&self) -> Result<Extent, Box<Failure>> {
        outline(self.drawing).ok_or_else(|| {
            let message = format!(
                "{} draws nothing. Check that the drawing code is reached, with the pen down.",
                self.subject
            );
            Failure::new(message, "draw nothing").into()
        })
    }
}

fn fail(message: String, cause: &str, panels: &[Panel<'_>], key: [&str; 2]) -> Checked {
    Err(Failure {
        picture: Some(picture(panels, key)),
        ..Failure::new(message, cause)
    }
    .into())
}

/// A coordinate or a length, to one decimal place, or more for a small one.
fn number(value: f64) -> String {
    let scale = if value.abs() < 2.0 { 1000.0 } else { 10.0 };
    let rounded = (value * scale).round() / scale + 0.0;
    if value.abs() < 1e9 {
        rounded.to_string()
    } else {
        format!("{value:.1e}")
    }
}
