//! The HTML pages, in a browser.
#![cfg(target_os = "linux")]

mod marking;
mod reading;
mod term;
