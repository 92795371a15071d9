"""Answers a case's steps, as docs/protocol.md describes."""

# Running a student's code, and outliving whatever it raises, is this file's job.
# ruff: noqa: BLE001

from __future__ import annotations

from errors import describe, names_in
from results import Printed, flush
from values import json_bool, json_text, json_texts, shown, value_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

    from program import Program
    from results import Results

    Step = dict[str, Any]
    Fields = dict[str, str]

ABSENT = object()
# language/python/step_code.rs knows this status, and checks the claim for itself.
STEP_IS_INVALID = 70


class Scope(dict):  # type: ignore[type-arg]
    """The names that steps make. The program's own show through, and a step's `total = 0` leaves the program's alone."""

    def __init__(self, module: ModuleType) -> None:
        super().__init__(__name__=module.__name__)
        self.behind = vars(module)

    def __missing__(self, name: str) -> object:
        return self.behind[name]


class Steps:
    def __init__(self, program: Program, results: Results) -> None:
        self.program, self.results = program, results
        self.printed = Printed()
        self.use(program.module)

    def use(self, module: ModuleType) -> None:
        self.module = module
        self.target: object = module
        self.scope = Scope(module)

    def run(self, plan: dict[str, Any]) -> None:
        steps = [{**step, "code": code_of(step)} for step in plan["steps"]]
        self.use(self.program.load(as_main=plan.get("main", False)))
        flush()
        self.results.write(event='"loaded"')
        self.printed.take()
        for index, step in enumerate(steps):
            self.program.observer.starts(index)
            try:
                fields = self.answer(step)
            except BaseException as error:
                fields = self.raised(error)
            self.results.write(**fields, printed=json_text(self.printed.take()))
            if "missing" in fields or "signatures" in fields:
                return

    def answer(self, step: Step) -> Fields:
        if step["code"]:
            return self.fields(eval(step["code"], self.scope), step)
        if "get" in step:
            return self.get(step)
        return self.set(step) if "set" in step else self.call(step)

    def raised(self, error: BaseException) -> Fields:
        self.program.observer.raised(error)
        return {"raised": describe(error, self.program)}

    def fields(self, value: object, step: Step) -> Fields:
        self.program.observer.gave(value)
        fields = value_fields(None if step.get("discard") else value)
        fields["type"] = json_text(type(value).__name__)
        if step.get("show"):
            fields["shows"] = json_text(shown(value))
        return fields

    def call(self, step: Step) -> Fields:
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
        return self.fields(value, step)

    def get(self, step: Step) -> Fields:
        name = step["get"]
        if self.is_property(name):  # The field behind it decides on privacy.
            private = any(hasattr(self.target, spelling) for spelling in self.private_spellings(name))
            return {**self.fields(getattr(self.target, name), step), "private": json_bool(private)}
        for spelling in (name, *self.private_spellings(name)):
            value = getattr(self.target, spelling, ABSENT)
            if value is not ABSENT:
                return {**self.fields(value, step), "private": json_bool(spelling.startswith("_"))}
        return missing(self.target, functions=False)

    def set(self, step: Step) -> Fields:
        name = step["set"]
        # A property may be read-only, or refuse the value, so the field behind it comes first.
        private = self.private_spellings(name)
        for spelling in [*private, name] if self.is_property(name) else [name, *private]:
            if hasattr(self.target, spelling):
                setattr(self.target, spelling, step.get("value"))
                if self.target is self.module:
                    self.scope.pop(name, None)
                return value_fields(None)
        return missing(self.target, functions=False)

    def is_property(self, name: str) -> bool:
        return isinstance(getattr(type(self.target), name, None), property)

    def private_spellings(self, name: str) -> list[str]:
        mangled = [f"_{base.__name__.lstrip('_')}__{name}" for base in type(self.target).__mro__]
        return [f"_{name}", f"__{name}", *mangled]


def code_of(step: Step) -> CodeType | None:
    try:
        if "eval" in step:
            return compile(step["eval"].strip(), "<step>", "eval", dont_inherit=True)
        if "do" in step:
            # In TOML, several lines are often indented together.
            is_indented = step["do"].lstrip("\r\n").startswith((" ", "\t"))
            return compile("if True:\n" * is_indented + step["do"].rstrip(), "<step>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        raise SystemExit(STEP_IS_INVALID) from None
    return None


def missing(owner: object, functions: bool) -> Fields:
    return {"missing": json_texts(names_in(owner, functions))}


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
    if type(function) is not type(missing):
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
