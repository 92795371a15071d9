//! LandVille: a plot of land on which the player builds one house at a time.

pub mod dialogue;
pub mod land;
