//! The same work gets the same mark, however it was saved and however it is started.

use super::marked::{cases, verdicts, warm_and_cold};
use crate::desk::Desk;

#[test]
fn a_file_that_is_not_utf8_runs_alike_everywhere() {
    let utf16: Vec<u8> = "\u{feff}print(input() + 'é')"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let sources: [&[u8]; 4] = [
        b"# Jos\xe9\nprint(input() + '\xc3\xa9')",
        b"print(input() + '\xe9')",
        b"# coding: mac-roman\nprint(input() + '\x8e')",
        &utf16,
    ];
    let desk = Desk::new();
    for (n, source) in sources.iter().enumerate() {
        desk.write(&format!("work/p{n}.py"), source);
        let case = format!("program = 'p{n}'\n[[case]]\nname = 'a'\ndialogue = \"<<caf>>\\ncafé\"");
        desk.write(&format!("suite/{n}.toml"), case);
    }
    let passed = ["passed"; 4].join(" ");
    assert_eq!(verdicts(&warm_and_cold(&desk)), passed);
    assert_eq!(
        verdicts(&cases(&desk.env("TURNMARK_PORTABLE", "1"), &[])),
        passed
    );
}

#[test]
#[cfg(unix)]
fn steps_work_however_run_is_spelt() {
    let spellings = [
        "'python3', '-u', './main.py', 'x'",
        "'python', '-B', '-X', 'utf8', '-Wignore', 'main.py', 'x'",
        "'/usr/bin/python3', 'main.py', 'x'",
        "'env', 'python3', '-m', 'main', 'x'",
        "'py', '-3', '.\\main.py', 'x'",
        "'sh', '-c', 'exec python3 main.py x'",
        "'./main.py', 'x'",
    ];
    let steps = "steps = [{ call = 'first', returns = 'x' }]";
    let case = |(n, run)| format!("[[case]]\nname = '{n}'\nrun = [{run}]\n{steps}\n");
    let question: String = spellings.iter().enumerate().map(case).collect();
    let desk = Desk::new().file("suite/q.toml", question).file(
        "work/main.py",
        "import sys\ndef first(): return sys.argv[1]",
    );
    assert_eq!(verdicts(&cases(&desk, &[])), ["passed"; 7].join(" "));
}

#[test]
fn every_way_of_reading_is_seen_on_the_portable_backend() {
    let reads = [
        "open(0).readline()",
        "open('/dev/stdin', 'rb').readline().decode()",
        "os.fdopen(sys.stdin.fileno()).readline()",
        "os.read(0, 99).decode()",
        "next(iter(sys.stdin.buffer)).decode()",
    ];
    let desk = Desk::new().env("TURNMARK_PORTABLE", "1");
    for (n, read) in reads.iter().enumerate() {
        let source = format!("import os, sys\nprint('Who?', flush=True)\nprint({read}.strip())");
        desk.write(&format!("work/p{n}.py"), source);
        let case =
            format!("program = 'p{n}'\n[[case]]\nname = 'a'\ndialogue = \"Who?\\n<<Ann>>\\nAnn\"");
        desk.write(&format!("suite/{n}.toml"), case);
    }
    assert_eq!(verdicts(&cases(&desk, &[])), ["passed"; 5].join(" "));
}

#[test]
fn rules_read_just_the_modules_that_the_program_uses() {
    let verdict = |main: &str| {
        let desk = Desk::with_case("forbid = ['sorted']", "main.py", main)
            .file("work/tools/__init__.py", "from . import order")
            .file("work/tools/order.py", "def first(xs): return sorted(xs)[0]")
            .file("work/old.py", "sorted([])");
        verdicts(&cases(&desk, &[]))
    };
    assert_eq!(
        verdict("def f():\n    import os, tools as t"),
        "rule_broken"
    );
    assert_eq!(
        verdict("import importlib\nimportlib.import_module('old')"),
        "rule_broken"
    );
    assert_eq!(
        verdict("import sys\nsys.path.append('tools')\nimport order"),
        "rule_broken"
    );
    assert_eq!(verdict("import os  # import old"), "passed");
    assert_eq!(
        verdict("'''\nimport old\n'''\nprint('a; import old')"),
        "passed"
    );
}
