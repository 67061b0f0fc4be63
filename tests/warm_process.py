"""The process from which `processes.py` forks commands. Importing this module makes a process into that one.

It does once what would take each command a few seconds: it imports the product, reads the course, and compiles the
routes, templates and statements that most tests need.
"""

import contextlib
import gc
import os
import sys
import tempfile
import threading
from pathlib import Path

import grader.cli.admin
import grader.cli.check
import grader.cli.importing
import grader.cli.serve  # noqa: F401
from grader.cli.main import main
from grader.grading.engine import Engine
from grader.sandbox import start
from tests import shortcuts
from tests.processes import TEMPLATE_CACHE_VARIABLE
from tests.school import opened_school
from tests.support import DOUBLE, until


def _rehearse():
    """Uses an invented school for a moment, and leaves no thread, process or file of it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(start.start("native")) as sandbox,
        opened_school(Engine(sandbox), Path(folder)) as school,
    ):
        assignment = school.assign()
        school.student.get("/exercises/double")
        school.visitor().log_in("lea.martin")
        school.hand_in(school.student, DOUBLE)
        for page in ("/", "/library", "/chapters", f"/classes/{school.group.id}", f"/assignments/{assignment}"):
            school.teacher.get(page)
    until(lambda: threading.active_count() == 1)


def be_the_command(arguments, folder, environment, stdout, stderr):
    """In a forked child, does what the `grader` command does. `stdout` and `stderr` are the paths of files."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None  # The environment may name another.
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with Path(path).open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
    main(arguments, prog_name="grader")


shortcuts.take_shortcuts(os.environ[TEMPLATE_CACHE_VARIABLE])
_rehearse()
gc.collect()
gc.freeze()
