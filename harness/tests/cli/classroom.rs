//! A desk with a small suite on it, for the tests of `grade`.

use std::io::{Cursor, Write};

use assert_cmd::assert::Assert;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::Desk;

pub const RIGHT: &str = "print(int(input()) * 2)\n";
/// Passes only the case `two`.
pub const SQUARES: &str = "print(int(input()) ** 2)\n";
pub const QUESTION: &str = r#"program = "main"
marks = 5
[[case]]
name = "two"
stdin = "2\n"
stdout = "4\n"
[[case]]
name = "three"
visibility = "hidden"
stdin = "3\n"
stdout = "6\n"
"#;

/// The suite "Lab 1" in `suite/`, worth 5, with a manual part "Demo" worth 10.
pub fn classroom() -> Desk {
    let suite = "title = \"Lab 1\"\n[[manual]]\nname = \"Demo\"\nmarks = 10\n";
    Desk::new()
        .file("suite/suite.toml", suite)
        .file("suite/q.toml", QUESTION)
}

pub fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Desk {
    /// Into `out/`.
    pub fn grade(&self, submissions: &str, more: &[&str]) -> Assert {
        self.turnmark(
            &[
                &[
                    "grade",
                    "suite",
                    submissions,
                    "--out=out",
                    "--isolation=auto",
                ],
                more,
            ]
            .concat(),
        )
        .assert()
    }

    /// The student, status and total of each row of `grades.csv`.
    pub fn totals(&self) -> Vec<String> {
        let grades = self.read("out/grades.csv");
        let row = |line: &str| {
            [0, 1, 4]
                .map(|column| line.split(',').nth(column).unwrap())
                .join(" ")
                .trim()
                .to_owned()
        };
        grades.lines().skip(1).map(row).collect()
    }
}
