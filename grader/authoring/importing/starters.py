"""Derives a starter from a solution's signatures. It shows what to write, and nothing of how the solution does it."""

import ast
import re
from collections.abc import Collection

from grader.authoring import pycode
from grader.authoring.importing.material import Material

# These decorators change how a thing is called. Any other, such as a cache, is part of the answer.
_PART_OF_THE_SIGNATURE = re.compile(r"(\w+\.)?(property|setter|deleter|staticmethod|classmethod|dataclass)(\(.*\))?")


def _docstring(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> list[ast.stmt]:
    return node.body[:1] if ast.get_docstring(node) is not None else []


def _is_interface(member: ast.stmt, wanted: Collection[str], *, in_dataclass: bool) -> bool:
    """Say whether the users of a class need to know of one of its members."""
    if isinstance(member, pycode.DEFINITIONS):
        return member.name in wanted or not member.name.startswith("_") or member.name.endswith("__")
    return in_dataclass and isinstance(member, ast.AnnAssign)


def _emptied(node: ast.stmt, wanted: Collection[str]) -> ast.stmt:
    """Empty a function or a class in place, and return it. Any other statement is returned as it is."""
    if not isinstance(node, pycode.DEFINITIONS):
        return node
    decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
    node.decorator_list = [
        decorator for decorator in node.decorator_list if _PART_OF_THE_SIGNATURE.fullmatch(ast.unparse(decorator))
    ]
    members = []
    if isinstance(node, ast.ClassDef):
        in_dataclass = any("dataclass" in decorator for decorator in decorators)
        shown = [member for member in node.body if _is_interface(member, wanted, in_dataclass=in_dataclass)]
        members = [_emptied(member, wanted) for member in shown]
    node.body = _docstring(node) + (members or [ast.Expr(ast.Constant(...))])
    return node


def _top_level(solution: str) -> list[ast.stmt]:
    """Return a solution's statements, with `f = lambda x: …` written as a definition."""
    nodes = []
    for node, _ in pycode.statements(solution):
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda(arguments)):
                nodes += ast.parse(f"def {name}({ast.unparse(arguments)}): ...").body
            case _:
                nodes.append(node)
    return nodes


def _with_what_they_need(nodes: list[ast.stmt], chosen: list[ast.stmt], wanted: Collection[str]) -> list[ast.stmt]:
    """Empty `chosen`, and add the imports, base classes and constants without which their signatures do not load."""
    kept = list(chosen)
    for node in kept:  # The list grows on the way.
        needed = pycode.names(_emptied(node, wanted))
        if isinstance(node, ast.ClassDef):
            needed -= {name for member in node.body for name in pycode.binds(member)}
        kept += [
            other
            for other in nodes
            if other not in kept and pycode.binds(other) & needed
            if isinstance(other, (*pycode.DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign))
        ]
    return [
        node for node in nodes if node in kept or (isinstance(node, ast.ImportFrom) and node.module == "__future__")
    ]


def derived(solution: str, wanted: Collection[str]) -> str:
    """Return the functions and classes of `solution` that are named in `wanted`, with nothing in them."""
    nodes = _top_level(solution)
    last_definitions = {node.name: node for node in nodes if isinstance(node, pycode.DEFINITIONS)}
    chosen: list[ast.stmt] = [node for name, node in last_definitions.items() if name in wanted]
    if not chosen:
        return ""
    return "\n\n".join(ast.unparse(node) + "\n" for node in _with_what_they_need(nodes, chosen, wanted))


def gives_every_body(starter: str, solution: str) -> bool:
    """Say whether a starter, which may not be valid Python, has all the lines inside its solution's functions."""
    given = {line.strip() for line in starter.split("\n")}
    lines = solution.split("\n")
    nodes = [inner for node, _ in pycode.statements(solution) for inner in ast.walk(node)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    bodies = [lines[function.body[0].lineno - 1 : function.end_lineno] for function in functions]
    return all(line.strip() in given for body in bodies for line in body)


def for_material(material: Material) -> str:
    """Return a starter with what the tests use. A solution's own helpers would show its method, and are left out."""
    solution = material.texts.get("solution.py", "")
    tested = set(re.findall(r"\w+", material.test_code)) - pycode.defined(material.texts.get("preamble.py", ""))
    asked_for = set(re.findall(r"(?:`|\bdef |\bclass )(\w+)", material.texts.get("prompt.md", "")))
    if starter := derived(solution, tested) or derived(solution, asked_for):
        return starter
    # A script has no signature, but it may have variables that the tests read.
    assignments = [node for node in _top_level(solution) if isinstance(node, ast.Assign | ast.AnnAssign)]
    variables = [name for node in assignments for name in sorted(pycode.binds(node) & tested & asked_for)]
    return "".join(f"{name} = ...\n" for name in dict.fromkeys(variables))
