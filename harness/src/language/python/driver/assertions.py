"""Reading a failed assertion: where it is, what it compared, and which side came from the student.

Python's frameworks do not say which side is expected, and authors write both orders. So the test's source is read,
and where that leaves doubt, neither side is called the student's.
"""

# A value's own `__repr__` may raise.
# ruff: noqa: BLE001

from __future__ import annotations

import ast
import builtins
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from errors import frames_of
from syntax import FUNCTIONS, heading, last_line, statements_around
from values import json_text, shown, value_fields

if TYPE_CHECKING:
    from collections.abc import Callable

    from program import Program

MOST_LINES_BEFORE = 8
MOST_COMPARED = 50_000
EQUALITIES = re.compile(r"assert(Equals?|Is|AlmostEquals?|(List|Dict|Tuple|Set|Sequence|MultiLine)Equal)")
CONSTANTS = {"assertIsNone": None, "assertTrue": True, "assertFalse": False}
EXPECTED_WORDS = re.compile(
    r"expect|^exp(_|$)|want|correct|solution|^ref|model|original|before|copy|approx", re.IGNORECASE
)
ACTUAL_WORDS = re.compile(r"actual|^got|student|returned|observed", re.IGNORECASE)

# How sure it is that an expression's value came from the student's code.
WRITTEN_OUT, NAMED_EXPECTED, GIVEN, UNKNOWN, COMPUTED, NAMED_ACTUAL = -3, -2, -1, 0, 1, 2


class Operands(NamedTuple):
    left: Any
    right: Any
    # The author's own message.
    note: object = None
    # The assertion itself names the right one, as `assertIsNone` does.
    is_right_expected: bool = False


class Compared(NamedTuple):
    expected: object
    actual: object
    note: object

    def fields(self, tidy: Callable[[str], str]) -> dict[str, str]:
        fields = {"note": json_text(tidy(str(self.note)))} if self.note else {}
        for side, value in (("expected", self.expected), ("actual", self.actual)):
            try:
                fields[f"{side}_shows"] = json_text(tidy(shown(value)))
            except Exception:
                return {}
            written = value_fields(value)["value"]
            if len(written) < MOST_COMPARED and is_plain(value):
                fields[side] = written
        return fields


def is_plain(value: Any, depth: int = 0) -> bool:
    """Whether the protocol's neutral form would show it as Python does."""
    if type(value) is dict:
        value = [*value, *value.values()]
    if type(value) in (list, set):
        return depth < 8 and all(is_plain(item, depth + 1) for item in value)
    return value is None or type(value) in (bool, int, float, str)


def unittest_operands(error: BaseException) -> Operands | None:
    """The arguments of the `assert...` method that raised this, which its frame still holds."""
    frames = [frame for frame, _ in frames_of(error)]
    frame = next((frame for frame in frames if "__unittest" in frame.f_globals and is_comparison(frame.f_code)), None)
    if frame is None:
        return None
    name = frame.f_code.co_name
    first, second = (frame.f_locals.get(each) for each in frame.f_code.co_varnames[1:3])
    note = author_note(error)
    if name not in CONSTANTS:
        return Operands(first, second, note)
    is_telling = name == "assertIsNone" or (not note and (first is None or type(first) is bool))
    return Operands(first, CONSTANTS[name], note, is_right_expected=True) if is_telling else None


def is_comparison(code: Any) -> bool:
    return code.co_name in CONSTANTS or EQUALITIES.fullmatch(code.co_name) is not None


def author_note(error: BaseException) -> str | None:
    """unittest puts it after its own words and " : ". By then it has overwritten its `msg`, so this works back."""
    frames = [frame for frame, _ in frames_of(error) if "__unittest" in frame.f_globals]
    for frame in frames:
        names = frame.f_locals
        given, standard = names.get("msg"), names.get("standardMsg")
        if frame.f_code.co_name.startswith("assert") and given:
            if frame.f_code.co_name in ("assertTrue", "assertFalse"):
                return str(given).partition(" : ")[2] or None
            if isinstance(standard, str) and str(given).startswith(standard):
                return str(given)[len(standard) + 3 :] or None
            return str(given)
    return None


class TestSource:
    """The lines of the suite's files that an exception came through."""

    def __init__(self, error: BaseException, within: list[str], program: Program) -> None:
        self.program = program
        self.name = within[-1].partition("[")[0] if within else ""
        codes = [(frame.f_code, line) for frame, line in frames_of(error)]
        self.lines = [(code, line) for code, line in codes if program.is_supplied(code.co_filename)]
        self.is_raised_by_student = any(program.wrote(code.co_filename) for code, _ in codes)

    def place(self) -> dict[str, str]:
        """The failing statement in the test itself, not in a helper, with the few lines that lead up to it."""
        if not self.lines:
            return {}
        code, line = next(((code, line) for code, line in self.lines if code.co_name == self.name), self.lines[-1])
        around = statements_around(code.co_filename, line)
        first = last = line
        if around:
            line = around[-1].lineno
            last = max(map(last_line, heading(around[-1])), default=line)
            last = last_line(around[-1]) if last_line(around[-1]) - line < MOST_LINES_BEFORE else last
            functions = [node for node in around if isinstance(node, FUNCTIONS)]
            starts = [node.lineno for function in functions[-1:] for node in function.body if not is_docstring(node)]
            first = min([line, *(start for start in starts if start >= line - MOST_LINES_BEFORE)])
        file = self.program.relative(code.co_filename)
        return {"file": json_text(file), "line": str(line), "lines": f'{{"start":{first},"end":{last}}}'}

    def compared(self, operands: Operands | None) -> Compared | None:
        if not operands or not self.lines or self.is_raised_by_student:
            return None
        code, line = self.lines[-1]
        around = statements_around(code.co_filename, line)
        if operands.is_right_expected:
            # In `assertTrue(a < b)`, False is the test's own value.
            is_direct = around and not isinstance(first_argument(around[-1]), (ast.Compare, ast.BoolOp, ast.UnaryOp))
            return Compared(operands.right, operands.left, operands.note) if is_direct else None
        sides = around and sides_of(around[-1])
        if not sides:
            return None
        scope = next((node for node in reversed(around) if isinstance(node, FUNCTIONS)), around[0])
        left, right = (origin(side, scope, line) for side in sides)
        lower, higher = sorted((left, right))
        if lower == higher or not (lower <= NAMED_EXPECTED or higher == NAMED_ACTUAL or lower < UNKNOWN < higher):
            return None
        if left < right:
            return Compared(operands.left, operands.right, operands.note)
        return Compared(operands.right, operands.left, operands.note)


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def first_argument(statement: ast.stmt) -> ast.expr | None:
    call = getattr(statement, "value", None)
    return call.args[0] if isinstance(call, ast.Call) and call.args else None


def sides_of(statement: ast.stmt) -> list[ast.expr] | None:
    if isinstance(statement, ast.Assert):
        test = statement.test
        if isinstance(test, ast.Compare) and [type(each) for each in test.ops] in ([ast.Eq], [ast.Is]):
            return [test.left, test.comparators[0]]
    call = getattr(statement, "value", None)
    if isinstance(call, ast.Call) and EQUALITIES.fullmatch(name_of(call.func)) and len(call.args) >= 2:
        return call.args[:2]
    return None


def name_of(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def origin(node: ast.AST, scope: ast.stmt, line: int) -> int:
    name = name_of(node.func if isinstance(node, ast.Call) else node)
    if isinstance(node, ast.Call):
        # A student's function may have any name, such as `correct_spelling`.
        if name in ("approx", "copy", "deepcopy"):
            return NAMED_EXPECTED
        if isinstance(node.func, ast.Attribute) and name in dir(str):
            return max(origin(part, scope, line) for part in (node.func.value, *node.args))
        if isinstance(node.func, ast.Name) and name in vars(builtins):
            return max((origin(part, scope, line) for part in node.args), default=WRITTEN_OUT)
        return COMPUTED
    is_tests_own = isinstance(node, ast.Name) or name_of(getattr(node, "value", node)) == "self"
    if is_tests_own and EXPECTED_WORDS.search(name):
        return NAMED_EXPECTED
    if is_tests_own and ACTUAL_WORDS.search(name):
        return NAMED_ACTUAL
    if isinstance(node, ast.Name):
        return origin_of_variable(node.id, scope, line)
    if isinstance(node, ast.Attribute):
        return UNKNOWN if is_tests_own else COMPUTED
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return max((origin(part, scope, line) for part in parts), default=WRITTEN_OUT)


def origin_of_variable(name: str, scope: ast.stmt, line: int) -> int:
    """Never below GIVEN, since the student's code may have changed the value in place."""
    assignments = [
        node
        for node in ast.walk(scope)
        if isinstance(node, ast.Assign) and node.lineno < line
        if any(name_of(part) == name for target in node.targets for part in ast.walk(target))
    ]
    if not assignments:
        return GIVEN
    latest = max(assignments, key=lambda node: node.lineno)
    return max(GIVEN, origin(latest.value, scope, latest.lineno))
