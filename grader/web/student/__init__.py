"""The home page, exercises and their results, and the scratch page. Teachers use these pages too."""

from grader.web.student import calls, console, exercise, home, scratch, sitting, submission
from grader.web.student.blueprint import pages

__all__ = ["calls", "console", "exercise", "home", "pages", "scratch", "sitting", "submission"]
