"""A stand-in for gradescope-utils, so that its tests run alike whether or not it is installed."""

from __future__ import annotations

import os
import sys
import unittest
from functools import wraps
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    Decorator = Callable[[Any], Any]

PACKAGE = "gradescope_utils.autograder_utils"
SUBMISSION_ON_GRADESCOPE = "/autograder/submission"


def install_stand_in(submission: str) -> None:
    def check_submitted_files(paths: Iterable[str], base: str = submission) -> list[str]:
        base = base.replace(SUBMISSION_ON_GRADESCOPE, submission)
        return [path for path in paths if not os.path.isfile(os.path.join(base, path))]

    provide("gradescope_utils")
    provide(PACKAGE)
    provide(f"{PACKAGE}.files", check_submitted_files=check_submitted_files, SUBMISSION_BASE=submission)
    provide(f"{PACKAGE}.json_test_runner", JSONTestRunner=unittest.TextTestRunner)
    provide(
        f"{PACKAGE}.decorators",
        weight=lambda val: labelling(__weight__=val),
        number=lambda val: labelling(__number__=str(val)),
        visibility=lambda val: labelling(__visibility__=val),
        tags=lambda *tags: labelling(__tags__=tags),
        hide_errors=lambda val="Test failed": labelling(__hide_errors__=val),
        leaderboard=lambda column_name, sort_order="desc": with_setter("leaderboard_value", labelling()),
        partial_credit=lambda weight: with_setter("score", labelling(__weight__=weight)),
    )


def provide(name: str, **members: object) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __path__=[])
    package, _, own_name = name.rpartition(".")
    if package:
        setattr(sys.modules[package], own_name, module)


def labelling(**labels: object) -> Decorator:
    def decorate(test: Any) -> Any:
        for name, label in labels.items():
            setattr(test, name, label)
        return test

    return decorate


def with_setter(name: str, label: Decorator) -> Decorator:
    """Passes the test a function `set_NAME`, whose argument is kept as the test's `__NAME__`."""

    def decorate(test: Any) -> Any:
        @wraps(label(test))
        def wrapper(*args: object, **named: object) -> object:
            named[f"set_{name}"] = lambda value: setattr(wrapper, f"__{name}__", value)
            return test(*args, **named)

        return wrapper

    return decorate
