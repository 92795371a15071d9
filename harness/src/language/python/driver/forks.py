"""Runs the tests of several cases after one collection, each in a fork of its own.

This only saves time. A fork's answer is passed on if the fork did just what a run of its own would have done, and
turnmark gives every other case that run. All the forks together keep within one case's limits, so each of them does.
"""

from __future__ import annotations

import _thread
import gc
import os
import random
import select
import shutil
import signal
import time
from typing import TYPE_CHECKING

from results import leave

if TYPE_CHECKING:
    from results import Results

    Stamps = dict[str, tuple[int, ...]]

FINISHED = b'{"event":"finished"}\n'
# A test that takes longer gains little here, and may never end.
SECONDS_FOR_ONE = 0.5
# No fork starts after this much of the default limits has been used.
CPU_SECONDS_FOR_ALL = 1.2
MOST_ANSWERED = 2 << 20
MOST_LEFT_BEHIND = 1 << 20

write = os.write  # A test may replace it.


class Forks:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.folders = [os.getcwd(), os.path.dirname(results.path)]
        self.descriptors = open_descriptors()

    def expect_open_files(self) -> None:
        """The framework has opened files that no test reads."""
        self.descriptors = open_descriptors()

    def one_for_each(self, count: int) -> int:
        """Returns only in a fork, with that fork's number."""
        # A fork has no other threads, and shares its place in an open file with every other fork.
        gc.collect()
        if _thread._count() or open_descriptors() != self.descriptors or has_children():
            leave(0)
        gc.freeze()
        before, chance = stamps(self.folders), random.getstate()
        answered = bytearray()
        for number in range(count):
            reading, writing = os.pipe()
            child = os.fork()
            if child == 0:
                os.close(reading)
                os.setpgid(0, 0)
                random.setstate(chance)  # A fork reseeds, and the test file may have chosen a seed.
                self.results.send = lambda line, pipe=writing: write(pipe, line)  # type: ignore[misc]
                return number
            os.close(writing)
            lines = answer_of(child, reading)
            left = stamps(self.folders)
            if sum(stamp[0] for path, stamp in left.items() if path not in before) > MOST_LEFT_BEHIND:
                break
            answered += b"".join(b'{"member":%d,%s' % (number, line[1:]) for line in lines.splitlines(True))
            is_spent = sum(os.times()[:4]) > CPU_SECONDS_FOR_ALL or len(answered) > MOST_ANSWERED
            if is_spent or not restore(before, left):
                break
        self.results.append(bytes(answered))
        leave(0)


def answer_of(child: int, pipe: int) -> bytes:
    """All that a fork reported; or nothing, if it did not finish."""
    deadline = time.monotonic() + SECONDS_FOR_ONE
    lines = b""
    while not lines.endswith(FINISHED) and len(lines) < MOST_ANSWERED:
        is_ready = select.select([pipe], [], [], max(0, deadline - time.monotonic()))[0]
        more = os.read(pipe, 1 << 16) if is_ready else b""
        if not more:
            break
        lines += more
    os.close(pipe)
    os.setpgid(child, child)  # It may not have got that far itself.
    os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
    return lines if lines.endswith(FINISHED) else b""


def open_descriptors() -> set[str]:
    return set(os.listdir("/proc/self/fd"))


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def stamps(folders: list[str]) -> Stamps:
    """For each path beneath these, its size and whatever else would show a change."""
    found: Stamps = {}
    for folder in folders:
        for entry in os.scandir(folder):
            status = entry.stat(follow_symlinks=False)
            if entry.is_dir(follow_symlinks=False):
                found[entry.path] = (0, status.st_mode)
                found.update(stamps([entry.path]))
            else:
                found[entry.path] = (status.st_size, status.st_mode, status.st_ino, status.st_mtime_ns)
    return found


def restore(before: Stamps, left: Stamps) -> bool:
    """Removes what a test made. False if it also changed what was there."""
    if any(left.get(path) != stamp for path, stamp in before.items()):
        return False
    for path in sorted(left.keys() - before.keys()):
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        elif os.path.lexists(path):
            os.remove(path)
    return True
