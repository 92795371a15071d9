//! The land and the rules for building on it. Nothing here reads or prints.

use std::fmt;
use std::ops::RangeInclusive;

/// How many rows, and how many columns, a land may have.
pub const SIDES: RangeInclusive<i64> = 1..=10;

const EMPTY: u8 = 0;
const BORDER: u8 = 1;
const HOUSE: u8 = 8;

pub enum Refusal {
    Occupied,
    TooSmall,
    TooBig,
}

pub struct Land {
    /// The digit of every square, row by row.
    pub plots: Vec<Vec<u8>>,
    pub has_house: bool,
}

impl Land {
    /// An empty land, if both sides are within [`SIDES`].
    pub fn new(rows: i64, columns: i64) -> Option<Self> {
        (SIDES.contains(&rows) && SIDES.contains(&columns)).then(|| Self {
            plots: vec![vec![EMPTY; columns as usize]; rows as usize],
            has_house: false,
        })
    }

    /// Builds in the top-left corner, leaving room for a border one plot wide on every side.
    pub fn build_house(&mut self, rows: i64, columns: i64) -> Result<(), Refusal> {
        let land_rows = self.plots.len() as i64;
        let land_columns = self.plots.first().map_or(0, Vec::len) as i64;
        if self.has_house {
            Err(Refusal::Occupied)
        } else if rows < 1 || columns < 1 {
            Err(Refusal::TooSmall)
        } else if rows > land_rows - 2 || columns > land_columns - 2 {
            Err(Refusal::TooBig)
        } else {
            let (rows, columns) = (rows as usize, columns as usize);
            self.fill(0, rows + 2, columns + 2, BORDER);
            self.fill(1, rows, columns, HOUSE);
            self.has_house = true;
            Ok(())
        }
    }

    pub fn clear(&mut self) {
        for row in &mut self.plots {
            row.fill(EMPTY);
        }
        self.has_house = false;
    }

    /// Fills a rectangle that starts `inset` plots from the top and from the left.
    fn fill(&mut self, inset: usize, rows: usize, columns: usize, digit: u8) {
        for row in self.plots.iter_mut().skip(inset).take(rows) {
            for plot in row.iter_mut().skip(inset).take(columns) {
                *plot = digit;
            }
        }
    }
}

impl fmt::Display for Land {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        formatter.write_str(&self.plots.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
