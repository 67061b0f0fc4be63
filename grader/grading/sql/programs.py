"""Writes the programs that run SQL in a child: one line that makes an object of `guest/sql/session.py`.

SQL travels in them as string literals, and a student's Python never enters that child, so the policy has nothing to do.
"""

from grader.sandbox.protocol import Program
from grader.sandbox.runtimes import Runtime


def _program(bound_name: str, class_name: str, *arguments: str | int) -> Program:
    preamble = (
        f"from grader.sandbox.guest.sql.session import {class_name}\n"
        f"session = {class_name}{arguments!r}\n"
        f"{bound_name} = session.{bound_name}\n"
    )
    return Program("", preamble, rules=None, runs_top_level=False, runtime=Runtime.TOOLBOX)


def of_answer(packed_image: str, answer: str, step_budget: int) -> Program:
    return _program("run_query", "Answer", packed_image, answer, step_budget)


def of_reference(database: str, solution: str) -> Program:
    return _program("run_query", "Reference", database, solution)


def of_console(database: str) -> Program:
    return _program("run", "Console", database)
