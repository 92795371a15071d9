//! What a platform needs around a suite: its scripts, and a turnmark that runs there.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, mem};

use anyhow::{Context, Result, ensure};
use regex::bytes::Regex;

use super::{Bundle, Target};
use crate::language::{LANGUAGES, Language};
use crate::outcome::File;
use crate::suite::Suite;

/// Gradescope's image is Ubuntu 22.04, which has glibc 2.35.
const NEWEST_GLIBC: u32 = 35;
const ADVICE: &str =
    "pass --binary with a turnmark built for x86-64 Linux, such as the one in the manylinux wheel";

pub fn wrap(bundle: &mut Bundle, suite: &Suite, target: Target, binary: &Path) -> Result<()> {
    let binary = linux_binary(binary, &mut bundle.warnings)?;
    let suite_files = mem::take(&mut bundle.files);
    let (prefix, own) = match target {
        Target::Gradescope => {
            let setup = include_str!("scripts/setup.sh").replace("@PACKAGES@", &packages(suite));
            let run = include_str!("scripts/run_autograder");
            (
                "suite/",
                vec![
                    ("setup.sh", script(&setup)),
                    ("run_autograder", script(run)),
                    ("turnmark", binary),
                ],
            )
        }
        Target::Ed => {
            let list = File::new(
                suite_files
                    .keys()
                    .map(|name| format!("./{name}\n"))
                    .collect::<String>(),
            );
            let mark = script(include_str!("scripts/mark.sh"));
            (
                "marking/suite/",
                vec![
                    ("marking/mark.sh", mark),
                    ("marking/files.txt", list),
                    ("marking/turnmark", binary),
                ],
            )
        }
        Target::Github | Target::Students => {
            let workflow = File::new(include_str!("scripts/workflow.yml"));
            (
                "",
                vec![
                    (".github/workflows/turnmark.yml", workflow),
                    (".github/turnmark", binary),
                ],
            )
        }
    };
    bundle.files.extend(
        suite_files
            .into_iter()
            .map(|(name, file)| (format!("{prefix}{name}"), file)),
    );
    bundle
        .files
        .extend(own.into_iter().map(|(name, file)| (name.to_owned(), file)));
    Ok(())
}

fn script(text: &str) -> File {
    // A checkout on Windows may have given it CRLF.
    File {
        executable: true,
        ..File::new(text.replace('\r', ""))
    }
}

fn linux_binary(path: &Path, warnings: &mut Vec<String>) -> Result<File> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_x86_64 = bytes.starts_with(b"\x7fELF") && bytes.get(18..20) == Some(&[62, 0]);
    ensure!(
        is_x86_64,
        "the bundle carries turnmark, but {} would not run on the platform: {ADVICE}",
        path.display()
    );
    let versions = Regex::new(r"\x00GLIBC_2\.([0-9]+)")?;
    let needed = versions
        .captures_iter(&bytes)
        .filter_map(|found| str::from_utf8(&found[1]).ok()?.parse::<u32>().ok());
    if let Some(minor) = needed.max().filter(|minor| *minor > NEWEST_GLIBC) {
        warnings.push(format!(
            "this turnmark needs glibc 2.{minor}, so it will not start on Ubuntu 22.04, which Gradescope uses: {ADVICE}"
        ));
    }
    Ok(File {
        bytes: bytes.into(),
        executable: true,
    })
}

/// Ubuntu's packages for each language that the suite accepts, and for checkers.
fn packages(suite: &Suite) -> String {
    let is_accepted = |language: &&Language| {
        let mut accepted = suite
            .cases()
            .map(|(_, case)| case.trial.setup.launch.language);
        accepted.any(|only| only.is_none_or(|only| only == **language))
    };
    // The first language is the one in which most checkers are written.
    let languages = LANGUAGES.iter().filter(is_accepted).chain(&LANGUAGES[..1]);
    let needed: BTreeSet<_> = languages
        .flat_map(|language| language.facts().packages)
        .copied()
        .collect();
    Vec::from_iter(needed).join(" ")
}
