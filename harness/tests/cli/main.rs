//! Tests through the binary, as its users run it. One file for each topic.

mod desk;

mod calls;
mod dialogues;
mod docs;
mod languages;
mod limits;
mod marking;
mod sandbox;
mod suites;
mod warm;
