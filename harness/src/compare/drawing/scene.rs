//! A scene as the program drew it, and how a fault in one is reported.

use super::geometry::{Extent, outline};
use super::picture::{Panel, picture};
use crate::outcome::slip::{DrawingFault, Offset, Side};
use crate::outcome::{Drawing, DrawingSlip, Picture};

pub struct Drawn<'a> {
    /// The call that drew it, as it is written, or `None` for the whole program.
    pub call: Option<String>,
    /// What a picture calls it.
    pub title: String,
    pub drawing: &'a Drawing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawingMismatch {
    pub slip: DrawingSlip,
    /// The drawing with the fault marked, unless nothing was drawn.
    pub picture: Option<Picture>,
}

pub type Checked = Result<(), Box<DrawingMismatch>>;

impl Drawn<'_> {
    pub(super) fn panel(&self) -> Panel<'_> {
        Panel::new(&self.title, self.drawing)
    }

    pub(super) fn extent(&self) -> Result<Extent, Box<DrawingMismatch>> {
        outline(self.drawing).ok_or_else(|| self.mismatch(DrawingFault::Blank, None))
    }

    /// `key` says what the panels' red and green marks mean.
    pub(super) fn fail(
        &self,
        fault: DrawingFault,
        panels: &[Panel<'_>],
        key: [&str; 2],
    ) -> Checked {
        Err(self.mismatch(fault, Some(picture(panels, key))))
    }

    fn mismatch(&self, fault: DrawingFault, picture: Option<Picture>) -> Box<DrawingMismatch> {
        let slip = DrawingSlip {
            call: self.call.clone(),
            fault,
        };
        Box::new(DrawingMismatch { slip, picture })
    }
}

/// A signed distance along coordinate `axis`.
pub fn offset(axis: usize, by: f64) -> Offset {
    let sides = [[Side::Left, Side::Right], [Side::Bottom, Side::Top]];
    Offset {
        by: number(by.abs()),
        side: sides[axis][usize::from(by > 0.0)],
    }
}

/// A coordinate or a length, to one decimal place, or more for a small one.
pub fn number(value: f64) -> String {
    let scale = if value.abs() < 2.0 { 1000.0 } else { 10.0 };
    let rounded = (value * scale).round() / scale + 0.0;
    if value.abs() < 1e9 {
        rounded.to_string()
    } else {
        format!("{value:.1e}")
    }
}
