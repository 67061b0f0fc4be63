"""The home page, exercises and their results. Teachers use these pages too."""

from grader.web.student import exercise, home, submission
from grader.web.student.blueprint import pages

__all__ = ["exercise", "home", "pages", "submission"]
