//! Style D: a library with a book for each floor. An open one is its roof, and a cat sits on top.

use super::Architecture;
use crate::cityscapes::colour::{Colour, GOLD, LAMPLIGHT, NIGHT, window};
use crate::cityscapes::turtle::Turtle;

pub const ARCHITECTURE: Architecture = Architecture {
    floor_height: HEIGHT,
    floor,
    roof,
};

const HEIGHT: f64 = 38.0;
const PAPER: Colour = Colour(0xfaeed2);
const COVERS: [Colour; 5] = [
    Colour(0x8c2f55),
    Colour(0x2c5aa0),
    Colour(0xd9822f),
    Colour(0x2a7f62),
    Colour(0x6247aa),
];
/// How far each book is from the middle of the pile, and its width.
const PILE: [(f64, f64); 5] = [
    (0.0, 164.0),
    (-7.0, 146.0),
    (8.0, 152.0),
    (-3.0, 134.0),
    (6.0, 142.0),
];

fn floor(turtle: &mut Turtle, level: u8) {
    let ((x, width), cover) = (
        PILE[usize::from(level) % PILE.len()],
        COVERS[usize::from(level) % COVERS.len()],
    );
    if level % 3 == 1 {
        pages(turtle, x, width, cover)
    } else {
        spine(turtle, x, width, cover)
    }
    for column in -1..=1 {
        let x = x + f64::from(column) * 25.0;
        turtle.arch([x, 8.0], [17.0, 23.0], cover.shaded(0.55));
        turtle.arch([x, 9.5], [13.5, 19.5], window(level + 40, column));
        turtle.block([x, 9.0], [1.2, 21.0], cover.shaded(0.55));
    }
    if level == 0 {
        turtle.arch([x, 0.0], [25.0, 33.0], GOLD);
        turtle.arch([x, 0.0], [19.0, 30.0], cover.shaded(0.7));
        turtle.dot([x + 5.0, 13.0], 3.0, GOLD);
    }
}

fn spine(turtle: &mut Turtle, x: f64, width: f64, cover: Colour) {
    turtle.block([x, 0.0], [width, HEIGHT], cover.shaded(0.55));
    turtle.block([x, 4.0], [width - 2.0, HEIGHT - 5.0], cover);
    turtle.block(
        [x, HEIGHT - 5.0],
        [width - 2.0, 3.0],
        cover.towards(PAPER, 0.25),
    );
    for side in [-1.0, 1.0] {
        for (inset, thickness) in [(10.0, 4.0), (17.0, 1.5)] {
            turtle.block(
                [x + side * (width / 2.0 - inset), 1.0],
                [thickness, HEIGHT - 2.0],
                GOLD,
            );
        }
    }
}

/// A book seen from its end, with a ribbon hanging out.
fn pages(turtle: &mut Turtle, x: f64, width: f64, cover: Colour) {
    let (right, radius) = (x + width / 2.0, HEIGHT / 2.0 - 2.0);
    let straight = width - radius - 2.0;
    turtle
        .jump([right - 5.0, HEIGHT - 2.0])
        .face(180.0)
        .forward(straight - 5.0)
        .arc(radius, 180.0);
    turtle.forward(straight - 5.0).fill(PAPER);
    for y in [10.0, 16.0, 22.0, 28.0] {
        turtle
            .jump([right - 6.0, y])
            .face(180.0)
            .forward(straight)
            .stroke(0.8, PAPER.shaded(0.25));
    }
    turtle
        .jump([right, HEIGHT - 2.0])
        .face(180.0)
        .forward(straight)
        .arc(radius, 180.0)
        .forward(straight)
        .stroke(4.5, cover);
    let ribbon = [
        [-22.0, 22.0],
        [-14.0, 22.0],
        [-14.0, -13.0],
        [-18.0, -8.0],
        [-22.0, -13.0],
    ];
    turtle
        .through(&ribbon.map(|[aside, y]| [right + aside, y]))
        .fill(Colour(0xf0454f));
}

fn roof(turtle: &mut Turtle, _floors: u8) {
    turtle
        .through(&[[-62.0, 0.0], [62.0, 0.0], [0.0, 54.0]])
        .fill(PAPER);
    turtle.on_both_sides(|turtle| {
        for leaf in [52.0, 43.0, 34.0] {
            turtle
                .through(&[[leaf, 0.5], [0.0, 50.0]])
                .stroke(0.8, PAPER.shaded(0.3));
        }
    });
    turtle.arch([0.0, 0.0], [26.0, 27.0], NIGHT);
    turtle.arch([0.0, 0.0], [20.0, 24.0], LAMPLIGHT);
    turtle
        .through(&[[-70.0, 2.0], [-7.0, 55.0], [7.0, 55.0], [70.0, 2.0]])
        .stroke(6.5, Colour(0xc23a4b));
    turtle.climb(58.0);
    cat(turtle);
}

fn cat(turtle: &mut Turtle) {
    let fur = Colour(0x14112e);
    turtle.arch([0.0, 0.0], [24.0, 29.0], fur);
    turtle
        .jump([9.0, 2.5])
        .face(-10.0)
        .arc(14.0, 110.0)
        .forward(5.0)
        .arc(6.0, -130.0)
        .stroke(4.5, fur);
    turtle.dot([0.0, 33.0], 21.0, fur);
    turtle.on_both_sides(|turtle| {
        turtle
            .through(&[[10.0, 35.0], [10.0, 50.0], [1.0, 42.0]])
            .fill(fur);
        turtle.dot([4.4, 34.5], 4.6, LAMPLIGHT);
        turtle.block([4.4, 32.5], [1.2, 4.0], fur);
    });
}
