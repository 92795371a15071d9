"""Benchmarks of a whole class through `grade`. Each one's docstring is its heading."""

import csv
import glob
import sys

import rivals
from fixtures import CASES, copies, grading, make_class, make_samples, runs, sums, typed
from timing import PYTHON, Bench, target

TESTS = 30
LARGEST_IN_C = r"""#include <stdio.h>
int main(void) {
    int count, number, largest = START; /* STUDENT */
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", &number);
        if (number > largest) largest = number;
    }
    printf("%d\n", largest);
    return STUDENT * 0;
}
"""
JUNIT_JARS = ("junit-jupiter-*", "junit-platform-*", "opentest4j*", "apiguardian*", "picocli*", "open-test-reporting*")


def mousehunt_class(bench: Bench) -> None:
    """100 Mousehunt submissions; the bare loop runs a tenth of them"""
    students = make_class(bench, "mousehunt", 100)
    cases = runs("mousehunt")
    for number, case in enumerate(cases):
        bench.write(f"inputs/{number}", typed(case))
    loop = bench.bare_loop(
        f"cd {student}; {PYTHON} {case['program']}.py < ../../inputs/{number} > /dev/null 2>&1; true"
        for student in copies(bench, students[:10])
        for number, case in enumerate(cases)
    )
    seconds = bench.medians({"turnmark": grading(bench, CASES / "mousehunt"), "bare loop, a tenth": loop})
    require_totals(bench, distinct=1)
    target("times the bare loop's speed", 10 * seconds["bare loop, a tenth"] / seconds["turnmark"], at_least=5)


def landville_class(bench: Bench) -> None:
    """40 LandVille submissions; the bare loop runs a tenth of them, and for a case of calls runs `main` and quits"""
    students = copies(bench, make_class(bench, "landville", 40)[:4])
    cases = runs("landville")
    for number, case in enumerate(cases):
        bench.write(f"inputs/{number}", typed(case) or "3\n4\n4\n")
    builds = bench.bare_loop(f"cd {student}; exec javac *.java" for student in students)
    plays = bench.bare_loop(
        f"cd {student}; exec java LandVille < ../../inputs/{number} > /dev/null"
        for student in students
        for number in range(len(cases))
    )
    commands = {"turnmark": grading(bench, CASES / "landville"), "bare loop, a tenth": f"{builds} && {plays}"}
    seconds = bench.medians(commands)
    require_totals(bench, distinct=1)
    target("times the bare loop's speed", 10 * seconds["bare loop, a tenth"] / seconds["turnmark"], at_least=5)


def junit_class(bench: Bench) -> None:
    """40 submissions with 30 JUnit 5 tests each, beside `javac` and one console launcher for each of a quarter of them"""
    tests = "".join(f"    @Test void adds{n}() {{ assertEquals({n + 7}, Sums.add({n}, 7)); }}\n" for n in range(TESTS))
    imports = "import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.Test;\n"
    bench.write("suite/SumsTest.java", f"{imports}class SumsTest {{\n{tests}}}\n")
    write_cases(bench, "junit", "Sums", "SumsTest.java::adds")
    for number in range(40):
        members = f"static int student = {number}; static int add(int a, int b) {{ return a + b; }}"
        bench.write(f"class/s{number}/Sums.java", f"class Sums {{ {members} }}\n")
    jars = ":".join(sorted(jar for name in JUNIT_JARS for jar in glob.glob(f"/usr/share/java/{name}.jar")))
    loop = bench.bare_loop(
        f"cd {student}; javac -cp {jars} -d . *.java ../../suite/*.java && "
        f"exec java -cp .:{jars} org.junit.platform.console.ConsoleLauncher -c SumsTest"
        for student in copies(bench, [f"s{number}" for number in range(10)])
    )
    seconds = bench.medians({"turnmark": grading(bench, "suite"), "bare loop, a quarter": loop})
    require_totals(bench, distinct=1)
    target("times the bare loop's speed", 4 * seconds["bare loop, a quarter"] / seconds["turnmark"], at_least=2)


def pytest_class(bench: Bench) -> None:
    """40 submissions with 30 pytest tests each, beside one `pytest` for each"""
    python = rivals.python_with("pytest")
    bench.environment["PATH"] = f"{python.parent}:{bench.environment['PATH']}"
    tests = "".join(f"def test_{n}():\n    assert add({n}, 7) == {n + 7}\n" for n in range(TESTS))
    for number in range(40):
        bench.write(f"class/s{number}/sums.py", f"STUDENT = {number}\ndef add(a, b):\n    return a + b\n")
    students = copies(bench, [f"s{number}" for number in range(40)])
    for folder in ["suite", *students]:
        bench.write(f"{folder}/test_sums.py", f"from sums import add\n{tests}")
    write_cases(bench, "pytest", "sums", "test_sums.py::test_")
    loop = bench.bare_loop(f"cd {student}; exec {python} -B -m pytest -q" for student in students)
    seconds = bench.medians({"turnmark": grading(bench, "suite"), "bare loop": loop})
    require_totals(bench, distinct=1)
    target("times the bare loop's speed", seconds["bare loop"] / seconds["turnmark"], at_least=1)


def c_class(bench: Bench) -> None:
    """200 C submissions of 5 cases, of which half fail and are diagnosed, beside `cc` and a loop"""
    inputs = [[3, 9, 4], [-5, -2, -8], [7], [-1], [0, -3]]
    for number, given in enumerate(inputs):
        bench.write(f"tests/{number}.in", f"{len(given)}\n{' '.join(map(str, given))}\n")
        bench.write(f"tests/{number}.out", f"{max(given)}\n")
    for number in range(200):
        start = "0" if number % 2 else "-1000"
        source = LARGEST_IN_C.replace("STUDENT", str(number))
        bench.write(f"class/s{number}/main.c", source.replace("START", start))
        bench.write(f"right/s{number}/main.c", source.replace("START", "-1000"))
    loop = bench.bare_loop(
        f"cd {student}; cc -w main.c && for input in ../../tests/*.in; do ./a.out < $input; done"
        for student in copies(bench, [f"s{number}" for number in range(200)])
    )
    undiagnosed = grading(bench, "tests", "right")
    seconds = bench.medians({"turnmark, all right": undiagnosed, "turnmark": grading(bench, "tests"), "bare loop": loop})
    require_totals(bench, distinct=2)
    target("times the bare loop's speed", seconds["bare loop"] / seconds["turnmark"], at_least=0.5)


def scaling(bench: Bench) -> None:
    """200 and 2,000 submissions of 10 cases, with every third submission wrong"""
    sums(bench, 10)
    commands = {}
    for size in (200, 2000):
        for number in range(size):
            program = f"print(sum(map(int, input().split())) + {number % 3 == 0})  # {number}"
            bench.write(f"class-{size}/s{number}/main.py", program)
        commands[f"{size} students"] = grading(bench, "tests", f"class-{size}")
    seconds = bench.medians(commands)
    target("times as long", seconds["2000 students"] / seconds["200 students"], at_most=10)
    target("MB at most", bench.most_megabytes, at_most=300)


def warm_and_cold(bench: Bench) -> None:
    """every Mousehunt and LandVille sample, warm and cold, with the whole records compared"""
    for suite in ("mousehunt", "landville"):
        count = make_samples(bench, suite)
        records = []
        for way, flag in (("warm", ""), ("cold", "--cold")):
            bench.once(bench.marking(f"grade {CASES / suite} {suite} --out {suite}-{way} {flag}"))
            records.append([path.read_text() for path in sorted(bench.folder.glob(f"{suite}-{way}/results/*"))])
        target(f"identical records, {suite}", sum(map(str.__eq__, *records)), at_least=count)


def write_cases(bench: Bench, runner: str, program: str, test: str) -> None:
    cases = "".join(f"[[case]]\nname = '{number}'\ntest = '{test}{number}'\n" for number in range(TESTS))
    bench.write("suite/q.toml", f"runner = '{runner}'\nprogram = '{program}'\n{cases}")


def require_totals(bench: Bench, distinct: int) -> None:
    """`grade` succeeds whatever the marks, and failing every case would be quick."""
    with (bench.folder / "out/grades.csv").open(encoding="utf-8-sig") as file:
        totals = {float(row["total"]) for row in csv.DictReader(file)}
    if len(totals) != distinct or min(totals) == 0:
        sys.exit(f"the class was marked wrongly: its totals are {sorted(totals)}")


ALL = [mousehunt_class, landville_class, junit_class, pytest_class, c_class, scaling, warm_and_cold]
