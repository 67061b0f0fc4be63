"""What the policy may need to know of a whole program. Each fact is worked out on first use: most are never needed."""

import ast
from functools import cached_property

_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}
_BROAD_ERRORS = {"Exception", "BaseException"}
_BUILTIN_TYPES = {
    "bool",
    "bytes",
    "complex",
    "dict",
    "float",
    "frozenset",
    "int",
    "list",
    "range",
    "set",
    "str",
    "tuple",
}


class ProgramFacts:
    """Answers questions on the program whose nodes are `nodes`."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self.nodes = nodes

    @cached_property
    def own_names(self) -> set[str]:
        """The functions, classes, parameters and variables that the program defines, in any scope."""
        return {name for node in self.nodes if (name := defined_name(node))}

    @cached_property
    def own_members(self) -> set[str]:
        """The methods and attributes that the program's classes may have."""
        members = set()
        for node in self.nodes:
            if not isinstance(node, ast.ClassDef):
                continue
            for statement in node.body:
                is_definition = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
                parts = [statement] if is_definition else ast.walk(statement)
                members |= {name for part in parts if (name := defined_name(part))}
            for part in ast.walk(node):
                if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
                    members.add(part.attr)
        return members

    @cached_property
    def unbound_names(self) -> set[str]:
        """The names that the program reads, and neither defines nor imports by name."""
        read = {node.id for node in self.nodes if isinstance(node, ast.Name) and node.id.isidentifier()}
        imported = {imported_name(node) for node in self.nodes if isinstance(node, ast.alias)}
        return read - imported - self.own_names

    def names_of(self, module: str) -> set[str]:
        """Return the names by which the program may know a module. The preamble may have imported it too."""
        aliases = {imported_name(node) for node in self.nodes if isinstance(node, ast.alias) and node.name == module}
        return (aliases | {module}) - self.own_names

    @cached_property
    def lists_fields(self) -> bool:
        """Whether the program seems to list the fields of a dataclass, whose `type` is an annotation."""
        names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in self.nodes}
        return "dataclass" in names and not names.isdisjoint({"fields", "__dataclass_fields__"})

    @cached_property
    def types_in_annotations(self) -> set[ast.AST]:
        """The nodes that name one of Python's own types in an annotation, as `int` in `def f(n: int)`."""
        annotations = [getattr(node, "annotation", None) or getattr(node, "returns", None) for node in self.nodes]
        parts = [part for annotation in annotations if annotation for part in ast.walk(annotation)]
        return {part for part in parts if isinstance(part, ast.Name) and part.id in _BUILTIN_TYPES}

    @cached_property
    def postpones_annotations(self) -> bool:
        """Whether the program has `from __future__ import annotations`."""
        futures = [node for node in self.nodes if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
        return any(alias.name == "annotations" for future in futures for alias in future.names)

    @cached_property
    def optional_import_lines(self) -> set[int]:
        """The lines of the imports that the program can do without, since their `try` has another plan."""
        return {
            statement.lineno
            for node in self.nodes
            if isinstance(node, ast.Try) and _has_other_plan(node)
            for statement in node.body
            if isinstance(statement, ast.Import | ast.ImportFrom)
        }


def defined_name(node: ast.AST) -> str | None:
    """Return the name that a node binds, unless it is by an import."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.arg):
        return node.arg
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar):
        return node.name
    return None


def imported_name(alias: ast.alias) -> str:
    """Return the name that an import binds: `os` for `import os.path`."""
    return alias.asname or alias.name.partition(".")[0]


def _has_other_plan(attempt: ast.Try) -> bool:
    """Say whether a `try` goes on without a module that is missing, rather than complain or give up."""
    only_imports = all(isinstance(step, ast.Import | ast.ImportFrom) or _sets_flag(step) for step in attempt.body)
    for handler in attempt.handlers:
        caught = {"BaseException"}
        if handler.type:
            caught = {node.id for node in ast.walk(handler.type) if isinstance(node, ast.Name)}
        if caught & _IMPORT_ERRORS or (caught & _BROAD_ERRORS and only_imports):
            gives_up = any(map(_gives_up, handler.body))
            only_complains = all(
                isinstance(step, ast.Expr) and isinstance(step.value, ast.Call) for step in handler.body
            )
            return not gives_up and not only_complains
    return False


def _sets_flag(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)


def _gives_up(statement: ast.stmt) -> bool:
    """Say whether a statement raises, exits, or tries to install the module."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return ast.unparse(statement.value.func) != "print"
    return isinstance(statement, ast.Raise)
