//! Which paths an isolated program may use.

use std::cell::RefCell;
use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, io};

use rustix::fs::{Mode, OFlags};

use super::super::Command;
use super::landlock::{OWN_TREE, READ_ONE_FILE, READ_TREE, Ruleset, USE_DEVICE};

const SYSTEM: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];
/// The beginnings of the names in /etc that toolchains need. The rest may hold keys and passwords.
const IN_ETC: [&str; 12] = [
    "ld.so.",
    "ld-musl",
    "alternatives",
    "java",
    "python",
    "perl",
    "terminfo",
    "passwd",
    "group",
    "nsswitch.conf",
    "mime.types",
    "crypto-policies",
];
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
    last: RefCell<Option<(Vec<PathBuf>, Rc<OwnedFd>)>>,
}

struct Grant {
    descriptor: OwnedFd,
    rights: u64,
}

impl Access {
    pub fn new(abi: u32, secrets: Vec<PathBuf>, own_folders: [&Path; 2]) -> io::Result<Self> {
        let in_etc = fs::read_dir("/etc").into_iter().flatten().flatten();
        let in_etc = in_etc.filter(|entry| {
            IN_ETC
                .iter()
                .any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        let system = SYSTEM
            .iter()
            .chain(&["/etc/ssl/openssl.cnf"])
            .map(PathBuf::from)
            .chain(in_etc.map(|entry| entry.path()));
        let mut always: Vec<_> = system
            .flat_map(|path| readable_parts(&path, &secrets))
            .collect();
        always.extend(
            DEVICES
                .iter()
                .filter_map(|device| Grant::open(device.into(), USE_DEVICE).ok()),
        );
        for folder in own_folders {
            always.push(Grant::open(folder.to_owned(), OWN_TREE)?);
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
    pub fn rules(&self, command: &Command, terminal: Option<&OwnedFd>) -> io::Result<Rc<OwnedFd>> {
        if let Some((_, rules)) = self
            .last
            .borrow()
            .as_ref()
            .filter(|last| terminal.is_none() && last.0 == command.readable)
        {
            return Ok(rules.clone());
        }
        let ruleset = Ruleset::new(self.abi)?;
        for grant in self
            .always
            .iter()
            .chain(command.readable.iter().flat_map(|path| &self.named[path]))
        {
            ruleset.allow(&grant.descriptor, grant.rights)?;
        }
        terminal
            .iter()
            .try_for_each(|terminal| ruleset.allow(terminal, USE_DEVICE))?;
        let rules = Rc::new(ruleset.descriptor);
        if terminal.is_none() {
            self.last
                .replace(Some((command.readable.clone(), rules.clone())));
        }
        Ok(rules)
    }
}

impl Grant {
    fn open(path: PathBuf, rights: u64) -> io::Result<Self> {
        let descriptor = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        Ok(Self { descriptor, rights })
    }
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
                READ_TREE
            } else {
                READ_ONE_FILE
            };
            grants.extend(Grant::open(path, rights));
        }
    }
    grants
}
