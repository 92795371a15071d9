"""What the two test runners share: choosing tests, keeping what they print, and reporting on them.

A runner collects its file once. Then it runs each selection that `Session.selections` gives it.
"""

from __future__ import annotations

import io
import os
import sys
import unittest
import unittest.mock
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, TypeVar

from assertions import Compared, Operands, TestSource
from errors import describe, frames_of, message_of
from forks import Forks
from gradescope import install_stand_in
from loading import Loading
from results import flush
from values import json_object, json_text, json_texts, without_addresses

if TYPE_CHECKING:
    from collections.abc import Iterator

    from program import Program
    from results import Results

MOST_CAPTURED = 16 << 20
MOST_REPORTED = 8_000
MOST_LISTED = 2_000

Item = TypeVar("Item")


class Test(Generic[Item]):
    """`within` is its name after the file, `item` what its framework runs, and `function` what its author wrote."""

    def __init__(self, within: list[str], item: Item, function: object) -> None:
        self.within, self.item, self.function = within, item, function

    def is_named_by(self, wanted: list[str]) -> bool:
        """A class names all within it, and a function all of its parameters."""
        bare = [*self.within[:-1], self.within[-1].partition("[")[0]]
        return wanted in (self.within, bare[: len(wanted)])


class Trouble(NamedTuple):
    """Why a test did not pass."""

    outcome: str
    error: BaseException | None = None
    message: str = ""
    operands: Operands | None = None
    # The parameters of the subtest that it happened in.
    subtest: str = ""


class Bounded(io.BytesIO):
    def write(self, data: Any) -> int:
        return super().write(data) if self.tell() < MOST_CAPTURED else len(data)


class Captured(io.TextIOWrapper):
    """In place of a standard stream. Tests that were written for unittest's `buffer` read it with `getvalue`."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor, self.kept = descriptor, Bounded()
        super().__init__(self.kept, "utf-8", "backslashreplace", "\n")

    def fileno(self) -> int:
        return self.descriptor

    def close(self) -> None:
        self.flush()

    def getvalue(self) -> str:
        self.flush()
        return self.kept.getvalue().decode(errors="replace")

    def clear(self) -> None:
        self.seek(0)
        self.truncate()


class Session:
    def __init__(self, plan: dict[str, Any], program: Program, results: Results) -> None:
        self.program, self.results = program, results
        self.file = os.path.abspath(plan["file"])
        # With none, the tests are only listed. With several, each is for a case of its own.
        self.wanted: list[list[str]] = plan["wanted"]
        # The run goes on after a failure, and is asked only which tests passed.
        self.goes_on: bool = plan["goes_on"]
        self.forks = Forks(results) if len(self.wanted) > 1 else None
        self.output, self.errors = Captured(1), Captured(2)
        self.loading = Loading(program)
        del os.environ["TURNMARK_TESTS"]

    def begin(self) -> None:
        """Just before the first of the suite's files is imported."""
        self.program.move_in()
        install_stand_in(self.program.folder)
        # A file that is meant to be run by itself may end with this, unguarded.
        vars(unittest)["main"] = lambda *_args, **_named: None
        # The program may import its neighbours by bare name, unless one would then hide the package that holds it.
        beside = os.path.dirname(self.program.path)
        if not os.path.exists(os.path.join(beside, os.path.basename(beside) + ".py")):
            sys.path.append(beside)
        self.capture()
        self.program.observer.starts(None)

    def capture(self) -> None:
        sys.stdout, sys.stderr = self.output, self.errors

    def is_students(self, function: object) -> bool:
        """`from bank import *` also brings in any tests that the student wrote there."""
        module = sys.modules.get(getattr(function, "__module__", None) or "")
        code = getattr(function, "__code__", None)
        files = [getattr(module, "__file__", None), code and code.co_filename]
        return all(file and self.program.wrote(file) for file in files)

    def selections(self, found: list[Test[Item]]) -> Iterator[list[Test[Item]]]:
        """Gives at most one selection to a process, and ends the process when that has been run."""
        tests = [test for test in found if not self.is_students(test.function)]
        if not self.wanted:
            for test in tests:
                self.results.write(test=json_object({"within": json_texts(test.within), "outcome": '"found"'}))
            self.finish()
        wanted = self.take_a_case()
        chosen = [test for test in tests if test.is_named_by(wanted)]
        chosen = chosen or [test for test in tests if test.within[-len(wanted) :] == wanted]
        if chosen:
            self.clear_output()
            yield chosen
        else:
            self.results.write(missing=json_texts("::".join(test.within) for test in tests[:MOST_LISTED]))
        self.finish()

    def take_a_case(self) -> list[str]:
        return self.wanted[self.forks.one_for_each(len(self.wanted)) if self.forks else 0]

    def could_not_collect(self, trouble: Trouble) -> NoReturn:
        error = trouble.error
        if isinstance(error, SyntaxError) and self.program.is_supplied(error.filename or ""):
            self.give_up(f"Python {sys.version.split()[0]} cannot read the suite's own file: {error}")
        if isinstance(error, ModuleNotFoundError) and error.name == "tmc":
            self.give_up("they import the package tmc, so its folder must be in the suite's `support`")
        self.report(Test(self.take_a_case() if self.wanted else [], None, None), trouble)
        self.finish()

    def give_up(self, why: str) -> NoReturn:
        """The fault is the suite's or this machine's."""
        self.results.write(unusable=json_text(self.tidy(why)))
        self.finish()

    def finish(self) -> NoReturn:
        self.results.end("finished", status=0)

    def clear_output(self) -> None:
        self.output.clear()
        self.errors.clear()

    def report(self, test: Test[Any], trouble: Trouble | None) -> None:
        fields = {"within": json_texts(test.within), "outcome": json_text(trouble.outcome if trouble else "passed")}
        beside: dict[str, str] = {}
        share = share_earned(test.function)
        veil = getattr(test.function, "__hide_errors__", None)
        if share is not None:
            fields.update(outcome='"failed"' if share < 1 else '"passed"', share=repr(share))
        if trouble and veil:
            fields.update(outcome='"failed"', message=json_text(str(veil)))
        elif (trouble or fields["outcome"] != '"passed"') and not self.goes_on:
            flush()
            beside["printed"] = json_text(self.output.getvalue()[-MOST_REPORTED:])
            if trouble:
                fields.update(self.explain(test, trouble, beside))
        self.results.write(test=json_object(fields), **beside)

    def explain(self, test: Test[Any], trouble: Trouble, beside: dict[str, str]) -> dict[str, str]:
        fields = {"message": json_text(self.tidy(trouble.message))}
        error = trouble.error
        if not error or trouble.outcome == "skipped":
            return fields
        if trouble.subtest:
            fields["subtest"] = json_text(self.tidy(trouble.subtest))
        crash = error if trouble.outcome == "raised" else self.crash_behind(error)
        unloaded = self.loading.error
        if unloaded and not trouble.operands and not self.crash_behind(error):
            # The test had nothing to work on, so what it says of that is not the cause.
            crash = unloaded
            outcome = "failed" if isinstance(crash, AssertionError) else "raised"
            fields.update(outcome=json_text(outcome), message=json_text(self.tidy(message_of(crash))))
        if crash:
            self.program.observer.raised(crash)
            beside["raised"] = describe(crash, self.program)
        source = TestSource(error, test.within, self.program)
        fields.update(source.place())
        compared: Compared | None = source.compared(trouble.operands) if trouble.outcome == "failed" else None
        if compared:
            self.program.observer.gave(compared.actual)
            fields.update(compared.fields(self.tidy))
        return fields

    def crash_behind(self, failure: BaseException) -> BaseException | None:
        """An exception in the student's code that the test turned into a failure, or that is the failure."""
        for error in (failure, failure.__cause__, failure.__context__):
            if error and any(self.program.wrote(frame.f_code.co_filename) for frame, _ in frames_of(error)):
                return error
        return None

    def tidy(self, text: str) -> str:
        """The folders' names differ from run to run, and results must not."""
        temporary = os.path.dirname(self.results.path)
        return without_addresses(text[:MOST_REPORTED]).replace(self.program.folder, ".").replace(temporary, "/tmp")


def share_earned(function: object) -> float | None:
    """What a test under gradescope-utils' `partial_credit` gave itself, from 0 to 1."""
    score, weight = getattr(function, "__score__", None), getattr(function, "__weight__", None)
    if isinstance(score, (int, float)) and isinstance(weight, (int, float)) and weight > 0:
        return round(min(1.0, max(0.0, score / weight)), 6)
    return None
