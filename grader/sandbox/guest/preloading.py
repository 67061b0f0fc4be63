"""Loads the modules of a runtime, before any child exists."""

import sys

from grader.sandbox.guest import modules
from grader.sandbox.runtimes import Runtime


def prepare(runtime: Runtime) -> None:
    """Load everything that a program may need in `runtime`, while files can still be opened."""
    modules.preload()
    if "turtle" in runtime.packages:
        from grader.sandbox.guest import turtles

        turtles.prepare()
    if "sqlite3" in runtime.packages:
        from grader.sandbox.guest import sql

        sql.prepare()
    if "numpy" in runtime.packages:
        from grader.sandbox.guest.science import preloading as science

        science.prepare(runtime.packages)
    if "pytest" in runtime.packages:
        from grader.sandbox.guest.imported_tests import preloading

        preloading.prepare()
    sys.argv = ["submission.py"]
