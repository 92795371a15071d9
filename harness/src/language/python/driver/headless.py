"""Imports Python's own turtle module over a stand-in for Tk, which needs no display and is the same everywhere."""

from __future__ import annotations

import os
import sys
from typing import Any

SCREEN = (1920, 1080)

# Tk 8.6's names, each followed by its value.
with open(os.path.join(os.path.dirname(__file__), "colours.txt"), encoding="ascii") as listing:
    COLOURS = {entry[:-7]: entry[-7:] for entry in listing.read().split()}


def import_turtle() -> Any:
    """Leaves no trace of the stand-in, so a program that imports tkinter itself gets the real one."""
    tkinter: Any = type(sys)("tkinter")
    vars(tkinter).update({name: type(name, (Widget,), {}) for name in ("Frame", "Canvas", "Scrollbar", "PhotoImage")})
    vars(tkinter).update(Tk=Window, TclError=TclError, simpledialog=Dialogs, SUNKEN="", HORIZONTAL="", ROUND="")
    sys.modules["tkinter"] = tkinter
    try:
        __import__("turtle")
    finally:
        del sys.modules["tkinter"]
    return sys.modules.pop("turtle")


def colour_value(colour: str) -> str | None:
    """As #rrggbb. Tk forgives any spaces on Windows and macOS but only some on Linux; here all are forgiven."""
    if not colour.startswith("#"):
        return COLOURS.get(colour.lower().replace(" ", ""))
    digits = colour[1:].lower()
    width = len(digits) // 3
    if len(digits) not in (3, 6, 9, 12) or digits.strip("0123456789abcdef"):
        return None
    return "#" + "".join((digits[start : start + width] * 2)[:2] for start in range(0, len(digits), width))


class TclError(Exception):
    pass


class Widget:
    """Accepts any call and does nothing, so `mainloop` returns at once. It knows only the window's size."""

    def __init__(self, *_args: object, **_options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Widget:
        if name.startswith("__"):
            raise AttributeError(name)
        return Widget()

    def __call__(self, *_args: object, **_options: object) -> Widget:
        return self

    def winfo_width(self) -> int:
        return Window.size[0]

    def winfo_height(self) -> int:
        return Window.size[1]

    def winfo_screenwidth(self) -> int:
        return SCREEN[0]

    def winfo_screenheight(self) -> int:
        return SCREEN[1]


class Window(Widget):
    size = SCREEN

    def geometry(self, wanted: str) -> None:
        width, height = wanted.replace("-", "+").partition("+")[0].split("x")
        Window.size = (int(width), int(height))


class Dialogs:
    """`textinput` and `numinput` read a line of input. Its end is Cancel."""

    @staticmethod
    def askstring(_title: str, prompt: str, **_options: object) -> str | None:
        try:
            return input(prompt)
        except EOFError:
            return None

    @staticmethod
    def askfloat(title: str, prompt: str, **options: Any) -> float | None:
        answer = Dialogs.askstring(title, prompt)
        if answer is None:
            return None
        number = answer or options.get("initialvalue")
        return None if number is None else float(number)
