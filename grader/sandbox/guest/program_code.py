"""Compiles the files of a program, once the policy has checked them as a whole."""

import ast
from collections.abc import Sequence
from typing import Any

from grader.sandbox.guest import policy, statements
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.policy import FILENAME, Forbidden
from grader.sandbox.guest.top_level import Reached, TopLevel


def compile_files(files: Sequence[SourceFile], program: dict[str, Any], reached: Reached) -> dict[str, TopLevel]:
    """Return the top level of each file, by the name of its module. Raises a fault that cannot be left out.

    `program` has the fields of `protocol.Program`.
    """
    top_levels = [TopLevel(file, program, reached, is_alone=len(files) == 1) for file in files]
    try:
        bodies = [ast.parse(file.at_its_lines, FILENAME).body for file in files]
        whole_tree = ast.Module([node for body in bodies for node in body], [])
        if program["rules"] is not None and (breaches := policy.breaches(whole_tree)):
            raise breaches[0]
        for top_level, body in zip(top_levels, bodies, strict=True):
            top_level.compile_whole(body)
    except (SyntaxError, Forbidden):
        if not program.get("forgiving"):
            raise
        by_file = statements.with_faults([file.at_its_lines for file in files], program["required_names"])
        for top_level, own_statements in zip(top_levels, by_file, strict=True):
            top_level.take_in_parts(own_statements)
    return {file.module: top_level for file, top_level in zip(files, top_levels, strict=True)}
