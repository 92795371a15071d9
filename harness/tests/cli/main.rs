//! Tests through the binary, as its users run it. One file for each topic.

mod desk;
mod docs;
