"""Makes small faulty versions of the reference, and finds those that the cases let through."""

import ast
import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring import pycode
from grader.exercise.model import Exercise
from grader.exercise.paper import Paper
from grader.exercise.paper_folders import STARTER
from grader.exercise.problems import Place, Problem
from grader.grading import verdicts
from grader.grading.answer_key import VARIANTS, AnswerKey
from grader.grading.engine import Engine
from grader.grading.report import Verdict
from grader.i18n import Text, say

MAX_MUTANTS = 400

_SWAPS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt), ast.LtE: (ast.Lt, ast.GtE), ast.Gt: (ast.GtE, ast.Lt), ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,), ast.NotEq: (ast.Eq,), ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,), ast.NotIn: (ast.In,), ast.And: (ast.Or,), ast.Or: (ast.And,),
    ast.Add: (ast.Sub,), ast.Sub: (ast.Add,), ast.Mult: (ast.Add,), ast.Pow: (ast.Mult,),
    ast.Div: (ast.FloorDiv, ast.Mult), ast.FloorDiv: (ast.Div, ast.Mod), ast.Mod: (ast.FloorDiv,),
}  # fmt: skip
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_EQUIVALENT = re.compile(r"^[-*] +`(.+?)` *(?:→|->) *`(.+?)` *: *(\S.*)", re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    """`change` is the first line that differs, before and after, without its indentation."""

    source: str
    line: int
    change: tuple[str, str]
    diff: str
    file: str = "solution.py"


@dataclass(frozen=True)
class Survivor:
    mutant: Mutant
    variants: tuple[int, ...]

    @property
    def text(self) -> Problem:
        finding = say(
            "A faulty reference earns full marks in %(count)s of %(total)s variants:\n%(diff)s",
            count=len(self.variants),
            total=VARIANTS,
            diff=self.mutant.diff,
        )
        return Place(self.mutant.file, self.mutant.line).problem(finding)


@dataclass(frozen=True)
class Trial:
    """What came of all the mutants. `stale` are the listed equivalents that did not survive."""

    total: int
    equivalent: int
    survivors: tuple[Survivor, ...]
    stale: tuple[tuple[str, str], ...]
    # The line of `equivalents.md` that lists each change.
    listed: Mapping[tuple[str, str], Place]

    @property
    def summary(self) -> Text:
        caught = self.total - self.equivalent - len(self.survivors)
        return say(
            "Mutants caught: %(caught)s of %(total)s. Listed as equivalent: %(equivalent)s.",
            caught=caught,
            total=self.total,
            equivalent=self.equivalent,
        )

    @property
    def problems(self) -> list[Text]:
        return [*(survivor.text for survivor in self.survivors), *self.stale_problems]

    @property
    def stale_problems(self) -> list[Text]:
        problems: list[Text] = []
        for old, new in self.stale:
            advice = say("`%(old)s` → `%(new)s` does not survive: remove this line.", old=old, new=new)
            problems.append(self.listed[old, new].problem(advice))
        return problems


def _with(node: Any, **fields: object) -> ast.AST:
    changed: ast.AST = type(node)(**dict(ast.iter_fields(node)) | fields)
    return changed


def _changes(node: ast.AST) -> Iterator[tuple[Any, ast.AST]]:
    """A node, and what may stand in its place."""
    if isinstance(node, ast.Compare):
        for index, op in enumerate(node.ops):
            for other in _SWAPS[type(op)]:
                yield node, _with(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from ((node, _with(node, op=other())) for other in _SWAPS.get(type(node.op), ()))
    if isinstance(node, ast.BoolOp):
        for index in range(len(node.values)):
            rest = node.values[:index] + node.values[index + 1 :]
            yield node, _with(node, values=rest) if rest[1:] else rest[0]
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not | ast.USub):
        yield node, node.operand
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        others = [not node.value] if isinstance(node.value, bool) else [node.value + 1, node.value - 1]
        yield from ((node, ast.Constant(each)) for each in others)
    if isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield node, ast.Name(_OPPOSITES[node.id])
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and not node.args and not node.keywords:
        yield node, node.func.value
    if isinstance(node, ast.If | ast.IfExp):
        yield from ((node.test, ast.Constant(each)) for each in (True, False))
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    if is_call or isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Raise | ast.Break | ast.Continue):
        yield node, ast.Pass()


def _spliced(source: str, node: Any, text: str) -> str:
    lines = source.encode().split(b"\n")
    middle = (
        lines[node.lineno - 1][: node.col_offset] + text.encode() + lines[node.end_lineno - 1][node.end_col_offset :]
    )
    return b"\n".join([*lines[: node.lineno - 1], middle, *lines[node.end_lineno :]]).decode()


def _mutant(source: str, node: Any, other: ast.AST) -> Mutant | None:
    text = ast.unparse(other)
    bare, wrapped = _spliced(source, node, text), _spliced(source, node, f"({text})")
    bare_tree, wrapped_tree = pycode.parsed(bare), pycode.parsed(wrapped)
    if not bare_tree:
        return None
    changed = wrapped if wrapped_tree and ast.dump(wrapped_tree) != ast.dump(bare_tree) else bare
    return _described(source, changed, node.lineno)


def _described(source: str, changed: str, line: int, file: str = "solution.py") -> Mutant | None:
    before, after = source.split("\n"), changed.split("\n")
    diff = list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]
    change = before[line - 1].strip(), after[line - 1].strip()
    return Mutant(changed, line, change, "\n".join(diff).rstrip(), file) if diff else None


def mutants(source: str, most: int = MAX_MUTANTS) -> list[Mutant]:
    """In the order of the lines. Past `most`, an even sample."""
    nodes: list[ast.AST] = [node for node, _ in pycode.statements(source)]
    for node in nodes:  # Python 3.11 gives no reliable position inside an f-string.
        nodes += [] if isinstance(node, ast.JoinedStr) else ast.iter_child_nodes(node)
    changes = sorted((each for node in nodes for each in _changes(node)), key=lambda each: each[0].lineno)
    made = (_mutant(source, *each) for each in changes[:: 1 + len(changes) // (most + 1)])
    return list({each.source: each for each in made if each}.values())


def _mutants_of_solution(exercise: Exercise) -> list[Mutant]:
    """Return the mutants of each file that the solution has of its own, as packed papers."""
    files = exercise.solution_paper.files
    own_files = [name for name in files if not exercise.path_in_solution(name).startswith(STARTER)]
    return [
        replace(mutant, source=Paper({**files, name: mutant.source}).packed(), file=exercise.path_in_solution(name))
        for name in own_files
        for mutant in mutants(files[name], MAX_MUTANTS // len(own_files))
    ]


def _sql_mutants(key: AnswerKey) -> list[Mutant]:
    """Those that SQLite cannot read are left out, since they prove nothing of the cases."""
    from grader.authoring.sql import mutations

    source = key.reference_program.source
    changes = list(mutations.changed_sources(source))
    sample = changes[:: 1 + len(changes) // (MAX_MUTANTS + 1)]
    made = (_described(source, changed, line, "solution.sql") for line, changed in sample)
    return [
        mutant
        for mutant in made
        if mutant and verdicts.grade_cases(key, mutant.source, key.entries[:1]).verdict is not Verdict.SYNTAX
    ]


def _passing_variants(engine: Engine, exercise: Exercise, mutant: Mutant) -> tuple[int, ...]:
    """Every variant is tried, since a student keeps one."""
    passing = []
    for variant in range(VARIANTS):
        key = engine.key(exercise, variant)
        shown = [entry for entry in key.entries if entry.case.shown]
        earned = (verdicts.grade_cases(key, mutant.source, entries).verdict for entries in (shown, key.entries))
        failed = next((verdict for verdict in earned if verdict is not Verdict.PASSED), None)
        if not failed:
            passing.append(variant)
        elif failed in (Verdict.TIMEOUT, Verdict.MEMORY):  # Each further run would wait for the limit.
            break
    return tuple(passing)


def trial(
    engine: Engine, exercise: Exercise, workers: int = 1, progress: Callable[[int, int], None] = lambda *_: None
) -> Trial:
    made = _sql_mutants(engine.key(exercise, 0)) if exercise.is_sql else _mutants_of_solution(exercise)

    def attempt(index: int) -> Survivor:
        progress(index, len(made))
        return Survivor(made[index], _passing_variants(engine, exercise, made[index]))

    with ThreadPoolExecutor(workers) as pool:
        alive = [each for each in (pool.map if workers > 1 else map)(attempt, range(len(made))) if each.variants]
    equivalents = exercise.read("equivalents.md")
    listed = {
        (item[1], item[2]): Place.at_offset("equivalents.md", equivalents, item.start())
        for item in _EQUIVALENT.finditer(equivalents)
    }
    survivors = tuple(survivor for survivor in alive if survivor.mutant.change not in listed)
    surviving_changes = {survivor.mutant.change for survivor in alive}
    stale = tuple(change for change in listed if change not in surviving_changes)
    return Trial(len(made), len(alive) - len(survivors), survivors, stale, listed)
