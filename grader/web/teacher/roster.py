"""Importing a class list. Between preview and confirmation the names are in the page, not on the server."""

from collections import Counter
from collections.abc import Sequence

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import classes, names
from grader.classroom.errors import RefusedError
from grader.classroom.roster import enrolment, reading, sheets
from grader.classroom.roster.reading import Entry
from grader.i18n import Text, say
from grader.store.people import SchoolClass
from grader.web.context import db, field, tell
from grader.web.forms import forms_page
from grader.web.teacher.blueprint import pages, taught
from grader.web.teacher.students import slips


def _sent() -> reading.Roster:
    if upload := request.files.get("file"):
        return reading.read(sheets.readings(upload.read(sheets.MAX_BYTES + 1)))
    if not field("text").strip():
        raise RefusedError(say("Choose a file, or paste the list."))
    return reading.read(sheets.text_readings(field("text")))


def _preview(
    school_class: SchoolClass, entries: Sequence[Entry], keys: Sequence[str], notes: Sequence[Text], kept: set[int]
) -> str:
    students = classes.students(db(), school_class, archived_too=True)
    known = enrolment.match(students, entries)
    return render_template(
        "teacher/preview.html",
        school_class=school_class,
        rows=list(zip(entries, keys, known, strict=True)),
        kept=kept,
        notes=notes,
        unlisted=[each for each in students if each not in known and not each.archived_at],
    )


def _read(school_class: SchoolClass) -> str:
    """A school's whole list is narrowed to one of its classes, which is asked for unless the names agree."""
    roster = _sent()
    groups = Counter(entry.group for entry in roster.entries)
    same = [group for group in groups if names.fold(group) == names.fold(school_class.name)]
    entries = roster.entries
    if len(entries) > classes.MAX_STUDENTS:
        entries = [entry for entry in entries if entry.group in same]
        if not 0 < len(entries) <= classes.MAX_STUDENTS:
            raise RefusedError(say("A class may have %(most)s students at most.", most=classes.MAX_STUDENTS))
    kept = {index for index, entry in enumerate(entries) if entry.group in same or not same}
    notes = list(roster.notes)
    if len(groups) > 1:
        notes.append(say("The list holds several classes or groups: check who is ticked."))
    return _preview(school_class, entries, [entry.key for entry in entries], notes, kept)


def _confirmed() -> tuple[list[Entry], list[str], set[int]]:
    *columns, keys = map(request.form.getlist, ("last", "first", "external_id", "group", "key"))
    if any(len(column) != len(keys) for column in columns):
        abort(400)
    ticked = set(request.form.getlist("keep", int)) & set(range(len(keys)))
    return [Entry(*cells) for cells in zip(*columns, strict=True)], keys, ticked


def _enrol(school_class: SchoolClass) -> ResponseReturnValue:
    entries, keys, ticked = _confirmed()
    if not ticked:
        raise RefusedError(say("Tick one student at least."))
    chosen = sorted(ticked)
    if added := enrolment.enrol(db(), school_class, [entries[n] for n in chosen], [keys[n] for n in chosen]):
        return slips(school_class, added)
    tell(say("Everybody in this list is already in the class."))
    return redirect(url_for("teacher.students", class_id=school_class.id))


@pages.route("/classes/<id:class_id>/import", methods=["GET", "POST"])
def roster(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        if field("action") == "enrol":
            entries, keys, ticked = _confirmed()
            return _preview(school_class, entries, keys, [], ticked)
        return render_template("teacher/import.html", school_class=school_class)

    return forms_page(show, read=lambda: _read(school_class), enrol=lambda: _enrol(school_class))
