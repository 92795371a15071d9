//! A compiler, an interpreter or another program of this machine, and what it needs to read.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

use crate::outcome::Limits;
use crate::process::{Status, run_trusted};

/// The parts of an installation that its programs read. Its other folders may hold a person's own data.
const INSTALLED_PARTS: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "pyvenv.cfg",
    "ssl/openssl.cnf",
    "x86_64-conda-linux-gnu",
];

#[derive(Debug, Default)]
pub struct Tool {
    pub program: PathBuf,
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(String, String)>,
    /// What it needs, outside the sandbox on Windows, to behave as it does elsewhere.
    pub options: Vec<String>,
    version: OnceLock<String>,
    pub(super) knows_version: bool,
}

impl Tool {
    /// What tells one release of it from another. It takes a while the first time.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| {
            // An unknown program may do anything with `--version`.
            let stated = self
                .knows_version
                .then(|| ask(&self.program, &["--version"]).ok())
                .flatten();
            stated
                .and_then(|text| text.lines().next().map(str::to_owned))
                .unwrap_or_else(|| {
                    Sha256::digest(fs::read(&self.program).unwrap_or_default())
                        .iter()
                        .map(|byte| format!("{byte:02x}"))
                        .collect()
                })
        })
    }

    pub fn beside(&self, name: &str) -> String {
        beside(&self.program, name).to_string_lossy().into_owned()
    }

    pub fn path(&self) -> String {
        self.program.to_string_lossy().into_owned()
    }

    pub fn at(program: PathBuf) -> Self {
        let mut readable = vec![program.clone()];
        for file in [Some(program.clone()), program.canonicalize().ok()]
            .into_iter()
            .flatten()
        {
            let prefix = file
                .parent()
                .filter(|folder| folder.ends_with("bin"))
                .and_then(Path::parent);
            readable.extend(prefix.into_iter().flat_map(installed_parts));
        }
        readable.sort();
        readable.dedup();
        Self {
            program,
            readable,
            ..Self::default()
        }
    }
}

pub fn installed_parts(prefix: &Path) -> Vec<PathBuf> {
    let is_personal =
        prefix.ends_with(".local") || env::home_dir().is_some_and(|home| home == prefix);
    let parts = INSTALLED_PARTS
        .iter()
        .chain((!is_personal).then_some(&"share"));
    parts
        .map(|part| prefix.join(part))
        .filter(|path| path.exists())
        .collect()
}

pub fn beside(program: &Path, name: &str) -> PathBuf {
    program.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// What a trusted program prints.
pub fn ask(program: &Path, arguments: &[&str]) -> Result<String> {
    let argv: Vec<String> = [&*program.to_string_lossy()]
        .iter()
        .chain(arguments)
        .map(|word| (*word).to_owned())
        .collect();
    // Not in the current folder: a submission there could choose the toolchain with a version file.
    let root = program.ancestors().last().unwrap_or(program);
    let run = run_trusted(&argv, root, String::new(), Limits::TOOL)?;
    let complaint = run.stderr.lines().last().unwrap_or_default();
    ensure!(
        run.status == Status::Exited(0),
        "{} does not work ({complaint})",
        program.display()
    );
    Ok(if run.last_turn().is_empty() {
        run.stderr
    } else {
        run.printed()
    })
}
