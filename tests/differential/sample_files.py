"""Reads `samples/`: test files as teachers write them, each with programs that it passes and one that it fails.

Each YAML file is a list of samples on one theme. A sample has these keys:

    name        the name of its test, after that of the theme
    module      the name under which the tests import the program
    tests       the text of `test_<module>.py`
    right       a program that passes. It is also the exercise's reference
    wrong       a program that fails, if possible only through the feature that the sample is about
    also_right  optional: a program that passes, and behaves unlike the reference
    files       optional: the texts of further files, by name

`wrong` and `also_right` are whole programs, or one change to the right program, as `{replace: "<=", by: "<"}`.
"""

from dataclasses import dataclass
from pathlib import Path

import yaml


@dataclass(frozen=True, eq=False)
class Sample:
    """`files` holds the test file and what lies beside it. `programs` holds each program by its role, as `wrong`."""

    name: str
    module: str
    test_file: str
    files: dict[str, str]
    programs: dict[str, str]


def program_from(description, right):
    """Returns the text of a program that is given whole, or as a change to the right one."""
    if isinstance(description, str):
        return description
    assert right.count(description["replace"]) == 1, f"{description} must match at one place in:\n{right}"
    return right.replace(description["replace"], description["by"])


def sample_from(theme, *, name, module, tests, right, wrong, also_right=None, files=None):
    programs = {"right": right, "wrong": program_from(wrong, right)}
    if also_right:
        programs["also_right"] = program_from(also_right, right)
    test_file = f"test_{module}.py"
    return Sample(f"{theme}.{name}", module, test_file, {test_file: tests, **(files or {})}, programs)


def load_samples():
    samples = []
    for file in sorted(Path(__file__).with_name("samples").glob("*.yaml")):
        # Every pytest worker reads these files as it starts, and the loader written in Python is ten times slower.
        entries = yaml.load(file.read_text(encoding="utf-8"), Loader=yaml.CSafeLoader)
        samples += [sample_from(file.stem, **entry) for entry in entries]
    return samples
