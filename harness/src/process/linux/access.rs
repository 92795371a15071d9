//! Which paths an isolated program may use.

use std::cell::RefCell;
use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, io};

use anyhow::Result;
use rustix::fs::{Mode, OFlags};

use super::super::Command;
use super::landlock::{self, Grant, Rights};

const SYSTEM: [&str; 13] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/etc/ssl/openssl.cnf",
    "/var/cache/fontconfig",
    "/var/lib/ghc",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];
/// The beginnings of the names in /etc that installed programs need. The rest may hold keys and passwords.
const IN_ETC: &str = include_str!("readable-in-etc.txt");
const DEVICES: [&str; 6] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
    "/dev/tty",
];

pub struct Access {
    abi: u32,
    secrets: Vec<PathBuf>,
    always: Vec<Grant>,
    /// Opened once, for all the runs that name them.
    named: HashMap<PathBuf, Vec<Grant>>,
    /// The rules of the last run on pipes, and the paths that it named. The next run mostly needs the same.
    last: RefCell<Option<LastRules>>,
}

struct LastRules {
    readable: Vec<PathBuf>,
    rules: Rc<OwnedFd>,
}

impl Access {
    pub fn new(abi: u32, secrets: Vec<PathBuf>, own_folders: &[PathBuf]) -> io::Result<Self> {
        let in_etc = fs::read_dir("/etc").into_iter().flatten().flatten();
        let in_etc = in_etc.filter(|entry| {
            IN_ETC
                .lines()
                .any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        let system = SYSTEM
            .iter()
            .map(PathBuf::from)
            .chain(in_etc.map(|entry| entry.path()));
        let mut always: Vec<_> = system
            .flat_map(|path| readable_parts(&path, &secrets))
            .collect();
        always.extend(
            DEVICES
                .iter()
                .filter_map(|device| grant(device.into(), Rights::UseDevice).ok()),
        );
        for folder in own_folders {
            always.push(grant(folder.to_owned(), Rights::OwnTree)?);
        }
        Ok(Self {
            abi,
            secrets,
            always,
            named: HashMap::new(),
            last: RefCell::default(),
        })
    }

    /// Opens what the command names, and drops from its PATH the folders that it will not reach.
    pub fn prepare(&mut self, command: &mut Command) {
        for path in &command.readable {
            if !self.named.contains_key(path) {
                self.named
                    .insert(path.clone(), readable_parts(path, &self.secrets));
            }
        }
        for (_, value) in command
            .environment
            .iter_mut()
            .filter(|(name, _)| name == "PATH")
        {
            let roots = || {
                SYSTEM
                    .iter()
                    .map(Path::new)
                    .chain(command.readable.iter().map(PathBuf::as_path))
            };
            let reachable = env::split_paths(value)
                .filter(|folder| roots().any(|root| folder.starts_with(root)));
            *value = env::join_paths(reachable)
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
        }
    }

    /// The rules for one run of a prepared command.
    pub fn rules(&self, command: &Command, terminal: Option<&OwnedFd>) -> Result<Rc<OwnedFd>> {
        if terminal.is_none()
            && let Some(last) = &*self.last.borrow()
            && last.readable == command.readable
        {
            return Ok(last.rules.clone());
        }
        let terminal = terminal.map(OwnedFd::try_clone).transpose()?;
        let terminal = terminal.map(|descriptor| Grant {
            descriptor,
            rights: Rights::UseDevice,
        });
        let named = command.readable.iter().flat_map(|path| &self.named[path]);
        let grants = self.always.iter().chain(named).chain(&terminal);
        let rules = Rc::new(landlock::rules(self.abi, grants)?);
        if terminal.is_none() {
            self.last.replace(Some(LastRules {
                readable: command.readable.clone(),
                rules: rules.clone(),
            }));
        }
        Ok(rules)
    }
}

fn grant(path: PathBuf, rights: Rights) -> io::Result<Grant> {
    let descriptor = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    Ok(Grant { descriptor, rights })
}

/// Landlock can only allow, so a folder with a secret inside is allowed piece by piece, around the secret.
fn readable_parts(path: &Path, secrets: &[PathBuf]) -> Vec<Grant> {
    let mut grants = Vec::new();
    let mut pending: Vec<_> = path.canonicalize().into_iter().collect();
    while let Some(path) = pending.pop() {
        if secrets.contains(&path) {
            continue;
        }
        if secrets.iter().any(|secret| secret.starts_with(&path)) {
            let inside = fs::read_dir(&path).into_iter().flatten().flatten();
            pending.extend(
                inside
                    .map(|entry| entry.path())
                    .filter(|path| !path.is_symlink()),
            );
        } else {
            let rights = if path.is_dir() {
                Rights::ReadTree
            } else {
                Rights::ReadFile
            };
            grants.extend(grant(path, rights));
        }
    }
    grants
}
