"""The runtimes. A runtime is a set of modules that are loaded before confinement, since a child can load none."""

from enum import StrEnum

# What the runtimes import besides the standard library and our own code.
GUEST_PACKAGES = (
    "RestrictedPython",
    "pyfakefs",
    "pytest",
    "_pytest",
    "py",
    "pluggy",
    "iniconfig",
    "packaging",
    "pygments",
)


class Runtime(StrEnum):
    """Which modules a child has. Every runtime is confined in the same way."""

    # The standard modules of `guest/modules.py`, and the folder in memory.
    SCHOOL = "school"
    # Those, and pytest with unittest, for imported tests.
    TESTS = "tests"
