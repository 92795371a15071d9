"""Building, timing and comparing commands in a temporary folder."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Self

REPOSITORY = Path(__file__).resolve().parent.parent
# The other tools are installed here, once.
TOOLS = REPOSITORY / "target" / "bench"
JOBS = os.cpu_count() or 1
# The interpreter itself, not a shim, for every tool alike.
PYTHON = os.path.realpath(sys.executable)


def build_turnmark() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=REPOSITORY, check=True)
    return REPOSITORY / "target" / "release" / "turnmark"


class Bench:
    def __init__(self, turnmark: Path, by_cpu: bool, rounds: int | None) -> None:
        self.turnmark = shlex.quote(str(turnmark))
        self.by_cpu = by_cpu
        self.rounds = rounds
        # Of the largest process that any command has started.
        self.most_megabytes = 0.0
        self.folder = Path(tempfile.mkdtemp(prefix="bench-"))
        self.environment = {**os.environ, "PATH": f"{Path(PYTHON).parent}{os.pathsep}{os.environ['PATH']}"}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder)

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def marking(self, arguments: str, isolation: str = "required") -> str:
        verb, _, rest = arguments.partition(" ")
        return f"{self.turnmark} {verb} --jobs {JOBS} --isolation {isolation} {rest}"

    def bare_loop(self, commands: Iterable[str]) -> str:
        """A command that gives each of `commands` to a shell, as many at a time as turnmark runs, and checks nothing."""
        name = f"loop-{len(list(self.folder.glob('loop-*')))}"
        self.write(name, "\0".join(commands))
        return f"xargs -0 -n 1 -P {JOBS} sh -c < {name}"

    def once(self, command: str) -> float:
        """Its seconds. Every timed command must succeed: for turnmark's `run`, that is full marks."""
        with tempfile.TemporaryFile() as log:
            started = time.perf_counter()
            child = subprocess.Popen(command, shell=True, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - started
            child.returncode = status
            if status:
                log.seek(0)
                sys.exit(f"`{command}` failed:\n{log.read()[-2000:].decode(errors='replace')}")
        self.most_megabytes = max(self.most_megabytes, usage.ru_maxrss / 1024)
        return usage.ru_utime + usage.ru_stime if self.by_cpu else wall

    def medians(self, commands: dict[str, str], rounds: int = 3) -> dict[str, float]:
        """Runs the commands in turn, so that a change in the machine's speed falls on all alike."""
        turns = range(self.rounds or rounds)
        costs = [{name: self.once(command) for name, command in commands.items()} for _ in turns]
        seconds = {name: statistics.median(each[name] for each in costs) for name in commands}
        for name, taken in seconds.items():
            print(f"  {name:24} {taken:9.3f} s", flush=True)
        return seconds


def target(what: str, figure: float, at_least: float = 0, at_most: float = float("inf")) -> None:
    bound = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"  {what}: {figure:.2f} ({bound}: {'met' if at_least <= figure <= at_most else 'MISSED'})", flush=True)
