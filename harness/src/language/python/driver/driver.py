"""Runs a student's Python file for a case with steps, random or seed, speaking docs/protocol.md.

Usage: python3 driver.py STUDENT.py ARGS...

It starts once for every such case, so it imports next to nothing until something goes wrong.
"""

# Running a student's code, and outliving whatever it raises, is this file's job.
# ruff: noqa: BLE001, S102, S112

from __future__ import annotations

import builtins
import io
import os
import sys

HOME = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, HOME)

from chance import Draws, Seed, when_imported
from values import json_bool, json_object, json_text, json_texts, read_json, value_fields

# A student's files may have these names.
del sys.path[0], sys.modules["chance"], sys.modules["values"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

MOST_PRINTED = 1 << 20
MOST_TRACE = 8_000

# Python imports these before any program starts, so a student's file of the same name never replaces them.
PRELOADED = ("abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath", "site", "stat")


def main() -> None:
    steps_file = os.environ.get("TURNMARK_STEPS")
    plan: Any = read_json(steps_file) if steps_file else {"main": True, "steps": []}
    results = Results(os.environ.get("TURNMARK_RESULTS"))
    program = Program(sys.argv[1:])
    has_scenes = any("scene" in step for step in plan["steps"])
    if has_scenes:
        os.environ.setdefault("TURNMARK_SEED", "0")
    seed = control_chance(program, results)
    scenes = program.with_library(import_scenes) if os.environ.pop("TURNMARK_TURTLE", None) else None
    if scenes and "turtle" not in program.own:
        sys.modules["turtle"] = scenes.turtle
    if "TURNMARK_WAITING" in os.environ:
        announce_reads(os.environ.pop("TURNMARK_WAITING").encode())
    printed = Printed() if steps_file else None
    if printed and has_scenes and scenes:
        scenes.draw(plan, Steps(program, program.module, results, printed), seed)
        return
    module = program.load(as_main=plan.get("main", False))
    if printed:
        flush()
        results.write(event='"loaded"')
        Steps(program, module, results, printed).run(plan["steps"])


def import_scenes(imported: list[ModuleType] = []) -> Any:  # noqa: B006
    """scenes.py, with a turtle that needs no display; None if this Python has no turtle. A warm start has it ready."""
    if imported and not os.path.exists("turtle.cfg"):
        return imported[0]
    sys.path.insert(0, HOME)
    try:
        imported[:] = [__import__("scenes")]
        return imported[0]
    except ModuleNotFoundError:
        return None
    finally:
        del sys.path[0]
        for name in ("scenes", "recorder", "headless"):
            sys.modules.pop(name, None)


class Program:
    """The student's file, and the fence between their modules and the standard library's."""

    def __init__(self, argv: list[str]) -> None:
        self.path = os.path.abspath(argv[0])
        self.folder = os.path.dirname(self.path)
        self.roots = (os.path.join(os.getcwd(), ""), os.path.join(self.folder, ""))
        self.library_path = [entry for entry in sys.path if entry not in ("", HOME, self.folder)]
        stems = {name[:-3] if name.endswith(".py") else name for name in os.listdir(self.folder) if self.holds(name)}
        self.own = stems.difference(PRELOADED, sys.builtin_module_names, ["__main__"])
        self.driver = sys.modules.get("__main__")  # Kept alive while the student's file takes its name.
        self.library_modules = self.take_own_names()
        self.module = type(sys)("unloaded")
        self.code: Any = None
        sys.argv = argv
        sys.path[:] = [self.folder, *self.library_path]

    def holds(self, name: str) -> bool:
        return name.endswith(".py") or os.path.exists(os.path.join(self.folder, name, "__init__.py"))

    def take_own_names(self) -> dict[str, ModuleType]:
        if self.own.isdisjoint(sys.modules):
            return {}
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in self.own}

    def with_library(self, work: Callable[[], Any]) -> Any:
        """Does `work` as if the student had no random.py or traceback.py."""
        path, theirs = sys.path, self.take_own_names()
        sys.path = self.library_path
        sys.modules.update(self.library_modules)
        try:
            return work()
        finally:
            self.library_modules = self.take_own_names()
            sys.modules.update(theirs)
            sys.path = path

    def load(self, as_main: bool, top_level: Callable[[dict[str, Any]], Any] = lambda names: names) -> ModuleType:
        name = "__main__" if as_main else os.path.splitext(os.path.basename(self.path))[0]
        module = self.module = sys.modules[name] = type(sys)(name)
        vars(module).update(__file__=self.path, __builtins__=builtins, __cached__=None)
        try:
            if not self.code:
                with open(self.path, "rb") as file:
                    self.code = compiled(file.read(), self.path)
            exec(self.code, vars(module), top_level(vars(module)))
        except SystemExit as stop:
            if not as_main or stop.code not in (None, 0):
                raise
        except BaseException as error:
            flush()
            os.write(2, self.trace(error).encode(errors="backslashreplace"))
            raise SystemExit(1) from None
        return module

    def trace(self, error: BaseException) -> str:
        """An ordinary traceback, with only the student's frames."""

        def format_it() -> str:
            import traceback

            report = traceback.TracebackException.from_exception(error)
            pending = [report]
            while pending:
                part = pending.pop()
                part.stack[:] = [frame for frame in part.stack if self.wrote(frame.filename)]
                pending += filter(None, [part.__cause__, part.__context__, *(getattr(part, "exceptions", None) or [])])
            return "".join(line if len(line) < 2000 else line[:2000] + "...\n" for line in report.format())

        try:
            text: str = self.with_library(format_it)
        except Exception:  # There may be no memory left to do better.
            return f"Traceback (most recent call last):\n{type(error).__name__}\n"
        if len(text) > MOST_TRACE:
            text = "Traceback (most recent call last):\n  ...\n" + text[-MOST_TRACE:].partition("\n")[2]
        return text

    def wrote(self, file: str) -> bool:
        return file.startswith(self.roots) and os.path.dirname(file) != HOME


def compiled(source: bytes, path: str) -> CodeType:
    """warm.py puts its own in place of this."""
    return compile(source, path, "exec", dont_inherit=True)


class Results:
    def __init__(self, path: str | None) -> None:
        self.path = os.path.abspath(path or os.devnull)
        self.open = open  # A student's tests may replace the builtin.

    def write(self, **fields: str) -> None:
        with self.open(self.path, "ab") as file:
            file.write(f"{json_object(fields)}\n".encode())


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


class Steps:
    def __init__(self, program: Program, module: ModuleType, results: Results, printed: Printed) -> None:
        self.program, self.module, self.results, self.printed = program, module, results, printed
        self.target: object = module

    def run(self, steps: list[dict[str, Any]]) -> None:
        self.printed.take()
        for step in steps:
            try:
                fields = self.get(step["get"]) if "get" in step else self.call(step)
            except BaseException as error:
                fields = {"raised": self.describe(error)}
            self.results.write(**fields, printed=json_text(self.printed.take()))
            if "missing" in fields or "signatures" in fields:
                return

    def call(self, step: dict[str, Any]) -> dict[str, str]:
        name, owner = (step["new"], self.module) if "new" in step else (step["call"], self.target)
        function = getattr(owner, name, None)
        if not callable(function):
            return missing(owner, functions=True)
        args = step.get("args", [])
        signature = refusing_signature(name, function, len(args))
        if signature:
            return {"signatures": json_texts([signature])}
        value = function(*args)
        if "new" in step:
            self.target, value = value, None
        return value_fields(value)

    def get(self, name: str) -> dict[str, str]:
        kind, absent = type(self.target), object()
        mangled = [f"_{base.__name__.lstrip('_')}__{name}" for base in kind.__mro__]
        spellings = [name, f"_{name}", f"__{name}", *mangled]
        if isinstance(getattr(kind, name, None), property):  # The field behind it decides on privacy.
            private = any(hasattr(self.target, spelling) for spelling in spellings[1:])
            return {**value_fields(getattr(self.target, name)), "private": json_bool(private)}
        for spelling in spellings:
            value = getattr(self.target, spelling, absent)
            if value is not absent:
                return {**value_fields(value), "private": json_bool(spelling.startswith("_"))}
        return missing(self.target, functions=False)

    def describe(self, error: BaseException) -> str:
        kind, *bases = (base.__name__ for base in type(error).__mro__[:-1])
        try:
            message = str(error)[:2000]
        except Exception:
            message = ""
        texts = {"type": kind, "message": message, "trace": self.program.trace(error)}
        return json_object({**{key: json_text(text) for key, text in texts.items()}, "bases": json_texts(bases)})


def missing(owner: object, functions: bool) -> dict[str, str]:
    members: dict[str, object] = {}
    for holder in (*reversed(type(owner).__mro__), owner):
        members.update(getattr(holder, "__dict__", {}))
    names = [
        name
        for name, member in members.items()
        if not name.startswith("__") and type(member) is not type(sys)
        if functions == (callable(member) or isinstance(member, (staticmethod, classmethod)))
    ]
    return {"missing": json_texts(names[:500])}


def refusing_signature(name: str, function: Any, count: int) -> str | None:
    """How `function` is declared, if it cannot take `count` arguments. Asking first keeps that apart from a
    TypeError within it."""
    bound = 0
    if issubclass(type(function), type) and function.__new__ is object.__new__:
        function, bound = next(vars(base)["__init__"] for base in function.__mro__ if "__init__" in vars(base)), 1
        if function is object.__init__:
            return f"{name}()" if count else None
    elif type(function).__name__ == "method":
        function, bound = function.__func__, 1
    if type(function) is not type(main):
        return None
    code = function.__code__
    most, takes_more = code.co_argcount, code.co_flags & 0x04
    least = most - len(function.__defaults__ or ())
    named = code.co_varnames[most : most + code.co_kwonlyargcount]
    needed = [word for word in named if word not in (function.__kwdefaults__ or {})]
    if least <= count + bound and (takes_more or count + bound <= most) and not needed:
        return None
    words = [word if index < least else f"{word}=..." for index, word in enumerate(code.co_varnames[:most])]
    if takes_more or needed:
        words += ["*" + code.co_varnames[most + len(named)] if takes_more else "*", *needed]
    if bound and words[:1] not in (["self"], ["cls"]):
        return f"{name}({', '.join(words)}) with no self"
    return f"{name}({', '.join(words[bound:])})"


def control_chance(program: Program, results: Results) -> Seed | None:
    script, seed = os.environ.get("TURNMARK_RANDOM"), os.environ.get("TURNMARK_SEED")
    if script is None and seed is None:
        return None

    def run_out() -> NoReturn:
        flush()
        results.write(event='"out_of_draws"')
        os._exit(1)  # An exception could be caught.

    random = program.with_library(lambda: __import__("random"))
    control = Seed(int(seed or 0)) if script is None else Draws(script, run_out)
    control.take_over(random)
    when_imported("numpy.random", control.take_over_numpy)
    return control if isinstance(control, Seed) else None


def announce_reads(sign: bytes) -> None:
    """Where turnmark cannot see a read, prints `sign` before each. Output then flows as it does to a terminal."""

    class Keyboard(io.RawIOBase):
        def readable(self) -> bool:
            return True

        def isatty(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            os.write(1, sign)
            data = os.read(0, len(buffer))
            buffer[: len(data)] = data
            return len(data)

    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), sys.stdin.encoding, sys.stdin.errors, "\n")
    stdout: Any = sys.stdout
    stdout.reconfigure(line_buffering=True)


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream:
                stream.flush()
        except Exception:  # The student closed or replaced it.
            continue


if __name__ == "__main__":
    main()
