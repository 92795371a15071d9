//! Our own C code that joins a student's program. Each part is compiled once, whatever the number of submissions.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::facts::C;
use crate::language::job::{Compile, Workshop, embedded, words};
use crate::outcome::head;

pub const VOID_MAIN: &str = include_str!("runtime/void_main.c");
pub const ANSWERS_HEADER: &str = include_str!("runtime/answers.h");
pub const SHAPES_HEADER: &str = include_str!("runtime/shapes.h");
pub const VALUES_HEADER: &str = include_str!("runtime/values.hpp");

const SOURCES: [(&str, &str); 11] = [
    ("answers.c", include_str!("runtime/answers.c")),
    ("answers.h", ANSWERS_HEADER),
    ("calls.c", include_str!("runtime/calls.c")),
    ("memcheck.c", include_str!("runtime/memcheck.c")),
    ("probe.h", include_str!("runtime/probe.h")),
    ("readable.h", include_str!("runtime/readable.h")),
    ("seed.c", include_str!("runtime/seed.c")),
    ("shapes.c", include_str!("runtime/shapes.c")),
    ("shapes.h", SHAPES_HEADER),
    ("snapshot.c", include_str!("runtime/snapshot.c")),
    ("spare_main.c", include_str!("runtime/spare_main.c")),
];

#[derive(Clone, Copy)]
pub struct Part {
    file: &'static str,
    arguments: &'static [&'static str],
}

impl Part {
    pub const SEED: Self = Self::new("seed.o", &["-c", "seed.c"]);
    pub const MEMCHECK: Self = Self::new("memcheck.o", &["-c", "memcheck.c"]);
    pub const SPARE_MAIN: Self = Self::new("spare_main.o", &["-c", "spare_main.c"]);
    pub const ANSWERS: Self = Self::new("answers.o", &["-c", "answers.c"]);
    pub const SHAPES: Self = Self::new("shapes.o", &["-c", "shapes.c"]);
    pub const PROBE: Self = Self::new(
        "probe.so",
        &["-shared", "calls.c", "snapshot.c", "-static-libgcc", "-ldl"],
    );

    const fn new(file: &'static str, arguments: &'static [&'static str]) -> Self {
        Self { file, arguments }
    }

    /// Where its compiled file is.
    pub fn install(self, workshop: &dyn Workshop) -> Result<PathBuf> {
        let make = || {
            let mut argv = vec![workshop.tool(C.facts.key)?.path()];
            argv.extend(words(&["-std=gnu11", "-fPIC", "-fno-builtin"]));
            argv.extend(words(&["-o", self.file]));
            argv.extend(words(self.arguments));
            let compiled = workshop.compile(Compile {
                argv,
                files: embedded(&SOURCES),
                ..Compile::default()
            });
            let compiled = compiled.map_err(|failure| anyhow!("{:?}", failure.cause))?;
            compiled.made.context(head(&compiled.messages))
        };
        let folder = workshop
            .install(&format!("c-{}", self.file), &make)
            .context("this machine cannot compile turnmark's own C code")?;
        Ok(folder.join(self.file))
    }
}
