//! `history.csv`: a line for each decision, in the order in which they were taken. Lines are only ever added.

use std::io::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use jiff::Timestamp;

use crate::class::table::{csv_line, guarded};

pub struct History {
    pub now: Timestamp,
    lines: String,
}

pub struct Event<'a> {
    pub student: &'a str,
    pub part: &'a str,
    pub change: &'a str,
    pub reason: &'a str,
    pub by: &'a str,
}

impl History {
    pub fn new() -> Self {
        Self {
            now: Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default(),
            lines: String::new(),
        }
    }

    pub fn add(&mut self, event: &Event) {
        let when = self.now.to_string();
        let cells = [
            &when,
            event.student,
            event.part,
            event.change,
            event.reason,
            event.by,
        ];
        self.lines += &csv_line(cells.map(guarded));
    }

    /// For a file that names no author and gives no reason: they are whoever ran the command, and the file.
    pub fn add_from_file(&mut self, file: &Path, student: &str, part: &str, change: &str) {
        self.add(&Event {
            student,
            part,
            change,
            reason: &format!("from {}", file.display()),
            by: &env::var("USER")
                .or_else(|_| env::var("USERNAME"))
                .unwrap_or_default(),
        });
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let path = out.join("history.csv");
        let append = || {
            let mut file = fs::File::options().create(true).append(true).open(&path)?;
            if file.metadata()?.len() == 0 {
                writeln!(file, "when,student,part,change,reason,by")?;
            }
            file.write_all(self.lines.as_bytes())
        };
        append().with_context(|| format!("cannot write {}", path.display()))
    }
}
