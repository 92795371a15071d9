//! Answering the system calls that the filter puts to the warden.
//!
//! A program can change a path after we read it. So a call is either let through, for Landlock to judge, or done
//! here on our own copy of its arguments; it is never let through because of what its memory held.

use std::ffi::OsStr;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use anyhow::bail;
use rustix::fs::{AtFlags, Mode, OFlags, Timespec, Timestamps};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};

use super::checked;
use super::tree::{self, Process};

pub struct Listener(OwnedFd);

pub struct Call {
    id: u64,
    pub thread: i32,
    number: libc::c_long,
    arguments: [u64; 6],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    NewThread,
    Exit,
    /// From a resident, these ask for an errand and end it.
    Ready,
    Done,
    Other,
}

pub enum Answer {
    Proceed,
    Return(Result<(), Errno>),
    Descriptor(OwnedFd),
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl Listener {
    pub fn new(descriptor: OwnedFd) -> Self {
        const WAKE_ON_THE_SAME_CPU: u64 = 1;
        // SAFETY: touches no memory. An older kernel refuses, and is only slower.
        unsafe {
            libc::ioctl(
                descriptor.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS,
                WAKE_ON_THE_SAME_CPU,
            )
        };
        Self(descriptor)
    }

    /// `None` if the caller was interrupted or killed meanwhile.
    pub fn receive(&self) -> Option<Call> {
        // SAFETY: the kernel fills a zeroed `seccomp_notif`.
        let notice = unsafe {
            let mut notice: libc::seccomp_notif = mem::zeroed();
            (libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &mut notice,
            ) == 0)
                .then_some(notice)?
        };
        Some(Call {
            id: notice.id,
            thread: notice.pid as i32,
            number: notice.data.nr.into(),
            arguments: notice.data.args,
        })
    }

    /// Puts `file` in the place of the caller's descriptor `number`. It needs Linux 5.9.
    pub fn replace_descriptor(&self, call: &Call, number: u32, file: &OwnedFd) -> io::Result<()> {
        self.add_descriptor(libc::seccomp_notif_addfd {
            id: call.id,
            flags: libc::SECCOMP_ADDFD_FLAG_SETFD as u32,
            srcfd: file.as_raw_fd() as u32,
            newfd: number,
            newfd_flags: 0,
        })
        .map(drop)
    }

    /// Gives its number in the caller.
    fn add_descriptor(&self, addition: libc::seccomp_notif_addfd) -> io::Result<i64> {
        // SAFETY: the kernel reads `addition`.
        checked(unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_ADDFD,
                &addition,
            )
        })
    }

    pub fn answer(&self, call: &Call, answer: Answer) -> io::Result<()> {
        let mut response = libc::seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: 0,
            flags: 0,
        };
        match answer {
            Answer::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Return(result) => {
                response.error = result.map_or_else(|errno| -errno.raw_os_error(), |()| 0)
            }
            Answer::Descriptor(file) => {
                let (srcfd, newfd_flags) = (file.as_raw_fd() as u32, libc::O_CLOEXEC as u32);
                let addition = libc::seccomp_notif_addfd {
                    id: call.id,
                    flags: 0,
                    srcfd,
                    newfd: 0,
                    newfd_flags,
                };
                match self.add_descriptor(addition) {
                    Ok(number) => response.val = number,
                    Err(_) => response.error = -libc::EMFILE,
                }
            }
        }
        // SAFETY: the kernel reads `response`.
        checked(unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &response,
            )
        })
        .map(drop)
    }
}

impl Call {
    pub fn purpose(&self) -> Purpose {
        match self.number {
            libc::SYS_read | libc::SYS_readv => Purpose::Read,
            libc::SYS_clone => Purpose::NewThread,
            libc::SYS_exit_group => Purpose::Exit,
            libc::SYS_fsync if self.arguments[0] == 0 => Purpose::Ready,
            libc::SYS_fsync => Purpose::Done,
            _ => Purpose::Other,
        }
    }

    pub fn reads_nothing(&self) -> bool {
        self.arguments[2] == 0
    }

    /// The answer to a call of `Purpose::Other`. `root` holds the case's two folders.
    pub fn serve(
        &self,
        root: &Path,
        launcher: i32,
        processes: impl FnOnce() -> Vec<Process>,
    ) -> anyhow::Result<Answer> {
        let [first, second, third, fourth, ..] = self.arguments;
        let here = libc::AT_FDCWD as u64;
        let temporary = root.join("tmp");
        Ok(match self.number {
            libc::SYS_ptrace => self.ask_to_be_traced(launcher),
            libc::SYS_openat => self.open_shared(&temporary, second, third),
            libc::SYS_linkat => self.link_shared(&temporary, second, fourth),
            libc::SYS_unlinkat => self.unlink_shared(&temporary, second),
            libc::SYS_fchmod => Answer::Return(self.change_mode(root, first, 0, second)),
            libc::SYS_fchmodat => Answer::Return(self.change_mode(root, first, second, third)),
            libc::SYS_utimensat => Answer::Return(self.change_times(root)),
            libc::SYS_connect => match self.connect(root, here) {
                Err(Errno::PERM | Errno::NOSYS) => bail!(
                    "the program connects to a socket of its own, and this system refuses the call that \
                     turnmark needs for that (`pidfd_getfd`). In Docker, add `--cap-add SYS_PTRACE`"
                ),
                result => Answer::Return(result),
            },
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open => self.open_shared(&temporary, first, second),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_link => self.link_shared(&temporary, first, second),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_unlink => self.unlink_shared(&temporary, first),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => Answer::Return(self.change_mode(root, here, first, second)),
            // The rest send a signal to the process, thread or group in their first argument.
            _ => match first as i32 {
                0 => Answer::Proceed,
                target if processes().iter().any(|process| process.answers_to(target)) => {
                    Answer::Proceed
                }
                _ => Answer::Return(Err(Errno::PERM)),
            },
        })
    }

    /// A debugger's child may ask that of it. Asked of one of ours, it would make a stop look like an end.
    fn ask_to_be_traced(&self, launcher: i32) -> Answer {
        let ours = [launcher, std::process::id().cast_signed()];
        match tree::parent_of(self.thread) {
            Some(parent) if !ours.contains(&parent) => Answer::Proceed,
            _ => Answer::Return(Err(Errno::PERM)),
        }
    }

    /// Semaphores, shared memory and C's `tmpfile` insist on /dev/shm and /tmp. They get the case's own folder instead.
    fn private_twin(&self, temporary: &Path, address: u64) -> Option<PathBuf> {
        let path = self.path(address).ok()?;
        if path == Path::new("/tmp") {
            return Some(temporary.to_owned());
        }
        let shared = [Path::new("/dev/shm"), Path::new("/tmp")].contains(&path.parent()?);
        Some(temporary.join(path.file_name().filter(|_| shared)?))
    }

    fn open_shared(&self, temporary: &Path, address: u64, flags: u64) -> Answer {
        let Some(twin) = self.private_twin(temporary, address) else {
            return Answer::Proceed;
        };
        let flags = OFlags::from_bits_retain(flags as u32) | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        rustix::fs::open(twin, flags, Mode::RUSR | Mode::WUSR)
            .map_or_else(|errno| Answer::Return(Err(errno)), Answer::Descriptor)
    }

    fn link_shared(&self, temporary: &Path, old: u64, new: u64) -> Answer {
        match (
            self.private_twin(temporary, old),
            self.private_twin(temporary, new),
        ) {
            (Some(old), Some(new)) => Answer::Return(rustix::fs::link(old, new)),
            _ => Answer::Proceed,
        }
    }

    fn unlink_shared(&self, temporary: &Path, address: u64) -> Answer {
        self.private_twin(temporary, address)
            .map_or(Answer::Proceed, |twin| {
                Answer::Return(rustix::fs::unlink(twin))
            })
    }

    fn change_mode(&self, root: &Path, folder: u64, address: u64, mode: u64) -> Result<(), Errno> {
        let file = self.own_file(root, folder, &self.path(address)?)?;
        // A folder stays open to us, or it could hide files from the disk limit.
        let kept = if Path::new(&through(&file)).is_dir() {
            0o500
        } else {
            0
        };
        rustix::fs::chmod(
            through(&file),
            Mode::from_raw_mode(mode as u32 & 0o777 | kept),
        )
    }

    fn change_times(&self, root: &Path) -> Result<(), Errno> {
        let [folder, address, times, ..] = self.arguments;
        let file = self.own_file(root, folder, &self.path(address)?)?;
        let mut numbers = [0, libc::UTIME_NOW, 0, libc::UTIME_NOW];
        if times != 0 {
            let bytes = memory(self.thread, times, 32).map_err(|_| Errno::FAULT)?;
            numbers
                .iter_mut()
                .zip(bytes.as_chunks().0)
                .for_each(|(number, bytes)| *number = i64::from_ne_bytes(*bytes));
        }
        let time = |index: usize| Timespec {
            tv_sec: numbers[index],
            tv_nsec: numbers[index + 1],
        };
        let times = Timestamps {
            last_access: time(0),
            last_modification: time(2),
        };
        rustix::fs::utimensat(rustix::fs::CWD, through(&file), &times, AtFlags::empty())
    }

    /// A program of several processes may talk to itself through a socket in the temporary folder.
    fn connect(&self, root: &Path, here: u64) -> Result<(), Errno> {
        let [socket, address, length, ..] = self.arguments;
        let address =
            memory(self.thread, address, length.min(110) as usize).map_err(|_| Errno::FAULT)?;
        let name = up_to_nul(address.get(2..).unwrap_or_default());
        let target = self.own_file(root, here, name).map_err(|_| Errno::ACCESS)?;
        let process = tree::process_of(self.thread)
            .and_then(Pid::from_raw)
            .ok_or(Errno::SRCH)?;
        let socket = pidfd_getfd(
            pidfd_open(process, PidfdFlags::empty())?,
            socket as i32,
            PidfdGetfdFlags::empty(),
        )?;
        // The warden must never block.
        let flags = rustix::fs::fcntl_getfl(&socket)?;
        rustix::fs::fcntl_setfl(&socket, flags | OFlags::NONBLOCK)?;
        let result = rustix::net::connect(
            &socket,
            &rustix::net::SocketAddrUnix::new(through(&target))?,
        );
        rustix::fs::fcntl_setfl(&socket, flags)?;
        result
    }

    /// Holds what `path` names from the caller's descriptor `folder`, if that lies in one of the case's folders.
    fn own_file(&self, root: &Path, folder: u64, path: &Path) -> Result<OwnedFd, Errno> {
        let caller = PathBuf::from(format!("/proc/{}", self.thread));
        let start = caller.join(if folder as i32 == libc::AT_FDCWD {
            "cwd".into()
        } else {
            format!("fd/{}", folder as i32)
        });
        let whole = match path.strip_prefix("/proc/self") {
            Ok(rest) => caller.join(rest),
            Err(_) if path.as_os_str().is_empty() => start,
            Err(_) => start.join(path),
        };
        let file = rustix::fs::open(whole, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let inside = fs::read_link(through(&file)).is_ok_and(|real| {
            ["work", "tmp"]
                .iter()
                .any(|own| real.starts_with(root.join(own)))
        });
        if inside { Ok(file) } else { Err(Errno::PERM) }
    }

    /// Empty for a null pointer.
    fn path(&self, address: u64) -> Result<PathBuf, Errno> {
        if address == 0 {
            return Ok(PathBuf::new());
        }
        Ok(up_to_nul(
            &memory(self.thread, address, libc::PATH_MAX as usize).map_err(|_| Errno::FAULT)?,
        )
        .to_owned())
    }
}

/// Up to `most` bytes of a thread's memory.
pub fn memory(thread: i32, address: u64, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; most];
    let length = fs::File::open(format!("/proc/{thread}/mem"))?.read_at(&mut bytes, address)?;
    bytes.truncate(length);
    Ok(bytes)
}

fn up_to_nul(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(
        bytes.split(|byte| *byte == 0).next().unwrap_or_default(),
    ))
}

/// A path to exactly the file that we hold.
fn through(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
