//! The marker's own limits, disk and kernel are lifted out of the way or are our error. They are never a verdict.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::CommandExt;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use crate::desk::{Desk, TURNMARK};
use crate::host::{Facility, offers};

const RUN: &str = "\"$0\" run suite work --format=json";
const NOBODY: u32 = 65534;

/// Runs `script` in the desk with no right to raise a hard limit. `$0` is turnmark.
fn unprivileged(desk: &Desk, script: &str) -> Command {
    let mut shell = std::process::Command::new("bash");
    shell.args(["-c", script]).current_dir(desk.path(""));
    shell
        .env("PATH", "/usr/bin:/bin")
        .env("HOME", "/nonexistent");
    if rustix::process::geteuid().is_root() {
        if !desk.path("turnmark").exists() {
            fs::copy(TURNMARK, desk.path("turnmark")).unwrap();
        }
        std::os::unix::fs::chown(desk.path(""), Some(NOBODY), None).unwrap();
        shell.arg(desk.path("turnmark")).uid(NOBODY).gid(NOBODY);
    } else {
        shell.arg(TURNMARK);
    }
    shell.into()
}

fn has_verdict(verdict: &str) -> impl Predicate<str> + use<> {
    predicates::str::is_match(format!(r#""verdict":\s*"{verdict}""#)).unwrap()
}

const HUNGRY: &str = "import resource, threading
open('big', 'w').write('x' * 3_000_000)
files = [open('big') for _ in range(500)]
memory = bytearray(150_000_000)
threading.Thread(target=print, args=[resource.getrlimit(resource.RLIMIT_STACK)[0] >> 20]).start()";

#[test]
fn soft_limits_are_lifted() {
    let desk = Desk::with_case("stdout = '8'\nlimits = { cpu = '20s' }", "main.py", HUNGRY);
    let limits = "ulimit -S -f 1000 -n 64 -s 1024 -d 100000 -t 5";
    for backend in ["", "TURNMARK_PORTABLE=1"] {
        unprivileged(&desk, &format!("{limits}; {backend} {RUN}"))
            .assert()
            .success()
            .stdout(has_verdict("passed"));
    }
}

#[test]
fn a_hard_limit_that_could_stop_a_program_is_our_error() {
    let desk = Desk::with_case("stdout = '8'\nlimits = { cpu = '20s' }", "main.py", HUNGRY);
    for limit in [
        "f 1000",
        "n 256",
        "s 4096",
        "v 3000000",
        "d 3000000",
        "t 10",
    ] {
        let option = format!("ulimit -H{}", &limit[..1]);
        unprivileged(&desk, &format!("ulimit -{limit}; {RUN}"))
            .assert()
            .code(2)
            .stdout(has_verdict("error").and(contains(option)));
    }
    let many = Desk::with_case(
        "stdout = '1'\nlimits = { processes = 5000 }",
        "main.py",
        "print(1)",
    );
    unprivileged(&many, &format!("ulimit -u 5000; {RUN}"))
        .assert()
        .code(2)
        .stdout(contains("ulimit -Hu"));
    let ample = "ulimit -f 1000000 -n 1024 -s 8192 -v 16000000 -t 600";
    unprivileged(&desk, &format!("{ample}; {RUN}"))
        .assert()
        .success();
}

#[test]
fn a_full_temporary_disk_is_our_error() {
    if !offers(Facility::UserNamespaces) {
        return;
    }
    let on_small_disk = |source: &str| {
        let desk = Desk::with_case("stdout = 'ok'", "main.py", source).file("small/.keep", "");
        let script = format!(
            "mount -t tmpfs -o size=4m,nr_inodes=200 none small && TMPDIR=$PWD/small {RUN}"
        );
        Command::new("unshare")
            .args(["--map-root-user", "--mount", "sh", "-c", &script, TURNMARK])
            .current_dir(desk.path(""))
            .assert()
    };
    for source in [
        "try: open('big', 'wb').write(bytes(6_000_000)); print('ok')\nexcept OSError: print('sorry')",
        "import tempfile\nwith tempfile.TemporaryFile() as f: f.write(bytes(6_000_000))\nprint('ok')",
        "try:\n  for n in range(300): open(str(n), 'w')\n  print('ok')\nexcept OSError: pass",
    ] {
        on_small_disk(source)
            .code(2)
            .stdout(has_verdict("error").and(contains("set TMPDIR")));
    }
    on_small_disk("print('ok')").success();
    on_small_disk("print('no')").code(1);
    Desk::with_case(
        "stdout = 'ok'",
        "main.py",
        "open('/dev/full', 'wb', 0).write(b'x')",
    )
    .expect("crashed", &[]);
}

/// Holds a seccomp listener that is asked nothing, as WSL2 does with mirrored networking, and runs its arguments.
const HOLD_THE_LISTENER: &str = "import ctypes, platform, struct, subprocess, sys
libc, long = ctypes.CDLL(None), ctypes.c_long
allow = ctypes.create_string_buffer(struct.pack('HBBI', 6, 0, 0, 0x7FFF0000))
assert libc.prctl(38, long(1), long(0), long(0), long(0)) == 0
seccomp = {'x86_64': 317, 'aarch64': 277}[platform.machine()]
assert libc.syscall(long(seccomp), long(1), long(8), struct.pack('HP', 1, ctypes.addressof(allow))) > 0
sys.exit(subprocess.call(sys.argv[1:]))";

#[test]
fn without_a_listener_landlock_stays_and_the_cure_is_named() {
    let desk = Desk::with_case(
        "dialogue = \"Name: <<Ann>>\\nAge: <<3>>\\nrefused Ann 3\"",
        "main.c",
        "",
    );
    let source = format!(
        r#"#include <stdio.h>
        int main(void) {{ char name[9]; int age;
          printf("Name: "); scanf("%8s", name); printf("Age: "); scanf("%d", &age);
          printf("%s %s %d\n", fopen({:?}, "r") ? "read" : "refused", name, age); }}"#,
        desk.path("suite/q.toml")
    );
    desk.write("work/main.c", source);
    let run = |isolation| {
        Command::new("python3")
            .args([
                "-c",
                HOLD_THE_LISTENER,
                TURNMARK,
                "run",
                "suite",
                "work",
                "--format=json",
                isolation,
            ])
            .current_dir(desk.path(""))
            .assert()
    };
    let auto = run("--isolation=auto")
        .success()
        .stderr(contains("networkingMode=mirrored"));
    let result: serde_json::Value = serde_json::from_slice(&auto.get_output().stdout).unwrap();
    assert_eq!(result["isolation"]["isolated"], false);
    assert!(result["isolation"]["landlock"].is_number());
    run("--isolation=required")
        .code(2)
        .stderr(contains("networkingMode=mirrored"));
}

#[test]
fn a_program_may_use_every_processor_that_turnmark_may() {
    let processors = rustix::thread::sched_getaffinity(None).unwrap().count();
    let source = "import os\nprint(len(os.sched_getaffinity(0)))";
    let desk = Desk::with_case(&format!("stdout = '{processors}'"), "main.py", source);
    let jobs = format!("--jobs={processors}");
    assert_eq!(desk.result(&[&jobs])["score"], 1);
    assert_eq!(desk.result(&[&jobs, "--cold"])["score"], 1);
}
