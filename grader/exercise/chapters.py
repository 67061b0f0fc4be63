"""Reads `chapters.yaml`, which puts a folder's exercises into ordered chapters."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from grader.exercise.archives import composed
from grader.i18n import GraderError, Text, say, verbatim

FILE = "chapters.yaml"


@dataclass(frozen=True)
class Chapter:
    """Exercises in teaching order. `key` names the chapter in addresses."""

    key: str
    title: Text
    slugs: tuple[str, ...]
    summary: Text | None = None


class _Entry(BaseModel):
    """A chapter as it is typed. A text is the same in both languages, or has one for `fr` and one for `en`."""

    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(pattern=r"^\w[\w-]{0,79}$")]
    title: Annotated[str, Field(min_length=1)] | Text
    summary: str | Text = ""
    exercises: list[str]


_ENTRIES = TypeAdapter(list[_Entry])


def read(folder: Path) -> list[Chapter]:
    """Return the chapters of a folder, which has none without the file. Raises GraderError."""
    if not (folder / FILE).is_file():
        return []
    try:
        # This loader leaves every value as text, so that an exercise may be called `2048` or `no`.
        entries = _ENTRIES.validate_python(yaml.load((folder / FILE).read_bytes(), yaml.BaseLoader) or [])
    except OSError as error:
        raise GraderError(say("Cannot read %(path)s: %(cause)s", path=folder / FILE, cause=error)) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = say("Line %(line)s cannot be read. Indent with spaces, and quote a text that has a colon.", line=line)
        raise GraderError(advice) from error
    except yaml.YAMLError as error:
        raise GraderError(say("%(file)s is not UTF-8 text: save it as UTF-8.", file=FILE)) from error
    except ValidationError as error:
        raise GraderError(_explain(error.errors()[0]["loc"])) from error
    chapters: dict[str, Chapter] = {}
    for entry in entries:
        if entry.name in chapters:
            raise GraderError(say("Two chapters are named `%(name)s`.", name=entry.name))
        slugs = tuple(dict.fromkeys(map(composed, entry.exercises)))
        summary = _text(entry.summary) if entry.summary else None
        chapters[entry.name] = Chapter(entry.name, _text(entry.title), slugs, summary)
    return list(chapters.values())


def _text(typed: str | Text) -> Text:
    return verbatim(typed) if isinstance(typed, str) else Text(typed.fr or typed.en, typed.en or typed.fr)


def _explain(path: tuple[int | str, ...]) -> Text:
    form = say(
        "The file is a list of chapters. Each has a `name` of one word, a `title`, a list of `exercises`, "
        "and perhaps a `summary`."
    )
    if len(path) < 2:
        return form
    number = int(path[0]) + 1
    return say("In chapter %(number)s, `%(key)s` is missing or wrong. %(form)s", number=number, key=path[1], form=form)


def of_the_rest(chapters: Sequence[Chapter], slugs: Iterable[str]) -> Chapter:
    """Return those of these exercises that no chapter has, as a chapter with no key. It may be empty."""
    placed = {slug for chapter in chapters for slug in chapter.slugs}
    return Chapter("", say("Other exercises"), tuple(slug for slug in dict.fromkeys(slugs) if slug not in placed))


def sorted_into(chapters: Sequence[Chapter], slugs: Collection[str]) -> list[Chapter]:
    """Put each exercise in the first chapter that has it, and return the chapters that get one."""
    left = set(slugs)
    filled = []
    for chapter in chapters:
        if own_slugs := tuple(slug for slug in chapter.slugs if slug in left):
            filled.append(Chapter(chapter.key, chapter.title, own_slugs))
            left.difference_update(own_slugs)
    return filled


def missing_exercises(chapter: Chapter, known_slugs: Collection[str]) -> list[Text]:
    return [
        say(
            "The chapter `%(chapter)s` names `%(slug)s`, and there is no such exercise.", chapter=chapter.key, slug=slug
        )
        for slug in chapter.slugs
        if slug not in known_slugs
    ]
