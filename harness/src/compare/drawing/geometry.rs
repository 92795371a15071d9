//! A drawing as bare strokes, and the boxes around them. Colours and pen widths are gone from here on.

use std::collections::HashMap;

use crate::outcome::{Drawing, Point, Shape, ShapeKind};

/// A straight piece of a line or of a fill's edge. For a dot or text, both ends are its position.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub kind: ShapeKind,
    pub ends: [Point; 2],
}

/// A box with upright sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub low: Point,
    pub high: Point,
}

pub fn strokes(drawing: &Drawing) -> Vec<Stroke> {
    drawing.shapes.iter().flat_map(strokes_of).collect()
}

/// Where the pen went. Text, whose size depends on the font, counts only if there is nothing else.
pub fn corners(drawing: &Drawing) -> Vec<Point> {
    let (text, rest): (Vec<_>, Vec<_>) = strokes(drawing)
        .into_iter()
        .partition(|each| each.kind == ShapeKind::Text);
    if rest.is_empty() { text } else { rest }
        .iter()
        .flat_map(|stroke| stroke.ends)
        .collect()
}

/// The box around the corners and the whole of each dot; `None` if nothing was drawn.
pub fn outline(drawing: &Drawing) -> Option<Extent> {
    let dots = drawing
        .shapes
        .iter()
        .filter(|shape| shape.kind == ShapeKind::Dot);
    let rims = dots.flat_map(|dot| {
        dot.points
            .iter()
            .flat_map(|centre| [-0.5, 0.5].map(|side| centre.map(|along| along + side * dot.size)))
    });
    Extent::around(corners(drawing).into_iter().chain(rims))
}

fn strokes_of(shape: &Shape) -> Vec<Stroke> {
    let Shape { kind, points, .. } = shape;
    let ends: Vec<[Point; 2]> = match kind {
        ShapeKind::Line => points
            .windows(2)
            .map(|pair| [pair[0], pair[1]])
            .filter(|[from, to]| from != to)
            .collect(),
        ShapeKind::Fill => edges(points),
        ShapeKind::Dot | ShapeKind::Text => points.iter().map(|point| [*point; 2]).collect(),
    };
    ends.into_iter()
        .map(|ends| Stroke { kind: *kind, ends })
        .collect()
}

/// An edge that is travelled there and back encloses nothing, as when a fill begins before the pen moves into place.
fn edges(polygon: &[Point]) -> Vec<[Point; 2]> {
    let next = polygon.iter().cycle().skip(1);
    let all: Vec<_> = polygon
        .iter()
        .zip(next)
        .map(|(from, to)| [*from, *to])
        .collect();
    let key = |edge: [Point; 2]| edge.map(|point| point.map(|along| (along * 1e4).round() as i64));
    let mut counts = HashMap::new();
    all.iter()
        .for_each(|edge| *counts.entry(key(*edge)).or_insert(0) += 1);
    all.into_iter()
        .filter(|&[from, to]| counts.get(&key([from, to])) != counts.get(&key([to, from])))
        .collect()
}

impl Stroke {
    pub fn moved(self, by: Point) -> Self {
        Self {
            ends: self.ends.map(|[x, y]| [x + by[0], y + by[1]]),
            ..self
        }
    }

    pub fn length(&self) -> f64 {
        let [from, to] = self.ends;
        (to[0] - from[0]).hypot(to[1] - from[1])
    }
}

impl Extent {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self {
                low: point,
                high: point,
            })
            .reduce(|all, one| Self {
                low: [0, 1].map(|axis| all.low[axis].min(one.low[axis])),
                high: [0, 1].map(|axis| all.high[axis].max(one.high[axis])),
            })
    }

    pub fn size(&self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub fn middle(&self) -> Point {
        [0, 1].map(|axis| self.low[axis].midpoint(self.high[axis]))
    }

    pub fn grown(&self, by: Point) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis] - by[axis]),
            high: [0, 1].map(|axis| self.high[axis] + by[axis]),
        }
    }

    pub fn holds(&self, points: [Point; 2]) -> bool {
        points.iter().all(|point| {
            (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
        })
    }

    /// The line across this box on which coordinate `axis` is `value`.
    pub fn line_at(&self, axis: usize, value: f64) -> [Point; 2] {
        let mut ends = [self.low, self.high];
        ends.iter_mut().for_each(|end| end[axis] = value);
        ends
    }

    pub fn sides(&self) -> Vec<[Point; 2]> {
        (0..2)
            .flat_map(|axis| {
                [self.low[axis], self.high[axis]].map(|value| self.line_at(axis, value))
            })
            .collect()
    }
}
