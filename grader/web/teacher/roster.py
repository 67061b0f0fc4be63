"""Importing a class list. Between the preview and its confirmation, the file is in the page and not on the server."""

import base64
import binascii
from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.classroom.people import groups
from grader.classroom.people.enrolments import MAX_STUDENTS
from grader.classroom.roster import importing, matching, reading, sheets
from grader.classroom.roster.importing import Row
from grader.classroom.roster.reading import Choices, Entry, Meaning, Roster
from grader.i18n import Text, say
from grader.store.people import SchoolClass
from grader.web.context import db, field, tell, user
from grader.web.forms import forms_page, id_field
from grader.web.security import carries_a_file_back
from grader.web.teacher.blueprint import pages, taught
from grader.web.teacher.students import give_slips


@dataclass(frozen=True)
class _Line:
    """One line of the preview's table."""

    row: Row
    is_ticked: bool
    warning: Text | None


def _source() -> bytes:
    """Return the list as it was uploaded or pasted, or as the preview sends it back."""
    if "source" in request.form:
        try:
            return base64.urlsafe_b64decode(field("source"))
        except (binascii.Error, ValueError):
            abort(400)
    if upload := request.files.get("file"):
        upload.seek(0)
        return upload.stream.read(sheets.MAX_BYTES + 1)
    if not field("text").strip():
        raise RefusedError(say("Choose a file, or paste the list."))
    return field("text").encode("utf-8-sig", "replace")


def _choices(school_class: SchoolClass) -> Choices:
    """Return the teacher's choice of a sheet and of columns. The columns chosen for another sheet mean nothing here."""
    meanings = {
        int(index): Meaning(value)
        for name, value in request.form.items()
        if name.startswith("column:") and (index := name.removeprefix("column:")).isdecimal() and value in set(Meaning)
    }
    is_same_sheet = field("sheet") in ("", field("shown_sheet"))
    return Choices(id_field("sheet"), meanings if meanings and is_same_sheet else None, school_class.name)


def _is_of_class(entry: Entry, school_class: SchoolClass) -> bool:
    return names.fold(entry.group) == names.fold(school_class.name)


def _read(school_class: SchoolClass) -> Roster:
    """Read the list. A whole school's is narrowed to this class."""
    roster = reading.read_file(_source(), _choices(school_class))
    if len(roster.entries) <= MAX_STUDENTS:
        return roster
    entries = [entry for entry in roster.entries if _is_of_class(entry, school_class)]
    if not 0 < len(entries) <= MAX_STUDENTS:
        return replace(
            roster, entries=[], problem=say("A class may have %(most)s students at most.", most=MAX_STUDENTS)
        )
    note = say("This list is long, so only the rows of the class %(name)s are shown.", name=school_class.name)
    return replace(roster, entries=entries, notes=[*roster.notes, note])


def _proposed_lines(
    entries: Sequence[Entry], candidates: Sequence[matching.Candidate], school_class: SchoolClass
) -> list[_Line]:
    """Tick the rows of this class, or all if the list does not name it. Those get the first pick of accounts."""
    ticks = [_is_of_class(entry, school_class) for entry in entries]
    if not any(ticks):
        ticks = [True] * len(entries)
    proposals: dict[int, matching.Proposal] = {}
    for is_ticked in (True, False):
        indexes = [index for index, tick in enumerate(ticks) if tick is is_ticked]
        linked = [proposal.student for proposal in proposals.values()]
        free = [candidate for candidate in candidates if candidate.student not in linked]
        proposals.update(zip(indexes, matching.propose([entries[index] for index in indexes], free), strict=True))
    lines = []
    for index, entry in enumerate(entries):
        student = proposals[index].student
        lines.append(
            _Line(Row(entry, entry, student.username if student else ""), ticks[index], proposals[index].warning)
        )
    return lines


def _confirmed_lines(entries: Sequence[Entry]) -> list[_Line]:
    """Return the lines as the teacher has corrected, linked and ticked them."""
    last_names, first_names, usernames = (request.form.getlist(name) for name in ("last", "first", "account"))
    if not len(entries) == len(last_names) == len(first_names) == len(usernames):
        abort(400)
    ticked = set(request.form.getlist("keep"))
    lines = []
    for index, entry in enumerate(entries):
        corrected = replace(entry, last_name=last_names[index], first_name=first_names[index])
        lines.append(_Line(Row(entry, corrected, usernames[index].strip()), str(index) in ticked, None))
    return lines


def _preview(school_class: SchoolClass) -> str:
    roster = _read(school_class)
    candidates = matching.candidates(db(), user(), school_class.id)
    lines = _proposed_lines(roster.entries, candidates, school_class)
    if field("action") == "enrol":
        confirmed = _confirmed_lines(roster.entries)
        lines = [replace(line, warning=proposed.warning) for line, proposed in zip(confirmed, lines, strict=True)]
    linked = {line.row.username for line in lines}
    return render_template(
        "teacher/preview.html",
        school_class=school_class,
        source=base64.urlsafe_b64encode(_source()).decode(),
        roster=roster,
        chosen_meanings=_choices(school_class).meanings or {},
        lines=lines,
        candidates=candidates,
        newest_account=matching.newest_account(candidates),
        unlisted=[known.student for known in candidates if known.is_present and known.student.username not in linked],
    )


def _enrol(school_class: SchoolClass) -> ResponseReturnValue:
    rows = [line.row for line in _confirmed_lines(_read(school_class).entries) if line.is_ticked]
    if not rows:
        raise RefusedError(say("Tick one student at least."))
    enrolled = importing.enrol(db(), user(), school_class, rows, id_field("newest_account") or 0)
    if enrolled.unchanged:
        names = ", ".join(student.name for student in enrolled.unchanged)
        tell(
            say("These accounts are another teacher's, and keep their names and identifiers: %(names)s.", names=names),
            "warn",
        )
    if "makes_groups" in request.form:
        try:
            groups.add_members(db(), user(), school_class.id, enrolled.by_group)
        except RefusedError as refusal:  # The students are enrolled by now, and must get their slips.
            db().rollback()
            tell(refusal.text, "warn")
    if enrolled.newcomers:
        return give_slips(school_class, enrolled.newcomers)
    tell(say("The class is up to date. Everybody in this list already had an account."))
    return redirect(url_for("teacher.students", class_id=school_class.id))


@pages.route("/classes/<id:class_id>/import", methods=["GET", "POST"])
@carries_a_file_back
def roster(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        if field("action") == "enrol":
            return _preview(school_class)
        return render_template("teacher/import.html", school_class=school_class)

    return forms_page(show, read=lambda: _preview(school_class), enrol=lambda: _enrol(school_class))
