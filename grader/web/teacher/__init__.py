"""The teacher's pages. Each module adds its views to one blueprint, which no student gets past."""

from grader.web.teacher import (
    assignments,
    calls,
    classes,
    editor,
    groups,
    handouts,
    hidden_cases,
    lesson,
    library,
    marking,
    marks,
    regrades,
    roster,
    sittings,
    students,
    tasks,
    work,
)
from grader.web.teacher.blueprint import pages

__all__ = [
    "assignments",
    "classes",
    "editor",
    "groups",
    "hidden_cases",
    "lesson",
    "library",
    "marks",
    "pages",
    "regrades",
    "roster",
    "students",
    "tasks",
    "work",
    "sittings",
    "handouts",
    "calls",
    "marking",
]
