//! What stands in place of a roof on an unfinished building: a barrier, a warning sign and a crane.

use crate::cityscapes::colour::{Colour, NIGHT};
use crate::cityscapes::turtle::Turtle;

const YELLOW: Colour = Colour(0xffc62e);

pub fn sign(turtle: &mut Turtle) {
    crane(turtle);
    turtle.block([-14.0, 0.0], [3.0, 30.0], NIGHT);
    turtle
        .through(&[
            [-14.0, 20.0],
            [8.0, 42.0],
            [-14.0, 64.0],
            [-36.0, 42.0],
            [-14.0, 20.0],
        ])
        .fill(YELLOW)
        .stroke(2.0, NIGHT);
    turtle
        .through(&[[-14.0, 53.0], [-14.0, 41.0]])
        .stroke(4.5, NIGHT);
    turtle.dot([-14.0, 32.5], 5.0, NIGHT);

    turtle.block([0.0, 0.0], [76.0, 12.0], NIGHT);
    for x in (-3..3).map(|stripe| f64::from(stripe) * 12.0) {
        turtle
            .through(&[[x, 1.5], [x + 6.0, 1.5], [x + 12.0, 10.5], [x + 6.0, 10.5]])
            .fill(YELLOW);
    }
}

fn crane(turtle: &mut Turtle) {
    let zigzag = |step: u8| f64::from(step % 2) * 8.0;
    let mast: Vec<_> = (0..=11)
        .map(|step| [20.0 + zigzag(step), 8.0 * f64::from(step)])
        .collect();
    let jib: Vec<_> = (0..=16)
        .map(|step| [56.0 - 8.0 * f64::from(step), 88.0 + zigzag(step)])
        .collect();
    turtle
        .through(&mast)
        .stroke(1.2, YELLOW)
        .through(&jib)
        .stroke(1.2, YELLOW);
    turtle
        .through(&[
            [20.0, 0.0],
            [20.0, 96.0],
            [24.0, 116.0],
            [28.0, 96.0],
            [28.0, 0.0],
        ])
        .stroke(2.0, YELLOW);
    turtle
        .through(&[[56.0, 88.0], [-72.0, 88.0], [-64.0, 96.0], [56.0, 96.0]])
        .stroke(2.0, YELLOW);
    turtle
        .through(&[[-48.0, 96.0], [24.0, 116.0], [54.0, 96.0]])
        .stroke(0.8, YELLOW);
    turtle.block([50.0, 77.0], [14.0, 14.0], NIGHT);
    // A girder on its way up.
    turtle
        .through(&[
            [-60.0, 87.0],
            [-60.0, 68.0],
            [-71.0, 59.0],
            [-49.0, 59.0],
            [-60.0, 68.0],
        ])
        .stroke(1.0, NIGHT);
    turtle.block([-60.0, 54.0], [36.0, 5.0], Colour(0xe8553d));
}
