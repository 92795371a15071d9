"""Lets a notebook be imported. language/python/notebook.rs has already replaced its JSON by its code."""

from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class NotebookFinder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        for folder in path or sys.path:
            file = os.path.join(folder, name.rpartition(".")[2] + ".ipynb")
            if os.path.isfile(file):
                spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
                spec.has_location = True
                return spec
        return None


def display(*values: object) -> None:
    """Jupyter provides this to every notebook."""
    for value in values:
        print(repr(value))


def allow_notebooks() -> None:
    sys.meta_path.append(NotebookFinder())
    vars(builtins)["display"] = display
