//! What is wrong with a drawing. Lengths and coordinates are held as they are shown, already rounded.

use serde::{Deserialize, Serialize};

use crate::outcome::drawing::ShapeKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DrawingSlip {
    /// The call that drew the scene, or `None` for the whole program. Other scenes are named in the same way.
    pub call: Option<String>,
    pub fault: DrawingFault,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DrawingFault {
    Blank,
    NotBlank,
    OffCentre {
        axis: Axis,
        expected: String,
        actual: String,
        off: Offset,
    },
    OffTheGround {
        ground: String,
        off: Offset,
    },
    OutsideBox {
        low: [String; 2],
        high: [String; 2],
        off: Offset,
    },
    NotTaller {
        other: Option<String>,
        height: String,
        other_height: String,
    },
    /// It should be `parts` together, moved by `moved`.
    NotTheSame {
        parts: Vec<Option<String>>,
        moved: Vec<Offset>,
        how: Unlikeness,
    },
    TooAlike {
        other: Option<String>,
        percent: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Left,
    Right,
    Bottom,
    Top,
}

/// A distance towards one side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offset {
    pub by: String,
    pub side: Side,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unlikeness {
    /// The shape is right, and this far from its place.
    Misplaced(Vec<Offset>),
    Extra(Stray),
    Missing(Stray),
    Changed(Stray),
}

/// The longest of `count` strokes that only one drawing has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stray {
    pub kind: ShapeKind,
    pub from: [String; 2],
    pub to: [String; 2],
    pub count: usize,
}

impl DrawingSlip {
    pub fn kind(&self) -> &'static str {
        match &self.fault {
            DrawingFault::Blank => "nothing_drawn",
            DrawingFault::NotBlank => "unwanted_drawing",
            DrawingFault::OffCentre { .. } => "off_centre",
            DrawingFault::OffTheGround { .. } => "off_the_ground",
            DrawingFault::OutsideBox { .. } => "outside_the_box",
            DrawingFault::NotTaller { .. } => "not_taller",
            DrawingFault::NotTheSame { how, .. } => match how {
                Unlikeness::Misplaced(_) => "drawing_misplaced",
                Unlikeness::Extra(_) => "extra_shape",
                Unlikeness::Missing(_) => "missing_shape",
                Unlikeness::Changed(_) => "changed_shape",
            },
            DrawingFault::TooAlike { .. } => "too_alike",
        }
    }

    pub fn shared(&self) -> Self {
        let none = String::new;
        let towards = |side| Offset { by: none(), side };
        let fault = match &self.fault {
            DrawingFault::Blank | DrawingFault::NotBlank => self.fault.clone(),
            DrawingFault::OffCentre { .. } => DrawingFault::OffCentre {
                axis: Axis::X,
                expected: none(),
                actual: none(),
                off: towards(Side::Left),
            },
            DrawingFault::OffTheGround { off, .. } => DrawingFault::OffTheGround {
                ground: none(),
                off: towards(off.side),
            },
            DrawingFault::OutsideBox { .. } => DrawingFault::OutsideBox {
                low: Default::default(),
                high: Default::default(),
                off: towards(Side::Left),
            },
            DrawingFault::NotTaller { .. } => DrawingFault::NotTaller {
                other: None,
                height: none(),
                other_height: none(),
            },
            DrawingFault::NotTheSame { how, .. } => DrawingFault::NotTheSame {
                parts: Vec::new(),
                moved: Vec::new(),
                how: how.shared(),
            },
            DrawingFault::TooAlike { .. } => DrawingFault::TooAlike {
                other: None,
                percent: 0,
            },
        };
        Self { call: None, fault }
    }
}

impl Unlikeness {
    fn shared(&self) -> Self {
        match self {
            Self::Misplaced(_) => Self::Misplaced(Vec::new()),
            Self::Extra(stray) => Self::Extra(Stray {
                kind: stray.kind,
                ..Stray::default()
            }),
            Self::Missing(_) => Self::Missing(Stray::default()),
            Self::Changed(_) => Self::Changed(Stray::default()),
        }
    }
}
