//! Limits, and leaving nothing behind. Every program here ends by itself.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::desk::{Desk, TURNMARK};

fn limited(limits: &str, file: &str, source: &str) -> Desk {
    Desk::with_case(
        &format!("limits = {{ {limits} }}\nstdout = '1'"),
        file,
        source,
    )
}

#[test]
fn cpu_time_is_limited_across_the_tree() {
    let spin = "import time\nwhile time.process_time() < 20: pass";
    limited("cpu = '300ms'", "main.py", spin).expect("timeout", &["300ms of CPU"]);
    limited(
        "cpu = '300ms'",
        "main.py",
        &format!("import os\nif os.fork(): os.wait()\n{spin}"),
    )
    .expect("timeout", &["CPU"]);
}

#[test]
fn wall_time_is_limited() {
    limited("wall = '300ms'", "main.py", "import time; time.sleep(20)")
        .expect("timeout", &["sleeping"]);
}

#[test]
fn a_wall_timeout_is_tried_again_only_where_its_cause_is_unknown() {
    // A shell script, since a Python program would also be run once more to find its line.
    let tries = |desk: Desk| {
        let script = format!("printf x >> {:?}; exec sleep 60", desk.path("tries"));
        let desk = desk.file("work/main.sh", script);
        let result = desk.result(&["--isolation=none"]);
        assert_eq!(result["questions"][0]["cases"][0]["verdict"], "timeout");
        desk.read("tries").len()
    };
    let case = "run = ['sh', 'main.sh']\nlimits = { wall = '2s' }\nstdout = '1'";
    let sleeper = || Desk::with_case(case, "main.sh", "");
    assert_eq!(tries(sleeper()), 1);
    assert_eq!(tries(sleeper().env("TURNMARK_PORTABLE", "1")), 2);
}

#[test]
fn waiting_for_a_cpu_is_not_the_programs_fault() {
    let cases: String = (0..12)
        .map(|number| format!("[[case]]\nname = '{number}'\nstdout = '1'\n"))
        .collect();
    let desk = Desk::new()
        .file(
            "suite/q.toml",
            format!("limits = {{ wall = '500ms' }}\n{cases}"),
        )
        .file(
            "work/main.py",
            "import time\nwhile time.process_time() < 0.2: pass\nprint(1)",
        );
    assert_eq!(desk.result(&["--jobs=12"])["score"], 12);
}

#[test]
fn output_is_limited_on_pipes_and_terminals() {
    let source = "for _ in range(10**7): print('again')";
    limited("output = '64KB'", "main.py", source).expect("output_limit", &["64 KB"]);
    Desk::with_case("dialogue = '1'", "main.py", source).expect("output_limit", &["1 MB"]);
    Desk::with_case("dialogue = '1'", "main.py", source)
        .env("TURNMARK_PORTABLE", "1")
        .expect("output_limit", &["1 MB"]);
}

#[test]
fn memory_is_limited_for_c_python_and_java() {
    let c = "#include <stdlib.h>\n#include <string.h>\nint main(void) { memset(malloc(1 << 29), 1, 1 << 29); }";
    let java = "class Main { public static void main(String[] a) { System.out.println(new int[SIZE][1 << 20].length / SIZE); } }";
    let programs = [
        ("main.c", c),
        ("main.py", "x = b'x' * 2**29"),
        ("main.py", "[0] * 10**15"),
        ("Main.java", &java.replace("SIZE", "100")),
    ];
    for (file, source) in programs {
        limited("memory = '64MB'", file, source).expect("memory_limit", &["64 MB"]);
    }
    limited("memory = '64MB'", "Main.java", &java.replace("SIZE", "5")).expect("passed", &[]);
}

#[test]
fn memory_is_added_up_over_processes_but_shared_pages_count_once() {
    let forks = |before: &str, after: &str| {
        format!(
            "import os, time\n{before}\nfor _ in range(4):\n  if not os.fork():\n    {after}; time.sleep(0.3); os._exit(0)\nfor _ in range(4): os.wait()\nprint(1)"
        )
    };
    limited(
        "memory = '100MB'",
        "main.py",
        &forks("", "x = b'x' * 40 * 2**20; time.sleep(60)"),
    )
    .expect("memory_limit", &[]);
    limited(
        "memory = '100MB'",
        "main.py",
        &forks("x = b'x' * 40 * 2**20", "pass"),
    )
    .expect("passed", &[]);
}

#[test]
fn disk_is_limited() {
    let writers = [
        "open('big', 'wb').write(b'x' * 2**22)",
        "open('sparse', 'wb').truncate(2**40)",
        "for n in range(8): open(str(n), 'wb').write(b'x' * 2**19)",
        "import tempfile, time\nheld = [tempfile.TemporaryFile() for _ in range(8)]\nfor f in held: f.write(b'x' * 2**19)\ntime.sleep(60)",
        "import os\nfor _ in range(3000): os.mkdir('d'); os.chdir('d')",
    ];
    for source in writers {
        limited("disk = '1MB'", "main.py", &format!("{source}\nprint(1)"))
            .expect("output_limit", &["1 MB to disk"]);
    }
}

#[test]
fn processes_are_limited() {
    let source = "import os, time\nfor _ in range(40):\n  if not os.fork():\n    time.sleep(60); os._exit(0)\nprint(1)";
    limited("processes = 16", "main.py", source).expect("memory_limit", &["16 processes"]);
}

#[test]
fn the_limit_on_processes_is_exact_however_short_the_burst() {
    let source = r#"#include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int gate[2];
        void *pass(void *unused) { char byte; read(gate[0], &byte, 1); return unused; }
        int main(int count, char **words) {
          int forks = words[1][0] == 'f', tasks = atoi(words[2]);
          pthread_t threads[99];
          pipe(gate);
          for (int n = 1; n < tasks; n++)
            if (!forks) pthread_create(&threads[n], 0, pass, 0);
            else if (!fork()) { close(gate[1]); pass(0); _exit(0); }
          close(gate[1]);
          for (int n = 1; n < tasks; n++) if (forks) wait(0); else pthread_join(threads[n], 0);
          puts("1");
        }"#;
    let mut question = "limits = { processes = 8 }\n".to_owned();
    let mut expected = Vec::new();
    for round in 0..5 {
        for kind in ["forks", "threads"] {
            for (tasks, verdict) in [(8, "passed"), (9, "memory_limit")] {
                question += &format!(
                    "[[case]]\nname = '{round} {kind} {tasks}'\nargs = ['{kind}', '{tasks}']\nstdout = '1'\n"
                );
                expected.push(verdict);
            }
        }
    }
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("work/main.c", source);
    let result = desk.result(&[]);
    let cases = result["questions"][0]["cases"].as_array().unwrap();
    let verdicts: Vec<_> = cases.iter().map(|case| &case["verdict"]).collect();
    assert_eq!(verdicts, expected);
}

#[test]
fn threads_and_processes_that_follow_each_other_do_not_add_up() {
    let source = "import subprocess, threading
for _ in range(100):
    thread = threading.Thread(target=int); thread.start(); thread.join()
subprocess.run('for n in $(seq 100); do echo | cat; done', shell=True, check=True, capture_output=True)
print(1)";
    limited("processes = 32, cpu = '20s'", "main.py", source).expect("passed", &[]);
}

#[test]
fn turnmarks_own_memory_stays_small() {
    let cases: String = (0..150)
        .map(|number| format!("[[case]]\nname = '{number}'\nstdout = '1'\n"))
        .collect();
    let desk = Desk::new()
        .file("suite/q.toml", cases)
        .file("work/main.py", "print('x' * 10**7)");
    let measure =
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)";
    let output = Command::new("python3")
        .args(["-c", measure, TURNMARK, "run", "suite", "work", "--jobs=2"])
        .current_dir(desk.path(""))
        .output();
    let megabytes: u32 = String::from_utf8(output.unwrap().stdout)
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    assert!(megabytes < 100, "{megabytes} MB");
}

/// A submission that leaves a child in a session of its own. The child is known by `sleep`'s odd argument.
fn leaving_a_child(seconds: &str, then: &str) -> Desk {
    let source = format!(
        "import subprocess, time\nsubprocess.Popen(['sleep', '{seconds}'], start_new_session=True)\n{then}"
    );
    limited("wall = '250s'", "main.py", &source).file("scratch/.keep", "")
}

fn is_sleeping(seconds: &str) -> bool {
    let wanted = format!("sleep\0{seconds}\0");
    fs::read_dir("/proc").unwrap().flatten().any(|entry| {
        fs::read(entry.path().join("cmdline")).is_ok_and(|line| line == wanted.as_bytes())
    })
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn nothing_outlives_its_case() {
    for isolation in ["--isolation=required", "--isolation=none"] {
        let seconds = format!("200.1{}", std::process::id());
        let desk = leaving_a_child(&seconds, "print(1)");
        desk.turnmark(&["run", "suite", "work", isolation])
            .env("TMPDIR", desk.path("scratch"))
            .assert()
            .success();
        assert!(!is_sleeping(&seconds));
        assert_eq!(fs::read_dir(desk.path("scratch")).unwrap().count(), 1);
    }
}

#[test]
fn nothing_is_left_after_ctrl_c_or_a_kill() {
    for isolation in ["--isolation=required", "--isolation=none"] {
        for signal in [Signal::INT, Signal::KILL] {
            let seconds = format!("200.2{}", std::process::id());
            let desk = leaving_a_child(&seconds, "time.sleep(200)");
            let mut command = Command::new(TURNMARK);
            command
                .args(["run", "suite", "work", isolation])
                .current_dir(desk.path(""))
                .env("TMPDIR", desk.path("scratch"));
            let mut turnmark = command
                .process_group(0)
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            assert!(eventually(|| is_sleeping(&seconds)));
            kill_process_group(Pid::from_child(&turnmark), signal).unwrap();
            let status = turnmark.wait().unwrap();
            let is_clean = || {
                !is_sleeping(&seconds) && fs::read_dir(desk.path("scratch")).unwrap().count() == 1
            };
            assert!(if signal == Signal::INT {
                status.code() == Some(130) && is_clean()
            } else {
                eventually(is_clean)
            });
        }
    }
}
