"""The student's program: loading it, and telling its code from ours, the suite's and the library's."""

# Running a student's code, and outliving whatever it raises, is this file's job.
# ruff: noqa: BLE001, S102

from __future__ import annotations

import builtins
import os
import sys

from results import flush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

HOME = os.path.dirname(os.path.abspath(__file__))
MOST_TRACE = 8_000
SOURCES = (".py", ".ipynb")
# Python imports these before any program starts, so a student's file of the same name never replaces them.
PRELOADED = ("abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath", "site", "stat")
NEVER_OWN = frozenset((*PRELOADED, *sys.builtin_module_names, "__main__"))


class Observer:
    """Is told how a run goes. Only a run for a diagnosis has one that listens: see watch.py."""

    def starts(self, step: int | None) -> None:
        """A step is about to run; or, with None, the program's top level or a test."""

    def gave(self, value: object) -> None:
        """The step ended with this value, or the test refused it."""

    def raised(self, error: BaseException) -> None:
        pass


class Program:
    """The student's file, and the fence between their modules and the standard library's.

    `supplied` names the suite's files if the case is a test. A test imports from the working folder.
    """

    def __init__(self, argv: list[str], supplied: list[str] | None) -> None:
        working = os.getcwd()
        self.argv = argv
        self.path = os.path.abspath(argv[0])
        self.folder = os.path.dirname(self.path) if supplied is None else working
        self.roots = (working + os.sep, self.folder + os.sep)
        self.supplied = {os.path.abspath(name) for name in supplied or ()}
        self.library_path = [entry for entry in sys.path if entry not in ("", HOME, self.folder)]
        self.own = {name.partition(".")[0] for name in os.listdir(self.folder) if self.holds(name)} - NEVER_OWN
        self.driver = sys.modules.get("__main__")  # Kept alive while the student's file takes its name.
        self.library_modules: dict[str, ModuleType] = {}
        self.module = type(sys)("unloaded")
        self.code: CodeType | None = None
        self.observer = Observer()
        self.is_students: dict[str, bool] = {}

    def move_in(self) -> None:
        """From here on, an import finds the student's files first."""
        self.library_modules = self.take_own_names()
        sys.argv = self.argv
        sys.path[:] = [self.folder, *self.library_path]

    def holds(self, name: str) -> bool:
        return name.endswith(SOURCES) or os.access(f"{self.folder}/{name}/__init__.py", os.F_OK)

    def take_own_names(self) -> dict[str, ModuleType]:
        if sys.modules.keys().isdisjoint(self.own):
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
        name = "__main__" if as_main else self.path.rpartition(os.sep)[2].rpartition(".")[0]
        module = self.module = sys.modules[name] = type(sys)(name)
        vars(module).update(__file__=self.path, __builtins__=builtins, __cached__=None)
        try:
            if not self.code:
                with open(self.path, "rb", buffering=0) as file:
                    self.code = compiled(file.read(), self.path)
            self.observer.starts(None)
            exec(self.code, vars(module), top_level(vars(module)))
        except SystemExit as stop:
            if not as_main or stop.code not in (None, 0):
                raise
        except BaseException as error:
            self.observer.raised(error)
            flush()
            os.write(2, self.trace(error).encode(errors="backslashreplace"))
            raise SystemExit(1) from None
        return module

    def trace(self, error: BaseException) -> str:
        """An ordinary traceback, with only the student's frames."""

        def format_it() -> str:
            import traceback

            report = traceback.TracebackException.from_exception(error, lookup_lines=False)
            pending = [report]
            while pending:
                part = pending.pop()
                part.stack[:] = [frame for frame in part.stack if self.wrote(frame.filename)]
                for frame in part.stack:
                    frame.filename = self.resolve(frame.filename)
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
        if file not in self.is_students:
            path = self.resolve(file)
            is_inside = path.startswith(self.roots) and not path.startswith(HOME)
            self.is_students[file] = is_inside and path not in self.supplied and path.endswith(SOURCES)
        return self.is_students[file]

    def is_supplied(self, file: str) -> bool:
        return self.resolve(file) in self.supplied

    def resolve(self, file: str) -> str:
        """Code can be loaded by a path such as `tests/../bank.py`."""
        return os.path.normpath(os.path.join(self.roots[0], file))

    def relative(self, file: str) -> str:
        return self.resolve(file)[len(self.roots[0]) :].replace(os.sep, "/")


def compiled(source: bytes, path: str) -> CodeType:
    """warm.py puts its own in place of this."""
    return compile(source, path, "exec", dont_inherit=True)
