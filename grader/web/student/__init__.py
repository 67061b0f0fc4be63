"""The home page, exercises and their results, and the scratch page. Teachers use these pages too."""

from grader.web.student import calls, console, data_files, exercise, home, scratch, sitting, solution, submission
from grader.web.student.blueprint import pages

__all__ = [
    "calls",
    "console",
    "data_files",
    "exercise",
    "home",
    "pages",
    "scratch",
    "sitting",
    "solution",
    "submission",
]
