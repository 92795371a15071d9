"""Looks into a failure while its case runs again. It is told where to look, and never what was expected.

A finding is a line of JSON in $TURNMARK_FINDINGS, and the last one counts. language/python/diagnose.rs reads it.
"""

from __future__ import annotations

import ast
import builtins
import json
import os
import signal
import sys
import time
from collections import Counter
from typing import TYPE_CHECKING, Any, NoReturn

from clock import skip_sleeps
from errors import frames_of
from program import Observer
from results import Results, flush, leave
from syntax import last_line, statements_around
from variables import MOST_IN_A_SERIES, as_series, at_line, in_conditions

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

    from program import Program

TICK = 0.02
LINES_TO_WATCH = 20_000
# The endless loop may first be entered with values for which it ends. It is in the right entry after this many lines.
LINES_OF_AN_ENDLESS_LOOP = 30_000
CALLS_OF_A_RECURSION = 5
LOOPS = (ast.While, ast.For)


def observer(text: str, program: Program) -> Observer:
    question = json.loads(text)
    kinds = {"printed": Printing, "reading": Reading, "crashed": Crashing, "returned": Returning}
    return {**kinds, "busy": Busy, "idle": Idle, "rounds": Rounds}[question["ask"]](question, program)


def named(variables: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in variables.items()]


class Watch(Observer):
    def __init__(self, question: dict[str, Any], program: Program) -> None:
        self.question, self.program = question, program
        self.findings = Results(os.environ.pop("TURNMARK_FINDINGS"))
        self.step: int | None = None
        self.has_started = False

    def starts(self, step: int | None) -> None:
        self.step = step
        if not self.has_started:
            self.has_started = True
            self.set_up()

    def set_up(self) -> None:
        pass

    def is_the_step(self) -> bool:
        return self.step == self.question.get("step")

    def is_students(self, frame: FrameType | None) -> bool:
        return frame is not None and self.program.wrote(frame.f_code.co_filename)

    def stack(self, frame: FrameType | None = None) -> list[FrameType]:
        """The student's frames, from the innermost."""
        frames = []
        frame = frame or sys._getframe()
        while frame:
            frames += [frame] * self.is_students(frame)
            frame = frame.f_back
        return frames

    def note(self, doing: str, frame: FrameType, line: int, variables: dict[str, str], **more: object) -> None:
        file = self.program.relative(frame.f_code.co_filename)
        finding = {"doing": doing, "file": file, "line": line, "variables": named(variables), **more}
        self.findings.append(json.dumps(finding, ensure_ascii=False).encode(errors="replace") + b"\n")

    def note_here(self, doing: str, **more: object) -> None:
        for frame in self.stack()[:1]:
            line = frame.f_lineno
            self.note(doing, frame, line, at_line(frame, line), nearby=named(in_conditions(frame, line)), **more)

    def on_output(self, count: Callable[[str], None]) -> None:
        """Passes `count` each text that goes to standard output, or at a terminal to standard error."""
        stdout, plain_input = sys.stdout, builtins.input

        def tap(stream: Any) -> None:
            plain_write = stream.write

            def write(text: str) -> Any:
                written = plain_write(text)
                count(text)
                return written

            vars(stream)["write"] = write

        def prompt_and_read(prompt: object = "", /) -> str:
            # At a terminal, `input` would write its prompt beneath sys.stdout.
            sys.stdout.write(str(prompt))
            return plain_input()

        tap(stdout)
        if sys.stdin.isatty() and self.question.get("step") is None:
            tap(sys.stderr)
        builtins.input = prompt_and_read


class Printing(Watch):
    """Which statement printed the byte at `offset`?"""

    def set_up(self) -> None:
        self.printed = 0
        self.on_output(self.count)

    def count(self, text: str) -> None:
        if self.question.get("step") is not None and not self.is_the_step():
            return
        start = self.printed
        self.printed += len(text.replace("\r\n", "\n").encode(errors="replace"))
        if start <= self.question["offset"] < self.printed:
            self.note_here("printing", start=start, text=text[:200])


class Reading(Watch):
    """Which statement read last?"""

    def set_up(self) -> None:
        def noted(read: Callable[..., Any]) -> Callable[..., Any]:
            def note_and_read(*args: object) -> Any:
                self.note_here("reading")
                return read(*args)

            return note_and_read

        vars(builtins)["input"] = noted(input)
        vars(sys.stdin).update(read=noted(sys.stdin.read), readline=noted(sys.stdin.readline))


class Crashing(Watch):
    """What did the variables hold at the line that raised?"""

    def raised(self, error: BaseException) -> None:
        frames = [(frame, line) for frame, line in frames_of(error) if self.is_students(frame)]
        if not frames or not self.is_the_step():
            return
        frame, line = frames[-1]
        if isinstance(error, RecursionError):
            # The last frame may have stopped anywhere, so the first calls say more.
            calls = [each for each, at in frames if each.f_code is frame.f_code and at == line]
            self.note("crashing", frame, line, as_series([at_line(call, line) for call in calls[:MOST_IN_A_SERIES]]))
        elif isinstance(error, EOFError) and self.is_imported(frames[0][0]):
            self.note("reading_on_import", frame, line, {})
        elif isinstance(error, EOFError) and has_parameters(frame):
            self.note("reading_despite_parameters", frame, line, {})
        else:
            self.note("crashing", frame, line, at_line(frame, line))

    def is_imported(self, frame: FrameType) -> bool:
        return frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") != "__main__"


def has_parameters(frame: FrameType) -> bool:
    """Other than the object that a method is called on."""
    code = frame.f_code
    return bool(set(code.co_varnames[: code.co_argcount]) - {"self", "cls"})


class Returning(Watch):
    """Which `return` gave the value that was wrong?"""

    def set_up(self) -> None:
        self.last: tuple[object, FrameType, int] | None = None

    def starts(self, step: int | None) -> None:
        super().starts(step)
        self.last = None
        sys.settrace(self.on_call if self.is_the_step() else None)

    def on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        is_generator = frame.f_code.co_flags & 0x2A0
        is_function = not frame.f_code.co_name.startswith(("<", "__")) and frame.f_code.co_flags & 1
        if is_function and not is_generator and self.is_students(frame) and not self.is_students(frame.f_back):
            frame.f_trace_lines = False
            return self.on_return
        return None

    def on_return(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "return":
            self.last = (value, frame, frame.f_lineno)
        return self.on_return

    def gave(self, value: object) -> None:
        sys.settrace(None)
        if not self.last or self.last[0] is not value or not self.is_the_step():
            return
        _, frame, line = self.last
        around = statements_around(frame.f_code.co_filename, line)
        if around and isinstance(around[-1], ast.Return):
            self.note("returning", frame, around[-1].lineno, at_line(frame, line))
        elif value is None:
            self.note("falling_off", frame, frame.f_code.co_firstlineno, {})


class Busy(Watch):
    """Which loop never ends? Once the run has used much of a limit, its next lines are watched."""

    def set_up(self) -> None:
        self.printed = self.lines_seen = 0
        self.is_watching = False
        self.live: dict[FrameType, set[int]] = {}
        self.on_output(self.count)
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self.tick)
            signal.setitimer(signal.ITIMER_PROF, TICK, TICK)

    def count(self, text: str) -> None:
        self.printed += len(text)
        if self.printed > self.question["output"]:
            self.watch(None)

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        resource = self.program.with_library(lambda: __import__("resource"))
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        if self.is_watching and time.process_time() > 2 * self.question["cpu"]:
            self.conclude()
        elif time.process_time() > self.question["cpu"] or memory > self.question["memory"]:
            self.watch(frame)

    def watch(self, frame: FrameType | None) -> None:
        if self.is_watching:
            return
        self.is_watching = True
        flush()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        stack = self.stack(frame)
        self.calls = Counter(each.f_code for each in stack)
        self.recursive = next((each for each in stack if self.calls[each.f_code] >= CALLS_OF_A_RECURSION), None)
        for each in stack:
            self.live[each] = {each.f_lineno}
            each.f_trace = self.on_line
        sys.settrace(lambda frame, *_: self.on_line if self.is_students(frame) else None)

    def on_line(self, frame: FrameType, event: str, _value: object) -> Any:
        if event == "return":
            self.live.pop(frame, None)
        elif frame in self.live:
            self.live[frame].add(frame.f_lineno)
        self.lines_seen += 1
        if self.lines_seen > LINES_TO_WATCH:
            self.conclude()
        return self.on_line

    def conclude(self) -> NoReturn:
        """The loop to blame is the innermost one that was never left."""
        sys.settrace(None)
        if self.recursive:
            self.note("recursing", self.recursive, self.recursive.f_code.co_firstlineno, {})
            leave(0)
        for frame, lines in self.live.items():
            for loop in reversed(statements_around(frame.f_code.co_filename, min(lines))):
                if isinstance(loop, LOOPS) and last_line(loop) >= max(lines):
                    self.note("looping", frame, loop.lineno, {})
                    leave(0)
        leave(0)


class Rounds(Watch):
    """What did the variables of the endless loop at `line` hold in its first rounds?"""

    def set_up(self) -> None:
        self.file, self.line = os.path.abspath(self.question["file"]), self.question["line"]
        self.end = last_line(statements_around(self.file, self.line)[-1])
        self.visits: dict[FrameType, list[dict[str, str]]] = {}
        self.entered_at: dict[FrameType, int] = {}
        self.lines_seen = 0
        sys.settrace(
            lambda frame, *_: self.on_line if self.program.resolve(frame.f_code.co_filename) == self.file else None
        )

    def on_line(self, frame: FrameType, event: str, _value: object) -> Any:
        self.lines_seen += 1
        if event == "return" or not self.line <= frame.f_lineno <= self.end:
            self.visits.pop(frame, None)
            self.entered_at.pop(frame, None)
        elif event == "line" and frame.f_lineno == self.line:
            visits = self.visits.setdefault(frame, [])
            if len(visits) < MOST_IN_A_SERIES:
                visits.append(at_line(frame, self.line))
            if self.lines_seen - self.entered_at.setdefault(frame, self.lines_seen) > LINES_OF_AN_ENDLESS_LOOP:
                self.note("looping", frame, self.line, as_series(visits))
                leave(0)
        return self.on_line


class Idle(Watch):
    """Where did the time on the clock go? Sleeps are added up, and not slept."""

    def set_up(self) -> None:
        self.slept: Counter[tuple[str, int]] = Counter()
        self.frames: dict[tuple[str, int], FrameType] = {}
        skip_sleeps(self.program, self.on_sleep)
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGALRM, self.on_alarm)
            signal.setitimer(signal.ITIMER_REAL, self.question["wall"] / 5)

    def on_sleep(self, seconds: float) -> None:
        for frame in self.stack()[:1]:
            place = (frame.f_code.co_filename, frame.f_lineno)
            self.slept[place] += round(min(seconds, 1e6) * 1e6)
            self.frames[place] = frame
        if sum(self.slept.values()) >= self.question["wall"] * 0.9e6:
            [(place, _)] = self.slept.most_common(1)
            self.note("sleeping", self.frames[place], place[1], at_line(self.frames[place], place[1]))
            leave(0)

    def on_alarm(self, _signal: int, frame: FrameType | None) -> None:
        for innermost in self.stack(frame)[:1]:
            self.note("waiting", innermost, innermost.f_lineno, {})
        leave(0)
