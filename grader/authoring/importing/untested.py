"""Finds the functions of a solution that no test reaches. The calls that only tried them out then become cases."""

import ast
import re
from collections.abc import Sequence

from grader.authoring.importing import docstrings, statements
from grader.authoring.importing.lifted_tests import literal
from grader.authoring.importing.material import Material
from grader.authoring.importing.own_tests import Split
from grader.authoring.importing.statements import Statement, read_by
from grader.i18n import say


def _names(material: Material, case_lines: Sequence[str]) -> set[str]:
    """Return the functions and classes of the solution that neither these cases nor the files of tests lead to."""
    tested_words = set(re.findall(r"\w+", "\n".join([material.test_code, *case_lines]).replace("\\n", " ")))
    solution = statements.of(material.texts["solution.py"], "solution.py")
    reached = statements.with_needs([step for step in solution if step.binds & tested_words], solution)
    return statements.bound_by(step for step in solution if step.is_definition and step not in reached)


def tried_calls(
    material: Material, case_lines: Sequence[str], split: Split, steps: Sequence[Statement]
) -> dict[Statement, str]:
    """Return a line of `cases.py` for each statement, such as `print(f(3))`, that tries out an untested function."""
    untested_names = _names(material, case_lines)
    lines = {}
    for index, step in enumerate(steps):
        if step in split.trials and isinstance(step.node, ast.Expr):
            earlier = [other for other in steps[:index] if other.is_import or (other in split.trials and other.changes)]
            code = docstrings.case_code(earlier, [step])
            names = read_by(statements.of(code))
            if names & untested_names and not names & {"input", "help"}:
                lines[step] = f"show({literal(code)})"
    return lines


def warn(material: Material, case_lines: Sequence[str]) -> None:
    """Name what a student is not graded on. A function that the starter gives whole, or lacks, is not asked for."""
    names = _names(material, case_lines)
    if starter := material.texts.get("starter.py", ""):
        asked = [step for step in statements.of(material.texts["solution.py"]) if step.code not in starter]
        names &= statements.bound_by(asked) & set(re.findall(r"\b(?:def|class) (\w+)", starter))
    if names:
        text = say("No test calls `%(names)s`, so it earns nothing.", names=", ".join(sorted(names))[:200])
        material.warnings.append(text)
