//! The Linux backend.
//!
//! ```text
//! turnmark ── JSON lines ── warden ── packets ── launcher ── fork ── program
//!                             └────── terminal or pipes; seccomp notifications ──┘
//! ```
//!
//! Each slot has a *warden*: a small process, in namespaces of its own where that is allowed, which watches one run at
//! a time, adopts its orphans, and clears up if turnmark dies. A *launcher* has given up its privileges and carries the
//! seccomp filter; it is turnmark again, or a warm interpreter. For each request its fork enters the run's Landlock
//! rules and becomes the program. What is slow is thus paid once a slot, not once a run.
//! A *resident* is a program, with a launcher to itself, that stays for the next run.

mod access;
mod bpf;
mod calls;
mod filter;
mod landlock;
mod launcher;
mod meter;
mod namespaces;
mod packet;
mod processors;
mod resident;
mod spawn;
mod streams;
mod tree;
mod waiting;
mod warden;
mod watch;

use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::filter::Filter;
use super::Command;
use super::conversation::{Backend, Reply, Report};
use crate::outcome::Isolation;

const WARDEN: &str = "turnmark-warden";
const LAUNCHER: &str = "turnmark-launcher";
const NO_LANDLOCK: &str = "this kernel has no Landlock (it needs Linux 5.13, with `landlock` in the `lsm=` boot \
                           option, and a container that allows it)";

pub fn serve_as_helper() -> Option<u8> {
    let result = match std::env::args_os().next()?.to_str()? {
        WARDEN => warden::serve(),
        LAUNCHER => launcher::serve(),
        _ => return None,
    };
    Some(result.map_or(2, |()| 0))
}

/// Starts wardens, and remembers them so that all can be ended.
#[derive(Clone)]
pub struct Wardens {
    settings: Settings,
    /// The processor of each of the first wardens.
    homes: Vec<usize>,
    started: Arc<Mutex<Vec<(UnixStream, Child)>>>,
}

pub struct Warden {
    channel: Channel,
    home: Option<usize>,
}

/// The best that this system allows.
pub struct Probed {
    pub wardens: Wardens,
    pub first: Warden,
    pub isolation: Isolation,
    /// Why programs are not fully isolated, and what to change.
    pub shortfall: Option<String>,
}

/// The first message to a warden.
#[derive(Clone, Serialize, Deserialize)]
struct Settings {
    filter: Filter,
    namespaces: bool,
    secrets: Vec<PathBuf>,
    /// The slot's folder, directly inside the scratch folder.
    root: PathBuf,
    /// The processor to which the warden and its launchers keep.
    home: Option<usize>,
}

#[derive(Serialize, Deserialize)]
enum Order<C> {
    Run(C),
    /// Unlike a closed channel, this says that turnmark lives and will remove the scratch folder itself.
    Leave,
}

impl Wardens {
    /// Finds out what this system allows by trying it.
    pub fn probe(isolate: bool, secrets: Vec<PathBuf>, root: &Path, jobs: usize) -> Result<Probed> {
        let attempt = |listens, namespaces| {
            let wardens = Self {
                settings: Settings {
                    filter: Filter { isolate, listens },
                    namespaces,
                    secrets: secrets.clone(),
                    root: root.to_owned(),
                    home: None,
                },
                homes: processors::homes(jobs),
                started: Arc::default(),
            };
            let (first, isolation) = wardens.start(root).inspect_err(|_| wardens.dismiss_all())?;
            let shortfall = isolation.landlock.is_none().then(|| NO_LANDLOCK.into());
            anyhow::Ok(Probed {
                wardens,
                first,
                isolation,
                shortfall,
            })
        };
        let best = |listens| attempt(listens, isolate).or_else(|_| attempt(listens, false));
        best(true).or_else(|refusal| {
            // With no Landlock to keep, the portable backend does as well and asks less of the system.
            let Some(Ok(probed)) = landlock::abi().map(|_| best(false)) else {
                return Err(refusal);
            };
            let shortfall = format!(
                "{refusal:#}. Landlock still keeps programs from reading and writing your files, \
                 but not from changing their modes and dates or from using local sockets"
            );
            Ok(Probed {
                shortfall: Some(shortfall),
                ..probed
            })
        })
    }

    pub fn start(&self, root: &Path) -> Result<(Warden, Isolation)> {
        let (ours, theirs) = UnixStream::pair()?;
        // In its own group, so that it outlives a Ctrl-C for long enough to clear up.
        let child = helper(WARDEN, theirs.into())
            .process_group(0)
            .spawn()
            .context("cannot start a warden process")?;
        let mut started = self.started.lock().unwrap_or_else(PoisonError::into_inner);
        let home = self.homes.get(started.len()).copied();
        started.push((ours.try_clone()?, child));
        drop(started);
        let mut warden = Warden {
            channel: Channel::new(ours),
            home,
        };
        let isolation = warden.ask(&Settings {
            root: root.to_owned(),
            home,
            ..self.settings.clone()
        })?;
        Ok((warden, isolation))
    }

    /// Returns once every warden, and so every program, is gone.
    pub fn dismiss_all(&self) {
        let mut started = self.started.lock().unwrap_or_else(PoisonError::into_inner);
        for (socket, _) in started.iter() {
            let _ = socket.shutdown(Shutdown::Both);
        }
        for (_, mut child) in started.drain(..) {
            let _ = child.wait();
        }
    }
}

impl Warden {
    fn ask<T: DeserializeOwned>(&mut self, message: &impl Serialize) -> Result<T> {
        let exchange = || {
            self.channel
                .send(message)
                .and_then(|()| self.channel.receive())
        };
        let answer: Result<T, String> = processors::while_at(self.home, exchange)
            .context("the process that watches the program has gone")?;
        answer.map_err(|why| anyhow!(why))
    }
}

impl Backend for Warden {
    fn start(&mut self, command: &Command) -> Result<Report> {
        self.ask(&Order::Run(command))
    }

    fn reply(&mut self, reply: Reply) -> Result<Report> {
        self.ask(&reply)
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        let _ = self.channel.send(&Order::<()>::Leave);
    }
}

/// This binary under another name, with `socket` as its standard input and nothing else of ours.
fn helper(name: &str, socket: OwnedFd) -> std::process::Command {
    let mut command = std::process::Command::new("/proc/self/exe");
    command
        .arg0(name)
        .env_clear()
        .current_dir("/")
        .stdin(socket)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command.envs(
        std::env::var_os(landlock::NEWEST_ABI_VARIABLE)
            .map(|abi| (landlock::NEWEST_ABI_VARIABLE, abi)),
    );
    command
}

/// JSON lines between turnmark and a warden.
struct Channel(BufReader<UnixStream>);

impl Channel {
    fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    fn send(&mut self, message: &impl Serialize) -> Result<()> {
        let mut bytes = serde_json::to_vec(message)?;
        bytes.push(b'\n');
        Ok(self.0.get_mut().write_all(&bytes)?)
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut bytes = Vec::new();
        self.0.read_until(b'\n', &mut bytes)?;
        Ok(serde_json::from_slice(&bytes)?)
    }
}

/// The result of a system call made through libc.
fn checked(result: impl Into<i64>) -> std::io::Result<i64> {
    Some(result.into())
        .filter(|value| *value >= 0)
        .ok_or_else(std::io::Error::last_os_error)
}
