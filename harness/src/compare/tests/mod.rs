//! Tests of deciding and explaining.

mod deciding;
mod grids;
mod properties;
mod walking;

use crate::compare::Context;
use crate::suite::{Comparison, Mode, Tolerance};

const LAST: Context = Context {
    before_input: false,
    earlier: &[],
};
const BEFORE_INPUT: Context = Context {
    before_input: true,
    earlier: &[],
};

fn mode(mode: Mode) -> Comparison {
    Comparison {
        mode,
        ..Comparison::default()
    }
}

fn within(absolute: f64, mode: Mode) -> Comparison {
    Comparison {
        mode,
        tolerance: Some(Tolerance {
            absolute: Some(absolute),
            relative: None,
        }),
        ..Comparison::default()
    }
}

fn extracting(regex: &str, mode: Mode) -> Comparison {
    Comparison {
        mode,
        extract: Some(regex.parse().unwrap()),
        ..Comparison::default()
    }
}
