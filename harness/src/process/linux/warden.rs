//! A warden's life: setting up, taking orders, keeping its launchers, and clearing up.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::process::{getpid, getpriority_process, set_child_subreaper, setpriority_process};

use super::super::Command;
use super::super::conversation::Report;
use super::super::folder::remove_tree;
use super::access::Access;
use super::launcher::{Heritage, Launcher, LauncherKind};
use super::resident::{Resident, ResidentKind};
use super::watch::{Starter, Watch};
use super::{Channel, Order, Settings, landlock, namespaces, processors, tree};
use crate::outcome::{Isolation, Limits};

struct Warden {
    settings: Settings,
    heritage: Heritage,
    access: Option<Access>,
    launchers: Vec<(LauncherKind, Launcher)>,
    /// The interpreters that would not start.
    failed: Vec<LauncherKind>,
    /// At most one for builds, and one for a submission's code.
    residents: Vec<Resident>,
    failed_residents: Vec<ResidentKind>,
}

pub fn serve() -> Result<()> {
    let mut channel = Channel::new(UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?));
    let settings: Settings = channel.receive()?;
    let scratch = settings
        .root
        .parent()
        .context("a slot lies in the scratch folder")?
        .to_owned();
    let mut warden = match Warden::set_up(settings) {
        Ok(Some(warden)) => warden,
        Ok(None) => return Ok(()),
        Err(error) => return channel.send(&Err::<(), _>(format!("{error:#}"))),
    };
    let dismissal = warden.take_orders(&mut channel);
    tree::end_children(&[]);
    if dismissal.is_err() {
        // turnmark was killed. Each warden removes its own part, and the last one the rest.
        let _ = remove_tree(&warden.settings.root);
        let _ = std::fs::remove_dir_all(scratch);
    }
    Ok(())
}

impl Warden {
    /// `None` in the process that stays outside the namespaces, when all is over.
    fn set_up(settings: Settings) -> Result<Option<Self>> {
        // Root is exempt from the kernel's limit on processes, so as root the warden must win the CPU from a fork bomb.
        let priority = getpriority_process(None)?;
        let _ = setpriority_process(None, priority - 10);
        if settings.namespaces && !namespaces::enter()? {
            return Ok(None);
        }
        set_child_subreaper(Some(getpid()))?;
        ensure!(
            Path::new("/proc/thread-self/children").exists(),
            "this system's /proc does not list a process's children"
        );
        let mut own_folders = vec![settings.root.join("work"), settings.root.join("tmp")];
        // With no listener to redirect them, semaphores need the real folder.
        let shared = Path::new("/dev/shm");
        let holds_secret = |secret: &PathBuf| secret.starts_with(shared);
        if !settings.filter.listens && shared.is_dir() && !settings.secrets.iter().any(holds_secret)
        {
            own_folders.push(shared.to_owned());
        }
        let abi = landlock::abi().filter(|_| settings.filter.isolate);
        let access = abi
            .map(|abi| Access::new(abi, settings.secrets.clone(), &own_folders))
            .transpose()?;
        let kind = LauncherKind::cold(&Limits::default());
        let heritage = Heritage {
            filter: settings.filter,
            priority,
            processors: processors::settle(settings.home),
        };
        let cold = Launcher::start(&heritage, &kind)?;
        Ok(Some(Self {
            settings,
            heritage,
            access,
            launchers: vec![(kind, cold)],
            failed: Vec::new(),
            residents: Vec::new(),
            failed_residents: Vec::new(),
        }))
    }

    fn take_orders(&mut self, channel: &mut Channel) -> Result<()> {
        let Settings {
            filter, namespaces, ..
        } = self.settings;
        let landlock = landlock::abi().filter(|_| filter.isolate);
        channel.send(&Ok::<_, ()>(Isolation {
            isolated: landlock.is_some() && filter.listens,
            landlock,
            seccomp: filter.isolate,
            namespaces,
        }))?;
        while let Order::Run(command) = channel.receive()? {
            match self.run(command, channel) {
                Ok(report) => channel.send(&Ok::<_, ()>(report))?,
                // After any error the launcher's state is unknown. turnmark will start another warden.
                Err(error) => return channel.send(&Err::<(), _>(format!("{error:#}"))),
            }
        }
        Ok(())
    }

    fn run(&mut self, mut command: Command, channel: &mut Channel) -> Result<Report> {
        if let Some(access) = &mut self.access {
            access.prepare(&mut command);
        }
        let resident = ResidentKind::of(&command).filter(|_| self.settings.filter.listens);
        if let Some(kind) = resident.filter(|kind| !self.failed_residents.contains(kind)) {
            if let Some(report) = self.run_in_resident(&kind, &command, channel)? {
                return Ok(report);
            }
            self.failed_residents.push(kind);
        }
        if let Some(warm) = LauncherKind::warm(&command).filter(|warm| !self.failed.contains(warm))
        {
            if let Ok(index) = self.launcher_for(&warm) {
                if let Some(report) = self.watch(index, &command, channel)? {
                    return Ok(report);
                }
                self.launchers.remove(index);
            }
            self.failed.push(warm);
        }
        let cold = self.launcher_for(&LauncherKind::cold(&command.limits))?;
        self.watch(cold, &command, channel)?
            .context("the launcher process has gone")
    }

    /// `None` if no resident could be set going, so that nothing has run.
    fn run_in_resident(
        &mut self,
        kind: &ResidentKind,
        command: &Command,
        channel: &mut Channel,
    ) -> Result<Option<Report>> {
        let mut resident = self.resident_for(kind, command)?;
        let mut launchers = self.launcher_ids();
        launchers.push(resident.launcher.pid);
        let starter = Starter::Resident(&resident);
        let watched = match Watch::start(starter, launchers, None, command, &self.settings.root) {
            Ok(watch) => Some(
                watch
                    .see_through(channel)?
                    .context("the launcher process has gone")?,
            ),
            Err(_) => None,
        };
        if watched.as_ref().is_some_and(|watched| watched.is_resting)
            && resident.is_tidy(&command.limits)
        {
            resident.tenant = command.tenant;
            self.residents.push(resident);
        } else {
            tree::end_children(&self.launcher_ids());
        }
        Ok(watched.map(|watched| watched.report))
    }

    /// Takes the resident that may do this command, or else ends the one in its place and starts another.
    fn resident_for(&mut self, kind: &ResidentKind, command: &Command) -> Result<Resident> {
        let is_in_its_place =
            |resident: &Resident| resident.tenant.is_some() == command.tenant.is_some();
        if let Some(index) = self.residents.iter().position(is_in_its_place) {
            let resident = self.residents.swap_remove(index);
            if resident.kind == *kind && resident.may_serve(command.tenant) {
                return Ok(resident);
            }
            tree::end_children(&self.launcher_ids());
        }
        let cold = LauncherKind::cold(&command.limits);
        let launcher = Launcher::start(&self.heritage, &cold)?;
        Resident::start(
            launcher,
            kind.clone(),
            self.access.as_ref(),
            command,
            &self.settings.root,
        )
    }

    fn launcher_ids(&self) -> Vec<i32> {
        let shared = self.launchers.iter().map(|(_, launcher)| launcher);
        let own = self.residents.iter().map(|resident| &resident.launcher);
        shared.chain(own).map(|launcher| launcher.pid).collect()
    }

    /// The index of the launcher of this kind, which is started if there is none.
    fn launcher_for(&mut self, kind: &LauncherKind) -> Result<usize> {
        if let Some(index) = self.launchers.iter().position(|(known, _)| known == kind) {
            return Ok(index);
        }
        let launcher = Launcher::start(&self.heritage, kind)?;
        self.launchers.push((kind.clone(), launcher));
        Ok(self.launchers.len() - 1)
    }

    /// `None` if the launcher ended before it started the program.
    fn watch(
        &self,
        index: usize,
        command: &Command,
        channel: &mut Channel,
    ) -> Result<Option<Report>> {
        let watch = Watch::start(
            Starter::Launcher(&self.launchers[index].1),
            self.launcher_ids(),
            self.access.as_ref(),
            command,
            &self.settings.root,
        )?;
        Ok(watch.see_through(channel)?.map(|watched| watched.report))
    }
}
