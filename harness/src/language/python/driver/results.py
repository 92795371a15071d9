"""What goes out of a run: the lines of the results file, and a copy of what it prints."""

# A student may have closed or replaced a stream.
# ruff: noqa: BLE001, S112

from __future__ import annotations

import os
import sys
from _io import FileIO  # A test may replace `open`.

from values import json_object, json_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

MOST_PRINTED = 1 << 20

leave = os._exit  # An exception could be caught.


class Results:
    def __init__(self, path: str | None) -> None:
        self.path = os.path.abspath(path or os.devnull)
        self.send: Callable[[bytes], object] = self.append

    def write(self, **fields: str) -> None:
        self.send(f"{json_object(fields)}\n".encode())

    def end(self, event: str, status: int) -> NoReturn:
        flush()
        self.write(event=json_text(event))
        leave(status)

    def append(self, lines: bytes) -> None:
        with FileIO(self.path, "a") as file:
            file.write(lines)


class Printed:
    """Copies standard output from beneath sys.stdout, which stays the object that input() and terminals expect."""

    def __init__(self) -> None:
        self.copy = bytearray()
        self.pass_on = sys.stdout.buffer.write
        vars(sys.stdout.buffer)["write"] = self.write

    def write(self, data: bytes) -> int:
        written = self.pass_on(data)
        self.copy += data[: MOST_PRINTED - len(self.copy)]
        return written

    def take(self) -> str:
        flush()
        text = self.copy.decode(errors="replace")
        self.copy.clear()
        return text


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream:
                stream.flush()
        except Exception:
            continue
