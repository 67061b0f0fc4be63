"""Writing, checking, publishing and importing exercises."""

import secrets

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.authoring import scaffold
from grader.classroom import chores, library, names
from grader.classroom.errors import RefusedError
from grader.exercise import archives
from grader.grading.feedback import expected_display
from grader.grading.statement import statement
from grader.i18n import GraderError, say
from grader.store.library import OwnExercise, Purpose
from grader.web.context import db, field, language, release_connection, site, tell, user, wants_json
from grader.web.forms import form_page, forms_page
from grader.web.security import takes_archives
from grader.web.teacher.blueprint import download, pages


def _to(row: OwnExercise) -> ResponseReturnValue:
    return redirect(url_for("teacher.edit_exercise", exercise_id=row.id))


def _uploads(name: str) -> list[tuple[str, bytes]]:
    found = [(each.filename, each.read()) for each in request.files.getlist(name) if each.filename]
    if not found:
        raise RefusedError(say("Choose a file first."))
    return found


@pages.route("/library", methods=["GET", "POST"], endpoint="library")
@takes_archives
def list_exercises() -> ResponseReturnValue:
    def show() -> str:
        chore = chores.latest(db(), user(), None)
        return render_template(
            "teacher/library.html",
            own=library.of_teacher(db(), user()),
            offered=site().catalogue.titles(db(), user()),
            chore=chore,
            findings=chores.findings(chore) if chore else [],
        )

    def new() -> ResponseReturnValue:
        title = names.clean(field("title"))
        return _to(library.create(db(), user(), title, scaffold.files(title, language())))

    def copy() -> ResponseReturnValue:
        original = site().catalogue.find(db(), user(), field("slug"))
        return _to(library.create(db(), user(), original.slug.partition("~")[0], original.files))

    def upload() -> ResponseReturnValue:
        chores.ask_import(db(), user(), *_uploads("archive")[0])
        site().queue.wake()
        return redirect(request.path)

    return forms_page(show, new=new, copy=copy, upload=upload)


def _preview(row: OwnExercise) -> dict[str, object]:
    try:
        exercise = library.exercise_of(str(row.slug), library.files_of(row))
        release_connection()
        key = site().engine.key(exercise, 0)
        return {"fault": None, "key": key, "blocks": statement(key, language()), "expected": expected_display}
    except GraderError as error:
        return {"fault": error.text}


def _page(row: OwnExercise) -> str:
    files, chore = library.files_of(row), chores.latest(db(), user(), row)
    texts = library.editable(files) | _typed()
    return render_template(
        "teacher/editor.html",
        row=row,
        texts=texts,
        others=[name for name in files if name not in texts],
        editor=field("editor") or secrets.token_hex(8),
        chore=chore,
        findings=chores.findings(chore) if chore else [],
        **_preview(row),
    )


def _typed() -> dict[str, str]:
    return {name.removeprefix("file:"): field(name) for name in request.form if name.startswith("file:")}


def _act(row: OwnExercise) -> ResponseReturnValue:
    action, _, argument = field("action").partition(":")
    if action == "remove":
        library.remove(db(), row, field("confirmation"))
        return redirect(url_for("teacher.library"))
    changes: dict[str, bytes | None] = {argument: None} if action == "drop" else {}
    if (
        action in ("add", "save")
        and field("name").strip()
        and (name := library.file_name(field("name"))) not in library.files_of(row)
    ):
        changes[name] = b""
    for upload in _uploads("files") if action == "upload" else ():
        changes |= library.uploaded(row, *upload)
    library.save(db(), row, library.Edit(field("version"), field("editor"), _typed()), changes)
    if wants_json():
        return {"version": row.version}
    if action in (Purpose.CHECK, Purpose.MUTANTS, Purpose.PUBLISH):
        chores.ask(db(), row, Purpose(action))
        site().queue.wake()
    else:
        tell(say("Saved."))
    return _to(row)


@pages.route("/library/<id:exercise_id>", methods=["GET", "POST"])
@takes_archives
def edit_exercise(exercise_id: int) -> ResponseReturnValue:
    row = library.own(db(), user(), exercise_id)
    return _act(row) if request.method == "POST" and wants_json() else form_page(lambda: _page(row), lambda: _act(row))


@pages.get("/library/<id:exercise_id>/progress")
def exercise_progress(exercise_id: int) -> str:
    row = library.own(db(), user(), exercise_id)
    chore = chores.latest(db(), user(), row)
    return render_template("teacher/chore.html", row=row, chore=chore, findings=chores.findings(chore) if chore else [])


@pages.get("/library/<id:exercise_id>/zip")
def exercise_archive(exercise_id: int) -> Response:
    row = library.own(db(), user(), exercise_id)
    return download(archives.packed(library.files_of(row), row.name), row.name, "zip")
