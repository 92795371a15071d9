//! A run's processes, as /proc shows them: finding, measuring and ending them.

use std::collections::HashMap;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, mem, thread};

pub struct Process {
    pub pid: i32,
    group: i32,
    pub threads: Vec<i32>,
    /// Its own time, and that of the children that it has waited for.
    pub cpu: Duration,
    pub resident: u64,
}

impl Process {
    /// Whether any of its threads is running, or waits for a processor or a disk.
    pub fn is_busy(&self) -> bool {
        self.threads.iter().rev().any(|thread| {
            let stat =
                fs::read(format!("/proc/{}/task/{thread}/stat", self.pid)).unwrap_or_default();
            let after_name = stat.rsplit(|byte| *byte == b')').next();
            matches!(after_name, Some([b' ', b'R' | b'D', ..]))
        })
    }

    /// Whether a signal sent to `target` would go to this process.
    pub fn answers_to(&self, target: i32) -> bool {
        self.threads.contains(&target) || (target < -1 && self.group == target.wrapping_neg())
    }
}

/// The children of a process that has one thread.
pub fn children(pid: i32) -> Vec<i32> {
    children_of_thread(pid, pid)
}

/// This process's children, but for `except`.
pub fn own_children(except: &[i32]) -> Vec<i32> {
    let mut children = children(std::process::id().cast_signed());
    children.retain(|child| !except.contains(child));
    children
}

/// `roots` and all below them. It stops once it has seen more than `most` threads.
pub fn descend(mut pending: Vec<i32>, most: u64) -> Vec<Process> {
    let (mut found, mut threads) = (Vec::new(), 0);
    while threads <= most
        && let Some(pid) = pending.pop()
    {
        let Some(process) = read(pid) else { continue };
        threads += process.threads.len() as u64;
        pending.extend(
            process
                .threads
                .iter()
                .flat_map(|thread| children_of_thread(pid, *thread)),
        );
        found.push(process);
    }
    found
}

/// Ends this process's children, but for `except`, and all below them. Gives the CPU time that they used.
pub fn end_children(except: &[i32]) -> Duration {
    let mut cpu = Duration::ZERO;
    while let children @ [_, ..] = &own_children(except)[..] {
        kill_with_descendants(children.to_vec());
        thread::sleep(Duration::from_micros(200));
        cpu += children.iter().copied().filter_map(reap).sum();
    }
    cpu
}

/// A process cannot be collected while a debugger holds it, so it is not enough to kill from the top down.
pub fn kill_with_descendants(roots: Vec<i32>) {
    const MOST_AT_ONCE: u64 = 1 << 16;
    kill(&roots);
    let below = descend(roots, MOST_AT_ONCE);
    kill(&below.iter().map(|process| process.pid).collect::<Vec<_>>());
}

/// Kills these processes and their groups, and so most of their children. The rest come to the warden as orphans.
fn kill(pids: &[i32]) {
    for &pid in pids {
        // SAFETY: plain system calls. A run has its own session, so none of its groups holds anything else.
        unsafe {
            let group = libc::getpgid(pid);
            if group > 1 && group != libc::getpgid(0) {
                libc::killpg(group, libc::SIGKILL);
            }
            libc::kill(pid, libc::SIGKILL);
        }
    }
}

/// Collects a child of ours if it has ended, and gives the CPU time that it used.
pub fn reap(pid: i32) -> Option<Duration> {
    let flags = libc::__WALL | libc::WNOHANG;
    // SAFETY: `rusage` is plain data, and both pointers are to live locals.
    unsafe {
        let mut usage = mem::zeroed();
        (libc::wait4(pid, &mut 0, flags, &mut usage) > 0).then(|| cpu_time(&usage))
    }
}

pub fn cpu_time(usage: &libc::rusage) -> Duration {
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
        .sum()
}

/// Memory in use, with pages that the processes share counted once.
pub fn shared_memory(processes: &[Process]) -> u64 {
    let share = |process: &Process| field(&format!("/proc/{}/smaps_rollup", process.pid), "Pss:");
    processes
        .iter()
        .map(|process| share(process).unwrap_or(0) * 1024)
        .sum()
}

/// The bytes in files that are open but have no name, which no walk of a folder finds.
pub fn nameless_files(processes: &[Process]) -> u64 {
    let open = processes
        .iter()
        .flat_map(|process| fs::read_dir(format!("/proc/{}/fd", process.pid)))
        .flatten()
        .flatten();
    let nameless = open
        .filter_map(|entry| fs::metadata(entry.path()).ok())
        .filter(|file| file.is_file() && file.nlink() == 0);
    nameless
        .map(|file| (file.ino(), file.len()))
        .collect::<HashMap<_, _>>()
        .values()
        .sum()
}

/// The longest that any thread has been kept waiting for a CPU.
pub fn longest_delay(processes: &[Process]) -> Duration {
    let delay = |thread: &i32| {
        fs::read_to_string(format!("/proc/{thread}/schedstat"))
            .ok()?
            .split(' ')
            .nth(1)?
            .parse()
            .ok()
    };
    Duration::from_nanos(
        processes
            .iter()
            .flat_map(|process| &process.threads)
            .filter_map(delay)
            .max()
            .unwrap_or(0),
    )
}

pub fn process_of(thread: i32) -> Option<i32> {
    field(&format!("/proc/{thread}/status"), "Tgid:").map(|pid| pid as i32)
}

pub fn parent_of(thread: i32) -> Option<i32> {
    field(&format!("/proc/{thread}/status"), "PPid:").map(|pid| pid as i32)
}

/// The id that was last given to a process or thread.
pub fn newest_id() -> Option<u64> {
    // Each run asks twice, and opening takes longer than reading.
    static FILE: LazyLock<Option<fs::File>> =
        LazyLock::new(|| fs::File::open("/proc/sys/kernel/ns_last_pid").ok());
    let mut text = [0; 24];
    let length = FILE.as_ref()?.read_at(&mut text, 0).ok()?;
    str::from_utf8(&text[..length]).ok()?.trim().parse().ok()
}

fn children_of_thread(pid: i32, thread: i32) -> Vec<i32> {
    let listed =
        fs::read_to_string(format!("/proc/{pid}/task/{thread}/children")).unwrap_or_default();
    listed
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .collect()
}

pub fn read(pid: i32) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, in brackets, may hold anything. Fields are numbered as in proc(5).
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let number = |field: usize| {
        fields
            .get(field - 3)
            .and_then(|text| text.parse::<u64>().ok())
            .unwrap_or(0)
    };
    let mut pages = number(24);
    let mut threads = vec![pid];
    if number(20) > 1 {
        let tasks = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
        threads = tasks
            .filter_map(|task| task.file_name().to_str()?.parse().ok())
            .collect();
        // A process whose first thread has ended shows no memory of its own.
        let statm =
            fs::read_to_string(format!("/proc/{}/statm", threads.last()?)).unwrap_or_default();
        pages = pages.max(
            statm
                .split(' ')
                .nth(1)
                .and_then(|pages| pages.parse().ok())
                .unwrap_or(0),
        );
    }
    let ticks: u64 = (14..=17).map(number).sum();
    Some(Process {
        pid,
        group: number(5) as i32,
        threads,
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        resident: pages * rustix::param::page_size() as u64,
    })
}

fn field(file: &str, label: &str) -> Option<u64> {
    let bytes = fs::read(file).ok()?;
    String::from_utf8_lossy(&bytes).lines().find_map(|line| {
        line.strip_prefix(label)?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    })
}
