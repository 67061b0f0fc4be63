"""Cuts a file of tests into cases, without running it."""

import ast
import textwrap
from collections.abc import Iterator
from typing import Any

from grader.sandbox.guest.names import bound_names, free_names

MAX_PIECES = 100
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _text(source: str, *nodes: ast.stmt) -> str:
    return textwrap.dedent("\n".join(source.split("\n")[_first_line(nodes[0]) - 1 : nodes[-1].end_lineno]))


def _is_test(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")


def _units(tree: ast.Module) -> Iterator[tuple[str, Any]]:
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}

    def lineage(node: ast.ClassDef) -> list[ast.ClassDef]:
        bases = [classes[name] for name in map(ast.unparse, node.bases) if name in classes]
        return [each for base in bases if base.lineno < node.lineno for each in lineage(base)] + [node]

    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            is_case = any("TestCase" in ast.unparse(base) for each in lineage(node) for base in each.bases)
            methods: list[Any] = [member for each in lineage(node) for member in each.body if _is_test(member)]
            if is_case or node.name.startswith("Test"):
                yield from {f"{node.name}.{method.name}": method for method in methods}.items()
                if is_case and not methods:  # They may be added by a loop.
                    yield node.name, node
        elif isinstance(node, ast.FunctionDef) and _is_test(node):
            yield node.name, node


def units(name: str, source: str, module: str) -> list[dict[str, Any]]:
    """None in a script, where a function such as `test_tri` is a helper that the script calls itself."""
    tree = ast.parse(source, name + ".py")
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module == module]
    imported = {alias.name for node in imports for alias in node.names}
    found = []
    for path, node in dict(_units(tree)).items() if module else ():
        used = imported & {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        label = _text(source, node)
        found.append({"test": "unit", "code": f"{name}.{path}", "label": label, "names": sorted(used or imported)})
    return found


def pieces(name: str, source: str, bound: set[str]) -> list[dict[str, Any]]:
    """Each ends with a statement that asserts. `bound` gathers the names that the scripts have set so far."""
    body = ast.parse(source, name + ".py").body
    asserts = [node for node in body if any(isinstance(each, ast.Assert) for each in ast.walk(node))]
    helpers = {node.name for node in asserts if isinstance(node, ast.FunctionDef)}
    ends = [
        index + 1
        for index, node in enumerate(body)
        if not isinstance(node, _DEFINITIONS)
        and (node in asserts or any(isinstance(each, ast.Name) and each.id in helpers for each in ast.walk(node)))
        and (node is body[-1] or body[index + 1].lineno > (node.end_lineno or 0))
    ]
    ends = [*ends[: MAX_PIECES - 1][: len(ends) - 1], len(body)] if body else []
    found = []
    for start, end in zip([0, *ends], ends, strict=False):
        code = "\n" * (_first_line(body[start]) - 1) + _text(source, *body[start:end])  # Lines keep their numbers.
        # A script's own functions stay out of the label: they may solve the exercise.
        label = "\n".join(_text(source, node) for node in body[start:end] if not isinstance(node, _DEFINITIONS))
        found.append({"test": "script", "code": code, "label": label, "names": sorted(free_names(code) - bound)})
        bound |= bound_names(code)
    return found
