//! Modules import only from the rows below them in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::desk::repository;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
fn imports_run_one_way() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let table = page
        .split("## Modules")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<&str>> = table
        .map(|row| {
            row.split('|')
                .nth(1)
                .unwrap()
                .split('`')
                .skip(1)
                .step_by(2)
                .collect()
        })
        .collect();
    let import = Regex::new(r"crate::\{?(\w+)").unwrap();
    for (index, row) in rows.iter().enumerate() {
        let below = rows[index + 1..].concat();
        for module in row {
            for file in sources(&repository().join("harness/src").join(module)) {
                for found in import.captures_iter(&fs::read_to_string(&file).unwrap()) {
                    assert!(
                        found[1] == **module || below.contains(&&found[1]),
                        "{} imports {}",
                        file.display(),
                        &found[1]
                    );
                }
            }
        }
    }
    assert_eq!(
        rows.concat().len(),
        fs::read_dir(repository().join("harness/src"))
            .unwrap()
            .count()
            - 1
    );
}
