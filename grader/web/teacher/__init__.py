"""The teacher's pages. Each module adds its views to one blueprint, which no student gets past."""

from grader.web.teacher import assignments, classes, lesson, marks, regrades, roster, students, work
from grader.web.teacher.blueprint import pages

__all__ = ["assignments", "classes", "lesson", "marks", "pages", "regrades", "roster", "students", "work"]
