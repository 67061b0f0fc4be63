"""The home page, exercises and their results, and the scratch page. Teachers use these pages too."""

from grader.web.student import console, exercise, home, scratch, submission
from grader.web.student.blueprint import pages

__all__ = ["console", "exercise", "home", "pages", "scratch", "submission"]
