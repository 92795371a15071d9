//! Expectations on where one drawing is.

use super::geometry::{Extent, corners, strokes};
use super::picture::Panel;
use super::{Checked, Drawn, fail, number};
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
            let (name, side) = (
                ["x", "y"][axis],
                [["left", "right"], ["down", "up"]][axis][usize::from(miss > 0.0)],
            );
            let message = format!(
                "{} should be centred on {name} = {}, but its middle is at {name} = {}, which is {} too far {side}.",
                drawn.subject,
                number(wanted),
                number(wanted + miss),
                number(miss.abs()),
            );
            let panel = with_lines(drawn, extent, axis, [wanted + miss, wanted]);
            return fail(
                message,
                "draw off centre",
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
    let side = if lowest > ground { "above" } else { "below" };
    let message = format!(
        "{} should stand on the line y = {}, but its lowest point is {} {side} that.",
        drawn.subject,
        number(ground),
        number((lowest - ground).abs()),
    );
    let panel = with_lines(drawn, extent, 1, [lowest, ground]);
    fail(
        message,
        &format!("draw {side} the line to stand on"),
        &[panel],
        ["its lowest point", "where it should stand"],
    )
}

pub fn fits(drawn: &Drawn<'_>, extent: Extent, frame: Extent, within: f64) -> Checked {
    let overshoots = [
        ("left", frame.low[0] - extent.low[0]),
        ("right", extent.high[0] - frame.high[0]),
        ("bottom", frame.low[1] - extent.low[1]),
        ("top", extent.high[1] - frame.high[1]),
    ];
    let Some((side, by)) = overshoots.into_iter().find(|(_, by)| *by > within) else {
        return Ok(());
    };
    let [[left, bottom], [right, top]] = [frame.low, frame.high].map(|corner| corner.map(number));
    let message = format!(
        "{} should fit in the box from ({left}, {bottom}) to ({right}, {top}), but it sticks out by {} at the {side}.",
        drawn.subject,
        number(by),
    );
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
    fail(
        message,
        "draw outside the box",
        &[panel],
        ["lines that leave the box", "the box"],
    )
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
