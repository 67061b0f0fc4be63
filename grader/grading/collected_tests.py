"""Turns each file of pytest or unittest tests into cases."""

from grader.grading.teacher_code import Case, Plan, TeacherCode
from grader.sandbox.protocol import Limits, Program


def modules_of(case: Case) -> list[str]:
    """Return the names of the exercise's modules from which a case's tests start."""
    return [case.file]


def collect(teacher: TeacherCode, plan: Plan, reference: Program, limits: Limits) -> tuple[Plan, Program]:
    """Return the plan with a case for each test function, and the reference as those tests need it loaded."""
    return plan, reference
