//! Results in, bytes out: one file for each format. Every format takes a `View`, which has no hidden details to leak.

pub mod classroom50;
pub mod ed;
pub mod explanation;
pub mod folding;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
pub mod text;
pub mod wording;
