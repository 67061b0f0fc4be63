"""Tells which of the reference's names are only imported. A case must not need a student to repeat an import."""

import ast
import sys

from grader.sandbox.guest import joined_source
from grader.sandbox.guest.names import bound_names
from grader.sandbox.guest.program_facts import imported_name


def imported_names(source: str) -> set[str]:
    """Return the names that imports bind at the main file's top level, but for what its other files define."""
    main, *others = files = joined_source.split(source)
    own_modules = {file.module for file in files} if others else set()
    names = _bound_by_imports(main.text, own_modules)
    for file in others:  # `from tools import *` brings along what `tools` has imported.
        names |= _bound_by_imports(file.text, own_modules) - bound_names(main.text)
    return names


def _bound_by_imports(text: str, own_modules: set[str]) -> set[str]:
    names: set[str] = set()
    for node in ast.parse(text).body:
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and node.module not in own_modules):
            names |= {imported_name(alias) for alias in node.names}
            if isinstance(node, ast.ImportFrom) and "*" in names:
                names |= set(dir(sys.modules.get(node.module or ""))) - bound_names(text)
    return names
