"""Recognises an exercise that was imported before, whatever its archive or its folder was called then."""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from grader.authoring.importing.importer import Imported
from grader.exercise.model import FRONT_MATTER, Exercise, ExerciseError
from grader.i18n import Text, say

# How the caller knows an exercise that it has: by its folder, or by its row.
Key = TypeVar("Key", bound=Hashable)

_TITLE = re.compile(r"^# .*\n", re.MULTILINE)
# The importer writes these itself, and has learnt to put more in them since the first release.
_IMPROVED_FILES = {"prompt.md", "remarks.md", "starter.py", "cases.py", "conftest.py"}
_RULES = ("bans", "requires", "attempts")


@dataclass(frozen=True)
class Twin(Generic[Key]):
    """An exercise that is already there. `warnings` say what it lacks, if an earlier release imported it."""

    key: Key
    warnings: tuple[Text, ...] = ()


def _contents(exercise: Exercise, *, with_title: bool) -> dict[str, object]:
    """Return what each file holds, without what depends on the name of an archive."""
    markdown = FRONT_MATTER.sub("", exercise.read("prompt.md"))
    if not with_title:
        markdown = _TITLE.sub("", markdown, count=1)
    return {**exercise.files, "prompt.md": (exercise.settings.model_dump(exclude={"source"}), markdown)}


def _differing_files(earlier: Exercise, new: Exercise, *, with_title: bool) -> list[str]:
    before, after = _contents(earlier, with_title=with_title), _contents(new, with_title=with_title)
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def _is_first_release_import(earlier: Exercise, new: Exercise) -> bool:
    """Say whether `earlier` is what the first release made of the source of `new`.

    That release began `source` with the name of the archive, where there is now a dot.
    """
    top, _, path = earlier.settings.source.partition("/")
    # For some formats it named the script, where there is now its folder.
    if top in ("", ".") or new.settings.source.partition("/")[2] not in (path, path.rpartition("/")[0]):
        return False
    teachers_code = [name for name in earlier.files if name.endswith(".py") and name not in _IMPROVED_FILES]
    for name in teachers_code:
        # It pasted the fixtures of a conftest.py at the end of each test file.
        had_fixtures_pasted = name != "solution.py" and name in new.files and "conftest.py" in new.files
        if earlier.read(name) != new.read(name) and not (
            had_fixtures_pasted and earlier.read(name).startswith(new.read(name))
        ):
            return False
    return all(new.data.get(name) == content for name, content in earlier.data.items())


def _what_it_lacks(earlier: Exercise, new: Exercise, differing: list[str]) -> tuple[Text, ...]:
    warnings = [
        say(
            "An earlier release imported it, and it is kept as it is. A new import would differ in %(files)s: "
            "to get that one, remove the old one and import again.",
            files=", ".join(differing),
        )
    ]
    for rule in _RULES:
        value = getattr(new.settings, rule)
        if value and value != getattr(earlier.settings, rule):
            setting = f"{rule}: {list(value) if isinstance(value, tuple) else value}"
            warnings.append(
                say("Its source has a rule that it lacks. Add `%(setting)s` to prompt.md.", setting=setting)
            )
    return tuple(warnings)


class Shelf(Generic[Key]):
    """The exercises that were there before an import. Each is the twin of one imported exercise at most."""

    def __init__(self, exercises: Iterable[tuple[Key, str, Mapping[str, bytes]]]) -> None:
        """Each of `exercises` is a key, a name and files."""
        self._unclaimed: dict[Key, Exercise] = {}
        for key, name, files in exercises:
            try:
                self._unclaimed[key] = Exercise(name, files)
            except ExerciseError:
                continue  # No import gives an exercise that does not load.

    def claim_twin(self, imported: Imported) -> Twin[Key] | None:
        """Return the exercise that `imported` would repeat, if there is one."""
        new = imported.exercise
        if not new:
            return None
        with_same_solution = [key for key, earlier in self._unclaimed.items() if earlier.solution == new.solution]
        with_same_solution.sort(key=lambda key: self._unclaimed[key].slug != new.slug)
        differences = {
            key: _differing_files(self._unclaimed[key], new, with_title=imported.has_own_title)
            for key in with_same_solution
        }
        for key, differing in differences.items():
            if not differing:
                del self._unclaimed[key]
                return Twin(key)
        for key, differing in differences.items():
            if _is_first_release_import(self._unclaimed[key], new):
                return Twin(key, _what_it_lacks(self._unclaimed.pop(key), new, differing))
        return None
