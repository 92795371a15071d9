//! The seccomp filter: which system calls are refused, and which are put to the warden.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;
use serde::{Deserialize, Serialize};

use super::bpf::{
    Code, allow, argument, ask, branch, equals, has, load, pretend, refuse, statement,
};
use super::checked;

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;
/// Calls from this number on are newer than this filter. Programs are told that they do not exist, and fall back.
const FIRST_UNKNOWN_CALL: u32 = 451;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Filter {
    /// Without this, nothing is refused.
    pub isolate: bool,
    /// Without this, nothing is put to the warden.
    pub listens: bool,
}

/// The calls that a piece of code decides.
type Rule = (Vec<c_long>, Code);

/// Gives the descriptor on which the warden hears of calls, if it listens.
pub fn install(filter: Filter, landlock_abi: Option<u32>) -> io::Result<Option<OwnedFd>> {
    let mut rules = watching_rules(filter);
    let foreign = if filter.isolate {
        refuse(ENOSYS)
    } else {
        allow()
    };
    if filter.isolate {
        rules.extend(isolation_rules(filter, landlock_abi.unwrap_or(0)));
    }
    let mut native = vec![load(0)];
    native.extend(branch(
        BPF_JGE,
        FIRST_UNKNOWN_CALL,
        foreign.clone(),
        Vec::new(),
    ));
    for (calls, rule) in rules {
        for call in calls {
            native.extend(branch(BPF_JEQ, call as u32, rule.clone(), Vec::new()));
        }
    }
    let skip_if_native = sock_filter {
        code: (BPF_JMP | BPF_JEQ) as u16,
        jt: 1,
        jf: 0,
        k: ARCHITECTURE,
    };
    let mut code = [vec![load(4), skip_if_native], foreign, native, allow()].concat();
    let program = sock_fprog {
        len: code.len() as u16,
        filter: code.as_mut_ptr(),
    };
    let mut flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    if filter.listens {
        flags |= SECCOMP_FILTER_FLAG_NEW_LISTENER;
    }
    // SAFETY: `program` points at `code`, which outlives the call; with that flag, the result is a new descriptor.
    unsafe {
        let listener = checked(syscall(
            SYS_seccomp,
            SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        ))?;
        Ok(filter
            .listens
            .then(|| OwnedFd::from_raw_fd(listener as i32)))
    }
}

/// The warden hears of each read of standard input, and of each moment when the number of tasks may be at a peak.
///
/// A signal can make a call fail while it waits for the warden. No program expects that of `fork`, so processes are
/// counted as they exit, which the C library tries again. It starts threads with signals blocked.
fn watching_rules(filter: Filter) -> Vec<Rule> {
    let ask = || if filter.listens { ask() } else { allow() };
    let mut clone = has(0, CLONE_THREAD, ask(), allow());
    if filter.isolate {
        let new_namespace = CLONE_NEWUSER
            | CLONE_NEWNS
            | CLONE_NEWPID
            | CLONE_NEWNET
            | CLONE_NEWIPC
            | CLONE_NEWUTS
            | CLONE_NEWCGROUP;
        clone = has(0, new_namespace | CLONE_PARENT, refuse(EPERM), clone);
    }
    vec![
        (vec![SYS_read, SYS_readv], equals(0, 0, ask(), allow())),
        (vec![SYS_clone], clone),
        // How a resident speaks to the warden.
        (
            vec![SYS_fsync],
            equals(0, 0, ask(), equals(0, 1, ask(), allow())),
        ),
        // A filter cannot see its arguments. Programs fall back on `clone`.
        (vec![SYS_clone3], refuse(ENOSYS)),
        (vec![SYS_exit_group], ask()),
    ]
}

fn isolation_rules(filter: Filter, landlock_abi: u32) -> Vec<Rule> {
    let has_landlock = landlock_abi > 0;
    // Without Landlock every file is open to a program anyway, and the kernel may lack what the warden would need.
    let by_warden = || {
        if filter.listens && has_landlock {
            ask()
        } else {
            allow()
        }
    };
    // Landlock keeps tracing within the case. Debuggers and LeakSanitizer need it.
    let tracing = || if has_landlock { allow() } else { refuse(EPERM) };
    let trace_me = if filter.listens && has_landlock {
        ask()
    } else {
        refuse(EPERM)
    };
    let only_itself = || equals(0, 0, allow(), refuse(EPERM));
    // Datagram sockets can send to any address without connecting.
    let local_stream = equals(
        0,
        AF_UNIX as u32,
        has(1, SOCK_DGRAM, refuse(EACCES), allow()),
        refuse(EACCES),
    );
    let terminal_only = [
        vec![argument(1), statement(BPF_ALU | BPF_AND, 0xff00)],
        branch(BPF_JEQ, 0x5400, allow(), refuse(ENOTTY)),
    ];
    let ioctl = [TIOCSTI, TIOCLINUX, TIOCSETD]
        .into_iter()
        .fold(terminal_only.concat(), |otherwise, request| {
            equals(1, request as u32, refuse(EPERM), otherwise)
        });
    // Before ABI 3, Landlock lets a file that may only be read be truncated.
    let open = |flags| {
        let read_only = if landlock_abi < 3 {
            has(flags, O_TRUNC, refuse(EACCES), allow())
        } else {
            allow()
        };
        has(
            flags,
            O_RDWR,
            has(flags, O_EXCL | O_NOFOLLOW, by_warden(), allow()),
            has(flags, O_WRONLY, allow(), read_only),
        )
    };
    const F_SETOWN_EX: u32 = 15;
    const TRACE_ME: u32 = 0;

    let mut rules = vec![
        (vec![SYS_openat], open(2)),
        (vec![SYS_ioctl], ioctl),
        (
            vec![SYS_fcntl],
            equals(
                1,
                F_SETOWN as u32,
                refuse(EPERM),
                equals(1, F_SETOWN_EX, refuse(EPERM), allow()),
            ),
        ),
        (vec![SYS_socket, SYS_socketpair], local_stream),
        // Landlock does not cover these, so the warden does them, inside the case's folders only.
        (
            vec![
                SYS_connect,
                SYS_fchmod,
                SYS_fchmodat,
                SYS_utimensat,
                SYS_linkat,
                SYS_unlinkat,
            ],
            by_warden(),
        ),
        (
            vec![
                SYS_prlimit64,
                SYS_sched_setscheduler,
                SYS_sched_setparam,
                SYS_sched_setattr,
            ],
            only_itself(),
        ),
        (
            vec![SYS_setpriority],
            equals(1, 0, only_itself(), refuse(EPERM)),
        ),
        (
            vec![SYS_sched_setaffinity],
            equals(0, 0, allow(), pretend()),
        ),
        (
            vec![SYS_prctl],
            equals(0, PR_SET_DUMPABLE as u32, pretend(), allow()),
        ),
        (vec![SYS_fchown, SYS_fchownat], pretend()),
        (
            vec![SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr],
            refuse(EOPNOTSUPP),
        ),
        (
            vec![SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr],
            refuse(EOPNOTSUPP),
        ),
        // A filter cannot see the arguments of these.
        (vec![SYS_openat2, SYS_io_uring_setup], refuse(ENOSYS)),
        (vec![SYS_ptrace], equals(0, TRACE_ME, trace_me, tracing())),
        (vec![SYS_process_vm_readv, SYS_process_vm_writev], tracing()),
        (
            vec![
                SYS_pidfd_getfd,
                SYS_kcmp,
                SYS_process_madvise,
                SYS_ioprio_set,
                SYS_migrate_pages,
                SYS_move_pages,
            ],
            refuse(EPERM),
        ),
        (
            vec![
                SYS_unshare,
                SYS_setns,
                SYS_mount,
                SYS_open_tree,
                SYS_fsopen,
                SYS_open_by_handle_at,
            ],
            refuse(EPERM),
        ),
        (
            vec![
                SYS_bpf,
                SYS_perf_event_open,
                SYS_userfaultfd,
                SYS_syslog,
                SYS_memfd_secret,
            ],
            refuse(EPERM),
        ),
        (
            vec![
                SYS_keyctl,
                SYS_add_key,
                SYS_request_key,
                SYS_inotify_add_watch,
                SYS_fanotify_init,
            ],
            refuse(EPERM),
        ),
        // What these make would outlive the case.
        (
            vec![
                SYS_shmget,
                SYS_shmat,
                SYS_shmctl,
                SYS_semget,
                SYS_semop,
                SYS_semtimedop,
                SYS_semctl,
            ],
            refuse(EPERM),
        ),
        (
            vec![
                SYS_msgget,
                SYS_msgsnd,
                SYS_msgrcv,
                SYS_msgctl,
                SYS_mq_open,
                SYS_mq_unlink,
            ],
            refuse(EPERM),
        ),
    ];
    #[cfg(target_arch = "x86_64")]
    rules.extend([
        (vec![SYS_open], open(1)),
        (vec![SYS_chmod, SYS_link, SYS_unlink], by_warden()),
        (vec![SYS_chown, SYS_lchown], pretend()),
        (vec![SYS_utime, SYS_utimes, SYS_futimesat], refuse(EPERM)),
    ]);
    if landlock_abi < 3 {
        rules.push((vec![SYS_truncate], refuse(EACCES)));
    }
    // From ABI 6, Landlock keeps signals within the case.
    if landlock_abi < 6 && filter.listens {
        rules.push((
            vec![
                SYS_kill,
                SYS_tkill,
                SYS_tgkill,
                SYS_rt_sigqueueinfo,
                SYS_rt_tgsigqueueinfo,
            ],
            ask(),
        ));
        rules.push((vec![SYS_pidfd_send_signal], refuse(ENOSYS)));
    }
    rules
}
