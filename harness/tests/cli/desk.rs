//! A temporary folder in which a test lays out files and runs turnmark.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const TURNMARK: &str = env!("CARGO_BIN_EXE_turnmark");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Where `.ci/install` puts the programs of a package.
#[cfg(target_os = "linux")]
pub fn installed_folder(package: &str) -> PathBuf {
    let cache = std::env::var_os("XDG_CACHE_HOME")
        .map_or(std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    cache.join(format!("turnmark/{package}/bin"))
}

/// A program of a package that `.ci/install` fetched, or else the one on the PATH.
#[cfg(target_os = "linux")]
pub fn installed(package: &str, program: &str) -> PathBuf {
    which::which(installed_folder(package).join(program))
        .or_else(|_| which::which(program))
        .unwrap_or_else(|_| panic!("this test needs {program}: run .ci/test"))
}

pub struct Desk {
    folder: TempDir,
    variables: Vec<(String, String)>,
}

impl Desk {
    pub fn new() -> Self {
        Self {
            folder: tempfile::Builder::new().prefix("desk").tempdir().unwrap(),
            variables: Vec::new(),
        }
    }

    /// `suite/q.toml` with one case named `only`, for the program `main`; and one file in `work/`.
    pub fn with_case(case: &str, file: &str, source: &str) -> Self {
        let question = format!("program = \"main\"\n[[case]]\nname = \"only\"\n{case}\n");
        Self::new()
            .file("suite/q.toml", question)
            .file(&format!("work/{file}"), source)
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn turnmark(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(TURNMARK);
        command
            .current_dir(self.folder.path())
            .args(arguments)
            .envs(self.variables.clone());
        command.timeout(std::time::Duration::from_secs(300));
        command
    }

    /// The staff's JSON result of `run suite work`.
    pub fn result(&self, more: &[&str]) -> Value {
        let arguments = [
            &["run", "suite", "work", "--format=json", "--audience=staff"],
            more,
        ]
        .concat();
        let output = self.turnmark(&arguments).output().unwrap();
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    }

    /// Asserts the first case's verdict, and that its message holds each of `words`. Python runs warm and cold.
    #[track_caller]
    pub fn expect(&self, verdict: &str, words: &[&str]) {
        let result = self.result(&[]);
        let case = &result["questions"][0]["cases"][0];
        assert_eq!(case["verdict"], verdict, "{case:#}");
        for word in words {
            assert!(
                case["message"].as_str().unwrap().contains(word),
                "no {word:?} in {case:#}"
            );
        }
        if self.path("work/main.py").exists() {
            let cold = &self.result(&["--cold"])["questions"][0]["cases"][0];
            assert_eq!(
                [&cold["verdict"], &cold["message"]],
                [&case["verdict"], &case["message"]],
                "cold, then warm"
            );
        }
    }
}
