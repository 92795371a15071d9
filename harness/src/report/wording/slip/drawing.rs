//! What is wrong with a drawing, in words.

use super::phrases::{quote, words};
use crate::outcome::ShapeKind;
use crate::outcome::slip::{Axis, DrawingFault, DrawingSlip, Offset, Side, Stray, Unlikeness};
use crate::report::wording::Words;

const MOST_NAMED_PARTS: usize = 3;

pub fn drawing(slip: &DrawingSlip) -> Words {
    let subject = slip.call.as_deref().map_or("Your program".into(), quote);
    let Words { sentence, heading } = fault(&slip.fault);
    words(format!("{subject} {sentence}"), heading)
}

/// The sentence reads on after the name of the scene.
fn fault(fault: &DrawingFault) -> Words {
    match fault {
        DrawingFault::Blank => words(
            "draws nothing. Check that the drawing code is reached, with the pen down.",
            "draw nothing",
        ),
        DrawingFault::NotBlank => words(
            "should draw nothing, but it draws something.",
            "draw where nothing should be drawn",
        ),
        DrawingFault::OffCentre {
            axis,
            expected,
            actual,
            off,
        } => {
            let axis = if *axis == Axis::X { "x" } else { "y" };
            words(
                format!(
                    "should be centred on {axis} = {expected}, but its middle is at {axis} = {actual}, which is {} too far {}.",
                    off.by,
                    direction(off.side)
                ),
                "draw off centre",
            )
        }
        DrawingFault::OffTheGround { ground, off } => {
            let side = if off.side == Side::Top {
                "above"
            } else {
                "below"
            };
            words(
                format!(
                    "should stand on the line y = {ground}, but its lowest point is {} {side} that.",
                    off.by
                ),
                format!("draw {side} the line to stand on"),
            )
        }
        DrawingFault::OutsideBox { low, high, off } => words(
            format!(
                "should fit in the box from {} to {}, but it sticks out by {} at the {}.",
                point(low),
                point(high),
                off.by,
                edge(off.side)
            ),
            "draw outside the box",
        ),
        DrawingFault::NotTaller {
            other,
            height,
            other_height,
        } => {
            let found = if height == other_height {
                format!("both are {height} tall")
            } else {
                format!("it is {height} tall, against {other_height}")
            };
            words(
                format!(
                    "should be taller than {}, but {found}.",
                    scene(other.as_deref())
                ),
                "draw no taller when they should",
            )
        }
        DrawingFault::NotTheSame { parts, moved, how } => {
            let Words { sentence, heading } = unlikeness(how);
            words(
                format!(
                    "should draw the same as {}. {sentence}",
                    model(parts, moved)
                ),
                heading,
            )
        }
        DrawingFault::TooAlike { other, percent } => words(
            format!(
                "should differ from {}, but {percent}% of their shapes are the same. Other colours are not enough.",
                scene(other.as_deref())
            ),
            "draw the same shapes where they should differ",
        ),
    }
}

fn model(parts: &[Option<String>], moved: &[Offset]) -> String {
    let named = if parts.len() > MOST_NAMED_PARTS {
        format!("its {} parts, each drawn alone", parts.len())
    } else {
        let names: Vec<_> = parts.iter().map(|part| scene(part.as_deref())).collect();
        names.join(" together with ")
    };
    if moved.is_empty() {
        named
    } else {
        format!("{named}, moved {}", offsets(moved))
    }
}

fn unlikeness(how: &Unlikeness) -> Words {
    match how {
        Unlikeness::Misplaced(by) => words(
            format!(
                "It has the right shape, but is {} from its place.",
                offsets(by)
            ),
            "draw in the wrong place",
        ),
        Unlikeness::Extra(stray) if stray.kind == ShapeKind::Line => words(
            format!(
                "It also has {}. Lift the pen before moving to a new place.",
                described(stray)
            ),
            "draw a stray line",
        ),
        Unlikeness::Extra(stray) => words(
            format!("It also has {}.", described(stray)),
            "draw something extra",
        ),
        Unlikeness::Missing(stray) => words(
            format!("It lacks {}.", described(stray)),
            "leave part of a drawing out",
        ),
        Unlikeness::Changed(stray) => words(
            format!(
                "Part of it has changed: it has {}. Look for a fixed position, or a heading or pen left over from earlier.",
                described(stray)
            ),
            "draw a shape that changes from place to place",
        ),
    }
}

fn described(stray: &Stray) -> String {
    let (from, to) = (point(&stray.from), point(&stray.to));
    let one = match stray.kind {
        ShapeKind::Line => format!("a line from {from} to {to}"),
        ShapeKind::Fill => format!("a fill with an edge from {from} to {to}"),
        ShapeKind::Dot => format!("a dot at {from}"),
        ShapeKind::Text => format!("text at {from}"),
    };
    if stray.count > 1 {
        format!("{one}, and {} more", stray.count - 1)
    } else {
        one
    }
}

fn scene(call: Option<&str>) -> String {
    call.map_or("your program".into(), quote)
}

fn point([x, y]: &[String; 2]) -> String {
    format!("({x}, {y})")
}

fn offsets(offsets: &[Offset]) -> String {
    let each: Vec<_> = offsets
        .iter()
        .map(|off| format!("{} {}", off.by, direction(off.side)))
        .collect();
    each.join(" and ")
}

fn direction(side: Side) -> &'static str {
    match side {
        Side::Bottom => "down",
        Side::Top => "up",
        across => edge(across),
    }
}

fn edge(side: Side) -> &'static str {
    match side {
        Side::Left => "left",
        Side::Right => "right",
        Side::Bottom => "bottom",
        Side::Top => "top",
    }
}
