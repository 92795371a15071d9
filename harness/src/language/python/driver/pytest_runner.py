"""Runs the tests of a pytest file, as a plugin of pytest's."""

# Importing the tests runs a student's code, which may raise anything.
# ruff: noqa: BLE001

from __future__ import annotations

import inspect
import io
import os
import pdb  # noqa: F401, T100 (pytest imports it late, when a student's code.py could stand in for the library's)
import sys
import unittest
from importlib import metadata
from typing import TYPE_CHECKING, Any

import pytest
from assertions import Operands
from errors import message_of
from testing import Test, Trouble
from unittest_runner import subtest_label, trouble_from

if TYPE_CHECKING:
    from collections.abc import Generator

    from testing import Session

    Wrapper = Generator[None, Any, None]

# These write files, report to someone else, or serve options that are not given.
UNWANTED = (
    *("cacheprovider", "doctest", "faulthandler", "junitxml", "pastebin", "setuponly", "setupplan", "stepwise"),
    *("threadexception", "unraisableexception"),
)
# These reorder, repeat or spread out the tests, which is turnmark's own job.
UNWANTED_INSTALLED = ("xdist", "pytest_cov", "pytest_randomly", "random_order", "pytest_sugar", "pytest_forked")
# Each file that can hold pytest's settings, with the words that show it to.
SETTINGS = {"pytest.ini": "", "pyproject.toml": "[tool.pytest", "tox.ini": "[pytest]", "setup.cfg": "[tool:pytest]"}


def installed_plugins() -> dict[str, object]:
    """Found before the student's folder is on the path, where it could offer plugins of its own."""
    points = (point for package in metadata.distributions() for point in package.entry_points)
    wanted = (point for point in points if point.group == "pytest11" and not point.value.startswith(UNWANTED_INSTALLED))
    return {point.name: point.load() for point in wanted}


PLUGINS = installed_plugins()


def run(session: Session) -> None:
    root = session.program.folder
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    arguments = [session.file, "-c", settings_file(session.file, root), f"--rootdir={root}", f"--confcutdir={root}"]
    arguments += ["--override-ini=addopts=", "--capture=no", "--tb=no", "--color=no", "--quiet"]
    session.capture()
    pytest.main([*arguments, *(f"-pno:{name}" for name in UNWANTED)], [Plugin(session)])
    session.give_up(f"pytest would not start: {session.errors.getvalue().strip()}")


def settings_file(test_file: str, root: str) -> str:
    """The suite's own. The student's have been taken away, and pytest would go on to look outside the folder."""
    folder = test_file
    while folder != root and folder.startswith(root):
        folder = os.path.dirname(folder)
        for name, sign in SETTINGS.items():
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                with open(path, encoding="utf-8", errors="replace") as file:
                    if sign in file.read():
                        return path
    return os.devnull


class Plugin:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.current: Test[Any] | None = None
        self.operands: Operands | None = None
        self.has_passed = self.is_plain = False
        self.has_outside_hooks = bool(PLUGINS)

    def pytest_addoption(self, pluginmanager: Any) -> None:
        for name, plugin in PLUGINS.items():
            pluginmanager.register(plugin, name)

    def pytest_plugin_registered(self, plugin: object) -> None:
        file = getattr(plugin, "__file__", None)
        if isinstance(file, str) and file.startswith(self.session.program.roots):
            self.has_outside_hooks |= any(name.startswith("pytest_") for name in dir(plugin))

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_load_initial_conftests(self) -> Wrapper:
        self.session.begin()
        outcome = yield
        if outcome.excinfo:
            self.could_not_collect(outcome.excinfo[1])
        sys.stdout = io.StringIO()  # pytest's own report goes to whatever is here when it is configured.

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_collection(self) -> Wrapper:
        self.session.capture()
        if self.session.forks:
            self.session.forks.expect_open_files()
        outcome = yield
        if outcome.excinfo:
            self.could_not_collect(outcome.excinfo[1])

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            self.could_not_collect(call.excinfo.value)

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self.session.could_not_collect(Trouble("skipped", message=str(report.longrepr[-1])))

    def could_not_collect(self, error: BaseException) -> None:
        is_wrapped = type(error).__name__ in ("CollectError", "ConftestImportFailure")
        self.session.could_not_collect(self.trouble(error.__cause__ if is_wrapped and error.__cause__ else error))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> None:
        tests = [Test(names_of(item), item, getattr(item, "function", None)) for item in session.items]
        plain = [test for test in tests if not self.has_outside_hooks and is_plain(test.item)]
        for chosen in self.session.selections(tests):
            self.is_plain = len(chosen) == 1 and chosen[0] in plain
            for test, following in zip(chosen, [*(test.item for test in chosen[1:]), None]):
                self.run_one(test, following)

    def run_one(self, test: Test[Any], following: object) -> None:
        self.current, self.has_passed = test, False
        self.session.clear_output()
        try:
            test.item.config.hook.pytest_runtest_protocol(item=test.item, nextitem=following)
        except BaseException as error:
            self.fail(self.trouble(error))
        self.session.report(test, None if self.has_passed else Trouble("skipped"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> bool | None:
        """Calls a plain function itself. In a fork, pytest's three phases take longer than most tests."""
        if not self.is_plain:
            return None
        item.obj(**parameters_of(item))
        self.has_passed = True
        return True

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.operands = Operands(left, right) if op in ("==", "is") else None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Wrapper:
        item._repr_failure_py = lambda *_args, **_named: ""  # It takes longer than the test, and nobody reads it.
        report = (yield).get_result()
        error = call.excinfo and call.excinfo.value
        is_known_to_fail = hasattr(report, "wasxfail") and not isinstance(error, pytest.xfail.Exception)
        if report.passed or is_known_to_fail:
            self.has_passed |= call.when == "call"
        elif error is None or report.skipped:
            reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else report.longrepr
            self.fail(Trouble(report.outcome, message=str(reason or "").replace("Skipped: ", "", 1)))
        else:
            subtest = getattr(getattr(item, "_testcase", None), "_subtest", None)
            self.fail(self.trouble(error)._replace(subtest=subtest_label(subtest) if subtest else ""))

    def fail(self, trouble: Trouble) -> None:
        """The first trouble decides the case."""
        if self.current:
            self.session.report(self.current, trouble)
        if not self.session.goes_on:
            self.session.finish()

    def trouble(self, error: BaseException) -> Trouble:
        message = message_of(error)
        if message.startswith(("async def function", "Error importing plugin")):
            self.session.give_up(f"pytest lacks a plugin: {message.splitlines()[0]}")
        if isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)):
            return Trouble("skipped", error, message)
        if isinstance(error, pytest.FixtureLookupError):
            where = "a conftest.py of the suite's, or in a plugin that is installed"
            self.session.give_up(f"the fixture `{error.argname}` must be in {where}")
        if isinstance(error, pytest.fail.Exception):
            return Trouble("failed", error, message)
        if self.operands and type(error) is AssertionError and "\nassert " in f"\n{message}":
            note = f"\n{message}".rpartition("\nassert ")[0].strip()
            return Trouble("failed", error, message, self.operands._replace(note=note))
        return trouble_from(error)


def names_of(item: Any) -> list[str]:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return [*classes, item.name]


def is_plain(item: Any) -> bool:
    """Whether it is a function with no class, fixture or mark, for which pytest would do nothing but call it."""
    if type(item) is not pytest.Function or not isinstance(item.parent, pytest.Module):
        return False
    given = [name for mark in item.iter_markers() for name in names_given_by(mark)]
    is_async = inspect.iscoroutinefunction(item.obj) or inspect.isasyncgenfunction(item.obj)
    # A package's own set-up is not a fixture.
    is_in_package = any(isinstance(node, pytest.Package) for node in item.listchain())
    arguments = inspect.signature(item.obj).parameters
    return sorted(given) == sorted(item.fixturenames) == sorted(arguments) and not (is_async or is_in_package)


def names_given_by(mark: Any) -> list[str]:
    """The parameters that a simple `parametrize` gives. Any other mark gives a name that no test has."""
    if mark.name != "parametrize" or len(mark.args) != 2 or "indirect" in mark.kwargs:
        return [""]
    names = mark.args[0]
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def parameters_of(item: Any) -> dict[str, object]:
    return dict(item.callspec.params) if hasattr(item, "callspec") else {}
