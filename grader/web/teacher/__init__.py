"""The teacher's pages. Each module adds its views to one blueprint, which no student gets past."""

from grader.web.teacher import (
    assignments,
    classes,
    editor,
    groups,
    hidden_cases,
    lesson,
    library,
    marks,
    regrades,
    roster,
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
]
