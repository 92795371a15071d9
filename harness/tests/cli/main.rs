//! Tests through the binary, as its users run it. One file for each topic.

mod browser;
mod classroom;
mod desk;

mod bundles;
mod calls;
mod dialogues;
mod docs;
mod downloads;
mod drawings;
mod editing;
mod explore;
mod formats;
mod gradebooks;
mod html;
mod imports;
mod languages;
mod layers;
mod limits;
mod marking;
mod mutate;
mod portable;
mod record;
mod regrading;
mod sandbox;
mod secrecy;
mod suites;
mod turtle;
mod warm;
