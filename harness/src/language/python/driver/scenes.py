"""Draws a case's scenes, as docs/drawings.md describes.

The file runs afresh for each scene, and the scene's call takes the place of the file's own first call of that function.
So the function meets the turtle and the variables that it was written for, and nothing left from another drawing.
"""

# Outliving whatever a student's code raises is this file's job.
# ruff: noqa: BLE001

from __future__ import annotations

import io
import sys
from collections import UserDict
from functools import wraps
from types import FunctionType
from typing import TYPE_CHECKING, Any

from recorder import close_window, drawing, forget, turtle

if TYPE_CHECKING:
    from chance import Seed
    from steps import Steps

__all__ = ["draw", "turtle"]


def draw(plan: dict[str, Any], steps: Steps, seed: Seed | None) -> None:
    vars(__import__("time"))["sleep"] = lambda _seconds: None
    piped = None if sys.stdin.isatty() else sys.stdin.buffer.read()
    for step in plan["steps"]:
        if piped is not None:
            sys.stdin = io.TextIOWrapper(io.BytesIO(piped), "utf-8")
        Scene(step, steps, seed).run(as_main=plan.get("main", False) or "call" not in step)


class Drawn(SystemExit):
    """Stops a file that has nothing left to do for the scene."""


class Scene:
    def __init__(self, step: dict[str, Any], steps: Steps, seed: Seed | None) -> None:
        self.step, self.steps, self.seed = step, steps, seed
        self.has_begun = self.is_done = False
        self.function: FunctionType | None = None

    def run(self, as_main: bool) -> None:
        close_window()
        self.steps.program.take_own_names()
        chance = self.restart_chance()
        try:
            self.steps.program.load(as_main, lambda names: Names(names, self))
        except Drawn:
            return
        if "call" not in self.step:
            self.report({"value": "null"}, chance)
        elif not self.has_begun:
            self.call()

    def call(self) -> None:
        self.has_begun = True
        self.steps.results.write(event='"loaded"')
        module = self.steps.program.module
        self.steps.use(module)
        if self.function:
            setattr(module, self.step["call"], self.function)
        forget()
        chance = self.restart_chance()
        try:
            fields = self.steps.call(self.step)
        except BaseException as error:
            has_finished = isinstance(error, SystemExit) and error.code in (None, 0)
            fields = {"value": "null"} if has_finished else self.steps.raised(error)
        self.report(fields, chance)
        self.is_done = True

    def report(self, fields: dict[str, str], chance: object) -> None:
        self.steps.results.write(**fields, drawing=drawing(random=chance != (self.seed and self.seed.state())))

    def restart_chance(self) -> object:
        if self.seed:
            self.seed.restart()
        return self.seed and self.seed.state()

    def trap(self, function: FunctionType) -> Any:
        @wraps(function)
        def trapped(*args: Any, **named: Any) -> Any:
            if not self.has_begun:
                self.call()
            if self.is_done:
                raise Drawn
            return function(*args, **named)

        self.function, trapped.__dict__ = function, function.__dict__
        return trapped


class Names(UserDict):  # type: ignore[type-arg]
    """The file's variables, as its top level sets them. The scene's function is swapped for a trap."""

    def __init__(self, names: dict[str, Any], scene: Scene) -> None:
        self.data, self.scene = names, scene

    def __setitem__(self, name: str, value: Any) -> None:
        is_wanted = name == self.scene.step.get("call") and isinstance(value, FunctionType)
        self.data[name] = self.scene.trap(value) if is_wanted else value
