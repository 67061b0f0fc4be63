"""`pytest --exercises FOLDER` runs the checks of `grader check`, one test an exercise."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from grader.authoring.check import Checker

_CHECKER: pytest.StashKey["Checker"] = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--exercises", action="store_true", help="check every exercise folder, as `grader check` does")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # By its prompt or its cases, so that a folder that lacks one fails and is not passed over.
    marker = "prompt.md" if (file_path.parent / "prompt.md").exists() else "cases.py"
    if parent.config.getoption("--exercises") and file_path.name == marker:
        return ExerciseFile.from_parent(parent, path=file_path)
    return None


class ExerciseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ExerciseItem.from_parent(self, name=self.path.parent.name)


class ExerciseItem(pytest.Item):
    def runtest(self) -> None:
        # Imported here, since pytest loads this plugin in every project where the package is installed.
        from grader.authoring.check import checker
        from grader.i18n import terminal_language

        if _CHECKER not in self.config.stash:
            stack = contextlib.ExitStack()
            self.config.add_cleanup(stack.close)
            self.config.stash[_CHECKER] = stack.enter_context(checker())
        if problems := self.config.stash[_CHECKER].check_folder(self.path.parent):
            pytest.fail("\n".join(problem[terminal_language()] for problem in problems), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"exercise {self.name}"
