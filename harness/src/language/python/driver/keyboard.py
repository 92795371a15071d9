"""Where turnmark cannot see a program read its input, the program prints a sign before each read."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STANDARD_INPUT = (0, "/dev/stdin", "/dev/fd/0")


def announce_reads(sign: bytes) -> None:
    """Output then flows as it does to a terminal."""
    plain_open, plain_read = io.open, os.read

    def read(descriptor: int, length: int, /) -> bytes:
        if descriptor == 0 and length:
            os.write(1, sign)
        return plain_read(descriptor, length)

    class Keyboard(io.RawIOBase):
        def readable(self) -> bool:
            return True

        def isatty(self) -> bool:
            return True

        def fileno(self) -> int:
            return 0

        def readinto(self, buffer: Any) -> int:
            data = read(0, len(buffer))
            buffer[: len(data)] = data
            return len(data)

    def text_keyboard() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(Keyboard()), sys.stdin.encoding, sys.stdin.errors, "\n")

    class Open:
        """Not a function, since Python 3.8's pathlib keeps `open` in a class, where that would become a method."""

        def __call__(self, file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
            if file not in STANDARD_INPUT or "r" not in mode:
                return plain_open(file, mode, *more, **named)
            return io.BufferedReader(Keyboard()) if "b" in mode else text_keyboard()

    vars(builtins)["open"] = vars(io)["open"] = Open()
    os.read = read
    sys.stdin = text_keyboard()
    stdout: Any = sys.stdout
    stdout.reconfigure(line_buffering=True)
