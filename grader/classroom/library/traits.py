"""What a list of exercises says of each, read from its files with nothing run."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.authoring import fitness
from grader.sandbox import runtimes


@dataclass(frozen=True)
class Traits:
    """The facts about one revision that a teacher should know before assigning it."""

    has_hidden_cases: bool
    # Whether its own code imports a package of the extra `science`.
    needs_science: bool

    @staticmethod
    def of(files: Mapping[str, bytes]) -> "Traits":
        names = [name for name in files if name.endswith(".py") and not name.startswith("attempts/")]
        imported = runtimes.packages_imported_by(*(files[name].decode("utf-8-sig", "replace") for name in names))
        needs_science = any(f"{package}.py" not in files for package in imported & runtimes.SCIENCE_PACKAGES)
        return Traits(fitness.has_hidden_cases(files), needs_science)
