//! Style B: a pagoda, with a lantern at the tip of every eave and a golden finial.

use super::Architecture;
use crate::cityscapes::colour::{Colour, GOLD, LAMPLIGHT, NIGHT};
use crate::cityscapes::turtle::Turtle;

pub const ARCHITECTURE: Architecture = Architecture {
    floor_height: HEIGHT,
    floor,
    roof,
};

const HEIGHT: f64 = 44.0;
const LACQUER: Colour = Colour(0xd23f3a);
const TILE: Colour = Colour(0x1f7a7d);

fn half_width(level: u8) -> f64 {
    58.0 - 3.0 * f64::from(level)
}

fn floor(turtle: &mut Turtle, level: u8) {
    let half = half_width(level);
    turtle.block([0.0, 0.0], [2.0 * half, 30.0], LACQUER);
    turtle.block([0.0, 24.0], [2.0 * half, 6.0], LACQUER.shaded(0.55));
    turtle.arch([0.0, 0.0], [half * 0.42, 23.0], LAMPLIGHT);
    turtle.on_both_sides(|turtle| {
        // A paper screen behind its lattice.
        let (middle, width) = (half * 0.6, half * 0.5);
        turtle.block([middle, 7.0], [width, 14.0], Colour(0xffc98a));
        for bar in [-1.0, 0.0, 1.0] {
            turtle.block(
                [middle + bar * width / 4.0, 7.0],
                [1.0, 14.0],
                LACQUER.shaded(0.3),
            );
        }
        turtle.block([middle, 13.5], [width, 1.0], LACQUER.shaded(0.3));

        let tip = half + 27.0;
        turtle
            .through(&[[tip - 4.0, 34.0], [tip - 4.0, 22.0]])
            .stroke(1.0, NIGHT);
        turtle.dot([tip - 4.0, 20.0], 10.0, Colour(0xff7a45));
        turtle.dot([tip - 4.0, 20.0], 5.0, Colour(0xffe9a8));
    });
    turtle.block([0.0, 0.0], [2.0 * half + 8.0, 3.0], GOLD.shaded(0.15));
    eaves(turtle, half + 27.0, 28.0, [half - 4.0, HEIGHT]);
}

/// Tiles that sweep down from the ridge, whose right end is given, and curl up at the tips.
fn eaves(turtle: &mut Turtle, tip: f64, bottom: f64, ridge: [f64; 2]) {
    let [ridge_end, top] = ridge;
    turtle.on_both_sides(|turtle| {
        let sag = [
            ridge_end + (tip - ridge_end) * 0.45,
            bottom + 8.0 + (top - bottom - 8.0) * 0.2,
        ];
        turtle
            .jump([-0.5, bottom])
            .face(0.0)
            .forward(tip - 24.0)
            .arc(32.0, 50.0);
        turtle
            .go([tip - 8.0, bottom + 8.0])
            .go(sag)
            .go(ridge)
            .go([-0.5, top])
            .fill(TILE);
        for part in [0.12, 0.36, 0.6, 0.84] {
            let rib = [
                [(tip - 18.0) * part, bottom + 1.0],
                [ridge_end * part, top - 1.0],
            ];
            turtle.through(&rib).stroke(1.0, TILE.shaded(0.4));
        }
        turtle
            .jump([0.0, bottom])
            .face(0.0)
            .forward(tip - 24.5)
            .arc(32.0, 50.0)
            .stroke(1.8, GOLD);
    });
}

fn roof(turtle: &mut Turtle, floors: u8) {
    let half = half_width(floors);
    turtle
        .through(&[[0.0, 30.0], [0.0, 104.0]])
        .stroke(2.5, GOLD);
    turtle.on_both_sides(|turtle| {
        turtle.through(&[
            [-0.5, 0.0],
            [half + 4.0, 0.0],
            [half * 0.55, 10.0],
            [half * 0.25, 24.0],
            [4.0, 42.0],
            [-0.5, 42.0],
        ]);
        turtle.fill(GOLD.shaded(0.12));
    });
    turtle.arch([0.0, 0.0], [14.0, 18.0], LACQUER.shaded(0.3));
    for ring in (0..6).map(f64::from) {
        let reach = 10.0 - 1.2 * ring;
        turtle
            .jump([-reach, 48.0 + 7.5 * ring])
            .face(0.0)
            .forward(2.0 * reach)
            .stroke(3.5, GOLD);
    }
    turtle.dot([0.0, 99.0], 10.0, LAMPLIGHT);
}
