//! The portable backend's pipes and job object on Windows, where a console cannot be relied on.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;

use super::super::Status;
use crate::outcome::{Input, Limit, Limits, text_as_bytes};

/// Less than a pipe holds, so that typing never blocks.
const LONGEST_PIECE: usize = 2000;

/// Programs share our console, so Ctrl-C reaches them by itself.
pub fn end_all() {}

pub fn is_not_executable(error: &io::Error) -> bool {
    const BAD_EXE_FORMAT: i32 = 193;
    const MACHINE_TYPE_MISMATCH: i32 = 216;
    matches!(
        error.raw_os_error(),
        Some(BAD_EXE_FORMAT | MACHINE_TYPE_MISMATCH)
    )
}

pub struct Keyboard {
    keys: Option<PipeWriter>,
    theirs: PipeReader,
    untyped: Vec<u8>,
}

impl Keyboard {
    /// Gives the command one pipe in and one out, and returns our ends.
    pub fn attach(command: &mut Command) -> io::Result<(Self, PipeReader)> {
        let ((theirs, keys), (screen, output)) = (io::pipe()?, io::pipe()?);
        command
            .stdin(theirs.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(output);
        Ok((
            Self {
                keys: Some(keys),
                theirs,
                untyped: Vec::new(),
            },
            screen,
        ))
    }

    pub fn has_unread(&self) -> bool {
        let mut count = 0;
        // SAFETY: the handle is open, and only `count` is written.
        unsafe {
            PeekNamedPipe(
                self.theirs.as_raw_handle(),
                null_mut(),
                0,
                null_mut(),
                &mut count,
                null_mut(),
            )
        };
        count > 0
    }

    pub fn has_unread_line(&self) -> bool {
        self.has_unread()
    }

    pub fn type_in(&mut self, input: &Input) -> io::Result<()> {
        match input {
            Input::Line(text) => self
                .untyped
                .extend(text_as_bytes(text).into_iter().chain([b'\n'])),
            Input::End => self.keys = None,
        }
        self.go_on_typing().map(drop)
    }

    pub fn go_on_typing(&mut self) -> io::Result<bool> {
        let piece: Vec<u8> = self
            .untyped
            .drain(..self.untyped.len().min(LONGEST_PIECE))
            .collect();
        if let Some(keys) = self.keys.as_mut().filter(|_| !piece.is_empty()) {
            keys.write_all(&piece)?;
        }
        Ok(!piece.is_empty())
    }
}

/// A program in a job object, which ends with it everything that it started, even if turnmark is killed.
pub struct Tree {
    child: Child,
    job: OwnedHandle,
    limits: Limits,
}

impl Tree {
    pub fn spawn(mut command: Command, limits: &Limits) -> io::Result<Self> {
        // SAFETY: both pointers may be null; a result that is not null is a new handle.
        let job = unsafe {
            OwnedHandle::try_from(HandleOrNull::from_raw_handle(CreateJobObjectW(
                null(),
                null(),
            )))
        };
        let job = job.map_err(|_| io::Error::last_os_error())?;
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        settings.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: the handle is open, and the size is that of `settings`.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const settings).cast(),
                size_of_val(&settings) as u32,
            )
        })?;
        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        let joined = checked(unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle())
        });
        // Outside the job it would have no limit on CPU time, and its children could outlive it.
        // A program that has ended already cannot join, and need not.
        if let Err(error) = joined
            && child.try_wait()?.is_none()
        {
            let _ = child.kill().and_then(|()| child.wait());
            return Err(io::Error::other(format!(
                "Windows refused to put it in a job object: {error}"
            )));
        }
        Ok(Self {
            child,
            job,
            limits: *limits,
        })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<Status>> {
        let usage = self.usage();
        if (usage.TotalUserTime + usage.TotalKernelTime) as u128 * 100 > self.limits.cpu.as_nanos()
        {
            return Ok(Some(Status::Exceeded(Limit::Cpu)));
        }
        Ok(self.child.try_wait()?.map(Status::from))
    }

    pub fn end(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill().and_then(|()| self.child.wait());
        // Until its children are gone too, their files cannot be removed for the next case.
        let deadline = Instant::now() + Duration::from_secs(2);
        while self.usage().ActiveProcesses > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn usage(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut usage = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (job, address, size) = (
            self.job.as_raw_handle(),
            (&raw mut usage).cast(),
            size_of_val(&usage) as u32,
        );
        // SAFETY: the handle is open, and the size is that of `usage`.
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicAccountingInformation,
                address,
                size,
                null_mut(),
            )
        };
        usage
    }
}

/// The result of a call that gives 0 when it fails.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
