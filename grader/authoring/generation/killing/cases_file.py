"""Reads `cases.py` as a list of top-level statements, and writes cases between them. Nothing is run."""

import ast
import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.authoring import pycode
from grader.authoring.generation.proposals import IMPORT_OF_CASES


@dataclass(frozen=True)
class NewCase:
    """A line for `cases.py`, and the index of the statement that it follows."""

    line: str
    after: int


def _imports_from_cases(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "grader.cases"


def _fingerprint(node: ast.stmt) -> str:
    try:
        structure = ast.dump(node)
    except RecursionError:
        structure = ""
    return hashlib.sha256(structure.encode()).hexdigest()[:16]


def fingerprint_of_line(line: str) -> str:
    """Return a name for a statement, which does not depend on its spaces, its quotes or its comments."""
    return _fingerprint(pycode.tree_of(line).body[0])


def is_declaration(node: ast.AST) -> bool:
    """Say whether a node is a call of `show` or `hide`."""
    match node:
        case ast.Call(ast.Name("show" | "hide") | ast.Attribute(_, "show" | "hide")):
            return True
    return False


def _only_adds_a_case(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and any(map(is_declaration, ast.walk(node)))


class CasesFile:
    """The text of `cases.py`. Its statements leave out imports from `grader.cases`, since a new case may add one."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.tree = pycode.tree_of(source)
        self.statements = [node for node in self.tree.body if not _imports_from_cases(node)]
        self.fingerprints = tuple(map(_fingerprint, self.statements))
        self._shared_lines = {
            first.end_lineno
            for first, second in itertools.pairwise(self.statements)
            if first.end_lineno == second.lineno
        }

    def has(self, line: str) -> bool:
        return fingerprint_of_line(line) in self.fingerprints

    def ends_its_line(self, index: int) -> bool:
        """Say whether a line can go between a statement and the next, which a semicolon would prevent."""
        return self.statements[index].end_lineno not in self._shared_lines

    def places_of(self, earlier_fingerprints: Sequence[str]) -> list[int] | None:
        """Return, for each statement of an earlier text, the index of the last of the cases added below it, or its own.

        Return None if anything else has changed than cases being added.
        """
        places: list[int] = []
        for index, fingerprint in enumerate(self.fingerprints):
            if len(places) < len(earlier_fingerprints) and fingerprint == earlier_fingerprints[len(places)]:
                places.append(index)
            elif not _only_adds_a_case(self.statements[index]):
                return None
            elif places:
                places[-1] = index
        return places if len(places) == len(earlier_fingerprints) else None

    def with_lines(self, new_cases: Iterable[NewCase]) -> str:
        """Return the text with more lines, and no other change."""
        added = defaultdict(list)
        for case in new_cases:
            added[self.statements[case.after].end_lineno].append(case.line)
        lines = []
        for number, line in enumerate(self.source.removesuffix("\n").split("\n"), start=1):
            lines += [line, *added[number]]
        return "\n".join(lines) + "\n"

    def with_cases(self, new_cases: Sequence[NewCase]) -> str:
        """Return the text with more cases, and with an import of `hide` if they need one."""
        first_place = min(case.after for case in new_cases)
        first_line = self.statements[first_place].end_lineno or 0
        above = [node for node in self.tree.body if node.lineno <= first_line]
        if any("hide" in pycode.binds(node) or _imports_every_word(node) for node in above):
            return self.with_lines(new_cases)
        own_import = IMPORT_OF_CASES.search(self.source)
        if own_import and self.source.count("\n", 0, own_import.start()) < first_line:
            words = sorted({"hide", *(word.strip() for word in own_import[1].split(","))} - {""})
            extended = self.source[: own_import.start(1)] + ", ".join(words) + self.source[own_import.end(1) :]
            return CasesFile(extended).with_lines(new_cases)
        return self.with_lines([NewCase("from grader.cases import hide", first_place), *new_cases])


def _imports_every_word(node: ast.stmt) -> bool:
    return _imports_from_cases(node) and "*" in pycode.binds(node)
