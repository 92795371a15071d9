//! The files that go into a bundle, and the refusal to give students one that is not theirs to see.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use toml::{Table, Value};

use crate::outcome::{File, Files};
use crate::process::is_executable;
use crate::submission::{is_cache, is_clutter};
use crate::suite::{SAMPLES, STARTER, Suite, inner_name, matching_jars};

/// Stops a link that leads back to its own folder.
const DEEPEST: usize = 32;

/// Every path here is canonical, so that no link or `..` hides what a file is.
pub struct Contents<'a> {
    pub is_public: bool,
    suite: &'a Suite,
    folder: PathBuf,
    /// The reference, the samples, and the TOML as written.
    secrets: Vec<PathBuf>,
    /// The input and output files of the cases that are left out, and of those that are kept.
    withheld: BTreeSet<PathBuf>,
    named: BTreeSet<PathBuf>,
    taken: BTreeSet<PathBuf>,
    files: Files,
    warnings: BTreeSet<String>,
}

impl<'a> Contents<'a> {
    pub fn new(suite: &'a Suite, is_public: bool) -> Result<Self> {
        let folder = suite.folder.canonicalize()?;
        let is_toml = |path: &PathBuf| {
            path.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
        };
        let written = fs::read_dir(&folder)?
            .flatten()
            .map(|entry| entry.path())
            .filter(is_toml);
        let written = written.filter(|path| {
            path.canonicalize()
                .is_ok_and(|path| suite.own_paths.contains(&path))
        });
        let reference = suite
            .reference
            .iter()
            .map(|reference| reference.path.clone());
        let secrets = written
            .chain(reference)
            .chain([folder.join(SAMPLES)])
            .flat_map(|path| path.canonicalize());
        // A reference that lies around the suite, as `path = ".."` does, says nothing about the suite's own files.
        let secrets = secrets.filter(|path| !folder.starts_with(path)).collect();

        Ok(Self {
            is_public,
            suite,
            folder,
            secrets,
            withheld: BTreeSet::new(),
            named: BTreeSet::new(),
            taken: BTreeSet::new(),
            files: Files::new(),
            warnings: BTreeSet::new(),
        })
    }

    /// Takes the files that a table names, and points it at the copies.
    pub fn carry(&mut self, table: &mut Table) -> Result<()> {
        self.named.extend(self.inputs_and_outputs(table));
        for (key, value) in table.iter_mut() {
            match (key.as_str(), value) {
                (key, Value::String(path)) if key.ends_with("_file") => {
                    *path = self.relocate(path)?
                }
                ("support", Value::Array(paths)) => {
                    for path in paths.iter_mut() {
                        *path = self.relocate(path.as_str().unwrap_or_default())?.into();
                    }
                    // Nothing is left of what held only hidden tests.
                    paths.retain(|path| {
                        let path = path.as_str().unwrap_or_default();
                        self.files
                            .keys()
                            .any(|name| Path::new(name).starts_with(path))
                    });
                }
                ("checker" | "player", Value::Array(words)) => words
                    .iter_mut()
                    .try_for_each(|word| self.command_word(key, word))?,
                ("classpath", Value::Array(entries)) => *entries = self.classpath(entries)?,
                ("expect_files", Value::Table(files)) => {
                    for (_, expected) in files.iter_mut() {
                        if let Some(Value::String(path)) = expected.get_mut("file") {
                            *path = self.relocate(path)?;
                        }
                    }
                }
                ("allow_read", Value::Array(paths)) => {
                    paths.retain(|path| {
                        path.as_str()
                            .is_some_and(|path| Path::new(path).is_absolute())
                    });
                    let warning = "`allow_read` keeps only absolute paths, which must exist wherever the bundle is used";
                    self.warnings.insert(warning.into());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes note of a case that is left out.
    pub fn withhold(&mut self, case: &Table) {
        self.withheld.extend(self.inputs_and_outputs(case));
    }

    /// README.md, the pictures that it shows, and the starter files.
    pub fn add_handout(&mut self) -> Result<()> {
        let pictures = Regex::new(r"!\[[^\]]*\]\(([^)\s]+)")?;
        for (name, path) in entries(&self.folder)? {
            if name.eq_ignore_ascii_case("README.md") {
                self.add(&name, &path)?;
                let text = self.files[&name].text().into_owned();
                for picture in pictures.captures_iter(&text) {
                    if inner_name(&picture[1]).is_ok() && self.folder.join(&picture[1]).is_file() {
                        self.relocate(&picture[1])?;
                    }
                }
            } else if name == STARTER {
                let mut own = entries(&path)?
                    .into_iter()
                    .filter(|(name, path)| !is_clutter(name) && !is_cache(path));
                own.try_for_each(|(name, path)| self.add(&name, &path))?;
            }
        }
        Ok(())
    }

    /// For a platform: what a checker or player may open or import without naming it.
    pub fn add_the_rest(&mut self) -> Result<()> {
        let mut runs = self
            .suite
            .cases()
            .filter_map(|(_, case)| case.trial.run_case());
        if runs.all(|run| run.trusted_commands().next().is_none()) {
            return Ok(());
        }
        for (name, path) in entries(&self.folder)? {
            let is_other =
                name.starts_with('.') || name == STARTER || is_clutter(&name) || is_cache(&path);
            if !is_other
                && !self.files.contains_key(&name)
                && !self.secrets.contains(&path.canonicalize()?)
            {
                self.add(&name, &path)?;
            }
        }
        Ok(())
    }

    /// Takes a file, or a folder with all that is in it.
    pub fn add(&mut self, name: &str, path: &Path) -> Result<()> {
        let context = || format!("cannot read {}", path.display());
        let real = path.canonicalize().with_context(context)?;
        ensure!(
            name.matches('/').count() <= DEEPEST,
            "{} has folders over {DEEPEST} deep",
            path.display()
        );
        if real.is_dir() {
            return entries(path)?
                .into_iter()
                .try_for_each(|(inner, path)| self.add(&format!("{name}/{inner}"), &path));
        }
        let file = File::new(fs::read(&real).with_context(context)?);
        let executable = is_executable(&real, &real.metadata()?);
        let mut file = Some(File { executable, ..file });
        if self.is_public {
            file = file.and_then(|file| self.suite.redactions.public_version(name, file));
        }
        let Some(file) = file else { return Ok(()) };
        self.taken.insert(real);
        self.put(name, file)
    }

    pub fn put(&mut self, name: &str, file: File) -> Result<()> {
        let earlier = self.files.insert(name.to_owned(), file.clone());
        ensure!(
            earlier.is_none_or(|earlier| earlier.bytes == file.bytes),
            "two different files would both be {name}"
        );
        Ok(())
    }

    pub fn finish(self) -> Result<(Files, Vec<String>)> {
        for path in self.taken.iter().filter(|_| self.is_public) {
            let whose = if self.secrets.iter().any(|secret| path.starts_with(secret)) {
                "is part of the reference, the samples or the suite's TOML"
            } else if self.withheld.contains(path) && !self.named.contains(path) {
                "belongs to a case that is not public"
            } else {
                continue;
            };
            let name = path.strip_prefix(&self.folder).unwrap_or(path).display();
            bail!(
                "students would get {name}, which {whose}. Give the public cases files of their own"
            );
        }
        Ok((self.files, self.warnings.into_iter().collect()))
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.insert(warning);
    }

    /// The suite's own jars come along, each by its name. Any other entry is for the other machine to find.
    fn classpath(&mut self, entries: &[Value]) -> Result<Vec<Value>> {
        let mut carried = Vec::new();
        for written in entries.iter().filter_map(Value::as_str) {
            let jars = matching_jars(&self.folder, written);
            if Path::new(written).is_absolute() || jars.is_empty() {
                self.warn(format!(
                    "`classpath` has {written}, which must exist wherever the bundle is used"
                ));
                carried.push(written.into());
                continue;
            }
            for jar in jars {
                let relative = jar.strip_prefix(&self.folder)?.to_string_lossy();
                carried.push(self.relocate(&relative)?.into());
            }
        }
        Ok(carried)
    }

    /// One word of the command that `key` holds.
    fn command_word(&mut self, key: &str, word: &mut Value) -> Result<()> {
        let Value::String(word) = word else {
            return Ok(());
        };
        if Path::new(word).is_relative() && self.folder.join(&word).is_file() {
            let name = self.relocate(word)?;
            if self.is_public {
                self.warnings.insert(format!(
                    "a public case has a {key}, so students get {name}, comments and all"
                ));
            }
            *word = if inner_name(word).is_ok() {
                word.clone()
            } else {
                format!("./{name}")
            };
        }
        Ok(())
    }

    /// A file from outside the suite goes to the top of the bundle.
    fn relocate(&mut self, written: &str) -> Result<String> {
        let path = self.folder.join(written);
        let name = inner_name(written).unwrap_or_else(|_| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        });
        self.add(&name, &path)?;
        Ok(name)
    }

    fn inputs_and_outputs(&self, case: &Table) -> Vec<PathBuf> {
        let written = case
            .iter()
            .filter(|(key, _)| key.ends_with("_file"))
            .map(|(_, path)| path);
        let files = case
            .get("expect_files")
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(Table::values);
        written
            .chain(files.filter_map(|expected| expected.get("file")))
            .filter_map(Value::as_str)
            .flat_map(|path| self.folder.join(path).canonicalize())
            .collect()
    }
}

fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let listing = fs::read_dir(folder)
        .with_context(|| format!("cannot read {}", folder.display()))?
        .flatten();
    let named = listing.map(|entry| {
        (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        )
    });
    Ok(named.collect())
}
