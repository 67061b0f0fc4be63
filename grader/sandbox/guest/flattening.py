"""Rewrites the tree of a program of several files as if it had one, for the call graph. The result never runs."""

import ast
import copy
from collections.abc import Sequence

from grader.sandbox.guest import joined_source
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.tree_walk import all_nodes

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

# For each module, what its global names become.
_Names = dict[str, dict[str, str]]


def flattened(tree: ast.Module, files: Sequence[SourceFile]) -> ast.Module:
    """Return a tree in which `tools.f` is `f`, and in which two files' functions of one name have different ones."""
    if len(files) < 2:
        return tree
    tree = copy.deepcopy(tree)
    bodies: dict[str, list[ast.stmt]] = {file.module: [] for file in files}
    for statement in tree.body:
        bodies[joined_source.file_at(files, statement.lineno).module].append(statement)
    names = defined_names = _distinct_names(bodies)
    for _ in files:  # A file may import what another has itself imported.
        names = {module: _imported_names(body, names) | defined_names[module] for module, body in bodies.items()}
    # The cases use the main file's names, so each of those must lead to what it means there.
    aliases = {name: meant for name, meant in names[files[0].module].items() if name != meant}
    for own_names in names.values():
        own_names.update({name: "." + meant for name, meant in own_names.items() if meant in aliases})
    for module, body in bodies.items():
        renaming = _Renaming(module, body, names)
        for statement in body:
            renaming.visit(statement)
            if isinstance(statement, _DEFINITIONS):
                statement.name = names[module][statement.name]
    tree.body += [_assignment(name, names[files[0].module][name], tree) for name in aliases]
    return tree


def _assignment(name: str, meant: str, tree: ast.Module) -> ast.stmt:
    """Return `name = meant`, on the line that defines `meant`."""
    lines = [statement.lineno for statement in tree.body if getattr(statement, "name", None) == meant]
    return ast.Assign([ast.Name(name, ast.Store())], ast.Name(meant, ast.Load()), lineno=min(lines, default=0))


def _distinct_names(bodies: dict[str, list[ast.stmt]]) -> _Names:
    """The first file that defines a name keeps it."""
    names: _Names = {}
    taken: set[str] = set()
    for module, body in bodies.items():
        defined = {statement.name for statement in body if isinstance(statement, _DEFINITIONS)}
        names[module] = {name: f"{module}.{name}" if name in taken else name for name in defined}
        taken |= defined
    return names


def _imported_names(body: list[ast.stmt], names: _Names) -> dict[str, str]:
    """Return what the names become that one file imports from the others."""
    imported: dict[str, str] = {}
    for node in all_nodes(ast.Module(body, [])):
        if isinstance(node, ast.ImportFrom) and node.module in names:
            offered = names[node.module]
            wanted = {alias.asname or alias.name: offered.get(alias.name, alias.name) for alias in node.names}
            imported |= offered if "*" in wanted else wanted
    return imported


class _Renaming(ast.NodeTransformer):
    """Renames the variables of one file. Local ones are renamed alike, so that they hide what they hid."""

    def __init__(self, module: str, body: list[ast.stmt], names: _Names) -> None:
        self._names = names
        self._own_names = names[module]
        imports = [node for node in all_nodes(ast.Module(body, [])) if isinstance(node, ast.Import)]
        aliases = [alias for node in imports for alias in node.names if alias.name in names]
        self._modules = {alias.asname or alias.name: alias.name for alias in aliases}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        node.id = self._own_names.get(node.id, node.id)
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.arg = self._own_names.get(node.arg, node.arg)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self._modules:
            name = self._names[self._modules[node.value.id]].get(node.attr, node.attr)
            return ast.copy_location(ast.Name(name, node.ctx), node)
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.module in self._names:
            node.names = []  # Inside a function, they would pass for local variables.
        return node
