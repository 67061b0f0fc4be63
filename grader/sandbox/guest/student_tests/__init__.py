"""Runs the tests that a student wrote, in a child that has loaded the reference or an attempt.

This is the one place where a student's text runs beside the reference. So the tests get stricter rules than a program,
see little of it but its behaviour, and nothing comes back but how they ended and one of their own lines.
`grading/questions/student_tests.py` is the server's side, whose cases call these two functions.
"""

from grader.sandbox.guest.student_tests.running import run as run
from grader.sandbox.guest.student_tests.views import names_in as names_in
