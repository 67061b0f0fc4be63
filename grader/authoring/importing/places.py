"""Says where a problem is in the teacher's own files, which are not those of the exercise that they become."""

import difflib
import os
from pathlib import Path

from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.problems import Place, Problem
from grader.i18n import Text

# A shorter piece of code is found on too many lines to tell which one is meant.
_SHORTEST_TELLING_CODE = 6


def at(collection: Collection, path: Path, line: int | None, what: Text) -> Problem:
    """Return `what`, said of a source file or of one of its lines."""
    return collection.place(path, line).problem(what)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _bare_lines(text: str) -> list[str]:
    return [line.strip().removeprefix(">>>").strip() for line in text.split("\n")]


def matching_line(converted: str, line: int, source: str) -> int | None:
    """Return the line of `source` that became `line` of `converted`, or None if that cannot be told."""
    converted_lines, source_lines = _bare_lines(converted), _bare_lines(source)
    if not 1 <= line <= len(converted_lines) or not converted_lines[line - 1]:
        return None
    # The lines around it tell a line from its repeats, as in a starter and its solution within one file.
    for start, source_start, size in difflib.SequenceMatcher(None, converted_lines, source_lines).get_matching_blocks():
        if start < line <= start + size:
            return source_start + line - start
    # The conversion may have wrapped the line in something, or taken it out of something.
    wanted = converted_lines[line - 1]
    overlaps = {
        number: min(len(candidate), len(wanted))
        for number, candidate in enumerate(source_lines, 1)
        if candidate in wanted or wanted in candidate
    }
    longest = max(overlaps.values(), default=0)
    best = [number for number, length in overlaps.items() if length == longest]
    return best[0] if len(best) == 1 and longest >= _SHORTEST_TELLING_CODE else None


def source_of(collection: Collection, origins: list[Path], converted: str, line: int | None) -> Place:
    """Return the place, in one of `origins`, of a line of a converted text."""
    for path in origins:
        source_line = line and matching_line(converted, line, collection.glance(path))
        if source_line:
            return collection.place(path, source_line)
    return collection.place(origins[0])


def main_place(collection: Collection, found: Found) -> Place:
    """Return the place that stands for a whole exercise."""
    is_folder = not os.path.isfile(found.source)  # noqa: PTH113 - it never raises
    path = (is_folder and collection.first(*found.uses)) or found.source
    return collection.place(path)


def placed(collection: Collection, found: Found, problem: Text) -> Problem:
    """Return a problem that a reader of a format met. If it names no place, it gets the exercise's."""
    return problem if isinstance(problem, Problem) else main_place(collection, found).problem(problem)


def traced_back(collection: Collection, found: Found, material: Material, problem: Text) -> Problem:
    """Return a problem of a converted exercise, with a place in its source instead of one in its own files."""
    if not isinstance(problem, Problem):
        return main_place(collection, found).problem(problem)
    origins = material.origins.get(problem.file) or [path for path in (found.source, *found.uses) if path.is_file()]
    converted = material.files().get(problem.file, b"").decode(errors="replace")
    place = source_of(collection, origins or [found.source], converted, problem.line)
    if place.line is None and problem.file not in material.origins:
        place = main_place(collection, found)
    return place.problem(problem.what)
