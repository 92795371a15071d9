"""The benchmarks. Each one's docstring is its heading."""

import json
import re
import shlex
import shutil
import subprocess
import tomllib
from collections.abc import Callable
from typing import Any

import rivals
from timing import JOBS, PYTHON, REPOSITORY, Bench, target

CASES = REPOSITORY / "cases"
SUM_IN_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
AREA_IN_C = r"""#include <stdio.h>
int main(void) { int r, c; printf("Rows: "); scanf("%d", &r); printf("Columns: "); scanf("%d", &c); printf("%d\n", r * c); }
"""
TYPED = re.compile(r"<<(.*)>>$", re.MULTILINE)
COLD_STARTS = 20


def piped_python(bench: Bench) -> None:
    """400 piped cases of a Python program"""
    cases = sums(bench, 400)
    bench.write("work/main.py", "print(sum(map(int, input().split())))\n")
    loop = bench.bare_loop(f"exec {PYTHON} work/main.py < tests/{number}.in" for number in range(len(cases)))
    seconds = bench.medians({"turnmark": bench.marking("run tests work"), "bare loop": loop}, rounds=5)
    target("times the bare loop's speed", seconds["bare loop"] / seconds["turnmark"], at_least=5)


def piped_c(bench: Bench) -> None:
    """2,000 piped cases of a compiled C program"""
    cases = sums(bench, 2000)
    bench.write("work/sum.c", SUM_IN_C)
    bench.once("cc -w work/sum.c -o work/a.out")
    commands = {
        "turnmark": bench.marking("run tests work -- ./a.out"),
        "turnmark, no isolation": bench.marking("run tests work -- ./a.out", isolation="none"),
        "bare loop": bench.bare_loop(f"exec work/a.out < tests/{number}.in" for number in range(len(cases))),
        "trycmd": rivals.trycmd(bench, cases),
    }
    seconds = bench.medians(commands, rounds=5)
    target("times the bare loop's speed", seconds["bare loop"] / seconds["turnmark"], at_least=0.6)
    target("times trycmd's speed", seconds["trycmd"] / seconds["turnmark"], at_least=1)
    extra = (seconds["turnmark"] - seconds["turnmark, no isolation"]) * (1 if bench.by_cpu else JOBS)
    target("ms that isolation adds to a case", extra / len(cases) * 1000, at_most=1)


def dialogues(bench: Bench) -> None:
    """the Mousehunt dialogues that need no calls or draws, in Python"""
    shutil.copytree(CASES / "mousehunt/samples/right", bench.folder / "work")
    cases = [case for case in runs("mousehunt") if "dialogue" in case and not {"steps", "random"} & set(case)]
    kept = ("program", "compare", "extract", "dialogue")
    tables = ("".join(f"{key} = {json.dumps(case[key])}\n" for key in kept if key in case) for case in cases)
    bench.write("suite/q.toml", "".join(f"[[case]]\nname = '{n}'\n{table}" for n, table in enumerate(tables)))
    sessions = [(case["program"], [(True, text) for text in TYPED.findall(case["dialogue"])]) for case in cases]
    print(f"  {len(cases)} dialogues")
    seconds = bench.medians({"turnmark": bench.marking("run suite work"), "check50": rivals.check50(bench, sessions)}, 1)
    target("times check50's speed", seconds["check50"] / seconds["turnmark"], at_least=20)


def mousehunt_class(bench: Bench) -> None:
    """200 distinct Mousehunt submissions through `grade`; the bare loop runs 20 of them and is multiplied by 10"""
    students = make_class(bench, "mousehunt", 200)
    cases = runs("mousehunt")
    for number, case in enumerate(cases):
        bench.write(f"inputs/{number}", typed(case))
    loop = bench.bare_loop(
        f"cd {student}; {PYTHON} {case['program']}.py < ../../inputs/{number} > /dev/null 2>&1; true"
        for student in copies(bench, students[:20])
        for number, case in enumerate(cases)
    )
    seconds = bench.medians({"turnmark": grading(bench, CASES / "mousehunt"), "bare loop, a tenth": loop}, rounds=1)
    target("times the bare loop's speed", 10 * seconds["bare loop, a tenth"] / seconds["turnmark"], at_least=5)


def landville_class(bench: Bench) -> None:
    """20 distinct LandVille submissions through `grade`; for a case of calls, the bare loop runs `main` and quits"""
    students = copies(bench, make_class(bench, "landville", 20))
    cases = runs("landville")
    for number, case in enumerate(cases):
        bench.write(f"inputs/{number}", typed(case) or "3\n4\n4\n")
    builds = bench.bare_loop(f"cd {student}; exec javac *.java" for student in students)
    plays = bench.bare_loop(
        f"cd {student}; exec java LandVille < ../../inputs/{number} > /dev/null"
        for student in students
        for number in range(len(cases))
    )
    seconds = bench.medians({"turnmark": grading(bench, CASES / "landville"), "bare loop": f"{builds} && {plays}"}, 1)
    target("times the bare loop's speed", seconds["bare loop"] / seconds["turnmark"], at_least=1)


def one_student(bench: Bench) -> None:
    """one student's public Mousehunt cases"""
    bench.once(f"{bench.turnmark} bundle {CASES}/mousehunt --for students --out handout")
    target("cold Python starts", in_cold_starts(bench, f"run handout {CASES}/mousehunt/samples/right"), at_most=10)


def one_city(bench: Bench) -> None:
    """one Cityscapes submission, all cases"""
    marking = f"run {CASES}/cityscapes {CASES}/cityscapes/samples/right --audience staff"
    target("cold Python starts", in_cold_starts(bench, marking), at_most=100)


def scaling(bench: Bench) -> None:
    """200 and 2,000 submissions through `grade`, on 10 cases, with every third submission wrong"""
    sums(bench, 10)
    costs = []
    for size in (200, 2000):
        for number in range(size):
            bench.write(f"class/s{number}/main.py", f"print(sum(map(int, input().split())) + {number % 3 == 0})  # {number}")
        costs.append(bench.once(grading(bench, bench.folder / "tests")))
        print(f"  {size:<24} {costs[-1].seconds:9.3f} s")
    target("times as long", costs[1].seconds / costs[0].seconds, at_most=11)
    target("MB at most", costs[1].megabytes, at_most=300)


def steadiness(bench: Bench) -> None:
    """1,000 runs of a dialogue, compared exactly, while other programs keep every core busy"""
    dialogue = json.dumps("Rows: <<3>>\nColumns: <<4>>\n12\n")
    cases = (f"[[case]]\nname = '{number}'\ndialogue = {dialogue}\n" for number in range(1000))
    bench.write("suite/q.toml", "compare = 'exact'\n" + "".join(cases))
    bench.write("c/main.c", AREA_IN_C)
    bench.write("python/main.py", "print(int(input('Rows: ')) * int(input('Columns: ')))")
    spin = "import time\nwhile time.process_time() < 300: pass"
    spinners = [subprocess.Popen([PYTHON, "-c", spin]) for _ in range(JOBS)]
    try:
        for language in ("c", "python"):
            bench.once(bench.marking(f"run suite {language} --format json --output result.json") + " || true")
            score = json.loads((bench.folder / "result.json").read_text())["score"]
            target(f"identical transcripts, {language}", score or 0, at_least=1000)
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def warm_and_cold(bench: Bench) -> None:
    """every Mousehunt sample through `grade`, warm and cold, with the whole records compared"""
    folder = CASES / "mousehunt/samples"
    samples = [each for path in sorted(folder.glob("*.toml")) for each in tomllib.loads(path.read_text())["sample"]]
    for number, sample in enumerate(samples):
        student = bench.folder / f"class/s{number}"
        shutil.copytree(folder / "right", student)
        for edit in sample.get("edits", []):
            file = student / edit["file"]
            if "move_to" in edit:
                (student / edit["move_to"]).parent.mkdir(parents=True, exist_ok=True)
                file.rename(student / edit["move_to"])
            else:
                file.write_text(edit["text"] if "text" in edit else file.read_text().replace(edit["find"], edit["replace"]))
    grade = f"grade {CASES}/mousehunt class --out"
    bench.medians({"warm": bench.marking(f"{grade} warm"), "cold": bench.marking(f"{grade} cold --cold")}, rounds=1)
    warm, cold = ([path.read_text() for path in sorted(bench.folder.glob(f"{way}/results/*"))] for way in ("warm", "cold"))
    target("identical records", sum(map(str.__eq__, warm, cold)), at_least=len(samples))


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


def copies(bench: Bench, students: list[str]) -> list[str]:
    """Folders for the bare loop, which leaves compiled files behind."""
    return [str(shutil.copytree(bench.folder / "class" / name, bench.folder / "bare" / name)) for name in students]


def grading(bench: Bench, suite: object) -> str:
    return "rm -rf out; " + bench.marking(f"grade {shlex.quote(str(suite))} class --out out")


def in_cold_starts(bench: Bench, marking: str) -> float:
    starts = f"for _ in $(seq {COLD_STARTS}); do {PYTHON} -c pass; done"
    seconds = bench.medians({"turnmark": bench.marking(marking), f"{COLD_STARTS} cold starts": starts}, rounds=11)
    return COLD_STARTS * seconds["turnmark"] / seconds[f"{COLD_STARTS} cold starts"]


ALL: dict[str, Callable[[Bench], None]] = {
    work.__name__.replace("_", "-"): work
    for work in (
        piped_python,
        piped_c,
        dialogues,
        mousehunt_class,
        landville_class,
        one_student,
        one_city,
        scaling,
        steadiness,
        warm_and_cold,
    )
}
