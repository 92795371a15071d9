"""Python values in the JSON of docs/protocol.md, without the json module."""

from __future__ import annotations

import _json
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

MOST_DEPTH = 32
MOST_ITEMS = 200_000
MOST_CHARACTERS = 2_000_000
MOST_SHOWN = 200_000
MOST_BITS = 14_000  # Python refuses to write a longer whole number.


class Unwritable(Exception):
    """Gives up on a whole value, saying what it is."""


def value_fields(value: object) -> dict[str, str]:
    try:
        written = ValueWriter().write(value)
    except Unwritable as reason:
        written = other(str(reason))
    return {"value": written, "type": json_text(type(value).__name__)}


def shown(value: object) -> str:
    return without_addresses(repr(value)[:MOST_SHOWN])


def without_addresses(text: str) -> str:
    """`<Jar object at 0x7f3c>` differs from run to run, and results must not."""
    first, *rest = text.split(" at 0x")
    ends = [(piece, piece.lstrip("0123456789abcdefABCDEF")) for piece in rest]
    return first + "".join(end if end.startswith(">") else f" at 0x{piece}" for piece, end in ends)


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
        if kind is type(other):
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
    with open(path, "rb", buffering=0) as file:
        return _json.make_scanner(settings)(file.read().decode().strip(), 0)[0]
