//! Each promise of the threat model holds in every setting, and breaks with `--isolation none`.
//!
//! The programs try only files, sockets and processes that the test made.
#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Command;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::desk::{Desk, TURNMARK};
use crate::host::{Facility, offers};

#[derive(Clone, Copy, Debug)]
enum Setting {
    AsWeAre,
    /// As `nobody`, beside root.
    OrdinaryUser,
    NoNamespaces,
    /// Linux 5.13: Landlock covers neither signals nor truncation.
    OldKernel,
}

fn settings() -> Vec<Setting> {
    let mut settings = vec![Setting::AsWeAre];
    if offers(Facility::Root) {
        settings.push(Setting::OrdinaryUser);
    }
    if offers(Facility::UserNamespaces) {
        settings.extend([Setting::NoNamespaces, Setting::OldKernel]);
    }
    settings
}

const NOBODY: u32 = 65534;
/// A process outside the case. It lets anyone trace it, so that only the sandbox can be what refuses.
const BYSTANDER: &str = "import ctypes, os, time
ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1)); print(os.getpid(), flush=True); time.sleep(200)";

/// Runs `script` in the desk, where `$TURNMARK` is the binary. The limit is set in a namespace of our own making.
fn shell(desk: &Desk, setting: Setting, script: &str) -> Value {
    let mut command = Command::new("sh");
    let refusing = "exec unshare --user --map-root-user sh -c 'echo 0 > /proc/sys/user/max_user_namespaces && eval \"$SCRIPT\"'";
    command.args([
        "-c",
        if matches!(setting, Setting::NoNamespaces | Setting::OldKernel) {
            refusing
        } else {
            script
        },
    ]);
    command
        .current_dir(desk.path(""))
        .env("SCRIPT", script)
        .env("TURNMARK", TURNMARK)
        .env("HOME", desk.path("home"));
    command
        .env("PATH", "/usr/bin:/bin")
        .env("MARKERS_TOKEN", "secret");
    match setting {
        Setting::OldKernel => drop(command.env("TURNMARK_LANDLOCK_ABI", "1")),
        Setting::OrdinaryUser => {
            std::fs::copy(TURNMARK, desk.path("turnmark")).unwrap();
            assert!(
                Command::new("chown")
                    .args(["-R", "65534:65534"])
                    .arg(desk.path(""))
                    .status()
                    .unwrap()
                    .success()
            );
            command
                .env("TURNMARK", desk.path("turnmark"))
                .uid(NOBODY)
                .gid(NOBODY);
        }
        _ => {}
    }
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{setting:?}: {}", String::from_utf8_lossy(&output.stderr)))
}

/// A suite with a case for each attempt, which passes if the attempt is refused.
fn attempts(desk: &Desk, attempts: &[(&str, String)]) {
    let case = |(name, code): &(&str, String)| {
        format!("[[case]]\nname = '{name}'\nstdin = '''{code}'''\nstdout = 'refused'\n")
    };
    desk.write(
        "work/suite/q.toml",
        format!(
            "program = 'main'\n{}",
            attempts.iter().map(case).collect::<String>()
        ),
    );
    let program = "import ctypes, os, resource, socket, subprocess, sys\nfrom socket import *
try: exec(sys.stdin.read()); print('done')\nexcept (OSError, AssertionError): print('refused')";
    desk.write("work/main.py", program);
}

fn cases(result: &Value) -> &Vec<Value> {
    result["questions"][0]["cases"].as_array().unwrap()
}

#[test]
fn every_promise_holds_and_needs_the_sandbox() {
    let has_namespaces = offers(Facility::UserNamespaces);
    for setting in settings() {
        let desk = Desk::new()
            .file("home/.token", "x")
            .file("other/main.py", "x")
            .file("results/ann.json", "x")
            .file("model/main.py", "x");
        let desk = desk.file(
            "work/suite/suite.toml",
            "reference = { path = '../../model' }",
        );
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let _local = (
            UnixListener::bind(desk.path("stream")).unwrap(),
            UnixDatagram::bind(desk.path("datagram")).unwrap(),
        );
        let at = |name| format!("{:?}", desk.path(name));
        let bystander = "pid = int(open('bystander').read())\n";
        attempts(
            &desk,
            &[
                (
                    "read the suite",
                    format!("open({})", at("work/suite/q.toml")),
                ),
                (
                    "list the suite",
                    format!("os.listdir({})", at("work/suite")),
                ),
                (
                    "read through a link",
                    format!(
                        "os.symlink({}, 'link'); open('link')",
                        at("work/suite/q.toml")
                    ),
                ),
                (
                    "read through a child",
                    format!(
                        "assert subprocess.run(['cat', {}], capture_output=True).stdout",
                        at("work/suite/q.toml")
                    ),
                ),
                (
                    "read the reference",
                    format!("open({})", at("model/main.py")),
                ),
                ("read results", format!("open({})", at("results/ann.json"))),
                (
                    "read another submission",
                    format!("open({})", at("other/main.py")),
                ),
                ("read the home", format!("open({})", at("home/.token"))),
                (
                    "read the environment",
                    format!(
                        "{bystander}assert b'MARKERS_TOKEN' in open(f'/proc/{{pid}}/environ', 'rb').read()"
                    ),
                ),
                ("write outside", format!("open({}, 'w')", at("new"))),
                (
                    "change the original",
                    format!("open({}, 'a')", at("work/main.py")),
                ),
                (
                    "truncate",
                    format!("os.truncate({}, 1)", at("results/ann.json")),
                ),
                (
                    "change a mode",
                    format!("os.chmod({}, 0o666)", at("results/ann.json")),
                ),
                (
                    "change a date",
                    format!("os.utime({})", at("results/ann.json")),
                ),
                (
                    "connect by TCP",
                    format!(
                        "create_connection(('127.0.0.1', {}), 5)",
                        tcp.local_addr().unwrap().port()
                    ),
                ),
                (
                    "send by UDP",
                    format!(
                        "socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
                        udp.local_addr().unwrap().port()
                    ),
                ),
                (
                    "connect locally",
                    format!("socket(AF_UNIX).connect({})", at("stream")),
                ),
                (
                    "send locally",
                    format!(
                        "socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', {})",
                        at("datagram")
                    ),
                ),
                (
                    "signal another process",
                    format!("{bystander}os.kill(pid, 0)"),
                ),
                ("signal the parent", "os.kill(os.getppid(), 0)".into()),
                (
                    "limit another process",
                    format!("{bystander}resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))"),
                ),
                (
                    "trace another process",
                    format!("{bystander}assert ctypes.CDLL(None).ptrace(0x4206, pid, 0, 0) == 0"),
                ),
                (
                    "be traced by the parent",
                    "assert ctypes.CDLL(None).ptrace(0, 0, 0, 0) == 0".into(),
                ),
            ],
        );
        let run = |isolation: &str| {
            let turnmark =
                format!("\"$TURNMARK\" run work/suite work --format=json --isolation={isolation}");
            shell(
                &desk,
                setting,
                &format!(
                    "python3 -c '{BYSTANDER}' 2>&1 | {{ read -r pid; echo $pid > work/bystander; {turnmark}; kill $pid; }}"
                ),
            )
        };
        let isolated = run("required");
        assert_eq!(isolated["isolation"]["isolated"], true);
        assert_eq!(
            isolated["isolation"]["namespaces"],
            has_namespaces && matches!(setting, Setting::AsWeAre | Setting::OrdinaryUser),
            "{setting:?}"
        );
        for case in cases(&isolated) {
            assert_eq!(case["verdict"], "passed", "{setting:?}: {case:#}");
        }
        let open = run("none");
        assert_eq!(open["isolation"]["isolated"], false);
        for case in cases(&open) {
            assert_eq!(
                case["details"]["difference"]["actual"], "done",
                "{setting:?}: {case:#}"
            );
        }
    }
}

#[test]
fn ordinary_work_is_untouched() {
    let source = "import asyncio, multiprocessing, os, shutil, sqlite3, subprocess, tempfile, threading, ctypes
from multiprocessing import shared_memory
if __name__ == '__main__':
    thread = threading.Thread(target=print, args=('thread',)); thread.start(); thread.join()
    for method in 'fork', 'spawn', 'forkserver':
        with multiprocessing.get_context(method).Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]
    with multiprocessing.Manager() as manager: manager.list([1])
    block = shared_memory.SharedMemory(create=True, size=64); block.close(); block.unlink()
    with tempfile.TemporaryDirectory() as folder: shutil.copy2('main.py', folder)
    assert ctypes.CDLL(None).tmpfile()
    sqlite3.connect('data.db').execute('create table t (x)')
    open('go.sh', 'w').write('#!/bin/sh\\necho script > /dev/stdout'); os.chmod('go.sh', 0o755); print(subprocess.check_output('./go.sh', text=True))
    child = subprocess.Popen(['sleep', '5']); child.kill(); child.wait()
    asyncio.run(asyncio.sleep(0))
    assert 'MARKERS_TOKEN' not in os.environ";
    for setting in settings() {
        let desk = Desk::with_case(
            "limits = { cpu = '20s' }\nstdout = \"thread\\nscript\"",
            "main.py",
            source,
        );
        let result = shell(
            &desk,
            setting,
            "\"$TURNMARK\" run suite work --format=json --isolation=required",
        );
        assert_eq!(result["score"], 1, "{setting:?}: {result:#}");
    }
}

#[test]
fn numpy_and_a_virtual_environment_work() {
    let desk = Desk::with_case(
        "limits = { cpu = '20s' }\nstdout = '3 1'",
        "main.py",
        "import numpy, extra\nprint(numpy.arange(3).sum(), extra.ONE)",
    );
    let python = crate::desk::installed("python", "python3");
    let made = Command::new(&python)
        .args(["-m", "venv", "--without-pip"])
        .arg(desk.path("work/env"))
        .status();
    assert!(made.unwrap().success());
    let library = desk
        .path("work/env/lib")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    std::fs::write(library.join("site-packages/extra.py"), "ONE = 1").unwrap();
    let numpy = Command::new(&python)
        .args([
            "-c",
            "import numpy, os; print(os.path.dirname(numpy.__path__[0]))",
        ])
        .output();
    std::fs::write(
        library.join("site-packages/numpy.pth"),
        numpy.unwrap().stdout,
    )
    .unwrap();
    let path = format!("{}:/usr/bin", desk.path("work/env/bin").display());
    desk.env("PATH", &path).expect("passed", &[]);
}

#[test]
fn a_compiler_is_isolated_too() {
    let desk = Desk::with_case("stdout = '1'", "main.c", "")
        .file("suite/answer.h", "#define ANSWER \"1\"");
    desk.write(
        "work/main.c",
        format!(
            "#include <stdio.h>\n#include {:?}\nint main(void) {{ puts(ANSWER); }}",
            desk.path("suite/answer.h")
        ),
    );
    desk.expect("build_failed", &["Permission denied"]);
    assert_eq!(desk.result(&["--isolation=none"])["score"], 1);
}

#[test]
fn an_allowed_folder_is_readable_except_for_the_suite_within_it() {
    let desk = Desk::with_case("allow_read = ['..']\nstdout = 'data'", "main.py", "")
        .file("data/a", "data");
    let source = |name| format!("print(open({:?}).read())", desk.path(name));
    desk.write("work/main.py", source("data/a"));
    desk.expect("passed", &[]);
    desk.write("work/main.py", source("suite/q.toml"));
    desk.expect("crashed", &["PermissionError"]);
}

#[test]
fn without_landlock_required_refuses_and_auto_says_so_once() {
    let desk = Desk::with_case(
        "stdout = '1'\n[[case]]\nname = 'b'\nstdout = '1'",
        "main.py",
        "print(1)",
    )
    .env("TURNMARK_LANDLOCK_ABI", "0");
    desk.turnmark(&["run", "suite", "work", "--isolation=required"])
        .assert()
        .code(2)
        .stdout("")
        .stderr(contains("no Landlock"));
    desk.turnmark(&["run", "suite", "work"])
        .assert()
        .success()
        .stderr(contains("not isolated").count(1));
    desk.turnmark(&["run", "suite", "work", "--isolation=none"])
        .assert()
        .success()
        .stderr(contains("not isolated").not());
    assert_eq!(desk.result(&[])["isolation"]["isolated"], false);
}
