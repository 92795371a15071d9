//! Drawings side by side at one scale, as SVG, with what is wrong marked on them.

use super::geometry::{Extent, outline};
use crate::compare::visible;
use crate::outcome::{Align, Drawing, Picture, Point, Shape, ShapeKind};

/// In pixels: the longest side of the largest drawing, the space around each, and the height of a line of words.
const SIDE: f64 = 480.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 26.0;
const LETTER_WIDTH: f64 = 8.0;
const PANELS_IN_A_ROW: usize = 8;
const MOST_BYTES_IN_A_PANEL: usize = 400_000;
const MOST_MARKS: usize = 2_000;
const RED: &str = "#d6002a";
const GREEN: &str = "#007a3d";

pub struct Panel<'a> {
    pub title: &'a str,
    pub drawing: &'a Drawing,
    /// Drawn in red: what is wrong.
    pub faults: Vec<[Point; 2]>,
    /// Drawn in dashed green: what was wanted.
    pub guides: Vec<[Point; 2]>,
}

/// `key` says what the red marks and the green ones mean; either may be empty.
pub fn picture(panels: &[Panel<'_>], key: [&str; 2]) -> Picture {
    let extents: Vec<_> = panels.iter().map(Panel::extent).collect();
    let longest = extents
        .iter()
        .flatten()
        .flat_map(Extent::size)
        .fold(1e-6, f64::max);
    let scale = SIDE / longest;
    let (mut body, mut width, mut top) = (String::new(), 0.0_f64, 0.0);
    for (row, extents) in panels
        .chunks(PANELS_IN_A_ROW)
        .zip(extents.chunks(PANELS_IN_A_ROW))
    {
        let tallest = extents
            .iter()
            .flatten()
            .map(|extent| extent.size()[1])
            .fold(0.0, f64::max);
        let (mut left, height) = (0.0, (tallest * scale + 2.0 * MARGIN).ceil());
        for (panel, extent) in row.iter().zip(extents) {
            let (extent, title) = (extent.unwrap_or_default(), escape(panel.title));
            let across = (extent.size()[0] * scale + 2.0 * MARGIN)
                .max(width_of(panel.title))
                .ceil();
            let origin = [
                across / 2.0 - extent.middle()[0] * scale,
                height - MARGIN + extent.low[1] * scale,
            ];
            body += &format!(
                "<svg x=\"{left}\" y=\"{top}\" width=\"{across}\" height=\"{height}\">{}</svg>\n\
                 <text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{title}</text>\n",
                Frame { origin, scale }.panel(panel),
                left + across / 2.0,
                top + height + 17.0,
            );
            left += across + 4.0;
        }
        (width, top) = (width.max(left - 4.0), top + height + LINE);
    }
    for (words, (colour, sign)) in key.iter().zip([(RED, "Red"), (GREEN, "Dashed green")]) {
        if !words.is_empty() {
            let words = format!("{sign}: {words}");
            body += &format!(
                "<text x=\"8\" y=\"{}\" fill=\"{colour}\">{}</text>\n",
                top + 15.0,
                escape(&words)
            );
            (width, top) = (width.max(width_of(&words)), top + LINE);
        }
    }
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{top}\" viewBox=\"0 0 {width} {top}\" \
         font-family=\"sans-serif\" font-size=\"14\" fill-rule=\"evenodd\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    );
    Picture { svg, file: None }
}

impl<'a> Panel<'a> {
    pub fn new(title: &'a str, drawing: &'a Drawing) -> Self {
        Self {
            title,
            drawing,
            faults: Vec::new(),
            guides: Vec::new(),
        }
    }

    fn extent(&self) -> Option<Extent> {
        let drawn = outline(self.drawing).map(|extent| [extent.low, extent.high]);
        Extent::around(
            self.faults
                .iter()
                .chain(&self.guides)
                .chain(&drawn)
                .flatten()
                .copied(),
        )
    }
}

/// From a program's coordinates to a panel's pixels.
struct Frame {
    origin: Point,
    scale: f64,
}

impl Frame {
    fn panel(&self, panel: &Panel<'_>) -> String {
        let background = panel.drawing.background.map_or(0xffffff, |colour| colour.0);
        let mut svg = format!(
            "<rect width=\"100%\" height=\"100%\" fill=\"#{background:06x}\" stroke=\"#bbb\"/>"
        );
        for shape in &panel.drawing.shapes {
            let element = self.shape(shape);
            if svg.len() + element.len() > MOST_BYTES_IN_A_PANEL {
                svg += "<text x=\"6\" y=\"16\">(too detailed to show whole)</text>";
                break;
            }
            svg += &element;
        }
        for (marks, colour, dashes) in [(&panel.guides, GREEN, "6 6"), (&panel.faults, RED, "none")]
        {
            let path: String = marks
                .iter()
                .take(MOST_MARKS)
                .map(|ends| self.path(ends))
                .collect();
            if !path.is_empty() {
                // The white edge keeps a mark visible on a drawing of its own colour.
                svg += &format!(
                    "<g fill=\"none\"><path d=\"{path}\" stroke=\"#fff\" stroke-width=\"4.5\" opacity=\".8\"/>\
                     <path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"/></g>"
                );
            }
        }
        svg
    }

    fn shape(&self, shape: &Shape) -> String {
        let Some(first) = shape.points.first() else {
            return String::new();
        };
        let (colour, size) = (shape.colour.0, tenths((shape.size * self.scale).max(0.5)));
        let [x, y] = self.pixel(*first);
        match shape.kind {
            ShapeKind::Line => format!(
                "<path d=\"{}\" fill=\"none\" stroke=\"#{colour:06x}\" stroke-width=\"{size}\"/>",
                self.path(&shape.points)
            ),
            ShapeKind::Fill => format!(
                "<path d=\"{}\" fill=\"#{colour:06x}\"/>",
                self.path(&shape.points)
            ),
            ShapeKind::Dot => format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" fill=\"#{colour:06x}\"/>",
                size / 2.0
            ),
            ShapeKind::Text => {
                let anchor = match shape.align {
                    Align::Left => "start",
                    Align::Center => "middle",
                    Align::Right => "end",
                };
                let line = |(above, words): (usize, &str)| {
                    format!(
                        "<text x=\"{x}\" y=\"{}\" font-size=\"{size}\" text-anchor=\"{anchor}\" fill=\"#{colour:06x}\">{}</text>",
                        tenths(y - size * (0.22 + 1.15 * above as f64)),
                        escape(words)
                    )
                };
                shape
                    .text
                    .lines()
                    .rev()
                    .take(100)
                    .enumerate()
                    .map(line)
                    .collect()
            }
        }
    }

    fn path(&self, points: &[Point]) -> String {
        let pixels: Vec<_> = points
            .iter()
            .map(|point| self.pixel(*point))
            .map(|[x, y]| format!("{x} {y}"))
            .collect();
        format!("M{}", pixels.join(" "))
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        [
            self.origin[0] + x * self.scale,
            self.origin[1] - y * self.scale,
        ]
        .map(tenths)
    }
}

fn tenths(pixels: f64) -> f64 {
    (pixels.clamp(-1e6, 1e6) * 10.0).round() / 10.0
}

fn width_of(words: &str) -> f64 {
    (words.chars().count() + 1) as f64 * LETTER_WIDTH
}

/// `visible` spells out the control characters, which XML forbids.
fn escape(text: &str) -> String {
    visible(&text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
