//! Expectations that set a drawing against earlier ones.

use super::geometry::{Extent, Stroke, strokes};
use super::matching::{Unmatched, shared, unmatched};
use super::picture::Panel;
use super::place::with_lines;
use super::{Checked, Drawn, fail, number};
use crate::outcome::{Drawing, Point, ShapeKind};
use crate::suite::Scene;

/// Drawings that share this much are one drawing with changes. Unrelated ones share a rectangle or two.
const ALIKE: f64 = 0.5;
const MOST_NAMED_PARTS: usize = 3;

pub fn taller(drawn: &Drawn<'_>, extent: Extent, other: &Drawn<'_>, within: f64) -> Checked {
    let (height, to_beat) = (extent.size()[1], other.extent()?.size()[1]);
    if height > to_beat + within {
        return Ok(());
    }
    let found = match number(height) == number(to_beat) {
        true => format!("both are {} tall", number(height)),
        false => format!("it is {} tall, against {}", number(height), number(to_beat)),
    };
    let message = format!(
        "{} should be taller than {}, but {found}.",
        drawn.subject, other.subject
    );
    let panels = [
        other.panel(),
        with_lines(drawn, extent, 1, [extent.high[1], extent.low[1] + to_beat]),
    ];
    fail(
        message,
        "draw no taller when they should",
        &panels,
        ["its top", "the height that it should pass"],
    )
}

pub fn same(drawn: &Drawn<'_>, parts: &[&Drawn<'_>], scene: &Scene) -> Checked {
    parts.iter().try_for_each(|part| part.extent().map(drop))?;
    let drawings: Vec<_> = parts.iter().map(|part| part.drawing).collect();
    let Unmatched { extra, missing } =
        unmatched(drawn.drawing, &drawings, scene.moved_by, scene.within);
    if extra.is_empty() && missing.is_empty() {
        return Ok(());
    }
    let mut wanted = parts
        .iter()
        .map(|part| part.subject.as_str())
        .collect::<Vec<_>>()
        .join(" together with ");
    if parts.len() > MOST_NAMED_PARTS {
        wanted = format!("its {} parts, each drawn alone", parts.len());
    }
    if scene.moved_by != [0.0; 2] {
        wanted += &format!(", moved {}", direction(scene.moved_by));
    }
    let (found, cause) = match (
        longest(&extra),
        longest(&missing),
        slip(drawn, parts, scene),
    ) {
        (_, _, Some(by)) => (
            format!(
                "It has the right shape, but is {} from its place",
                direction(by)
            ),
            "draw in the wrong place",
        ),
        (Some(stray), None, _) if stray.kind == ShapeKind::Line => (
            format!(
                "It also has {}. Lift the pen before moving to a new place",
                described(stray, extra.len())
            ),
            "draw a stray line",
        ),
        (Some(stray), None, _) => (
            format!("It also has {}", described(stray, extra.len())),
            "draw something extra",
        ),
        (None, Some(lost), _) => (
            format!("It lacks {}", described(lost, missing.len())),
            "leave part of a drawing out",
        ),
        (stray, _, _) => (
            format!(
                "Part of it has changed: it has {}. Look for a fixed position, or a heading or pen left over from earlier",
                stray.map_or(String::new(), |stray| described(stray, extra.len()))
            ),
            "draw a shape that changes from place to place",
        ),
    };
    let message = format!(
        "{} should draw the same as {wanted}. {found}.",
        drawn.subject
    );
    let key = [(&extra, "should not be there"), (&missing, "is missing")];
    let key = key.map(|(strokes, words)| if strokes.is_empty() { "" } else { words });
    let [faults, guides] =
        [extra, missing].map(|strokes| strokes.iter().map(|stroke| stroke.ends).collect());
    let named = parts.iter().filter(|_| parts.len() <= MOST_NAMED_PARTS);
    let panels = named.map(|part| part.panel()).chain([Panel {
        faults,
        guides,
        ..drawn.panel()
    }]);
    fail(message, cause, &panels.collect::<Vec<_>>(), key)
}

pub fn differs(drawn: &Drawn<'_>, other: &Drawn<'_>, within: f64) -> Checked {
    other.extent()?;
    let (share, shapes) = shared(drawn.drawing, other.drawing, within);
    if share < ALIKE {
        return Ok(());
    }
    let message = format!(
        "{} should differ from {}, but {:.0}% of their shapes are the same. Other colours are not enough.",
        drawn.subject,
        other.subject,
        share * 100.0
    );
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
    fail(
        message,
        "draw the same shapes where they should differ",
        &panels,
        ["the shapes that both have", ""],
    )
}

/// How far the drawing is from its place, if that is all that is wrong.
fn slip(drawn: &Drawn<'_>, parts: &[&Drawn<'_>], scene: &Scene) -> Option<Point> {
    let [part] = parts else { return None };
    let (from, to) = (part.extent().ok()?.low, drawn.extent().ok()?.low);
    let moved = [0, 1].map(|axis| to[axis] - from[axis]);
    let Unmatched { extra, missing } =
        unmatched(drawn.drawing, &[part.drawing], moved, scene.within);
    (extra.is_empty() && missing.is_empty())
        .then(|| [0, 1].map(|axis| moved[axis] - scene.moved_by[axis]))
}

fn longest(strokes: &[Stroke]) -> Option<&Stroke> {
    strokes
        .iter()
        .max_by(|one, other| one.length().total_cmp(&other.length()))
}

/// One stroke out of `count`.
fn described(stroke: &Stroke, count: usize) -> String {
    let [from, to] = stroke
        .ends
        .map(|[x, y]| format!("({}, {})", number(x), number(y)));
    let one = match stroke.kind {
        ShapeKind::Line => format!("a line from {from} to {to}"),
        ShapeKind::Fill => format!("a fill with an edge from {from} to {to}"),
        ShapeKind::Dot => format!("a dot at {from}"),
        ShapeKind::Text => format!("text at {from}"),
    };
    if count > 1 {
        format!("{one}, and {} more", count - 1)
    } else {
        one
    }
}

fn direction(by: Point) -> String {
    let sides = by
        .into_iter()
        .zip([["left", "right"], ["down", "up"]])
        .filter(|(along, _)| number(*along) != "0");
    let words = sides.map(|(along, sides)| {
        format!(
            "{} {}",
            number(along.abs()),
            sides[usize::from(along > 0.0)]
        )
    });
    words.collect::<Vec<_>>().join(" and ")
}
