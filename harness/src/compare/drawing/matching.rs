//! What two drawings have in common.

use std::collections::{HashMap, HashSet};

use super::geometry::{Extent, Stroke, strokes};
use crate::outcome::{Drawing, Point, Shape, ShapeKind};

/// The strokes by which a drawing is not its parts put together.
pub struct Unmatched {
    pub extra: Vec<Stroke>,
    pub missing: Vec<Stroke>,
}

/// A lone part was drawn with the same random numbers as the whole, so it must match exactly. One of several was not:
/// if it is random, the whole need only have something in its place, which is taken to be twice its size.
pub fn unmatched(whole: &Drawing, parts: &[&Drawing], moved_by: Point, within: f64) -> Unmatched {
    let actual = strokes(whole);
    let (mut expected, mut places, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        let moved: Vec<_> = strokes(part)
            .into_iter()
            .map(|stroke| stroke.moved(moved_by))
            .collect();
        match Extent::around(moved.iter().flat_map(|stroke| stroke.ends)) {
            Some(extent) if part.random && parts.len() > 1 => {
                let place = extent.grown(extent.size().map(|side| side / 2.0 + within));
                if !actual.iter().any(|stroke| place.holds(stroke.ends)) {
                    missing.extend(moved);
                }
                places.push(place);
            }
            _ => expected.extend(moved),
        }
    }
    missing.extend(absent(&expected, &actual, within));
    let mut extra = absent(&actual, &expected, within);
    extra.retain(|stroke| !places.iter().any(|place| place.holds(stroke.ends)));
    Unmatched { extra, missing }
}

/// Of the distinct shapes in either drawing, the part that both have; and those shapes.
pub fn shared<'a>(one: &'a Drawing, other: &Drawing, within: f64) -> (f64, Vec<&'a Shape>) {
    let key = |shape: &Shape| {
        let points = shape
            .points
            .as_flattened()
            .iter()
            .map(|along| (along / within * 10.0).round() as i64);
        (shape.kind, points.collect::<Vec<_>>())
    };
    let [ours, theirs] =
        [one, other].map(|drawing| drawing.shapes.iter().map(key).collect::<HashSet<_>>());
    let share =
        ours.intersection(&theirs).count() as f64 / ours.union(&theirs).count().max(1) as f64;
    (
        share,
        one.shapes
            .iter()
            .filter(|shape| theirs.contains(&key(shape)))
            .collect(),
    )
}

/// Those of `wanted` with no twin in `present`, drawn in either direction. Strokes are filed in a grid by both ends,
/// with cells so wide that a twin is in one of two along each of the four axes.
fn absent(wanted: &[Stroke], present: &[Stroke], within: f64) -> Vec<Stroke> {
    let flat = |[from, to]: [Point; 2]| [from[0], from[1], to[0], to[1]];
    let cell = |along: f64| (along / (2.0 * within)).floor() as i64;
    let mut grid: HashMap<(ShapeKind, [i64; 4]), Vec<[f64; 4]>> = HashMap::new();
    for stroke in present {
        let ends = flat(stroke.ends);
        let twins = grid.entry((stroke.kind, ends.map(cell))).or_default();
        // Keeps a cell short, however often the same place is drawn over.
        if !twins.iter().any(|twin| are_near(twin, &ends, within / 8.0)) {
            twins.push(ends);
        }
    }
    let has_twin = |kind: ShapeKind, ends: [f64; 4]| {
        let own = ends.map(cell);
        let beside = ends.map(|along| {
            if cell(along - within) < cell(along) {
                -1
            } else {
                1
            }
        });
        (0..16).any(|choice: i64| {
            let place = [0, 1, 2, 3]
                .map(|axis| own[axis].saturating_add(beside[axis] * (choice >> axis & 1)));
            grid.get(&(kind, place)).is_some_and(|twins| {
                twins
                    .iter()
                    .any(|twin| are_near(twin, &ends, within * 1.125))
            })
        })
    };
    let is_found = |Stroke {
                        kind,
                        ends: [from, to],
                    }: Stroke| {
        has_twin(kind, flat([from, to])) || has_twin(kind, flat([to, from]))
    };
    wanted
        .iter()
        .copied()
        .filter(|stroke| !is_found(*stroke))
        .collect()
}

fn are_near(one: &[f64; 4], other: &[f64; 4], within: f64) -> bool {
    one.iter()
        .zip(other)
        .all(|(one, other)| (one - other).abs() <= within)
}
