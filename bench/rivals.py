"""The other tools, installed under target/bench, and the same work written in their formats."""

import subprocess
from pathlib import Path

from timing import JOBS, PYTHON, TOOLS, Bench

TRYCMD_MANIFEST = """[workspace]
[package]
name = "trycmd-runner"
edition = "2021"
[dependencies]
trycmd = "1"
"""
TRYCMD_MAIN = """fn main() {
    let program = std::path::absolute("work/a.out").unwrap();
    trycmd::TestCases::new().register_bin("sum", program).case("trycmd/*.toml").run();
}
"""


def trycmd(bench: Bench, cases: list[tuple[str, str]]) -> str:
    """The command that checks `work/a.out` against pairs of input and output."""
    crate = TOOLS / "trycmd"
    if not (crate / "target/release/trycmd-runner").exists():
        (crate / "src").mkdir(parents=True, exist_ok=True)
        (crate / "Cargo.toml").write_text(TRYCMD_MANIFEST)
        (crate / "src/main.rs").write_text(TRYCMD_MAIN)
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=crate, check=True)
    for number, (given, expected) in enumerate(cases):
        bench.write(f"trycmd/{number}.toml", f"bin.name = 'sum'\nstdin = '''{given}'''\nstdout = '''{expected}'''\n")
    return f"RAYON_NUM_THREADS={JOBS} {crate}/target/release/trycmd-runner"


def check50(bench: Bench, sessions: list[tuple[str, list[tuple[bool, str]]]]) -> str:
    """The command that plays sessions in `work`: a program, and for each input whether a prompt comes first.

    The checks type and wait for the exit, but compare no text, which favours check50.
    """
    command = python_with("check50").with_name("check50")
    checks = ["import check50"]
    for number, (program, inputs) in enumerate(sessions):
        typing = "".join(f".stdin({text!r}, prompt={prompted})" for prompted, text in inputs)
        run = f"check50.run('{PYTHON} {program}.py'){typing}.exit(0)"
        checks.append(f"@check50.check()\ndef case{number}():\n    '''case {number}'''\n    {run}")
    bench.write("checks/__init__.py", "\n".join(checks))
    bench.write("checks/.cs50.yml", "check50: true\n")
    return f"cd work && CHECK50_WORKERS={JOBS} {command} --offline --dev ../checks"


def python_with(package: str) -> Path:
    """The Python of an environment that has this package, and so its command."""
    home = TOOLS / package
    if not (home / "bin" / package).exists():
        subprocess.run([PYTHON, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", package], check=True)
    return home / "bin/python3"
