"""`skip_sleep`: the program's sleeps return at once, and its clocks move on as if they had not."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from program import Program

CLOCKS = ("time", "monotonic", "perf_counter")


def skip_sleeps(program: Program, on_sleep: Callable[[float], None] = lambda _seconds: None) -> None:
    time: Any = __import__("time")
    real_sleep = time.sleep
    skipped = 0.0

    def sleep(seconds: Any, /) -> None:
        nonlocal skipped
        is_valid = isinstance(seconds, (int, float)) and seconds >= 0
        # The library sleeps in order to wait for other threads and processes.
        if is_valid and sys._getframe(1).f_code.co_filename.startswith(program.roots):
            skipped += min(seconds, 1e9)
            on_sleep(seconds)
            seconds = 0
        real_sleep(seconds)

    def moved_on(clock: Callable[[], float], unit: Callable[[float], float]) -> Callable[[], float]:
        return lambda: clock() + unit(skipped)

    time.sleep = sleep
    for name in CLOCKS:
        setattr(time, name, moved_on(getattr(time, name), float))
        setattr(time, f"{name}_ns", moved_on(getattr(time, f"{name}_ns"), lambda seconds: int(seconds * 1e9)))
