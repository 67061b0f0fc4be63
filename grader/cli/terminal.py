"""A report as text, with the same feedback as the page."""

import itertools
import re
import textwrap
from collections.abc import Iterator

from grader.grading.report import Detail, Figure, Report, Verdict
from grader.i18n import Text, say

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SIGNS = {"both": " ", "expected": "-", "got": "+"}


def inert(text: str) -> str:
    """A student's output must not send commands to the teacher's terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def report(file: str, graded: Report, language: str) -> str:
    lines = (line[language] if isinstance(line, Text) else line for line in _lines(graded, language))
    head = f"{file}: {graded.verdict.label[language]} ({graded.score:.0%})"
    return inert(head + "\n" + textwrap.indent("\n".join(lines), "  ")).rstrip() + "\n"


def _lines(graded: Report, language: str) -> Iterator[Text | str]:
    yield from (note.text for note in graded.notes)
    if graded.verdict is Verdict.PASSED:
        return
    yield (
        say("Line %(line)s: %(message)s", line=graded.line, message=graded.message) if graded.line else graded.message
    )
    if graded.advice:
        yield graded.advice
    if graded.lead is not None:
        yield from (">>> " + line for line in graded.cases[graded.lead].call.split("\n"))
    if graded.detail:
        yield from _detail(graded.detail, language)
    for cost in (case.cost for case in graded.cases if case.cost):
        yield say("Size %(size)s: %(steps)s steps; the reference takes %(reference_steps)s.", **vars(cost))
    if not graded.top_level.explanation:
        for index, section in enumerate(graded.sections):
            passed = graded.section_passed(index)
            hint = f" — {section.hint[language]}" if section.hint and not passed else ""
            yield f"{'✓' if passed else '✗'} {section.title[language] or say('Cases')[language]}{hint}"


def _detail(detail: Detail, language: str) -> Iterator[Text | str]:
    for frame in detail.stack:
        repeats = f" (× {frame.repeats})" if frame.repeats > 1 else ""
        yield (say("line %(line)s, in %(function)s", line=frame.line, function=frame.function)[language] + repeats)
    if detail.python:
        yield detail.python
    if detail.figures:
        yield from _side_by_side(detail.figures, language)
    elif detail.diff:
        yield say("- expected, + yours; · is a space and ↵ a line break")
        for line in detail.diff:
            yield f"{_SIGNS[line.side]}{line.number:3} {''.join(line.pieces)}"
            if marks := "".join(" ^"[n % 2] * len(piece) for n, piece in enumerate(line.pieces)).rstrip():
                yield "     " + marks
    else:
        if detail.expected:
            yield say("Expected: %(value)s", value="\n" * ("\n" in detail.expected) + detail.expected)
        if detail.got:
            yield say("Yours: %(value)s", value=detail.got)
    if detail.printed:
        yield say("Printed: %(value)s", value="\n".join(detail.printed.rstrip().split("\n")[:20]))


def _side_by_side(figures: tuple[Figure, ...], language: str) -> Iterator[str]:
    columns = [[each.title[language], *each.text[language].strip("\n").split("\n")] for each in figures]
    widths = [max(map(len, column)) + 4 for column in columns]
    if sum(widths) > 100:
        yield from itertools.chain(*columns)
        return
    for row in itertools.zip_longest(*columns, fillvalue=""):
        yield "".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
