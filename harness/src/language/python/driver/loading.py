"""Remembers why the student's file could not be imported, since a test's helper may catch that and say much less."""

from __future__ import annotations

from importlib.machinery import SourceFileLoader
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from types import ModuleType

    from program import Program


class Loading:
    def __init__(self, program: Program) -> None:
        # Of the latest attempt. An exit is left out, because a test may well expect a script to end with one.
        self.error: Exception | None = None
        loaded: set[str] = set()
        run = SourceFileLoader.exec_module

        def exec_module(loader: Any, module: ModuleType) -> None:
            # A test that runs a script again may be trying input that should make it raise.
            if loader.path in loaded or not program.wrote(loader.path):
                run(loader, module)
                return
            try:
                run(loader, module)
            except Exception as error:
                self.error = error
                raise
            self.error = None
            loaded.add(loader.path)

        SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]
