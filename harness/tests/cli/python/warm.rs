//! A warm start is invisible: programs that look closely see the same both ways.
#![cfg(target_os = "linux")]

use crate::desk::Desk;

const PROGRAMS: [&str; 33] = [
    "print(__name__, __file__, __spec__, __package__, __cached__, __doc__, type(__loader__), type(__builtins__), sorted(globals()))",
    "import sys; print(sys.argv, sys.path, sys.flags, sys.getrecursionlimit(), sys.meta_path, sys.modules['__main__'])",
    "import sys; print(sorted(sys.modules))",
    "import sys, random; print(sorted(sys.modules), random, random.__spec__.origin)",
    "import os; print(sorted(os.environ), sorted(os.listdir('/proc/self/fd')), os.umask(0), os.getsid(0) == os.getpid(), os.listdir())",
    "import sys; print([(s, s.isatty(), s.line_buffering, s.errors, s.seekable()) for s in (sys.stdin, sys.stdout, sys.stderr)])",
    "import os; print('a'); os.write(1, b'b'); print('c', end=''); os.system('echo d')",
    "import signal, gc, locale; print([signal.getsignal(n) for n in range(1, 32)], gc.isenabled(), locale.getlocale(), hash('a'))",
    "import resource; print([resource.getrlimit(n) for n in (0, 1, 3, 4, 7)])",
    "import atexit; atexit.register(print, 'last'); print('first')",
    "import threading, time; threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
    "f = open('/dev/stdout', 'w'); f.write('never closed')",
    "def f(): pass\nout = open('/dev/stdout', 'w'); out.write('in a cycle')",
    "class A:\n  def __del__(self): print('gone')\na = A()",
    "def g():\n  try: yield\n  finally: print('closed')\nx = g(); next(x)",
    "import weakref\nclass A: pass\na = A(); r = weakref.ref(a, lambda _: print('weak')); del A",
    "import sys; sys.exit(300)",
    "import sys; print('a', end=''); sys.exit('message')",
    "print('a', end=''); exit()",
    "def f(): 1 / 0\ntry: f()\nexcept Exception: [][0]",
    "def f(n): return f(n + 1)\nf(0)",
    "print(1)\nif x\n",
    "x = '\0'",
    "import sys; sys.excepthook = lambda *a: print(a[1]); 1 / 0",
    "import sys; sys.stdout.close()",
    "import bisect, random; print(bisect.MINE)",
    "import struct, types; print(struct.MINE)",
    "import os\nif os.fork(): os.wait(); print('parent')\nelse: print('child')",
    "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "import bisect as MINE, broken",
    "import MINE_raises",
    "import os, sys; sys.path.insert(0, 'nowhere'); import random; print(random.Random(1).random())",
    "import warnings; print(1 is 1); warnings.warn('careful')",
];

#[test]
fn programs_cannot_tell() {
    let desk = Desk::new();
    let mut question = String::from("args = ['x']\n");
    for (index, program) in PROGRAMS.iter().enumerate() {
        desk.write(&format!("work/{index}/p{index}.py"), program);
        if program.contains("MINE") {
            desk.write(&format!("work/{index}/broken.py"), "if x");
            desk.write(
                &format!("work/{index}/MINE_raises.py"),
                "def f():\n  1 / 0\nf()",
            );
            for shadow in ["bisect", "struct"] {
                desk.write(&format!("work/{index}/{shadow}.py"), "MINE = bisect = 1");
            }
        }
        // The checker fails every case with a digest of all that happened.
        for (kind, exchange) in [("piped", "stdin = ''"), ("terminal", "dialogue = '...'")] {
            question += &format!(
                "[[case]]\nname = '{index} {kind}'\nprogram = 'p{index}'\nchecker = ['sh', 'digest.sh']\n{exchange}\n"
            );
        }
    }
    desk.write("suite/q.toml", question);
    desk.write(
        "suite/digest.sh",
        r#"printf '{"passed": false, "message": "%s"}' "$(sed 's/0x[0-9a-f]*//g' | cksum)""#,
    );
    let desk = desk.env("PATH", "/usr/bin:/bin");
    let (warm, cold) = (desk.result(&[]), desk.result(&["--cold"]));
    let cases =
        |result: &serde_json::Value| result["questions"][0]["cases"].as_array().unwrap().clone();
    for (warm, cold) in cases(&warm).iter().zip(cases(&cold)) {
        assert_ne!(warm["verdict"], "error", "{warm:#}");
        assert_eq!(*warm, cold, "warm: {warm:#}\ncold: {cold:#}");
    }
}

#[test]
fn the_default_start_is_warm() {
    let desk = Desk::with_case(
        "stdout = 'True'",
        "main.py",
        "print('warm.py' in open('/proc/self/cmdline').read())",
    );
    assert_eq!(
        [
            &desk.result(&[])["score"],
            &desk.result(&["--cold"])["score"]
        ],
        [1, 0]
    );
}

#[test]
fn each_fork_has_its_own_randomness_and_nothing_of_the_last() {
    let cases: String = (0..6)
        .map(|number| format!("[[case]]\nname = '{number}'\nstdout = 'none'\n"))
        .collect();
    let source = "import builtins, random\nassert not hasattr(builtins, 'left')\nbuiltins.left = 1\nprint(random.random())";
    let result = Desk::new()
        .file("suite/q.toml", cases)
        .file("work/main.py", source)
        .result(&["--jobs=1"]);
    let draws = result["questions"][0]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["details"]["difference"]["actual"].as_str().unwrap());
    assert_eq!(draws.collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn an_interpreter_that_cannot_warm_up_starts_cold() {
    let desk = Desk::with_case(
        "stdout = 'False'",
        "main.py",
        "print('warm.py' in open('/proc/self/cmdline').read())",
    );
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(desk.path("env"))
        .status();
    assert!(made.unwrap().success());
    let library = desk
        .path("env/lib")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    std::fs::write(
        library.join("site-packages/no-ctypes.pth"),
        "import sys; sys.modules['ctypes'] = None",
    )
    .unwrap();
    let path = desk.path("env/bin").display().to_string();
    desk.env("PATH", &path).expect("passed", &[]);
}
