"""The editor of a teacher's exercise: its files, their checks, and whom it is shared with."""

from dataclasses import replace

from flask import Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values, versions
from grader.classroom.errors import RefusedError
from grader.classroom.library import chores, draft_state, exercise_drafts, key_preview, killing_cases, own_exercises
from grader.classroom.people import colleagues
from grader.exercise import archives, markup
from grader.exercise.model import required_files
from grader.grading.statement import statement
from grader.i18n import GraderError, say
from grader.store.library import OwnExercise, Purpose
from grader.web import drafts as saving
from grader.web.context import db, field, language, release_connection, site, tell, user
from grader.web.forms import form_page
from grader.web.security import takes_archives, without_csrf_token
from grader.web.teacher.blueprint import download, pages, uploads

_CHECKS = (Purpose.CHECK, Purpose.MUTANTS, Purpose.PUBLISH)


def _preview(own: OwnExercise, files: dict[str, bytes]) -> dict[str, object]:
    try:
        exercise = own_exercises.exercise_of(str(own.slug), files)
        release_connection()
        key = site().engine.key(exercise, 0)
        return {
            "fault": None,
            "key": key,
            "blocks": statement(key, language()),
            "key_rows": key_preview.rows(key),
            "question_rows": key_preview.question_rows(key),
        }
    except GraderError as error:
        return {"fault": error.text}


def _page(own: OwnExercise) -> str:
    kept_drafts = exercise_drafts.of_exercise(db(), own)
    draft = exercise_drafts.current(db(), own)
    files = exercise_drafts.files_of(draft)
    texts = exercise_drafts.editable(files) | saving.sent_files()
    earlier = versions.earlier(kept_drafts, draft.fingerprint)
    return render_template(
        "teacher/editor.html",
        row=own,
        texts=texts,
        others=[name for name in files if name not in texts],
        image_links={name: markup.image_link(name) for name in files if exercise_drafts.is_image(name)},
        essential=required_files(files),
        is_sql="solution.sql" in required_files(files),
        seen=g.get("seen") or field("seen") or draft.fingerprint,
        draft_pass=saving.pass_for_exercise(own.id),
        earlier_drafts=[(version, exercise_drafts.changed_names(version, draft)) for version in earlier],
        aside=kept_drafts[0] if kept_drafts[0].is_aside and "rival" not in g else None,
        not_in_upload=[name for name in request.args.getlist("missing") if name in files],
        shared_with=own_exercises.shared_with(db(), own),
        colleagues=colleagues.of_teacher(db(), user()),
        state=draft_state.of_exercise(db(), user(), own),
        **_preview(own, files),
    )


def _to_editor(own: OwnExercise, missing: list[str] | None = None) -> ResponseReturnValue:
    return redirect(url_for("teacher.edit_exercise", exercise_id=own.id, missing=missing))


def _save_texts(own: OwnExercise, action: str) -> None:
    """Save what is on screen. If another tab has changed the exercise, go no further until the teacher has chosen."""
    edit = saving.sent_edit(takes_over=False)
    if action == "keep":
        edit = replace(edit, seen="")
    saved = exercise_drafts.save_texts(db(), own, saving.sent_files(), edit)
    g.seen = saved.seen
    # A case is added to the draft as it now is, so a page in which nothing was typed has nothing to choose.
    has_nothing_to_choose = action == "earlier" or (action == "add_case" and not saved.aside)
    if saved.rival and not has_nothing_to_choose:
        g.rival = saved.rival.id
        raise RefusedError(say("Nothing else was done, since the exercise was changed in another tab."))


def _upload(own: OwnExercise) -> ResponseReturnValue:
    """Add the uploaded files. The teacher is then asked about those that a zip does not have."""
    uploaded = uploads("files")
    files: dict[str, bytes] = {}
    for name, content in uploaded:
        files |= exercise_drafts.files_in_upload(name, content)
    # An image that comes in a zip is part of an exercise that was put together elsewhere.
    images = [exercise_drafts.file_name(name) for name, _content in uploaded if exercise_drafts.is_image(name)]
    shown_images = exercise_drafts.add_uploads(db(), own, files, images)
    tell(say("Uploaded. The files as they were are under “Earlier versions”."))
    if shown_images:
        tell(say("The image is now at the end of the prompt. Move its line to where it belongs."))
    present = exercise_drafts.files_of(exercise_drafts.current(db(), own))
    if images and exercise_drafts.reads_images(present):
        tell(say("Programs can open an image by its name. To show it in the prompt too, use its “Insert” link."))
    if not any(name.lower().endswith(".zip") for name, _content in uploaded):
        return _to_editor(own)
    essential = required_files(present)
    return _to_editor(own, [name for name in present if name not in files and name not in essential])


def _add_case(own: OwnExercise, name: str) -> ResponseReturnValue:
    """Add a case that kills a mutant, and come back to its place among the offers."""
    if killing_cases.add(db(), user(), own, name):
        tell(say("The case is added to cases.py. Publish the exercise to give it to students."))
    else:
        tell(say("This case is already in cases.py."))
    return redirect(url_for("teacher.edit_exercise", exercise_id=own.id, _anchor=f"case-{name}"))


def _act_on_files(own: OwnExercise, action: str, argument: str) -> ResponseReturnValue:
    _save_texts(own, action)
    if action in _CHECKS:
        chores.ask(db(), own, Purpose(action))
        site().queue.wake()
        return _to_editor(own)
    if action == "upload":
        return _upload(own)
    if action == "add_case":
        return _add_case(own, argument)
    if action == "earlier":
        exercise_drafts.bring_back(db(), own, form_values.row_id(argument))
    elif action == "drop":
        exercise_drafts.change_files(db(), own, {}, removed=(argument,))
    elif action == "drop_missing":
        exercise_drafts.change_files(db(), own, {}, removed=tuple(request.form.getlist("missing")))
    elif action in ("add", "save") and field("name").strip():
        name = exercise_drafts.file_name(field("name"))
        if name not in exercise_drafts.files_of(exercise_drafts.current(db(), own)):
            exercise_drafts.change_files(db(), own, {name: b""})
    elif action not in ("add", "save", "keep"):
        abort(400)
    tell(say("Saved."))
    return _to_editor(own)


def _act(own: OwnExercise) -> ResponseReturnValue:
    action, _colon, argument = field("action").partition(":")
    if action == "remove":
        own_exercises.remove(db(), own, field("confirmation"))
        tell(say("Erased."))
        return redirect(url_for("teacher.library"))
    if action == "share":
        own_exercises.share(db(), own, field("username"))
    elif action == "unshare":
        own_exercises.unshare(db(), own, field("username"))
    else:
        return _act_on_files(own, action, argument)
    tell(say("Saved."))
    return _to_editor(own)


@pages.route("/library/<id:exercise_id>", methods=["GET", "POST"])
@takes_archives
@without_csrf_token
def edit_exercise(exercise_id: int) -> ResponseReturnValue:
    if request.method == "POST":
        saving.require_own_page()
    own = own_exercises.to_edit(db(), user(), exercise_id)
    return form_page(lambda: _page(own), lambda: _act(own))


@pages.get("/library/<id:exercise_id>/progress")
def exercise_progress(exercise_id: int) -> str:
    own = own_exercises.to_edit(db(), user(), exercise_id)
    return render_template("teacher/checks.html", row=own, state=draft_state.of_exercise(db(), user(), own))


@pages.get("/library/<id:exercise_id>/zip")
def exercise_archive(exercise_id: int) -> Response:
    own = own_exercises.to_edit(db(), user(), exercise_id)
    files = exercise_drafts.files_of(exercise_drafts.current(db(), own))
    return download(archives.packed(files, own.name), own.name, "zip")
