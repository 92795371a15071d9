"""Runs a student's Python file for a case with steps, random or seed, speaking docs/protocol.md.

Usage: python3 driver.py STUDENT.py ARGS...

It starts once for every such case, so it imports next to nothing until something goes wrong.
"""

# Running a student's code, and outliving whatever it raises, is this file's job.
# ruff: noqa: BLE001, S102, S112

from __future__ import annotations

import _json
import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import CodeType, ModuleType
    from typing import Any

MOST_DEPTH = 32
MOST_ITEMS = 200_000
MOST_CHARACTERS = 2_000_000
MOST_BITS = 14_000  # Python refuses to write a longer whole number.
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
    sys.path.insert(0, os.path.dirname(main.__code__.co_filename))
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
        home = os.path.dirname(main.__code__.co_filename)
        self.library_path = [entry for entry in sys.path if entry not in ("", os.path.abspath(home), self.folder)]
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
        return file.startswith(self.roots) and file != main.__code__.co_filename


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


# Values


class Unwritable(Exception):
    """Gives up on a whole value, saying what it is."""


def value_fields(value: object) -> dict[str, str]:
    try:
        written = ValueWriter().write(value)
    except Unwritable as reason:
        written = other(str(reason))
    return {"value": written, "type": json_text(type(value).__name__)}


class ValueWriter:
    """Reads a value through the methods of the built-in types, which a student's subclass cannot override."""

    def __init__(self) -> None:
        self.items = self.characters = 0
        self.inside: list[int] = []

    def write(self, value: Any) -> str:
        self.items += 1
        kind = type(value)
        if issubclass(kind, (list, tuple, dict, set, frozenset)):
            written = self.container(value)
        else:
            written = self.single(value)
            self.characters += len(written)
        if self.items > MOST_ITEMS or self.characters > MOST_CHARACTERS:
            raise Unwritable("a value too large to compare")
        return written

    def container(self, value: Any) -> str:
        if id(value) in self.inside:
            raise Unwritable(f"a {type(value).__name__} that contains itself")
        if len(self.inside) == MOST_DEPTH:
            raise Unwritable(f"a value nested more than {MOST_DEPTH} deep")
        self.inside.append(id(value))
        base: Any = type(value)
        while base.__base__ is not object:
            base = base.__base__
        if base is dict:
            entries = ",".join([f"[{self.write(key)},{self.write(item)}]" for key, item in dict.items(value)])
            written = f'{{"map":[{entries}]}}'
        elif base in (list, tuple):
            written = f"[{','.join(map(self.write, base.__iter__(value)))}]"
        else:  # Sorted, because a set's own order can depend on addresses.
            written = f'{{"set":[{",".join(sorted(map(self.write, base.__iter__(value))))}]}}'
        self.inside.pop()
        return written

    def single(self, value: Any) -> str:
        kind = type(value)
        if value is None:
            return "null"
        if kind is bool:
            return json_bool(value)
        if issubclass(kind, int):
            bits = int.bit_length(value)
            if bits > MOST_BITS:
                return other("a whole number of more than 4,000 digits")
            return int.__repr__(value) if bits < 64 else f'{{"number":"{int.__repr__(value)}"}}'
        if issubclass(kind, float):
            digits = float.__repr__(value)
            return f'{{"number":"{digits}"}}' if digits in ("nan", "inf", "-inf") else digits
        if issubclass(kind, str):
            if str.__len__(value) > MOST_CHARACTERS:
                raise Unwritable("a string too long to compare")
            try:
                str.encode(value)
            except UnicodeError:
                return other("a string that is not valid Unicode")
            return _json.encode_basestring_ascii(value)
        return self.from_library(value)

    def from_library(self, value: Any) -> str:
        kind = type(value)

        def is_a(module: str, name: str) -> bool:
            return kind is getattr(sys.modules.get(module), name, None)

        numpy = sys.modules.get("numpy")
        if is_a("numpy", "ndarray") or is_a("numpy", "matrix"):
            if value.size > MOST_ITEMS:
                raise Unwritable("an array too large to compare")
            if value.dtype.kind in "biufU":
                return self.write((value.astype(str).astype(float) if value.dtype.kind == "f" else value).tolist())
        elif issubclass(kind, getattr(numpy, "floating", ())):
            return self.single(float(str(value)))
        elif issubclass(kind, getattr(numpy, "integer", ())) or is_a("numpy", "bool_"):
            return self.single(value.item())
        elif is_a("collections", "deque"):
            return self.write(list(value))
        elif is_a("decimal", "Decimal") or is_a("fractions", "Fraction"):
            try:
                number = float(value)
            except (OverflowError, ValueError):
                return other(f"a {kind.__name__} that is out of range")
            return self.single(int(value) if number.is_integer() and value == int(value) else number)
        if kind is type(main):
            return other(f"the function {value.__name__} itself, not the result of calling it")
        return other("a generator" if kind.__name__ == "generator" else f"an object of type {kind.__name__}")


def other(description: str) -> str:
    return json_object({"other": json_text(description)})


def json_object(fields: dict[str, str]) -> str:
    return "{" + ",".join(f'"{key}":{written}' for key, written in fields.items()) + "}"


def json_text(text: str) -> str:
    return _json.encode_basestring_ascii(text.encode(errors="backslashreplace").decode())


def json_texts(texts: Iterable[str]) -> str:
    return f"[{','.join(map(json_text, texts))}]"


def json_bool(truth: bool) -> str:
    return "true" if truth else "false"


def read_json(path: str) -> Any:
    """Uses the scanner beneath the json module, whose own import takes longer than most cases."""

    class Settings:
        strict, object_hook, object_pairs_hook = True, None, None
        parse_int, parse_float, parse_constant = int, float, float

    settings: Any = Settings
    with open(path, "rb") as file:
        return _json.make_scanner(settings)(file.read().decode().strip(), 0)[0]


# Chance


def control_chance(program: Program, results: Results) -> Seed | None:
    script, seed = os.environ.get("TURNMARK_RANDOM"), os.environ.get("TURNMARK_SEED")
    if script is None and seed is None:
        return None
    random = program.with_library(lambda: __import__("random"))
    control = Seed(int(seed or 0)) if script is None else Draws(script, results)
    control.take_over(random)
    when_imported("numpy.random", control.take_over_numpy)
    return control if isinstance(control, Seed) else None


class Seed:
    """Asking for a fresh seed, as random.seed() and Random() do, gets the next whole number."""

    def __init__(self, seed: int) -> None:
        self.first, self.last = seed, seed - 1
        self.generators: list[Any] = []

    def restart(self) -> None:
        self.last = self.first - 1
        for module in self.generators:
            module.seed()

    def state(self) -> object:
        """Changes when `random` is drawn from, or a new generator is made."""
        return self.last, self.generators[0].getstate()

    def or_next(self, given: Any) -> Any:
        if given is not None:
            return given
        self.last += 1
        return self.last

    def take_over(self, random: Any) -> None:
        original = random.Random.seed
        random.Random.seed = lambda generator, a=None, version=2: original(generator, self.or_next(a), version)
        random.seed = random._inst.seed
        self.generators.append(random)
        random.seed()

    def take_over_numpy(self, random: Any) -> None:
        start, original, generator = self.last % 2**32, random.seed, random.default_rng
        random.seed = lambda seed=None: original(start if seed is None else seed)
        random.default_rng = lambda seed=None: generator(abs(self.or_next(None)) if seed is None else seed)
        self.generators.append(random)
        random.seed()


class Draws:
    def __init__(self, script: str, results: Results) -> None:
        self.left = [float(draw) for draw in reversed(script.split(",")) if draw]
        self.results = results

    def fraction(self) -> float:
        if not self.left:
            flush()
            self.results.write(event='"out_of_draws"')
            os._exit(1)  # An exception could be caught.
        return self.left.pop()

    def below(self, count: int) -> int:
        if count <= 0:
            return 0
        if count < 2**53:
            return min(int(self.fraction() * count), count - 1)
        top, bottom = self.fraction().as_integer_ratio()
        return top * count // bottom

    def take_over(self, random: Any) -> None:
        """Every other function of the module is built on these three."""
        for kind in (random.Random, random.SystemRandom):
            kind.random = lambda _: self.fraction()
            kind._randbelow = lambda _, count: self.below(count)
        random.Random.getrandbits = lambda _, bits: self.below(1 << bits)
        random.random, random.getrandbits = random._inst.random, random._inst.getrandbits

    def take_over_numpy(self, random: Any) -> None:
        numpy = sys.modules["numpy"]

        def shaped(size: Any, draw: Callable[[], Any]) -> Any:
            if size is None:
                return draw()
            return numpy.array([draw() for _ in range(int(numpy.prod(size)))]).reshape(size)

        def uniform(low: float = 0.0, high: float = 1.0, size: Any = None) -> Any:
            return shaped(size, lambda: low + (high - low) * self.fraction())

        def integers(low: int, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
            values = range(low + endpoint) if high is None else range(low, high + endpoint)
            return shaped(size, lambda: values[self.below(len(values))])

        def choice(a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
            pool = list(range(a) if numpy.ndim(a) == 0 else a)
            weights = [1] * len(pool) if p is None else list(p)

            def pick() -> Any:
                totals = numpy.cumsum(weights)
                index = numpy.searchsorted(totals, self.fraction() * totals[-1], side="right")
                weights[index] *= replace
                return pool[index]

            return shaped(size, pick)

        def fractions(size: Any = None) -> Any:
            return shaped(size, self.fraction)

        shared = {"random": fractions, "uniform": uniform, "choice": choice}
        generator = type(sys)("Generator")
        vars(generator).update(shared, integers=integers)
        vars(random).update(shared, randint=integers, random_sample=fractions, ranf=fractions, sample=fractions)
        random.rand = lambda *size: fractions(size or None)
        random.default_rng = lambda seed=None: generator


def when_imported(name: str, change: Callable[[ModuleType], None]) -> None:
    """Changes a module as soon as the student imports it, without paying to import it for everyone."""

    class Finder:
        def find_spec(self, wanted: str, path: Any = None, target: Any = None) -> Any:
            if wanted != name:
                return None
            sys.meta_path.remove(self)
            spec: Any = next(filter(None, (finder.find_spec(name, path) for finder in sys.meta_path)), None)
            if spec:
                execute = spec.loader.exec_module

                def execute_and_change(module: ModuleType) -> None:
                    execute(module)
                    change(module)

                spec.loader.exec_module = execute_and_change
            return spec

    sys.meta_path.insert(0, Finder())


if __name__ == "__main__":
    main()
