"""What a teacher imports in `cases.py`. Standard library only: it runs inside the sandbox."""

import copy
import math
import random
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

__all__ = [
    "Figure",
    "ask_choice",
    "ask_tests",
    "ask_text",
    "ask_value",
    "checkpoint",
    "hide",
    "hide_tests",
    "illustration",
    "rng",
    "section",
    "show",
    "show_tests",
    "text",
]

Judge = Callable[..., object]

rng = random.Random()
"""Seeded by exercise and variant before `cases.py` runs."""


class MisuseError(Exception):
    """A function of this module was given the wrong thing. The server words `rule` in the teacher's language."""

    def __init__(self, rule: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(rule)
        # The line to blame, when the mistake is found after that line has run.
        self.place = place


class _Translated(str):
    en: str


def text(fr: str, /, *, en: str) -> str:
    """A title, hint, option, rubric item or assert message with its English translation."""
    translated = _Translated(fr)
    translated.en = en
    return translated


@dataclass(frozen=True)
class Figure:
    """A picture, and the text that stands for it in a terminal or a screen reader."""

    title: str
    svg: str
    text: str


@dataclass(frozen=True)
class _Section:
    title: str
    points: float
    hint: str | None
    place: tuple[str, int]


@dataclass
class _Case:
    code: str
    judge: Judge | None
    given: dict[str, Any]
    shown: bool
    section: int
    place: tuple[str, int]
    options: dict[str, Any] = field(default_factory=dict)
    draw: Callable[..., Sequence[Figure]] | None = None
    watch: Callable[..., Figure | None] | None = None
    module: str | None = None

    def raises(self) -> Self:
        """Expect the exception type that the reference raises."""
        self.options["raises"] = True
        return self

    def stdin(self, typed: str) -> Self:
        """Give the lines that `input()` reads."""
        if not isinstance(typed, str):
            raise MisuseError("stdin")
        self.options["stdin"] = typed
        return self

    def file(self, name: str, content: str) -> Self:
        """Give a text file that `open()` reads, in this case alone."""
        if not isinstance(name, str) or not isinstance(content, str):
            raise MisuseError("file")
        self.options.setdefault("files", []).append((name, content))
        return self

    def any_order(self) -> Self:
        """Accept the members of the resulting list or tuple in any order."""
        self.options["any_order"] = True
        return self

    def strict(self) -> Self:
        """Also require the reference's types, and the given values left as the reference leaves them."""
        self.options["strict"] = True
        return self

    def within(self, tolerance: float) -> Self:
        """Accept numbers that differ from the expected ones by `tolerance` at most."""
        if not isinstance(tolerance, int | float) or not 0 <= tolerance < math.inf:
            raise MisuseError("tolerance")
        self.options["within"] = tolerance
        return self

    def size(self, size: int) -> Self:
        """Place the case on the plot of steps against size."""
        self.options["size"] = size
        return self

    def drawn(self, draw: Callable[..., Sequence[Figure]]) -> Self:
        """Picture a result with `draw(got, expected, **given)`."""
        self.draw = draw
        return self

    def watched(self, watch: Callable[..., Figure | None]) -> Self:
        """Picture each step of a replay with `watch(variables, **given)`."""
        self.watch = watch
        return self


@dataclass(frozen=True)
class _Question:
    """The arguments of one call that asks a question. They are checked once `cases.py` has run."""

    call: str
    name: object
    points: object
    place: tuple[str, int]
    right: Sequence[object] = ()
    wrong: Sequence[object] = ()
    against: Sequence[object] = ()
    rubric: Sequence[object] = ()
    code: object = ""
    given: dict[str, Any] = field(default_factory=dict)


_questions: list[_Question] = []
_sections: list[_Section] = []
_cases: list[_Case] = []
_illustrations: dict[str, Callable[[], Sequence[Figure]]] = {}


def illustration(function: Callable[[], Sequence[Figure]]) -> Callable[[], Sequence[Figure]]:
    """Put the figures that `function` returns where the prompt has its name in double braces."""
    _illustrations[function.__name__] = function
    return function


def section(title: str, points: float = 1, hint: str | None = None) -> None:
    """Start a group of cases that is scored all or nothing."""
    if not isinstance(points, int | float) or not 0 <= points <= sys.float_info.max:
        raise MisuseError("points")
    _sections.append(_Section(title, points, hint, _calling_line()))


def show(code: str, judge: Judge | None = None, /, **given: Any) -> _Case:
    """Add a case whose call and results the student sees."""
    return _add(code, judge, given, shown=True)


def hide(code: str, judge: Judge | None = None, /, **given: Any) -> _Case:
    """Add a case of which the student sees only the verdict."""
    return _add(code, judge, given, shown=False)


def show_tests(file: str, /, *, module: str = "") -> None:
    """Add the assertions of a script; with `module`, the unittest or pytest tests that import the submission as it."""
    _add(file, None, {}, shown=True).module = module


def hide_tests(file: str, /, *, module: str = "") -> None:
    """As `show_tests`, with the verdicts alone shown."""
    _add(file, None, {}, shown=False).module = module


def ask_choice(name: str, right: Iterable[str] = (), wrong: Iterable[str] = (), points: float = 1) -> None:
    """Ask to tick every right option, and no wrong one. The options are shuffled."""
    _questions.append(_Question("ask_choice", name, points, _calling_line(), _listed(right), _listed(wrong)))


def ask_value(name: str, code: str, points: float = 1, **given: Any) -> None:
    """Ask for the value of `code`, or for the text that it prints. It is run after the reference to find out."""
    _questions.append(_Question("ask_value", name, points, _calling_line(), code=code, given=_copy_of(given)))


def ask_tests(name: str, against: Iterable[str] = (), points: float = 1) -> None:
    """Ask for tests that accept the reference. They earn the share of the attempts `against` that they catch."""
    _questions.append(_Question("ask_tests", name, points, _calling_line(), against=_listed(against)))


def ask_text(name: str, points: float = 1, rubric: Iterable[str | tuple[str, float]] = ()) -> None:
    """Ask for a written answer, which the teacher marks. An item of the rubric is a text, or a text and its points."""
    _questions.append(_Question("ask_text", name, points, _calling_line(), rubric=_listed(rubric)))


def checkpoint(name: str, points: float = 0) -> None:
    """Have the student call the teacher, who validates the work so far."""
    _questions.append(_Question("checkpoint", name, points, _calling_line()))


def _listed(members: object) -> list[object]:
    """Copy a list now. A single text stands for a list of one, and a dictionary for its pairs."""
    if isinstance(members, Mapping):
        return list(members.items())
    if isinstance(members, str) or not isinstance(members, Iterable):
        return [members]
    return list(members)


def _add(code: str, judge: Judge | None, given: dict[str, Any], *, shown: bool) -> _Case:
    if not isinstance(code, str):
        raise MisuseError("code")
    if judge is not None and not callable(judge):
        raise MisuseError("judge")
    if not _sections:
        section("")
    _cases.append(_Case(code, judge, _copy_of(given), shown, len(_sections) - 1, _calling_line()))
    return _cases[-1]


def _copy_of(given: dict[str, Any]) -> dict[str, Any]:
    """Copy a case's values now, because authors build the next input by changing the last one."""
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(100_000)  # A linked list is as deep as it is long.
    try:
        return copy.deepcopy(given)
    finally:
        sys.setrecursionlimit(usual_limit)


def _calling_line() -> tuple[str, int]:
    """Return the file and the line of the teacher's code that is calling this module."""
    frame = sys._getframe()
    while frame.f_globals is globals() and frame.f_back:
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno
