//! What a platform needs around a suite: its scripts, and a turnmark that runs there.

use std::path::Path;
use std::{fs, mem};

use anyhow::{Context, Result, ensure};
use regex::bytes::Regex;

use super::{Bundle, Target, requirements};
use crate::outcome::File;
use crate::suite::{Case, Suite};

/// Gradescope's image is Ubuntu 22.04, which has glibc 2.35.
const NEWEST_GLIBC: u32 = 35;
const ADVICE: &str =
    "pass --binary with a turnmark built for x86-64 Linux, such as the one in the manylinux wheel";

pub fn wrap(
    bundle: &mut Bundle,
    suite: &Suite,
    cases: &[&Case],
    target: Target,
    binary: &Path,
) -> Result<()> {
    let mut needed = requirements::of_tests(suite, cases);
    let binary = linux_binary(binary, &mut bundle.warnings)?;
    let suite_files = mem::take(&mut bundle.files);
    let (prefix, own) = match target {
        Target::Gradescope => {
            needed.packages.extend(requirements::of_languages(cases));
            let install = requirements::commands(needed).join("\n");
            let setup = include_str!("scripts/setup.sh").replace("@INSTALL@", &install);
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
            if let Some(command) = requirements::commands(needed).last() {
                bundle.warnings.push(format!("the bundle cannot install anything on Ed, whose image must have what this would: {command}"));
            }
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
            let workflow = workflow(&requirements::commands(needed));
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

fn workflow(install: &[String]) -> File {
    let lines = install
        .iter()
        .map(|command| format!("          sudo {command}\n"));
    let step = format!(
        "      - name: Install what the tests need\n        run: |\n{}",
        lines.collect::<String>()
    );
    let template = include_str!("scripts/workflow.yml").replace('\r', "");
    File::new(template.replace(
        "      # @INSTALL@\n",
        if install.is_empty() { "" } else { &step },
    ))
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
