"""The runtimes. A runtime is a set of modules that are loaded before confinement, since a child can load none."""

from enum import StrEnum


class Runtime(StrEnum):
    """Which modules a child has. Every runtime is confined in the same way."""

    # The standard modules of `guest/modules.py`, and the folder in memory.
    SCHOOL = "school"
    # Those, and pytest with unittest, for imported tests.
    TESTS = "tests"
