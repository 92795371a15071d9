//! Expectations on where one drawing is.

use super::geometry::{Extent, corners, strokes};
use super::picture::Panel;
use super::scene::{Checked, Drawn, number, offset};
use crate::outcome::slip::{Axis, DrawingFault, Offset, Side};
use crate::suite::Centre;

/// How far up from its lowest point a drawing's base reaches.
const BASE: f64 = 10.0;

/// Across alone, the base will do as well as the whole, because a part may overhang on one side.
pub fn centred(drawn: &Drawn<'_>, extent: Extent, centre: Centre, within: f64) -> Checked {
    let corners = corners(drawn.drawing);
    let mut boxes = vec![extent];
    if let Some(path) = Extent::around(corners.iter().copied()).filter(|_| centre.y.is_none()) {
        boxes.push(path);
        boxes.extend(Extent::around(
            corners
                .into_iter()
                .filter(|[_, y]| *y <= path.low[1] + BASE),
        ));
    }
    for (axis, wanted) in [centre.x, centre.y].into_iter().enumerate() {
        let Some(wanted) = wanted else { continue };
        let misses = boxes.iter().map(|each| each.middle()[axis] - wanted);
        let miss = misses
            .min_by(|one, other| one.abs().total_cmp(&other.abs()))
            .unwrap_or_default();
        if miss.abs() > within {
            let fault = DrawingFault::OffCentre {
                axis: [Axis::X, Axis::Y][axis],
                expected: number(wanted),
                actual: number(wanted + miss),
                off: offset(axis, miss),
            };
            let panel = with_lines(drawn, extent, axis, [wanted + miss, wanted]);
            return drawn.fail(
                fault,
                &[panel],
                ["its middle", "where its middle should be"],
            );
        }
    }
    Ok(())
}

pub fn stands(drawn: &Drawn<'_>, extent: Extent, ground: f64, within: f64) -> Checked {
    let lowest = extent.low[1];
    if (lowest - ground).abs() <= within {
        return Ok(());
    }
    let fault = DrawingFault::OffTheGround {
        ground: number(ground),
        off: offset(1, lowest - ground),
    };
    let panel = with_lines(drawn, extent, 1, [lowest, ground]);
    drawn.fail(
        fault,
        &[panel],
        ["its lowest point", "where it should stand"],
    )
}

pub fn fits(drawn: &Drawn<'_>, extent: Extent, frame: Extent, within: f64) -> Checked {
    let overshoots = [
        (Side::Left, frame.low[0] - extent.low[0]),
        (Side::Right, extent.high[0] - frame.high[0]),
        (Side::Bottom, frame.low[1] - extent.low[1]),
        (Side::Top, extent.high[1] - frame.high[1]),
    ];
    let Some((side, by)) = overshoots.into_iter().find(|(_, by)| *by > within) else {
        return Ok(());
    };
    let fault = DrawingFault::OutsideBox {
        low: frame.low.map(number),
        high: frame.high.map(number),
        off: Offset {
            by: number(by),
            side,
        },
    };
    let roomy = frame.grown([within; 2]);
    let faults = strokes(drawn.drawing)
        .iter()
        .map(|stroke| stroke.ends)
        .filter(|ends| !roomy.holds(*ends))
        .collect();
    let panel = Panel {
        faults,
        guides: frame.sides(),
        ..drawn.panel()
    };
    drawn.fail(fault, &[panel], ["lines that leave the box", "the box"])
}

/// The drawing, crossed by a line where coordinate `axis` is and a line where it should be.
pub fn with_lines<'a>(
    drawn: &'a Drawn<'_>,
    extent: Extent,
    axis: usize,
    [actual, wanted]: [f64; 2],
) -> Panel<'a> {
    let [width, height] = extent.size();
    let around = extent.grown([width.max(height) / 12.0; 2]);
    Panel {
        faults: vec![around.line_at(axis, actual)],
        guides: vec![around.line_at(axis, wanted)],
        ..drawn.panel()
    }
}
