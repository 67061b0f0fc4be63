"""Cuts Python source into top-level statements that keep their comments, and can be dealt out to several files."""

import ast
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.authoring import pycode
from grader.exercise.model import ExerciseError
from grader.exercise.problems import Place
from grader.i18n import Text, say
from grader.sandbox.guest.names import read_names


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement, with the comments above it. `is_guarded` if it stood under `if __name__ == "__main__"`."""

    node: ast.stmt
    code: str
    comments: str = ""
    is_guarded: bool = False

    @property
    def text(self) -> str:
        return f"{self.comments}\n{self.code}".strip("\n")

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, pycode.DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @cached_property
    def binds(self) -> set[str]:
        """The global names that it gives a value."""
        in_comprehensions = {
            name
            for node in ast.walk(self.node)
            if isinstance(node, ast.comprehension)
            for name in pycode.names(node.target)
        }
        if isinstance(self.node, ast.Assign):
            in_comprehensions -= {name for target in self.node.targets for name in pycode.names(target)}
        if self.is_definition:
            return pycode.binds(self.node)
        imports = [node for node in ast.walk(self.node) if isinstance(node, ast.Import | ast.ImportFrom)]
        return pycode.binds(self.node).union(*map(pycode.binds, imports)) - in_comprehensions

    @cached_property
    def reads(self) -> set[str]:
        """The global names that it reads, at once or when one of its functions is called."""
        try:
            return read_names(ast.unparse(self.node))
        except SyntaxError:  # Such as a stray `nonlocal`. Running the code will report it.
            return pycode.names(self.node)

    @cached_property
    def changes(self) -> set[str]:
        """The names that it binds, and those whose value it evidently alters, as `t[0] = 1` or `t.append(1)` do."""
        names = set(self.binds)
        for node in () if self.is_definition else ast.walk(self.node):
            match node:
                case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
                    names |= pycode.names(owner)
                case ast.Expr(ast.Call(ast.Attribute(owner))):
                    names |= pycode.names(owner)
        return names


def parse(source: str, place: Place | Text | str) -> ast.Module:
    """Return the tree of `source`, or raise an ExerciseError that names `place` and the line."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        if isinstance(place, Place):
            raise Place(place.file, error.lineno).error(say("Python cannot read this line.")) from error
        text = say("Python cannot read line %(line)s of %(place)s.", line=error.lineno or 1, place=place)
        raise ExerciseError(text) from error


def of(source: str, place: Text | str = "") -> list[Statement]:
    """Return the top-level statements of `source`. Those under a `__main__` guard count among them."""
    return list(_cut(source, parse(source, place).body, previous_end=0, is_guarded=False))


def body_of(function: Statement) -> list[Statement]:
    """Return the statements inside a function, as if they stood at the top level."""
    (node,) = ast.parse(function.code).body
    return list(_cut(function.code, getattr(node, "body", ()), node.lineno, is_guarded=False))


def _is_main_guard(node: ast.If) -> bool:
    return ast.unparse(node.test) in ("__name__ == '__main__'", "'__main__' == __name__") and not node.orelse


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _cut(source: str, body: Sequence[ast.stmt], previous_end: int, *, is_guarded: bool) -> Iterator[Statement]:
    lines = source.split("\n")
    for node in body:
        first, last = _first_line(node), node.end_lineno or node.lineno
        if isinstance(node, ast.If) and _is_main_guard(node):
            yield from _cut(source, node.body, first, is_guarded=True)
        else:
            comments = [line.strip() for line in lines[previous_end : first - 1] if line.strip().startswith("#")]
            code = textwrap.dedent("\n".join(lines[first - 1 : last]))
            yield Statement(node, _if_faithful(code, node), "\n".join(comments), is_guarded)
        previous_end = last


def _if_faithful(code: str, node: ast.stmt) -> str:
    """Return `code`, unless its lines hold another statement too, or moving them to the left has altered a string."""
    tree = pycode.parsed(code)
    if tree and [ast.dump(statement) for statement in tree.body] == [ast.dump(node)]:
        return code
    return ast.unparse(node)


def joined(statements: Iterable[Statement]) -> str:
    """Return the text of a file that holds these statements."""
    text = ""
    follows_a_block = False
    for statement in statements:
        is_block = statement.is_definition or isinstance(statement.node, ast.Pass)
        if text:
            text += "\n\n\n" if is_block or follows_a_block else "\n"
        text += statement.text
        follows_a_block = is_block
    return text


def bound_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.binds}


def read_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.reads}


def with_needs(wanted: Iterable[Statement], among: Sequence[Statement]) -> list[Statement]:
    """Return `wanted` and all that it builds on, in the order of `among`, which must hold it too."""
    kept = set(wanted)
    while kept:
        names = read_by(kept)
        more = {statement for statement in among if statement.changes & names or "*" in statement.binds} - kept
        if not more:
            break
        kept |= more
    return [statement for statement in among if statement in kept]
