"""The suites, inputs and classes that the benchmarks mark."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path
from typing import Any

from timing import REPOSITORY, Bench

CASES = REPOSITORY / "cases"
TYPED = re.compile(r"<<(.*)>>$", re.MULTILINE)


def sums(bench: Bench, count: int) -> list[tuple[str, str]]:
    cases = [(f"{number} 7\n", f"{number + 7}\n") for number in range(count)]
    for number, (given, expected) in enumerate(cases):
        bench.write(f"tests/{number}.in", given)
        bench.write(f"tests/{number}.out", expected)
    return cases


def runs(suite: str) -> list[dict[str, Any]]:
    """A suite's cases that start a program, each with the settings around it."""
    files = {path.name: tomllib.loads(path.read_text()) for path in sorted((CASES / suite).glob("*.toml"))}
    common = files.pop("suite.toml")
    cases = [{**common, **question, **case} for question in files.values() for case in question["case"]]
    return [case for case in cases if {"dialogue", "stdout", "steps"} & set(case)]


def typed(case: dict[str, Any]) -> str:
    return str(case.get("stdin", "")) + "".join(f"{text}\n" for text in TYPED.findall(case.get("dialogue", "")))


def make_class(bench: Bench, suite: str, size: int) -> list[str]:
    """Copies of the right sample in which every file differs in its code, so that nothing can be shared."""
    for number in range(size):
        for path in (CASES / suite / "samples/right").glob("*.*"):
            own = f"STUDENT = {number}" if path.suffix == ".py" else f"class Student{number} {{}}"
            bench.write(f"class/s{number}/{path.name}", f"{path.read_text()}\n{own}\n")
    return [f"s{number}" for number in range(size)]


def make_samples(bench: Bench, suite: str) -> int:
    """A class with a student for each of a suite's samples. Returns its size."""
    folder = CASES / suite / "samples"
    samples = [each for path in sorted(folder.glob("*.toml")) for each in tomllib.loads(path.read_text())["sample"]]
    for number, sample in enumerate(samples):
        student = bench.folder / f"{suite}/s{number}"
        shutil.copytree(folder / "right", student)
        for edit in sample.get("edits", []):
            apply_edit(student, edit)
    return len(samples)


def apply_edit(student: Path, edit: dict[str, str]) -> None:
    file = student / edit["file"]
    if "move_to" in edit:
        (student / edit["move_to"]).parent.mkdir(parents=True, exist_ok=True)
        file.rename(student / edit["move_to"])
    elif "text" in edit:
        file.write_text(edit["text"])
    else:
        file.write_text(file.read_text().replace(edit["find"], edit["replace"]))


def copies(bench: Bench, students: list[str]) -> list[str]:
    """Folders for the bare loop, which leaves compiled files behind."""
    return [str(shutil.copytree(bench.folder / "class" / name, bench.folder / "bare" / name)) for name in students]


def grading(bench: Bench, suite: object, students: str = "class") -> str:
    return "rm -rf out; " + bench.marking(f"grade {shlex.quote(str(suite))} {students} --out out")
