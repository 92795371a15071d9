//! Colours, and the evening light that every style shares.

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const NIGHT: Colour = Colour(0x1b1740);
pub const LAMPLIGHT: Colour = Colour(0xffd97a);
pub const GOLD: Colour = Colour(0xf2b544);

impl Colour {
    /// The colour that lies `part` of the way to `other`.
    pub fn towards(self, other: Self, part: f64) -> Self {
        let (from, to) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let mix = |channel: usize| {
            f64::from(from[channel]) * (1.0 - part) + f64::from(to[channel]) * part
        };
        Self(u32::from_be_bytes(
            [0, 1, 2, 3].map(|channel| mix(channel).round() as u8),
        ))
    }

    pub fn shaded(self, part: f64) -> Self {
        self.towards(NIGHT, part)
    }
}

/// A window's colour. About two in three are lit, and always the same ones.
pub fn window(level: u8, column: i32) -> Colour {
    match fastrand::Rng::with_seed(u64::from(level) * 64 + (column + 32) as u64).u8(..6) {
        0 | 1 => Colour(0x3a3566),
        2 => Colour(0xffb45e),
        _ => LAMPLIGHT,
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
