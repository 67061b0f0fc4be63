"""The runtimes. A runtime is a set of modules that are loaded before confinement, since a child can load none."""

import functools
import re
from collections.abc import Collection, Set
from enum import StrEnum
from importlib.util import find_spec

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
# The packages of the extra `science`, by the names that programs import. Only the native sandbox can load them.
SCIENCE_PACKAGES = frozenset({"numpy", "PIL", "matplotlib", "pandas"})

_TOOLBOX = frozenset({"turtle", "sqlite3"})
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+((?:[\w., \t]|\\\n)+))", re.MULTILINE)
_OPTIONAL_PACKAGE = re.compile("|".join(sorted({*_TOOLBOX, *SCIENCE_PACKAGES, "pylab", "mpl_toolkits"})))
# matplotlib installs these two beside itself.
_PARTS_OF_MATPLOTLIB = {"pylab", "mpl_toolkits"}


class Runtime(StrEnum):
    """Which modules a child has, from the lightest runtime to the heaviest. All are confined in the same way."""

    # The standard modules of `guest/modules.py`, and the folder in memory. Every other runtime has them too.
    SCHOOL = "school"
    # The turtle and SQLite. Every later runtime has them too.
    TOOLBOX = "toolbox"
    # pytest with unittest, for imported tests.
    TESTS = "tests"
    # numpy and Pillow.
    ARRAYS = "arrays"
    # Those two, matplotlib and pandas.
    SCIENCE = "science"
    SCIENCE_AND_TESTS = "science_and_tests"

    @property
    def packages(self) -> frozenset[str]:
        """What it has besides the school's modules."""
        return _PACKAGES[self]


_PACKAGES: dict[Runtime, frozenset[str]] = {
    Runtime.SCHOOL: frozenset(),
    Runtime.TOOLBOX: _TOOLBOX,
    Runtime.TESTS: _TOOLBOX | {"pytest"},
    Runtime.ARRAYS: _TOOLBOX | {"numpy", "PIL"},
    Runtime.SCIENCE: _TOOLBOX | SCIENCE_PACKAGES,
    Runtime.SCIENCE_AND_TESTS: _TOOLBOX | SCIENCE_PACKAGES | {"pytest"},
}
WITHOUT_SCIENCE = frozenset(runtime for runtime in Runtime if runtime.packages.isdisjoint(SCIENCE_PACKAGES))


@functools.cache
def is_science_installed() -> bool:
    """Say whether the extra `science` is installed, without loading any of it."""
    return all(find_spec(package) for package in SCIENCE_PACKAGES)


def packages_imported_by(*sources: str) -> frozenset[str]:
    """Return the packages that some runtimes lack, and that these sources seem to import.

    The server does not parse a program, since a hostile one can exhaust the parser.
    """
    names: set[str] = set()
    for source in sources:
        if _OPTIONAL_PACKAGE.search(source):
            for statement in _IMPORT.findall(source):
                names.update(re.findall(r"\w+", " ".join(statement)))
    if names & _PARTS_OF_MATPLOTLIB:
        names.add("matplotlib")
    return frozenset(names & (_TOOLBOX | SCIENCE_PACKAGES))


def lightest_with(packages: Set[str], offered: Collection[Runtime]) -> Runtime:
    """Return the lightest of the `offered` runtimes that has these packages, or as many of them as any has."""
    return min(
        (runtime for runtime in Runtime if runtime in offered), key=lambda runtime: len(packages - runtime.packages)
    )
