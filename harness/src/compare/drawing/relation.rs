//! Expectations that set a drawing against earlier ones.

use super::geometry::{Extent, Stroke, strokes};
use super::matching::{Unmatched, shared, unmatched};
use super::picture::Panel;
use super::place::with_lines;
use super::scene::{Checked, Drawn, number, offset};
use crate::outcome::slip::{DrawingFault, Offset, Stray, Unlikeness};
use crate::outcome::{Drawing, Point};
use crate::suite::Scene;

/// Drawings that share this much are one drawing with changes. Unrelated ones share a rectangle or two.
const ALIKE: f64 = 0.5;
const MOST_PARTS_SHOWN: usize = 3;

pub fn taller(drawn: &Drawn<'_>, extent: Extent, other: &Drawn<'_>, within: f64) -> Checked {
    let (height, to_beat) = (extent.size()[1], other.extent()?.size()[1]);
    if height > to_beat + within {
        return Ok(());
    }
    let fault = DrawingFault::NotTaller {
        other: other.call.clone(),
        height: number(height),
        other_height: number(to_beat),
    };
    let panels = [
        other.panel(),
        with_lines(drawn, extent, 1, [extent.high[1], extent.low[1] + to_beat]),
    ];
    drawn.fail(
        fault,
        &panels,
        ["its top", "the height that it should pass"],
    )
}

pub fn same(drawn: &Drawn<'_>, parts: &[&Drawn<'_>], scene: &Scene) -> Checked {
    parts.iter().try_for_each(|part| part.extent().map(drop))?;
    let drawings: Vec<_> = parts.iter().map(|part| part.drawing).collect();
    let Unmatched { extra, missing } =
        unmatched(drawn.drawing, &drawings, scene.moved_by, scene.within);
    let how = match (longest(&extra), longest(&missing)) {
        (None, None) => return Ok(()),
        _ if let Some(by) = displacement(drawn, parts, scene) => Unlikeness::Misplaced(offsets(by)),
        (Some(stray), None) => Unlikeness::Extra(stray),
        (None, Some(lost)) => Unlikeness::Missing(lost),
        (Some(stray), Some(_)) => Unlikeness::Changed(stray),
    };
    let fault = DrawingFault::NotTheSame {
        parts: parts.iter().map(|part| part.call.clone()).collect(),
        moved: offsets(scene.moved_by),
        how,
    };
    let key = [(&extra, "should not be there"), (&missing, "is missing")];
    let key = key.map(|(strokes, words)| if strokes.is_empty() { "" } else { words });
    let [faults, guides] =
        [extra, missing].map(|strokes| strokes.iter().map(|stroke| stroke.ends).collect());
    let named = parts.iter().filter(|_| parts.len() <= MOST_PARTS_SHOWN);
    let panels = named.map(|part| part.panel()).chain([Panel {
        faults,
        guides,
        ..drawn.panel()
    }]);
    drawn.fail(fault, &panels.collect::<Vec<_>>(), key)
}

pub fn differs(drawn: &Drawn<'_>, other: &Drawn<'_>, within: f64) -> Checked {
    other.extent()?;
    let (share, shapes) = shared(drawn.drawing, other.drawing, within);
    if share < ALIKE {
        return Ok(());
    }
    let fault = DrawingFault::TooAlike {
        other: other.call.clone(),
        percent: (share * 100.0).round() as u32,
    };
    let common = Drawing {
        shapes: shapes.into_iter().cloned().collect(),
        ..Drawing::default()
    };
    let faults = strokes(&common).iter().map(|stroke| stroke.ends).collect();
    let panels = [
        other.panel(),
        Panel {
            faults,
            ..drawn.panel()
        },
    ];
    drawn.fail(fault, &panels, ["the shapes that both have", ""])
}

/// How far the drawing is from its place, if that is all that is wrong.
fn displacement(drawn: &Drawn<'_>, parts: &[&Drawn<'_>], scene: &Scene) -> Option<Point> {
    let [part] = parts else { return None };
    let (from, to) = (part.extent().ok()?.low, drawn.extent().ok()?.low);
    let moved = [0, 1].map(|axis| to[axis] - from[axis]);
    let Unmatched { extra, missing } =
        unmatched(drawn.drawing, &[part.drawing], moved, scene.within);
    (extra.is_empty() && missing.is_empty())
        .then(|| [0, 1].map(|axis| moved[axis] - scene.moved_by[axis]))
}

fn longest(strokes: &[Stroke]) -> Option<Stray> {
    let stroke = strokes
        .iter()
        .max_by(|one, other| one.length().total_cmp(&other.length()))?;
    let [from, to] = stroke.ends.map(|end| end.map(number));
    Some(Stray {
        kind: stroke.kind,
        from,
        to,
        count: strokes.len(),
    })
}

fn offsets(by: Point) -> Vec<Offset> {
    let along = by
        .into_iter()
        .enumerate()
        .filter(|(_, along)| number(*along) != "0");
    along.map(|(axis, along)| offset(axis, along)).collect()
}
