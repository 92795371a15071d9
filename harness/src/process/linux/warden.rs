//! A warden's life: setting up, taking orders, keeping its launchers, and clearing up.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustix::process::{getpid, getpriority_process, set_child_subreaper, setpriority_process};

use super::super::Command;
use super::super::conversation::Report;
use super::super::folder::remove_tree;
use super::access::Access;
use super::launcher::{Kind, Launcher};
use super::watch::Watch;
use super::{Line, Order, Terms, landlock, namespaces, tree};
use crate::outcome::{Isolation, Limits};

struct Warden {
    terms: Terms,
    priority: i32,
    access: Option<Access>,
    launchers: Vec<(Kind, Launcher)>,
    /// The interpreters that would not start.
    failed: Vec<Kind>,
}

pub fn serve() -> Result<()> {
    let mut line = Line::new(UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?));
    let terms: Terms = line.receive()?;
    let scratch = terms
        .root
        .parent()
        .context("a slot lies in the scratch folder")?
        .to_owned();
    let mut warden = match Warden::set_up(terms) {
        Ok(Some(warden)) => warden,
        Ok(None) => return Ok(()),
        Err(error) => return line.send(&Err::<(), _>(format!("{error:#}"))),
    };
    let dismissal = warden.take_orders(&mut line);
    end_all_children();
    if dismissal.is_err() {
        // turnmark was killed. Each warden removes its own part, and the last one the rest.
        let _ = remove_tree(&warden.terms.root);
        let _ = std::fs::remove_dir_all(scratch);
    }
    Ok(())
}

impl Warden {
    /// `None` in the process that stays outside the namespaces, when all is over.
    fn set_up(terms: Terms) -> Result<Option<Self>> {
        // Root is exempt from the kernel's limit on processes, so as root the warden must win the CPU from a fork bomb.
        let priority = getpriority_process(None)?;
        let _ = setpriority_process(None, priority - 10);
        if terms.namespaces && !namespaces::enter()? {
            return Ok(None);
        }
        set_child_subreaper(Some(getpid()))?;
        ensure!(
            Path::new("/proc/thread-self/children").exists(),
            "this system's /proc does not list a process's children"
        );
        let own_folders = [terms.root.join("work"), terms.root.join("tmp")];
        let abi = landlock::abi().filter(|_| terms.isolate);
        let access = abi
            .map(|abi| {
                Access::new(
                    abi,
                    terms.secrets.clone(),
                    [&own_folders[0], &own_folders[1]],
                )
            })
            .transpose()?;
        let kind = Kind::cold(&Limits::default());
        let cold = Launcher::start(terms.isolate, priority, &kind)?;
        Ok(Some(Self {
            terms,
            priority,
            access,
            launchers: vec![(kind, cold)],
            failed: Vec::new(),
        }))
    }

    fn take_orders(&mut self, line: &mut Line) -> Result<()> {
        let Terms {
            isolate,
            namespaces,
            ..
        } = self.terms;
        let landlock = landlock::abi().filter(|_| isolate);
        line.send(&Ok::<_, ()>(Isolation {
            isolated: landlock.is_some(),
            landlock,
            seccomp: isolate,
            namespaces,
        }))?;
        while let Order::Run(command) = line.receive()? {
            match self.run(command, line) {
                Ok(report) => line.send(&Ok::<_, ()>(report))?,
                // After any error the launcher's state is unknown. turnmark will start another warden.
                Err(error) => return line.send(&Err::<(), _>(format!("{error:#}"))),
            }
        }
        Ok(())
    }

    fn run(&mut self, mut command: Command, line: &mut Line) -> Result<Report> {
        if let Some(access) = &mut self.access {
            access.prepare(&mut command);
        }
        if let Some(warm) = Kind::warm(&command).filter(|warm| !self.failed.contains(warm)) {
            if let Ok(index) = self.launcher_for(&warm) {
                if let Some(report) = self.watch(index, &command, line)? {
                    return Ok(report);
                }
                self.launchers.remove(index);
            }
            self.failed.push(warm);
        }
        let cold = self.launcher_for(&Kind::cold(&command.limits))?;
        self.watch(cold, &command, line)?
            .context("the launcher process has gone")
    }

    /// The index of the launcher of this kind, which is started if there is none.
    fn launcher_for(&mut self, kind: &Kind) -> Result<usize> {
        if let Some(index) = self.launchers.iter().position(|(known, _)| known == kind) {
            return Ok(index);
        }
        let launcher = Launcher::start(self.terms.isolate, self.priority, kind)?;
        self.launchers.push((kind.clone(), launcher));
        Ok(self.launchers.len() - 1)
    }

    /// `None` if the launcher ended before it started the program.
    fn watch(&self, index: usize, command: &Command, line: &mut Line) -> Result<Option<Report>> {
        let launchers = self.launchers.iter().map(|(_, launcher)| launcher.pid);
        Watch::start(
            &self.launchers[index].1,
            launchers.collect(),
            self.access.as_ref(),
            command,
            &self.terms.root,
        )?
        .see_through(line)
    }
}

fn end_all_children() {
    let own = getpid().as_raw_nonzero().get();
    while let children @ [_, ..] = &tree::children(own)[..] {
        tree::kill(children);
        for child in children {
            tree::reap(*child, true);
        }
    }
}
