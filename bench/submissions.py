"""Benchmarks of one submission. Each one's docstring is its heading."""

import json
import shutil
import subprocess

import rivals
from fixtures import CASES, TYPED, runs, sums
from timing import JOBS, PYTHON, Bench, target

SUM_IN_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
AREA_IN_C = r"""#include <stdio.h>
int main(void) { int r, c; printf("Rows: "); scanf("%d", &r); printf("Columns: "); scanf("%d", &c); printf("%d\n", r * c); }
"""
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
    target("times the bare loop's speed", seconds["bare loop"] / seconds["turnmark"], at_least=1.5)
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
    seconds = bench.medians({"turnmark": bench.marking("run suite work"), "check50": rivals.check50(bench, sessions)})
    target("times check50's speed", seconds["check50"] / seconds["turnmark"], at_least=20)


def one_student(bench: Bench) -> None:
    """one student's public Mousehunt cases"""
    bench.once(f"{bench.turnmark} bundle {CASES}/mousehunt --for students --out handout")
    target("cold Python starts", in_cold_starts(bench, f"run handout {CASES}/mousehunt/samples/right"), at_most=10)


def one_java_student(bench: Bench) -> None:
    """one student's public LandVille cases"""
    bench.once(f"{bench.turnmark} bundle {CASES}/landville --for students --out handout")
    work = CASES / "landville/samples/right"
    commands = {"turnmark": bench.marking(f"run handout {work}"), "cold javac": f"javac -d classes {work}/*.java"}
    seconds = bench.medians(commands, rounds=7)
    target("cold runs of javac", seconds["turnmark"] / seconds["cold javac"], at_most=3)


def one_city(bench: Bench) -> None:
    """one Cityscapes submission, all cases"""
    marking = f"run {CASES}/cityscapes {CASES}/cityscapes/samples/right --audience staff"
    target("cold Python starts", in_cold_starts(bench, marking), at_most=100)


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


def in_cold_starts(bench: Bench, marking: str) -> float:
    starts = f"for _ in $(seq {COLD_STARTS}); do {PYTHON} -c pass; done"
    seconds = bench.medians({"turnmark": bench.marking(marking), f"{COLD_STARTS} cold starts": starts}, rounds=11)
    return COLD_STARTS * seconds["turnmark"] / seconds[f"{COLD_STARTS} cold starts"]


ALL = [piped_python, piped_c, dialogues, one_student, one_java_student, one_city, steadiness]
