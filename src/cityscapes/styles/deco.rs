//! Style A: an art deco tower that steps in as it rises, under a sunburst crown.

use super::Architecture;
use crate::cityscapes::colour::{Colour, GOLD, LAMPLIGHT, NIGHT, window};
use crate::cityscapes::turtle::Turtle;

pub const ARCHITECTURE: Architecture = Architecture {
    floor_height: HEIGHT,
    floor,
    roof,
};

const HEIGHT: f64 = 41.0;
const BAY: f64 = 17.0;
const STONE: Colour = Colour(0xe9c9a6);
const STEEL: Colour = Colour(0xcfd6ee);

/// The windows on each side of the middle one.
fn bays(level: u8) -> i32 {
    4 - i32::from(level / 4)
}

fn width(level: u8) -> f64 {
    f64::from(2 * bays(level) + 1) * BAY + 8.0
}

fn floor(turtle: &mut Turtle, level: u8) {
    let width = width(level);
    turtle.block([0.0, 0.0], [width + 2.0, HEIGHT], STONE.shaded(0.75));
    turtle.block([0.0, 0.0], [width, HEIGHT], STONE.shaded(0.28));
    turtle.block([0.0, 0.0], [3.0 * BAY + 2.0, HEIGHT], STONE);
    for bay in -bays(level)..=bays(level) {
        let x = f64::from(bay) * BAY;
        turtle.block([x, 9.0], [11.0, 24.0], STONE.shaded(0.7));
        turtle.block([x, 10.0], [9.0, 22.0], window(level, bay));
        turtle
            .through(&[[x - 4.0, 6.0], [x, 3.0], [x + 4.0, 6.0]])
            .stroke(1.2, STONE.shaded(0.6));
    }
    turtle.block([0.0, HEIGHT - 5.0], [width + 2.0, 2.0], STONE.shaded(0.6));
    turtle.block([0.0, HEIGHT - 3.5], [width + 6.0, 3.5], STONE);
    if level == 0 {
        turtle.arch([0.0, 0.0], [46.0, 36.0], GOLD);
        turtle.arch([0.0, 0.0], [38.0, 32.0], NIGHT);
        turtle.on_both_sides(|turtle| turtle.block([6.0, 0.0], [10.0, 20.0], LAMPLIGHT));
    }
}

fn roof(turtle: &mut Turtle, floors: u8) {
    let widest = width(floors - 1).min(110.0) - 12.0;
    turtle
        .through(&[[-5.0, 70.0], [0.0, 150.0], [5.0, 70.0]])
        .fill(STEEL);
    // Arches, from the smallest at the back, each with a fan of pointed lights.
    for tier in (0..4).rev().map(f64::from) {
        let radius = widest / 2.0 * (1.0 - 0.23 * tier);
        let centre = 26.0 * tier;
        turtle.arch(
            [0.0, 0.0],
            [2.0 * radius + 3.0, centre + radius + 1.5],
            STEEL.shaded(0.75),
        );
        turtle.arch(
            [0.0, 0.0],
            [2.0 * radius, centre + radius],
            STEEL.shaded(0.3 - 0.09 * tier),
        );
        for ray in (-2..=2).map(|ray| 90.0 + 32.0 * f64::from(ray)) {
            let at = |turn: f64, out: f64| {
                let (up, across) = (ray + turn).to_radians().sin_cos();
                [across * radius * out, centre + up * radius * out]
            };
            turtle
                .through(&[at(-11.0, 0.58), at(0.0, 0.93), at(11.0, 0.58)])
                .fill(Colour(0xfff0b8));
        }
    }
    turtle.arch(
        [0.0, 0.0],
        [widest * 0.42, widest * 0.21],
        STEEL.shaded(0.75),
    );
    turtle.arch([0.0, 0.0], [widest * 0.3, widest * 0.15], GOLD);
    turtle.dot([0.0, 150.0], 5.0, Colour(0xff5d5d));
}
