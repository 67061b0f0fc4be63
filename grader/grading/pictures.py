"""Makes the figures and tables of what a case drew or returned, for feedback and for a statement's examples.

A verdict needs only a plot's data. Its picture takes far longer, so one more child makes it, for the few cases shown.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.grading import compare, drawings, shown_tables
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.computed_once import ComputedOnce
from grader.grading.drawings import images, turtles
from grader.grading.explain.context import Context
from grader.grading.graded import GradedCase
from grader.grading.report import Detail, Figure, Verdict
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MAX_REPLY, Call, Drawing, End, Limits, Program
from grader.sandbox.values import DataTable, Picture

# A run that makes pictures gets this many seconds more than the exercise's limit.
_SECONDS_FOR_PICTURES = 3
_IMPORT_OF_HELPER = "from grader.sandbox.guest.science.images import show_differences"

# A whole class sees the same expected pictures.
_of_references: ComputedOnce[tuple[Figure, ...]] = ComputedOnce(100)


def has_pictures(entry: KeyEntry) -> bool:
    """Say whether the reference draws something in this case, or returns an image or a table."""
    return bool(entry.reference.drawings) or entry.reference.value.startswith(('{"image":', '{"table":'))


def of_reference(key: AnswerKey, entry: KeyEntry) -> tuple[Figure, ...]:
    """Return the figures of what the reference draws in a case, and of the image that it returns."""

    def make() -> tuple[Figure, ...]:
        title = say("Expected")
        drawn = _with_pictures(key, key.reference_program, entry, entry.reference.drawings)
        return drawings.figures(drawn, title) + _of_images(key, entry.expected, title)

    return _of_references.get((key.exercise.revision, key.teacher_code.variant, entry.case.number), make)


def with_pictures(detail: Detail, case: GradedCase, context: Context) -> Detail:
    """Add to a case's detail what the program drew or returned, beside what it should have if that is wrong."""
    if case.outcome.end is not End.RETURNED:
        return detail
    key, entry = context.key, case.entry
    is_compared = case.verdict is Verdict.WRONG and not entry.case.judged
    drawn = _with_pictures(key, key.program(context.source, context.stopped_lines), entry, case.outcome.drawings)
    if not is_compared:
        figures = drawings.figures(drawn) + _of_images(key, case.got, say("Your image"))
    elif expected_page := drawings.turtle_data(entry.reference.drawings):
        figures = turtles.compared_figures(drawings.turtle_data(drawn), expected_page)
        figures += tuple(figure for figure in of_reference(key, entry) + drawings.figures(drawn) if figure.png)
    else:
        figures = of_reference(key, entry) + drawings.figures(drawn)
        figures += _of_images(key, case.got, say("Your image")) + _of_differing_pixels(key, case)
    tables = detail.tables
    if isinstance(case.got, DataTable):
        tables += shown_tables.of_result(case, is_compared=is_compared)
    return replace(detail, figures=detail.figures + figures, tables=tables)


def _with_pictures(key: AnswerKey, program: Program, entry: KeyEntry, drawn: Sequence[Drawing]) -> Sequence[Drawing]:
    """Return a case's drawings with their pictures, by running it again if a library must make those."""
    pages = [drawing for drawing in drawn if drawing.kind == "turtle"]
    if len(pages) == len(drawn):
        return drawn
    call = replace(entry.call, pictures=True, reference_seconds=None)
    limits = replace(key.limits, cpu=key.limits.cpu + _SECONDS_FOR_PICTURES)
    (outcome,) = runner.run(key.sandbox, program, limits, [call], pace=key.pace).cases
    return [*pages, *(drawing for drawing in outcome.drawings if drawing.kind != "turtle")]


def _of_images(key: AnswerKey, value: Any, title: Text) -> tuple[Figure, ...]:
    """Return the figure of a returned value, if it is an image."""
    return _made_by_pillow(key, "image.show()", title, image=value) if isinstance(value, Picture) else ()


def _of_differing_pixels(key: AnswerKey, case: GradedCase) -> tuple[Figure, ...]:
    """Return a figure that marks where the returned image, or else a shown one, differs from the expected one."""
    shown = images.paired(*(drawings.data_of("image", side.drawings) for side in (case.outcome, case.entry.reference)))
    try:
        pairs = [(case.got, case.entry.expected), *((images.read(got), images.read(right)) for got, right in shown)]
    except ValueError:
        return ()
    for got, expected in pairs:
        are_images = isinstance(got, Picture) and isinstance(expected, Picture)
        if (
            are_images
            and (got.width, got.height) == (expected.width, expected.height)
            and compare.difference(got, expected)
        ):
            title = say("The pixels that differ, in dark red")
            return _made_by_pillow(key, "show_differences(got, expected)", title, got=got, expected=expected)
    return ()


def _made_by_pillow(key: AnswerKey, code: str, title: Text, **given: Picture) -> tuple[Figure, ...]:
    """Return the figure of what `code` shows, in a child that runs none of the student's code."""
    encoded = ",".join(f'["{name}",{values.encode(picture, MAX_REPLY)}]' for name, picture in given.items())
    call = Call(code, f'{{"dict":[{encoded}]}}', draws=True, pictures=True)
    program = Program("", preamble=_IMPORT_OF_HELPER, runtime=key.reference_program.runtime)
    (outcome,) = runner.run(key.sandbox, program, Limits(), [call], pace=key.pace).cases
    return drawings.figures(outcome.drawings, title)
