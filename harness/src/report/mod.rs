//! Results in, bytes out: one file for each format. Every format takes a `View`, which has no hidden details to leak.

pub mod explanation;
pub mod json;
pub mod text;
