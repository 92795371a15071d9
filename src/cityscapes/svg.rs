//! Shapes on the assignment's canvas, as SVG.

use super::turtle::{Kind, Shape};

/// `description` is for those who cannot see the picture. It must hold no markup.
pub fn document(shapes: &[Shape], description: &str) -> String {
    let elements: String = shapes.iter().map(element).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1100\" height=\"700\" viewBox=\"-550 -605 1100 700\" \
         fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<desc>{description}</desc>\n{elements}</svg>"
    )
}

fn element(
    Shape {
        kind,
        points,
        colour,
        size,
    }: &Shape,
) -> String {
    // SVG's y runs downwards.
    let points: Vec<_> = points
        .iter()
        .map(|[x, y]| [tenths(*x), tenths(-y)])
        .collect();
    let path = points
        .iter()
        .map(|[x, y]| format!("{x} {y}"))
        .collect::<Vec<_>>()
        .join(" ");
    match kind {
        Kind::Line => format!(
            "<path d=\"M{path}\" stroke=\"{colour}\" stroke-width=\"{}\"/>\n",
            tenths(*size)
        ),
        Kind::Fill => format!("<path d=\"M{path}\" fill=\"{colour}\"/>\n"),
        Kind::Dot => {
            let [x, y] = points[0];
            format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" fill=\"{colour}\"/>\n",
                tenths(size / 2.0)
            )
        }
    }
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}
