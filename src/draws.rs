//! Random draws, which a case may script or seed.

use std::env;

use fastrand::Rng;

use crate::{Result, Stop};

pub enum Draws {
    Scripted(std::vec::IntoIter<f64>),
    Generated(Rng),
}

impl Draws {
    /// The draws in `TURNMARK_RANDOM`, else those that follow from `TURNMARK_SEED`, else unpredictable ones.
    pub fn from_env() -> Result<Self> {
        if let Ok(script) = env::var("TURNMARK_RANDOM") {
            let draws = script
                .split_terminator(',')
                .map(parse_draw)
                .collect::<Result<Vec<_>>>()?;
            Ok(Self::Scripted(draws.into_iter()))
        } else if let Ok(seed) = env::var("TURNMARK_SEED") {
            let seed: i128 = seed
                .trim()
                .parse()
                .map_err(|error| Stop::fault("TURNMARK_SEED", error))?;
            Ok(Self::Generated(Rng::with_seed(seed as u64)))
        } else {
            Ok(Self::Generated(Rng::new()))
        }
    }

    /// The next draw, in [0, 1).
    pub fn draw(&mut self) -> Result<f64> {
        match self {
            Self::Scripted(draws) => draws.next().ok_or(Stop::OutOfDraws),
            Self::Generated(generator) => Ok(generator.f64()),
        }
    }
}

fn parse_draw(text: &str) -> Result<f64> {
    let draw = text
        .trim()
        .parse()
        .ok()
        .filter(|draw| (0.0..1.0).contains(draw));
    draw.ok_or_else(|| {
        Stop::fault(
            "TURNMARK_RANDOM",
            format!("{text:?} is not a number in [0, 1)"),
        )
    })
}
