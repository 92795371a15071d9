//! A small turtle. It measures from a home of its own, so a building need not know where it stands.

use serde::Serialize;

use super::colour::Colour;

pub type Point = [f64; 2];

/// Serialised, this is a shape of `docs/protocol.md`.
#[derive(Clone, Debug, Serialize)]
pub struct Shape {
    pub kind: Kind,
    pub points: Vec<Point>,
    pub colour: Colour,
    /// A line's width or a dot's diameter.
    pub size: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Line,
    Fill,
    Dot,
}

pub struct Turtle {
    home: Point,
    /// -1 in a mirror, else 1.
    side: f64,
    /// Degrees anticlockwise from east.
    heading: f64,
    /// Where it has been since it last jumped.
    trail: Vec<Point>,
    shapes: Vec<Shape>,
}

impl Turtle {
    pub fn at(home: Point) -> Self {
        Self {
            home,
            side: 1.0,
            heading: 0.0,
            trail: vec![[0.0; 2]],
            shapes: Vec::new(),
        }
    }

    pub fn into_shapes(self) -> Vec<Shape> {
        self.shapes
    }

    /// Moves its home up.
    pub fn climb(&mut self, height: f64) {
        self.home[1] += height;
    }

    /// Draws something, and then its mirror image.
    pub fn on_both_sides(&mut self, draw: impl Fn(&mut Self)) {
        for _ in 0..2 {
            draw(self);
            self.side = -self.side;
        }
    }

    /// Starts a new trail.
    pub fn jump(&mut self, point: Point) -> &mut Self {
        self.trail = vec![point];
        self
    }

    pub fn face(&mut self, heading: f64) -> &mut Self {
        self.heading = heading;
        self
    }

    pub fn go(&mut self, point: Point) -> &mut Self {
        self.trail.push(point);
        self
    }

    pub fn forward(&mut self, distance: f64) -> &mut Self {
        let ([x, y], (up, across)) = (
            self.trail[self.trail.len() - 1],
            self.heading.to_radians().sin_cos(),
        );
        self.go([x + across * distance, y + up * distance])
    }

    /// Follows a circle through `degrees`: to the left, or if they are negative to the right.
    pub fn arc(&mut self, radius: f64, degrees: f64) -> &mut Self {
        let steps = (degrees.abs() / 12.0).ceil();
        let half_turn = degrees / steps / 2.0;
        for _ in 0..steps as usize {
            self.heading += half_turn;
            self.forward(2.0 * radius * half_turn.abs().to_radians().sin());
            self.heading += half_turn;
        }
        self
    }

    /// Paints the inside of the trail.
    pub fn fill(&mut self, colour: Colour) -> &mut Self {
        self.leave(Kind::Fill, colour, 0.0)
    }

    /// Draws along the trail.
    pub fn stroke(&mut self, width: f64, colour: Colour) -> &mut Self {
        self.leave(Kind::Line, colour, width)
    }

    pub fn dot(&mut self, centre: Point, diameter: f64, colour: Colour) {
        self.jump(centre).leave(Kind::Dot, colour, diameter);
    }

    pub fn through(&mut self, points: &[Point]) -> &mut Self {
        self.trail = points.to_vec();
        self
    }

    /// A rectangle, given the middle of its base.
    pub fn block(&mut self, [x, y]: Point, [width, height]: Point, colour: Colour) {
        let (left, right) = (x - width / 2.0, x + width / 2.0);
        self.through(&[
            [left, y],
            [right, y],
            [right, y + height],
            [left, y + height],
        ])
        .fill(colour);
    }

    /// As [`Self::block`], with a round top.
    pub fn arch(&mut self, [x, y]: Point, [width, height]: Point, colour: Colour) {
        let radius = width / 2.0;
        self.jump([x + radius, y])
            .face(90.0)
            .forward(height - radius)
            .arc(radius, 180.0)
            .go([x - radius, y])
            .fill(colour);
    }

    fn leave(&mut self, kind: Kind, colour: Colour, size: f64) -> &mut Self {
        let points = self
            .trail
            .iter()
            .map(|[x, y]| [self.home[0] + self.side * x, self.home[1] + y])
            .collect();
        self.shapes.push(Shape {
            kind,
            points,
            colour,
            size,
        });
        self
    }
}
