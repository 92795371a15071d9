//! Cityscapes: a plan of buildings, drawn by a turtle.

mod colour;
pub mod plan;
mod scenery;
mod styles;
pub mod svg;
pub mod turtle;

use plan::{Building, Style};
use styles::{Architecture, books, deco, garden, pagoda, works};
use turtle::{Shape, Turtle};

/// The buildings alone, from the back row to the front.
pub fn build_city(plan: &[Building]) -> Vec<Shape> {
    let mut in_order = plan.to_vec();
    in_order.sort_by_key(|building| building.site);
    in_order.iter().flat_map(build).collect()
}

/// The city in its scenery.
pub fn skyline(plan: &[Building]) -> Vec<Shape> {
    [scenery::behind(), build_city(plan), scenery::in_front()].concat()
}

fn build(building: &Building) -> Vec<Shape> {
    let Architecture {
        floor_height,
        floor,
        roof,
    } = match building.style {
        Style::A => deco::ARCHITECTURE,
        Style::B => pagoda::ARCHITECTURE,
        Style::C => garden::ARCHITECTURE,
        Style::D => books::ARCHITECTURE,
    };
    let mut turtle = Turtle::at(building.position());
    for level in 0..building.floors {
        floor(&mut turtle, level);
        turtle.climb(floor_height);
    }
    if building.is_unfinished {
        works::sign(&mut turtle)
    } else {
        roof(&mut turtle, building.floors)
    }
    turtle.into_shapes()
}
