"""Runs the tests of a unittest file."""

# Importing the tests runs a student's code, which may raise anything.
# ruff: noqa: BLE001

from __future__ import annotations

import importlib.util
import os
import sys
import unittest
from types import ModuleType
from typing import TYPE_CHECKING, Any

from assertions import author_note, unittest_operands
from errors import message_of
from testing import Test, Trouble

if TYPE_CHECKING:
    from collections.abc import Iterator

    from testing import Session


def run(session: Session) -> None:
    session.begin()
    try:
        module = import_file(session.file, session.program.folder)
        tests = [named(case) for case in cases_in(unittest.TestLoader().loadTestsFromModule(module))]
    except BaseException as error:
        session.could_not_collect(trouble_from(error))
    for chosen in session.selections(tests):
        listener = (Tally if session.goes_on else Listener)(session, chosen)
        try:
            unittest.TestSuite(test.item for test in chosen).run(listener)
        except BaseException as error:
            listener.note(error)
        listener.report_all()


def import_file(file: str, root: str) -> ModuleType:
    """As part of the packages that its folders make, whether or not they have an __init__.py."""
    folder = os.path.dirname(file)
    sys.path.insert(1 if os.path.exists(os.path.join(folder, "__init__.py")) else 0, folder)
    *packages, leaf = os.path.splitext(os.path.relpath(file, root))[0].split(os.sep)
    for depth in range(1, len(packages) + 1):
        name, path = ".".join(packages[:depth]), os.path.join(root, *packages[:depth])
        if os.path.exists(os.path.join(path, "__init__.py")):
            importlib.import_module(name)
        else:  # An installed package named `test` or `tests` would win over a plain folder.
            sys.modules[name] = ModuleType(name)
            sys.modules[name].__path__ = [path]
    spec: Any = importlib.util.spec_from_file_location(".".join([*packages, leaf]), file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def cases_in(suite: Any) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestCase):
            yield member
        else:
            yield from cases_in(member)


def named(case: unittest.TestCase) -> Test[unittest.TestCase]:
    method = case._testMethodName
    # The cases that wrap a doctest or a function all have this one method.
    is_wrapper = type(case).__module__ in ("doctest", "unittest.case")
    return Test([case.id()] if is_wrapper else [type(case).__name__, method], case, getattr(case, method, None))


def trouble_from(error: BaseException, subtest: str = "") -> Trouble:
    if isinstance(error, unittest.SkipTest):
        return Trouble("skipped", error, message_of(error))
    if not isinstance(error, AssertionError):
        return Trouble("raised", error, subtest=subtest)
    note = author_note(error)
    # "False is not true" adds nothing to what the author says.
    is_bare = " is not true : " in message_of(error) or " is not false : " in message_of(error)
    return Trouble("failed", error, note if note and is_bare else message_of(error), unittest_operands(error), subtest)


def subtest_label(subtest: Any) -> str:
    description: str = subtest._subDescription()
    if description == "(<subtest>)":
        return ""
    # With a message, it is `[message] (parameters)`.
    return description[1:-1] if description.startswith("(") else description


class Listener(unittest.TestResult):
    """A test has passed only if unittest said so, and nothing around it went wrong."""

    def __init__(self, session: Session, chosen: list[Test[unittest.TestCase]]) -> None:
        super().__init__()
        self.session, self.chosen = session, chosen
        self.current = chosen[0]
        self.passed: list[object] = []
        self.has_failed = False

    def startTest(self, test: unittest.TestCase) -> None:
        self.current = next(each for each in self.chosen if each.item is test)
        self.session.capture()
        self.session.clear_output()

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed.append(self.current)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.passed.append(self.current)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(err[1])

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.note(err[1])

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.fail(trouble_from(err[1], subtest_label(subtest)))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.fail(Trouble("skipped", message=reason))

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.fail(Trouble("failed", message="it is marked as expected to fail, but it passed"))

    def note(self, error: BaseException) -> None:
        self.fail(trouble_from(error))

    def fail(self, trouble: Trouble) -> None:
        """The first trouble decides the case."""
        if not self.has_failed:
            self.session.report(self.current, trouble)
        self.has_failed = True
        self.stop()

    def report_all(self) -> None:
        for test in () if self.has_failed else self.chosen:
            self.session.report(test, None if test in self.passed else Trouble("skipped"))


class Tally(Listener):
    """Goes on after a failure, and reports each test as it ends, since a later one may never end."""

    def stopTest(self, test: unittest.TestCase) -> None:
        self.session.report(self.current, None if self.current in self.passed else Trouble("failed"))

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        if test.id().startswith("tearDown"):  # Of a class or the module, after its tests were reported.
            self.passed.clear()

    def fail(self, trouble: Trouble) -> None:
        """A test that had trouble is not among those that passed."""

    def report_all(self) -> None:
        for test in self.chosen:
            if test not in self.passed:
                self.session.report(test, Trouble("failed"))
