//! The land and the rules for building on it. Nothing here reads or prints.

use std::fmt;
use std::ops::RangeInclusive;

/// How many rows, and how many columns, a land may have.
pub const SIDES: RangeInclusive<i64> = 1..=10;

/// One square of the land, with the digit that shows it.
#[derive(Clone, Copy)]
pub enum Plot {
    Empty = 0,
    Border = 1,
    House = 8,
}

pub enum Refusal {
    Occupied,
    TooSmall,
    TooBig,
}

pub struct Land {
    rows: i64,
    columns: i64,
    house: Option<House>,
}

impl Land {
    /// An empty land, if both sides are within [`SIDES`].
    pub fn new(rows: i64, columns: i64) -> Option<Self> {
        (SIDES.contains(&rows) && SIDES.contains(&columns)).then_some(Self {
            rows,
            columns,
            house: None,
        })
    }

    pub fn has_house(&self) -> bool {
        self.house.is_some()
    }

    /// Builds in the top-left corner, leaving room for a border one plot wide on every side.
    pub fn build_house(&mut self, rows: i64, columns: i64) -> Result<(), Refusal> {
        if self.has_house() {
            Err(Refusal::Occupied)
        } else if rows < 1 || columns < 1 {
            Err(Refusal::TooSmall)
        } else if rows > self.rows - 2 || columns > self.columns - 2 {
            Err(Refusal::TooBig)
        } else {
            self.house = Some(House { rows, columns });
            Ok(())
        }
    }

    pub fn clear(&mut self) {
        self.house = None;
    }

    /// The digit of every plot, row by row.
    pub fn grid(&self) -> Vec<Vec<u8>> {
        let plot = |row, column| {
            self.house
                .map_or(Plot::Empty, |house| house.plot_at(row, column))
        };
        (0..self.rows)
            .map(|row| {
                (0..self.columns)
                    .map(|column| plot(row, column) as u8)
                    .collect()
            })
            .collect()
    }
}

impl fmt::Display for Land {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        formatter.write_str(&self.grid().iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

#[derive(Clone, Copy)]
struct House {
    rows: i64,
    columns: i64,
}

impl House {
    fn plot_at(self, row: i64, column: i64) -> Plot {
        if (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column) {
            Plot::House
        } else if row <= self.rows + 1 && column <= self.columns + 1 {
            Plot::Border
        } else {
            Plot::Empty
        }
    }
}
