"""Finding the statement at a line of a file."""

from __future__ import annotations

import ast
from _io import FileIO  # A test may replace `open`.
from functools import lru_cache

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@lru_cache(maxsize=None)
def tree_of(file: str) -> ast.Module:
    try:
        with FileIO(file) as source:
            return ast.parse(source.readall())
    except (OSError, SyntaxError, ValueError, RecursionError):  # The program may have changed it.
        return ast.parse("")


def statements_around(file: str, line: int) -> list[ast.stmt]:
    """The statements that hold this line, from the outermost. Of several that share it, none is chosen."""
    around: list[ast.stmt] = []
    pending: list[ast.AST] = list(tree_of(file).body)
    while pending:
        node = pending.pop(0)
        if not isinstance(node, ast.stmt):
            pending += () if isinstance(node, ast.expr) else ast.iter_child_nodes(node)
        elif node.lineno <= line <= last_line(node):
            if any(isinstance(later, ast.stmt) and later.lineno == line for later in pending):
                break
            around.append(node)
            pending = list(ast.iter_child_nodes(node))
    return around


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


def heading(statement: ast.stmt) -> list[ast.expr]:
    """A statement's own expressions, without those of any block beneath it."""
    parts = [part for child in ast.iter_child_nodes(statement) for part in opened(child)]
    return [part for part in parts if isinstance(part, ast.expr)]


def opened(node: ast.AST) -> list[ast.AST]:
    return list(ast.iter_child_nodes(node)) if isinstance(node, ast.withitem) else [node]
