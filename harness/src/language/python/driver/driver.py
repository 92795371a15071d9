"""Runs a student's Python file for a case that needs more than the interpreter, speaking docs/protocol.md.

Usage: python3 driver.py STUDENT.py ARGS...

It starts once for every such case, so it imports a part of itself only when the case needs that part.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, NoReturn

    from chance import Seed
    from program import Program
    from results import Results

HOME = os.path.dirname(os.path.abspath(__file__))
PART_NAMES = [name[:-3] for name in os.listdir(HOME) if name.endswith(".py")]
PARTS: dict[str, ModuleType] = {}


def part(name: str) -> Any:
    """One of this folder's modules. They are kept out of sys.modules, since a student's files may have their names."""
    if name not in PARTS:
        sys.path.insert(0, HOME)
        sys.modules.update(PARTS)
        try:
            __import__(name)
        finally:
            del sys.path[0]
            PARTS.update({each: sys.modules.pop(each) for each in PART_NAMES if each in sys.modules})
    return PARTS[name]


def main() -> None:
    results = part("results").Results(os.environ.get("TURNMARK_RESULTS"))
    tests = read_plan("TURNMARK_TESTS")
    plan = read_plan("TURNMARK_STEPS")
    has_scenes = bool(plan) and any("scene" in step for step in plan["steps"])
    if has_scenes:
        os.environ.setdefault("TURNMARK_SEED", "0")

    # All of this is imported before the student's folder can shadow the standard library.
    scenes = import_scenes() if os.environ.pop("TURNMARK_TURTLE", None) else None
    runner = part(f"{tests['runner']}_runner") if tests else None
    seed = control_chance(results)
    question = os.environ.pop("TURNMARK_WATCH", None)
    program: Program = part("program").Program(sys.argv[1:], tests and tests["supplied"])
    if question:
        program.observer = part("watch").observer(question, program)
    change_surroundings(program)
    steps = part("steps").Steps(program, results) if plan else None
    if scenes and "turtle" not in program.own:
        sys.modules["turtle"] = scenes.turtle
    if runner:
        runner.run(part("testing").Session(tests, program, results))
        return
    program.move_in()
    if steps and has_scenes and scenes:
        scenes.draw(plan, steps, seed)
    elif steps:
        steps.run(plan)
    else:
        program.load(as_main=True)


def read_plan(variable: str) -> Any:
    path = os.environ.get(variable)
    return part("values").read_json(path) if path else None


def import_scenes() -> Any:
    """scenes.py, with a turtle that needs no display; None if this Python has no turtle."""
    if os.path.exists("turtle.cfg"):  # It is read on import, which a warm start did without it.
        for name in ("scenes", "recorder", "headless"):
            PARTS.pop(name, None)
    try:
        return part("scenes")
    except ModuleNotFoundError:
        return None


def control_chance(results: Results) -> Seed | None:
    script, seed = os.environ.get("TURNMARK_RANDOM"), os.environ.get("TURNMARK_SEED")
    if script is None and seed is None:
        return None

    def run_out() -> NoReturn:
        results.end("out_of_draws", status=1)

    chance = part("chance")
    control = chance.Seed(int(seed or 0)) if script is None else chance.Draws(script, run_out)
    control.take_over(__import__("random"))
    chance.when_imported("numpy.random", control.take_over_numpy)
    return control if script is None else None


def change_surroundings(program: Program) -> None:
    if os.environ.pop("TURNMARK_SKIP_SLEEP", None):
        part("clock").skip_sleeps(program)
    if os.environ.pop("TURNMARK_NOTEBOOKS", None):
        part("notebooks").allow_notebooks()
    if "TURNMARK_WAITING" in os.environ:
        part("keyboard").announce_reads(os.environ.pop("TURNMARK_WAITING").encode())


if __name__ == "__main__":
    main()
