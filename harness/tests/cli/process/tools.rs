//! The tools that courses use work in the sandbox.
#![cfg(target_os = "linux")]

use crate::desk::{Desk, installed};

const ROOMY: &str = "limits = { cpu = '60s', memory = '2GB' }";
const LEAKS: &str = "#include <stdio.h>\n#include <stdlib.h>
int main(int count, char **words) {
  for (int n = 0; n < 9; n++) { char *text = malloc(9); if (count == 1) free(text); }
  puts(\"done\");
}";

fn verdicts(desk: &Desk) -> Vec<String> {
    let result = desk.result(&["--isolation=required"]);
    let cases = result["questions"][0]["cases"].as_array().unwrap();
    let told = |case: &serde_json::Value| match case["verdict"].as_str().unwrap() {
        "passed" => "passed".to_owned(),
        _ => format!("{case:#}"),
    };
    cases.iter().map(told).collect()
}

#[test]
fn sanitizers_valgrind_and_gdb_see_what_a_program_does() {
    let question = format!(
        r#"{ROOMY}
        build = ["sh", "-c", "cc -g main.c -o plain && cc -g -fsanitize=address,undefined main.c -o checked"]
        case = [
          {{ name = "clean", run = ["./checked"], stdout = "done" }},
          {{ name = "leak", run = ["sh", "-c", "./checked leak 2>&1 | grep -c 'detected memory leaks'"], stdout = "1" }},
          {{ name = "valgrind", run = ["valgrind", "-q", "--leak-check=full", "--error-exitcode=7", "./plain", "leak"], stdout = "done", exit = 7 }},
          {{ name = "gdb", run = ["gdb", "-batch", "-ex", "break main", "-ex", "run a b", "-ex", "print count", "./plain"], compare = "pattern", stdout = "...\n$1 = 3" }},
        ]"#
    );
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("work/main.c", LEAKS);
    assert_eq!(verdicts(&desk), ["passed"; 4]);
}

#[test]
fn a_debugger_cannot_keep_its_case_alive() {
    let source = "import ctypes, os, time
ready, tell = os.pipe()
if os.fork() == 0:
    os.setsid()
    os.read(ready, 1)
    ctypes.CDLL(None).ptrace(0x4206, os.getppid(), 0, 0x40)
    time.sleep(200)
ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1))
os.write(tell, b'x')
time.sleep(200)";
    let desk = Desk::with_case(
        "stdout = ''\nlimits = { wall = '300ms' }",
        "main.py",
        source,
    );
    desk.turnmark(&["run", "suite", "work"])
        .timeout(std::time::Duration::from_secs(100))
        .assert()
        .code(1);
}

#[test]
fn matplotlib_draws() {
    let source = "import matplotlib.pyplot as plt
plt.plot([1, 2]); plt.title('A line'); plt.savefig('a.png'); print(open('a.png', 'rb').read(4)[1:].decode())";
    let python = installed("python", "python3");
    let path = format!("{}:/usr/bin:/bin", python.parent().unwrap().display());
    let desk = Desk::with_case(
        &format!("{ROOMY}\nstdout = 'PNG'\nstderr = '''...'''\ncompare = 'pattern'"),
        "main.py",
        source,
    )
    .env("PATH", &path);
    assert_eq!(verdicts(&desk), ["passed"]);
    let fonts =
        "import subprocess\nprint(repr(subprocess.run(['fc-list'], capture_output=True).stderr))";
    Desk::with_case(&format!("{ROOMY}\nstdout = \"b''\""), "main.py", fonts).expect("passed", &[]);
}

#[test]
fn a_virtual_environments_script_finds_its_interpreter_and_packages() {
    let case = format!("{ROOMY}\nrun = ['pytest', '-q', 'test_one.py']\nexit = 0");
    let desk = Desk::with_case(&case, "test_one.py", "def test_one(): assert 1");
    let python = installed("python", "python3");
    let make = "import pathlib, pytest, sys, venv
venv.create('env', symlinks=True)
next(pathlib.Path('env/lib').glob('*/site-packages')).joinpath('more.pth').write_text(pytest.__path__[0] + '/..')
script = pathlib.Path('env/bin/pytest').absolute()
script.write_text(f'#!{script.parent}/python3\\nimport pytest\\nraise SystemExit(pytest.main())')
script.chmod(0o755)";
    assert_cmd::Command::new(python)
        .args(["-c", make])
        .current_dir(desk.path(""))
        .assert()
        .success();
    let path = format!("{}:/usr/bin:/bin", desk.path("env/bin").display());
    assert_eq!(verdicts(&desk.env("PATH", &path)), ["passed"]);
}

#[test]
fn node_holds_a_dialogue() {
    let source = "const lines = require('readline').createInterface({ input: process.stdin, terminal: false });
process.stdout.write('Name: ');
lines.once('line', (name) => { console.log('Hi', name); process.exit(); });";
    let case =
        format!("{ROOMY}\nrun = ['node', 'greet.js']\ndialogue = \"Name: <<Ann>>\\nHi Ann\"");
    assert_eq!(
        verdicts(&Desk::with_case(&case, "greet.js", source)),
        ["passed"]
    );
}

#[test]
fn make_builds_again_what_was_handed_in_built() {
    let source = |word| format!("#include <stdio.h>\nint main(void) {{ puts(\"{word}\"); }}");
    let desk = Desk::with_case(
        "build = ['make']\nrun = ['./prog']\nstdout = 'new'",
        "main.c",
        &source("old"),
    )
    .file("work/Makefile", "prog: main.o\n\tcc main.o -o prog\n");
    for (built, handed_in, verdict) in [("old", "new", "passed"), ("new", "old", "wrong_output")] {
        desk.write("work/main.c", source(built));
        assert_cmd::Command::new("make")
            .args(["-B", "-C"])
            .arg(desk.path("work"))
            .assert()
            .success();
        desk.write("work/main.c", source(handed_in));
        desk.expect(verdict, &[]);
    }
}
