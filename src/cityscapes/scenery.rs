//! What surrounds the city: a sunset, distant towers, a park and a river.

use fastrand::Rng;

use super::colour::{Colour, LAMPLIGHT, NIGHT};
use super::turtle::{Shape, Turtle};

const WIDTH: f64 = 1100.0;
const TOP: f64 = 605.0;
const RIVERBANK: f64 = -62.0;
/// From the horizon up.
const SKY: [Colour; 6] = [
    Colour(0xffd08a),
    Colour(0xfb9a7c),
    Colour(0xc9648f),
    Colour(0x6f4690),
    Colour(0x352d70),
    Colour(0x1b1a4b),
];

pub fn behind() -> Vec<Shape> {
    let (mut turtle, mut chance) = (Turtle::at([0.0; 2]), Rng::with_seed(3));
    sky(&mut turtle, &mut chance);
    distant_towers(&mut turtle, &mut chance, 175.0, Colour(0xe2868a));
    distant_towers(&mut turtle, &mut chance, 115.0, Colour(0xa55f8b));
    for (top, grass) in [(4.0, 0x3b5568), (-14.0, 0x30495e), (-38.0, 0x273e54)] {
        turtle.block([0.0, -95.0], [WIDTH, 95.0 + top], Colour(grass));
    }
    for x in [-535.0, -508.0, -478.0, 472.0, 500.0, 532.0] {
        tree(
            &mut turtle,
            [x, -8.0 - chance.f64() * 30.0],
            30.0 + chance.f64() * 14.0,
        );
    }
    turtle.into_shapes()
}

pub fn in_front() -> Vec<Shape> {
    let (mut turtle, mut chance) = (Turtle::at([0.0, RIVERBANK]), Rng::with_seed(5));
    let water = Colour(0x2b2a66);
    turtle.block([0.0, -33.0], [WIDTH, 33.0], water);
    for _ in 0..110 {
        let ([x, y], length) = (
            [across(&mut chance), -7.0 - 4.0 * f64::from(chance.u8(..7))],
            6.0 + chance.f64() * 26.0,
        );
        let glint = water.towards(SKY[chance.usize(..3)], 0.2 + chance.f64() * 0.4);
        turtle
            .jump([x, y])
            .face(0.0)
            .forward(length)
            .stroke(1.4, glint);
    }
    turtle.block([0.0, -3.0], [WIDTH, 5.0], Colour(0x5b5185));
    for x in (-4..=4).map(|lamp| f64::from(lamp) * 125.0 - 25.0 + 62.5) {
        turtle.through(&[[x, 2.0], [x, 24.0]]).stroke(1.8, NIGHT);
        turtle.dot([x, 27.0], 7.0, Colour(0xfff3c4));
        for (depth, length) in [(8.0, 14.0), (13.0, 10.0), (18.0, 6.0), (23.0, 3.0)] {
            turtle
                .jump([x - length / 2.0, -depth])
                .forward(length)
                .stroke(1.8, LAMPLIGHT);
        }
    }
    turtle.into_shapes()
}

fn sky(turtle: &mut Turtle, chance: &mut Rng) {
    for y in (0..TOP as u32).step_by(4).map(f64::from) {
        turtle.block([0.0, y], [WIDTH, 8.0], sky_at(y));
    }
    for _ in 0..130 {
        let y = TOP - 290.0 * chance.f64().powi(2);
        let light = sky_at(y).towards(Colour(0xffffff), 0.3 + 0.7 * chance.f64() * (y / TOP));
        turtle.dot([across(chance), y], 1.2 + 1.8 * chance.f64().powi(3), light);
    }
    // A crescent moon is two arcs between the same horns.
    turtle
        .jump([455.0, 560.0])
        .face(190.0)
        .arc(30.0, 200.0)
        .face(175.0)
        .arc(34.0, -120.0)
        .fill(Colour(0xfff3d0));
    for (x, y, length) in [
        (-470.0, 330.0, 150.0),
        (-90.0, 385.0, 120.0),
        (440.0, 300.0, 170.0),
        (190.0, 250.0, 130.0),
    ] {
        let cloud = sky_at(y).towards(SKY[1], 0.4);
        for (aside, up, part) in [(0.0, 0.0, 1.0), (-0.12, 10.0, 0.5), (0.35, -10.0, 0.6)] {
            turtle
                .jump([x + length * (aside - part / 2.0), y + up])
                .face(0.0)
                .forward(length * part)
                .stroke(11.0, cloud);
        }
    }
    for [x, y] in [[-492.0, 420.0], [-466.0, 436.0], [-447.0, 412.0]] {
        turtle
            .jump([x, y])
            .face(40.0)
            .arc(6.0, -90.0)
            .face(50.0)
            .arc(6.0, -90.0)
            .stroke(1.4, NIGHT);
    }
}

fn sky_at(y: f64) -> Colour {
    let place = (y / TOP).clamp(0.0, 0.999) * (SKY.len() - 1) as f64;
    SKY[place as usize].towards(SKY[place as usize + 1], place.fract())
}

fn distant_towers(turtle: &mut Turtle, chance: &mut Rng, tallest: f64, haze: Colour) {
    let mut left = -WIDTH / 2.0;
    while left < WIDTH / 2.0 {
        let (width, height) = (
            24.0 + chance.f64() * 26.0,
            tallest * (0.35 + 0.65 * chance.f64()),
        );
        let x = left + width / 2.0;
        turtle.block([x, 0.0], [width + 1.0, height], haze);
        match chance.u8(..4) {
            0 => turtle.block([x, 0.0], [2.0, height + 20.0], haze),
            1 => turtle.block([x, 0.0], [width * 0.6, height + 9.0], haze),
            _ => {}
        }
        for _ in 0..4 {
            let pane = [
                x + 7.0 * f64::from(chance.i8(-1..=1)),
                height - 9.0 * f64::from(chance.u8(1..5)),
            ];
            turtle.block(pane, [3.0, 4.0], haze.towards(LAMPLIGHT, 0.55));
        }
        left += width;
    }
}

fn tree(turtle: &mut Turtle, [x, y]: [f64; 2], size: f64) {
    turtle.block([x, y], [3.5, size], NIGHT);
    for (aside, up, leaves) in [
        (-0.25, 0.8, 0x1f4455),
        (0.25, 0.85, 0x1f4455),
        (0.0, 1.2, 0x285a60),
    ] {
        turtle.dot(
            [x + aside * size, y + up * size],
            size * 0.85,
            Colour(leaves),
        );
    }
}

fn across(chance: &mut Rng) -> f64 {
    (chance.f64() - 0.5) * WIDTH
}
