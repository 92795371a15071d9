"""The variables that a line uses, and their values in a few words."""

# A value's own `__repr__` may raise.
# ruff: noqa: BLE001

from __future__ import annotations

import ast
import reprlib
import sys
from typing import TYPE_CHECKING, Any

from syntax import heading, statements_around
from values import without_addresses

if TYPE_CHECKING:
    from types import FrameType

MOST_VARIABLES = 6
MOST_IN_A_SERIES = 5
ABSENT = object()


class Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxstring, self.maxother = 3, 70, 200
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 10

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the dictionary's own order, which reprlib would sort."""
        keys = list(x)[: self.maxdict] if level > 0 else []
        entries = [f"{self.repr1(key, level - 1)}: {self.repr1(x[key], level - 1)}" for key in keys]
        return "{" + ", ".join(entries + ["..."] * (len(x) > len(keys))) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        return without_addresses(repr(x))[: self.maxother]


def at_line(frame: FrameType, line: int) -> dict[str, str]:
    """By name, in the order in which they are written. `self.total` counts as one."""
    around = statements_around(frame.f_code.co_filename, line)
    if not around:
        return {}
    nodes = [node for expression in heading(around[-1]) for node in ast.walk(expression)]
    target = getattr(around[-1], "target", None) if isinstance(around[-1], ast.AugAssign) else None
    used = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load) or node is target]
    # A comprehension's own variable is not the one of that name outside it.
    bound = {
        getattr(name, "id", "")
        for node in nodes
        if isinstance(node, ast.comprehension)
        for name in ast.walk(node.target)
    }
    found: dict[str, str] = {}
    for node in sorted(used, key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0))):
        name, value = look_up(node, frame)
        if is_worth_showing(value) and name.partition(".")[0] not in bound:
            found.setdefault(name, brief(value))
    return dict(list(found.items())[:MOST_VARIABLES])


def in_conditions(frame: FrameType, line: int) -> dict[str, str]:
    """Those of each `if` that leads to this line."""
    choices = [each for each in statements_around(frame.f_code.co_filename, line) if isinstance(each, ast.If)]
    own = [each for each in choices if each.lineno >= frame.f_code.co_firstlineno]
    return {name: value for choice in own for name, value in at_line(frame, choice.lineno).items()}


def look_up(node: ast.AST, frame: FrameType) -> tuple[str, object]:
    """Without running any of the student's code, as a property would."""
    if isinstance(node, ast.Name):
        return node.id, frame.f_locals.get(node.id, ABSENT) if is_local(node.id, frame) else frame.f_globals.get(
            node.id, ABSENT
        )
    if isinstance(node, ast.Attribute):
        name, owner = look_up(node.value, frame)
        if not isinstance(owner, type(sys)):
            return f"{name}.{node.attr}", getattr(owner, "__dict__", {}).get(node.attr, ABSENT)
    return "", ABSENT


def is_local(name: str, frame: FrameType) -> bool:
    return name in frame.f_locals or name in frame.f_code.co_varnames


def is_worth_showing(value: object) -> bool:
    has_no_text = type(value).__repr__ is object.__repr__
    return not (has_no_text or callable(value) or isinstance(value, type(sys)) or hasattr(type(value), "fileno"))


def brief(value: object) -> str:
    try:
        return Brief().repr(value)
    except Exception:
        return f"(a {type(value).__name__})"


def as_series(visits: list[dict[str, str]]) -> dict[str, str]:
    """The values at the first few visits to a line. A later one would depend on the machine's speed."""
    visits = visits[:MOST_IN_A_SERIES]
    series = {}
    for name in visits[0] if visits else ():
        values = [visit[name] for visit in visits if name in visit]
        if len(set(values)) == 1:
            series[name] = values[0]
        else:
            kept = values if sum(map(len, values)) < 100 else values[:2]
            series[name] = ", then ".join(kept) + ", and so on"
    return series
