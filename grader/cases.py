"""What a teacher imports in `cases.py`. Standard library only: it runs inside the sandbox."""

import copy
import math
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

__all__ = ["Figure", "hide", "hide_tests", "illustration", "rng", "section", "show", "show_tests", "text"]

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
    """A title, hint or assert message with its English translation."""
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


_sections: list[_Section] = []
_cases: list[_Case] = []
_illustrations: dict[str, Callable[[], Sequence[Figure]]] = {}


def illustration(function: Callable[[], Sequence[Figure]]) -> Callable[[], Sequence[Figure]]:
    """Put the figures that `function` returns where the prompt has its name in double braces."""
    _illustrations[function.__name__] = function
    return function


def section(title: str, points: float = 1, hint: str | None = None) -> None:
    """Start a group of cases that is scored all or nothing."""
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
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
