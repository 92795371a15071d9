//! Judging a drawing by its geometry, and showing what is wrong with it.

mod geometry;
mod matching;
mod picture;
mod place;
mod relation;
mod scene;
#[cfg(test)]
mod tests;

pub use scene::Drawn;

use geometry::{Extent, outline};
use picture::picture;
use scene::Checked;

use crate::outcome::Picture;
use crate::outcome::slip::DrawingFault;
use crate::suite::Scene;

/// Explains the first expectation that `drawn` does not meet. `earlier` are the scenes before it.
pub fn check(scene: &Scene, drawn: &Drawn<'_>, earlier: &[Drawn<'_>]) -> Checked {
    if !scene.asserts_something() {
        return Ok(());
    }
    if scene.draws == Some(false) {
        return outline(drawn.drawing).map_or(Ok(()), |_| {
            drawn.fail(DrawingFault::NotBlank, &[drawn.panel()], ["", ""])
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
pub fn gallery(scenes: &[Drawn<'_>]) -> Picture {
    picture(
        &scenes.iter().map(Drawn::panel).collect::<Vec<_>>(),
        ["", ""],
    )
}
