//! Tests through the binary, as its users run it. One file or folder for each topic.

mod browser;
mod classroom;
mod desk;
mod host;

mod authoring;
mod c;
mod calls;
mod class;
mod dialogues;
mod docs;
mod drawings;
mod formats;
mod java;
mod javascript;
mod languages;
mod layers;
mod marking;
mod page;
mod players;
mod process;
mod python;
mod reports;
mod scoring;
mod secrecy;
mod suite_keys;
mod suites;
