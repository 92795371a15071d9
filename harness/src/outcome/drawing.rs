//! A drawing from any language, in the neutral form of the steps protocol, and a picture of one.

use serde::{Deserialize, Serialize};

/// In the program's own coordinates, with y upwards.
pub type Point = [f64; 2];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Drawing {
    /// From back to front.
    pub shapes: Vec<Shape>,
    pub background: Option<Colour>,
    /// Whether it used random numbers, and so may look different as part of a larger drawing.
    pub random: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Shape {
    pub kind: ShapeKind,
    pub points: Vec<Point>,
    #[serde(default)]
    pub colour: Colour,
    /// A line's width, a dot's diameter, or the height of text.
    #[serde(default)]
    pub size: f64,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub align: Align,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShapeKind {
    #[default]
    Line,
    Fill,
    Dot,
    Text,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

/// Written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub u32);

/// An SVG document that we drew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub svg: String,
    /// Where a copy has been saved, for a medium that cannot show it.
    #[serde(skip)]
    pub file: Option<String>,
}

impl TryFrom<String> for Colour {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        digits
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self)
            .ok_or("a colour is #rrggbb")
    }
}
