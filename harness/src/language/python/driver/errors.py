"""An exception in the JSON of docs/protocol.md, with the name that it shows the program to lack."""

# An exception's own `__str__` may raise.
# ruff: noqa: BLE001

from __future__ import annotations

import sys

from values import json_object, json_text, json_texts, without_addresses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from program import Program

MOST_MESSAGE = 2_000
MOST_NAMES = 500


def describe(error: BaseException, program: Program) -> str:
    kind, *bases = (base.__name__ for base in type(error).__mro__[:-1])
    fields = {
        "type": json_text(kind),
        "bases": json_texts(bases),
        "message": json_text(message_of(error)),
        "trace": json_text(without_addresses(program.trace(error))),
    }
    return json_object({**fields, **lacking(error, program)})


def message_of(error: BaseException) -> str:
    try:
        return without_addresses(str(error)[:MOST_MESSAGE])
    except Exception:
        return ""


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """Each frame with the line that it had reached, from the outermost."""
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return frames


def lacking(error: BaseException, program: Program) -> dict[str, str]:
    """What a step or a test asked the student's code for in vain, if that is why it failed."""
    frames = frames_of(error)
    if not frames or any(program.wrote(frame.f_code.co_filename) for frame, _ in frames):
        return {}
    message = message_of(error)
    quoted = message.split("'")[1::2]
    owner: object = None
    if type(error) is NameError and quoted and program.code:
        name, owner = quoted[0], program.module
    elif type(error) is ImportError and message.startswith("cannot import name"):
        name, owner = quoted[0], sys.modules.get(error.name or "")
    elif type(error) is AttributeError and " has no attribute " in message and len(quoted) == 2:
        name, owner = quoted[1], owner_named(quoted[0], frames[-1][0], program)
    if owner is None or not is_students(owner, program):
        return {}
    return {"lacks": json_object({"name": json_text(name), "others": json_texts(names_in(owner))})}


def owner_named(name: str, frame: FrameType, program: Program) -> object:
    """The module, object or class that an AttributeError's message calls `name`. Only Python 3.10 on says which."""
    candidates = [*frame.f_locals.values(), *frame.f_globals.values()]
    for candidate in candidates:
        if type(candidate).__name__ == name:
            return candidate
    modules = [module for module in list(sys.modules.values()) if is_students(module, program)]
    classes = (vars(module).get(name) for module in modules)
    return sys.modules.get(name) or next((found for found in classes if isinstance(found, type)), None)


def is_students(owner: object, program: Program) -> bool:
    if not issubclass(type(owner), type(sys)):
        owner = sys.modules.get((owner if isinstance(owner, type) else type(owner)).__module__)
    return program.wrote(getattr(owner, "__dict__", {}).get("__file__") or "")


def names_in(owner: object, functions: bool | None = None) -> list[str]:
    """Its members: all of them, or just those that are or are not functions."""
    members: dict[str, object] = {}
    for holder in (*reversed(type(owner).__mro__), owner):
        members.update(getattr(holder, "__dict__", {}))
    names = [
        name
        for name, member in members.items()
        if not name.startswith("__") and type(member) is not type(sys)
        if functions in (None, callable(member) or isinstance(member, (staticmethod, classmethod)))
    ]
    return names[:MOST_NAMES]
