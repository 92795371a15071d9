//! Our own classes, which run beside the student's. They are compiled once, by the JDK that will run them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::build::Javac;
use super::classes::CLASSES;
use crate::language::job::{Job, embedded};
use crate::outcome::Files;

macro_rules! sources {
    ($($class:literal),*) => {
        embedded(&[$((concat!($class, ".java"), include_str!(concat!("driver/", $class, ".java")))),*])
    };
}

/// The entry of the class path that holds the driver.
pub fn install(job: &Job) -> Result<PathBuf> {
    let sources = || {
        sources!(
            "Arguments",
            "Case",
            "Chance",
            "Dice",
            "Driver",
            "Faults",
            "Host",
            "JsonReader",
            "JsonWriter",
            "Keyboard",
            "MainMethod",
            "Members",
            "Printed",
            "Probe",
            "Resident",
            "SharedInput",
            "Steps",
            "Terminal",
            "Tests",
            "Verdict"
        )
    };
    build(job, "java/driver", &sources, &[])
}

/// As `install`, for the class that runs one version of JUnit. `libraries` hold that version and the driver.
pub fn install_engine(job: &Job, class: &str, libraries: &[PathBuf]) -> Result<PathBuf> {
    let sources = || {
        let mut engines = sources!("Junit4", "Junit5");
        engines.retain(|name, _| name.starts_with(class));
        engines
    };
    // Each question may have its own jars.
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(libraries);
    build(job, &format!("java/{class}-{hash:x}"), &sources, libraries)
}

fn build(
    job: &Job,
    name: &str,
    sources: &dyn Fn() -> Files,
    libraries: &[PathBuf],
) -> Result<PathBuf> {
    let javac = Javac {
        job,
        libraries,
        flags: &[],
    };
    let make = || {
        let compiled = javac.compile(sources());
        let made = compiled.and_then(|compiled| compiled.or_failure(&Files::new()));
        made.map_err(|failure| {
            anyhow!(
                "turnmark's Java driver could not be built ({:?})",
                failure.cause
            )
        })
    };
    Ok(job.workshop.install(name, &make)?.join(CLASSES))
}
