"""Loads the modules of a runtime, before any child exists."""

import os
import sys

from grader.sandbox.guest import modules


def prepare() -> None:
    """Load everything that a program may need, while files can still be opened."""
    modules.preload()
    sys.argv = ["submission.py"]
    os.getcwd = lambda: "/"  # The kernel refuses to say, and the `doctest` of Python 3.15 asks.
