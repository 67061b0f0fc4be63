"""Reads the two forms of the marking page."""

from flask import request

from grader.classroom import form_values
from grader.classroom.marks.by_hand import Marking
from grader.classroom.marks.rubrics import TypedItem
from grader.web.context import field


def sent_marking() -> Marking:
    """Read the form of one answer. With no script, the button of a reusable comment sends it, to be added here."""
    numbers = [form_values.row_id(value) for value in request.form.getlist("item")]
    comment = field("comment")
    if field("reuse") and field("reuse") not in comment.split("\n"):
        comment = f"{comment.rstrip()}\n{field('reuse')}".strip()
    return Marking(
        has_all_points="all" in request.form,
        ticked=frozenset(number for number in numbers if number is not None),
        has_no_item="none" in request.form,
        points=field("points"),
        comment=comment,
    )


def sent_items() -> list[TypedItem]:
    """Read the form of the rubric: its items, then the row for a new one."""
    numbers = [form_values.row_id(name.removeprefix("seen:")) for name in request.form if name.startswith("seen:")]
    items = [
        TypedItem(
            number,
            field(f"text:{number}"),
            field(f"points:{number}"),
            is_removed=f"remove:{number}" in request.form,
            seen=field(f"seen:{number}"),
        )
        for number in numbers
        if number is not None
    ]
    return [*items, TypedItem(None, field("text:new"), field("points:new"))]
