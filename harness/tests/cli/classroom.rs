//! A desk with a small suite on it, for the tests of `grade`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use assert_cmd::assert::Assert;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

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

/// `s1` earns 5 and `s2` earns 2.5.
pub fn pair() -> Desk {
    classroom()
        .file("class/s1/main.py", RIGHT)
        .file("class/s2/main.py", SQUARES)
}

/// The text of each entry, by its name.
pub fn unzipped(path: &Path) -> BTreeMap<String, String> {
    let mut zip = ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    let count = zip.len();
    let entry = |index| {
        let entry = zip.by_index(index).unwrap();
        (
            entry.name().unwrap().to_string(),
            io::read_to_string(entry).unwrap(),
        )
    };
    (0..count).map(entry).collect()
}
