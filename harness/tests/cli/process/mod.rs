//! Running programs: limits, isolation and the portable backend.

mod limits;
mod portable;
mod sandbox;
mod surroundings;
mod tools;
