//! Style C: a glass tower with a garden on every balcony, under a greenhouse and a wind turbine.

use super::Architecture;
use crate::cityscapes::colour::{Colour, window};
use crate::cityscapes::turtle::Turtle;

pub const ARCHITECTURE: Architecture = Architecture {
    floor_height: HEIGHT,
    floor,
    roof,
};

const HEIGHT: f64 = 43.0;
const GLASS: Colour = Colour(0x2f6ea5);
const WHITE: Colour = Colour(0xf1f0fa);
const LEAF: Colour = Colour(0x3fa56f);
const BLOSSOM: Colour = Colour(0xff9ec4);

fn floor(turtle: &mut Turtle, level: u8) {
    turtle.block([0.0, 0.0], [108.0, HEIGHT], GLASS.shaded(0.6));
    for pane in -2..=2 {
        let glow = GLASS.towards(
            window(level + 20, pane),
            if pane % 2 == 0 { 0.12 } else { 0.9 },
        );
        turtle.block([f64::from(pane) * 21.0, 0.0], [19.0, HEIGHT - 7.0], glow);
    }
    turtle
        .through(&[[-46.0, 16.0], [-38.0, 30.0]])
        .stroke(1.5, GLASS.towards(WHITE, 0.45));

    // The long end of the balcony changes sides at each floor, and carries a tree.
    let side = if level.is_multiple_of(2) { 1.0 } else { -1.0 };
    let crown = if level % 3 == 1 { BLOSSOM } else { LEAF };
    turtle.block([side * 71.0, 0.0], [3.0, 26.0], Colour(0x4a2f45));
    for (aside, up, size, shade) in [
        (-8.0, 27.0, 20.0, 0.3),
        (8.0, 28.0, 20.0, 0.18),
        (0.0, 37.0, 23.0, 0.0),
    ] {
        turtle.dot([side * 71.0 + aside, up], size, crown.shaded(shade));
    }
    for (x, size, shade) in [
        (-56.0, 15.0, 0.25),
        (-45.0, 19.0, 0.0),
        (-34.0, 12.0, 0.2),
        (20.0, 12.0, 0.2),
        (30.0, 15.0, 0.0),
    ] {
        turtle.dot([side * x, 10.0], size, LEAF.shaded(shade));
    }
    let (from, to) = if level == 0 {
        (-82.0, 82.0)
    } else {
        (-side * 62.0, side * 82.0)
    };
    turtle
        .through(&[[from, 2.5], [to, 2.5]])
        .stroke(7.0, WHITE.shaded(0.45));
    turtle.through(&[[from, 4.5], [to, 4.5]]).stroke(6.0, WHITE);
    if level > 0 {
        for (x, length) in [(-50.0, 12.0), (-44.0, 19.0), (-38.0, 9.0)] {
            turtle
                .jump([side * x, 7.0])
                .face(270.0)
                .forward(length)
                .stroke(3.5, LEAF.shaded(0.1));
        }
    }
}

fn roof(turtle: &mut Turtle, _floors: u8) {
    let hub = [0.0, 98.0];
    turtle
        .through(&[[-3.0, 40.0], [-1.2, hub[1]], [1.2, hub[1]], [3.0, 40.0]])
        .fill(WHITE.shaded(0.2));
    for blade in [70.0, 190.0, 310.0] {
        turtle
            .jump(hub)
            .face(blade + 22.0)
            .forward(11.0)
            .face(blade - 7.0)
            .forward(33.0)
            .fill(WHITE);
    }
    turtle.dot(hub, 7.0, WHITE.shaded(0.3));

    turtle.arch([0.0, 4.0], [92.0, 46.0], Colour(0xa8ecd8));
    for (x, y, size, shade) in [
        (-22.0, 16.0, 22.0, 0.2),
        (22.0, 15.0, 20.0, 0.3),
        (0.0, 22.0, 32.0, 0.0),
    ] {
        turtle.dot([x, y], size, LEAF.shaded(shade));
    }
    turtle.on_both_sides(|turtle| {
        turtle
            .jump([46.0, 4.0])
            .face(90.0)
            .arc(46.0, 90.0)
            .stroke(2.2, WHITE);
        turtle
            .jump([24.0, 4.0])
            .face(90.0)
            .arc(56.0, 55.0)
            .stroke(1.2, WHITE);
    });
    turtle
        .through(&[[0.0, 4.0], [0.0, 50.0]])
        .stroke(1.2, WHITE);
    turtle
        .through(&[[-40.0, 26.0], [40.0, 26.0]])
        .stroke(1.2, WHITE);
    turtle
        .through(&[[-56.0, 3.0], [56.0, 3.0]])
        .stroke(7.0, WHITE);
}
