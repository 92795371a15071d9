//! The pool of slots, the scratch folder that holds them, and ending both cleanly.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::ThreadId;
use std::{fs, thread};

use anyhow::{Context, Result, bail};

use super::conversation::{Backend, converse};
use super::folder::remove_tree;
use super::portable::{self, Portable};
use super::workspace::{Dating, Workspace};
use super::{Command, Run, Status, Typist};
use crate::outcome::{File, Files, Isolation, Limit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Policy {
    /// Isolate where this system can; otherwise say so and go on
    Auto,
    /// Refuse to run anything unless it is isolated
    Required,
    /// Run programs with your own rights
    None,
}

pub struct Runner {
    scratch: PathBuf,
    idle: Mutex<Vec<Equipment>>,
    made: AtomicUsize,
    halted: Arc<AtomicBool>,
    isolation: Isolation,
    shortfall: Option<String>,
    /// `None` when the portable backend is in use.
    #[cfg(target_os = "linux")]
    wardens: Option<super::linux::Wardens>,
}

/// Somewhere to run one program at a time. Dropping it hands it back.
pub struct Slot<'a> {
    runner: &'a Runner,
    equipment: Option<Equipment>,
    sound: bool,
}

struct Equipment {
    workspace: Workspace,
    backend: Box<dyn Backend>,
    /// A thread mostly goes on with the same submission, which may have a resident here.
    last_user: ThreadId,
}

impl Runner {
    /// No isolated program can read `secrets`, even where they lie inside a folder that it may read.
    pub fn new(policy: Policy, secrets: &[PathBuf], jobs: usize) -> Result<Self> {
        #[cfg(unix)]
        super::ceilings::lift();
        let mut halt = super::interrupt::held();
        let scratch = tempfile::Builder::new().prefix("turnmark-").tempdir();
        let scratch = scratch.context("cannot make a temporary folder")?.keep();
        let scratch = if cfg!(unix) {
            scratch.canonicalize()?
        } else {
            scratch
        };
        super::folder::set_mode(&scratch, 0o700)?;
        let mut runner = Self {
            idle: Mutex::default(),
            made: AtomicUsize::new(0),
            halted: Arc::default(),
            isolation: Isolation::default(),
            shortfall: Some("isolation needs Linux".into()),
            #[cfg(target_os = "linux")]
            wardens: None,
            scratch,
        };
        runner.choose_backend(policy, secrets, jobs)?;
        *halt = Some(Box::new(runner.halter()));
        match (policy, &runner.shortfall) {
            (Policy::Required, Some(why)) => bail!(
                "programs cannot be isolated here: {why}.\nIf you trust the code that you are marking, pass `--isolation auto`."
            ),
            (Policy::None, _) => runner.shortfall = None,
            _ => {}
        }
        Ok(runner)
    }

    pub fn isolation(&self) -> &Isolation {
        &self.isolation
    }

    /// Why programs are not isolated, if they were meant to be.
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }

    /// Whether the backend sees a program read. If not, a program should announce that itself where it can.
    pub fn sees_reads(&self) -> bool {
        #[cfg(target_os = "linux")]
        return self.wardens.is_some();
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// Writes files of our own that programs may be allowed to read, and gives their folder.
    pub fn install(&self, name: &str, files: &Files) -> Result<PathBuf> {
        self.park_if_halted();
        let mut workspace = Workspace::create(self.scratch.join(name))?;
        workspace.lay(files, Dating::Same)?;
        Ok(workspace.work)
    }

    pub fn slot(&self) -> Result<Slot<'_>> {
        self.park_if_halted();
        let mut equipment = (self.take_idle())
            .map_or_else(|| self.new_equipment(), Ok)
            .inspect_err(|_| self.park_if_halted())?;
        equipment.last_user = thread::current().id();
        Ok(Slot {
            runner: self,
            equipment: Some(equipment),
            sound: true,
        })
    }

    fn take_idle(&self) -> Option<Equipment> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let user = thread::current().id();
        let own = idle
            .iter()
            .rposition(|equipment| equipment.last_user == user);
        own.map(|index| idle.remove(index)).or_else(|| idle.pop())
    }

    /// What to call on Ctrl-C, before exiting: it ends every program and removes the scratch folder.
    fn halter(&self) -> impl Fn() + Send + 'static + use<> {
        let (halted, scratch) = (self.halted.clone(), self.scratch.clone());
        #[cfg(target_os = "linux")]
        let wardens = self.wardens.clone();
        move || {
            halted.store(true, Ordering::SeqCst);
            #[cfg(target_os = "linux")]
            wardens.iter().for_each(super::linux::Wardens::dismiss_all);
            portable::end_all();
            // A thread may still be laying files.
            for _ in 0..100 {
                if remove_tree(&scratch).is_ok() || !scratch.exists() {
                    break;
                }
                thread::sleep(std::time::Duration::from_millis(5));
            }
        }
    }

    #[cfg(target_os = "linux")]
    fn choose_backend(&mut self, policy: Policy, secrets: &[PathBuf], jobs: usize) -> Result<()> {
        if std::env::var_os("TURNMARK_PORTABLE").is_some() {
            self.shortfall = Some("TURNMARK_PORTABLE is set".into());
            return Ok(());
        }
        let secrets = secrets
            .iter()
            .cloned()
            .chain(std::env::home_dir())
            .chain([self.scratch.clone()]);
        let secrets = secrets
            .filter_map(|secret| secret.canonicalize().ok())
            .collect();
        let workspace = self.new_workspace()?;
        match super::linux::Wardens::probe(policy != Policy::None, secrets, &workspace.root, jobs) {
            Ok(probed) => {
                self.shortfall = probed.shortfall;
                self.wardens = Some(probed.wardens);
                self.isolation = probed.isolation;
                self.idle = Mutex::new(vec![Equipment::new(workspace, probed.first)]);
            }
            Err(error) => self.shortfall = Some(format!("{error:#}")),
        }
        Ok(())
    }

    #[cfg(not(target_os = "linux"))]
    fn choose_backend(
        &mut self,
        _policy: Policy,
        _secrets: &[PathBuf],
        _jobs: usize,
    ) -> Result<()> {
        Ok(())
    }

    fn new_workspace(&self) -> Result<Workspace> {
        let number = self.made.fetch_add(1, Ordering::Relaxed);
        Workspace::create(self.scratch.join(format!("{number:03}")))
            .context("cannot make a working folder")
    }

    fn new_equipment(&self) -> Result<Equipment> {
        let workspace = self.new_workspace()?;
        #[cfg(target_os = "linux")]
        if let Some(wardens) = &self.wardens {
            let (warden, _) = wardens.start(&workspace.root)?;
            return Ok(Equipment::new(workspace, warden));
        }
        Ok(Equipment::new(workspace, Portable::default()))
    }

    /// After Ctrl-C every failure is our own doing, and must not be recorded as a result.
    fn park_if_halted(&self) {
        while self.halted.load(Ordering::SeqCst) {
            thread::park();
        }
    }
}

impl Equipment {
    fn new(workspace: Workspace, backend: impl Backend + 'static) -> Self {
        Self {
            workspace,
            backend: Box::new(backend),
            last_user: thread::current().id(),
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.idle = Mutex::default();
        #[cfg(target_os = "linux")]
        self.wardens
            .iter()
            .for_each(super::linux::Wardens::dismiss_all);
        let _ = remove_tree(&self.scratch).or_else(|_| fs::remove_dir_all(&self.scratch));
    }
}

impl Slot<'_> {
    pub fn work(&self) -> &Path {
        &self.workspace().work
    }

    pub fn temporary(&self) -> &Path {
        &self.workspace().temporary
    }

    /// Makes the working folder a fresh copy of `files`.
    pub fn lay(&mut self, files: &Files) -> Result<()> {
        self.lay_dated(files, Dating::Same)
    }

    /// As `lay`, but whatever was compiled before is older than the rest, so that `make` builds it again from its source.
    pub fn lay_to_build(&mut self, files: &Files) -> Result<()> {
        self.lay_dated(files, Dating::CompiledFirst)
    }

    fn lay_dated(&mut self, files: &Files, dating: Dating) -> Result<()> {
        self.attempt(|Equipment { workspace, .. }| {
            workspace.lay(files, dating).with_context(|| {
                format!(
                    "cannot copy the submission into {}",
                    std::env::temp_dir().display()
                )
            })
        })
    }

    /// Keeps a file of ours outside the program's folders, and gives the folder that holds just that file.
    pub fn put_aside(&mut self, name: &str, file: &File) -> Result<PathBuf> {
        self.attempt(|equipment| Ok(equipment.workspace.put_aside(name, file)?))
    }

    /// An error means that this machine, and not the program, may be why the run would fail.
    pub fn run(&mut self, mut command: Command, typist: &mut dyn Typist) -> Result<Run> {
        #[cfg(unix)]
        super::ceilings::check(&command.limits)?;
        self.attempt(
            |Equipment {
                 workspace, backend, ..
             }| {
                command.plan = typist.plan();
                let allowed = command.limits.disk;
                command.limits.disk += workspace.laid_bytes();
                let mut run = converse(backend.as_mut(), &command, typist)?;
                let growth = workspace.growth();
                if growth > allowed {
                    run.status = Status::Exceeded(Limit::Disk);
                } else {
                    super::space::check(&workspace.root, &run, allowed - growth)?;
                }
                #[cfg(unix)]
                super::ceilings::check_complaint(&run)?;
                Ok(run)
            },
        )
    }

    /// The files that the last run made or changed; `None` if they hold more than `most` bytes.
    pub fn changes(&self, most: u64) -> Result<Option<Files>> {
        self.workspace()
            .changes(most)
            .inspect_err(|_| self.runner.park_if_halted())
            .context("cannot read what was written")
    }

    fn workspace(&self) -> &Workspace {
        &self
            .equipment
            .as_ref()
            .expect("a slot holds its equipment until it is dropped")
            .workspace
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut Equipment) -> Result<T>) -> Result<T> {
        self.runner.park_if_halted();
        let result = action(
            self.equipment
                .as_mut()
                .expect("a slot holds its equipment until it is dropped"),
        );
        self.runner.park_if_halted();
        self.sound &= result.is_ok();
        result
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        // After an error the backend may be in mid-run, so it is not lent again.
        if self.sound && !thread::panicking() {
            self.runner
                .idle
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(self.equipment.take());
        }
    }
}
