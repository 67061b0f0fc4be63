"""The scratch page: a user's own files, each with an editor and a console, and no exercise."""

import io

from flask import abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values, versions
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.work import drafts, scratch_files
from grader.classroom.work.consoles import Desk
from grader.grading.source import MAX_SOURCE
from grader.i18n import say
from grader.store.consoles import ScratchFile
from grader.web import drafts as saving
from grader.web.context import db, field, language, tell, user, wants_json
from grader.web.forms import form_page, forms_page
from grader.web.security import without_csrf_token
from grader.web.student import console, editor, results
from grader.web.student.blueprint import pages


def _open(file: ScratchFile) -> ResponseReturnValue:
    return redirect(url_for("student.scratch_file", file_id=file.id))


@pages.route("/scratch", methods=["GET", "POST"])
def scratch() -> ResponseReturnValue:
    def show() -> str:
        files = scratch_files.of_user(db(), user())
        return render_template(
            "scratch/files.html",
            files=files,
            free_name=scratch_files.free_name("", files),
            max_files=scratch_files.MAX_FILES,
            max_size=MAX_SOURCE,
        )

    def upload() -> ResponseReturnValue:
        code = editor.uploaded()
        return _open(scratch_files.create(db(), user(), request.files["file"].filename or "", code, may_rename=True))

    return forms_page(show, create=lambda: _open(scratch_files.create(db(), user(), field("name"))), upload=upload)


@pages.get("/scratch.zip")
def scratch_archive() -> ResponseReturnValue:
    archive = io.BytesIO(scratch_files.as_zip(db(), user()))
    return send_file(archive, "application/zip", as_attachment=True, download_name=f"{user().username}.zip")


@pages.route("/scratch/<id:file_id>/settings", methods=["GET", "POST"])
def scratch_settings(file_id: int) -> ResponseReturnValue:
    file = scratch_files.own(db(), user(), file_id)

    def rename() -> ResponseReturnValue:
        scratch_files.rename(db(), user(), file, field("name"))
        return _open(file)

    def remove() -> ResponseReturnValue:
        if "is_sure" not in request.form:
            raise RefusedError(say("Tick the box to delete this file. Nothing was deleted."))
        scratch_files.remove(db(), file)
        tell(say("`%(name)s` has been deleted.", name=file.name))
        return redirect(url_for("student.scratch"))

    return forms_page(lambda: render_template("scratch/settings.html", file=file), rename=rename, delete=remove)


def _is_large() -> bool:
    """Say whether the page is in large type, for a projector."""
    return "large" in request.args


def _page(file: ScratchFile) -> str:
    kept_versions = scratch_files.versions_of(db(), file)
    sent_text = field("code") if "code" in request.form else None
    return render_template(
        "scratch/file.html",
        file=file,
        is_large=_is_large(),
        draft_pass=saving.pass_for_file(file.id),
        console=console.view_of(console.of_page(Desk.of_file(file))),
        **editor.fields(scratch_files.text_of(kept_versions), kept_versions, sent_text),
    )


def _earlier_drafts(file: ScratchFile) -> str:
    kept_versions = scratch_files.versions_of(db(), file)
    earlier = versions.earlier(kept_versions, drafts.fingerprint(scratch_files.text_of(kept_versions)))
    return render_template("earlier_drafts.html", earlier_drafts=earlier)


def _back_to(file: ScratchFile, *, is_large: bool, **values: object) -> ResponseReturnValue:
    return redirect(url_for("student.scratch_file", file_id=file.id, large=1 if is_large else None, **values))  # type: ignore[arg-type]


def _save(file: ScratchFile, replacement: str | None = None) -> versions.Saved:
    saved = scratch_files.save(db(), user(), file.id, field("code"), saving.sent_edit(takes_over=True), replacement)
    if not wants_json():
        editor.tell_of_rival(saved)
    return saved


def _use_console(file: ScratchFile, action: str) -> ResponseReturnValue:
    desk = Desk.of_file(file)
    if wants_json() and action != "run":  # The script saves the text by itself.
        return console.answer_script(desk, action)
    draft = saving.as_json(_save(file))
    used = console.run(desk) if action == "run" else console.send(desk, action)
    if wants_json():
        return {"console": console.as_json(console.wait(used, results.FIRST_WAIT_SECONDS)), "draft": draft}
    used = console.wait(used, results.FORM_WAIT_SECONDS)
    return _back_to(file, is_large=_is_large(), console=used and used.id, _anchor="line")


def _replace(file: ScratchFile, replacement: str) -> ResponseReturnValue:
    saved = _save(file, replacement)
    if wants_json():
        return {"code": replacement, "draft": saving.as_json(saved), "earlier": _earlier_drafts(file)}
    return _back_to(file, is_large=_is_large(), replaced=1, _anchor="work")


def _act(file: ScratchFile) -> ResponseReturnValue:
    action, _colon, argument = field("action").partition(":")
    if action == "run" or action in console.ACTIONS:
        return _use_console(file, action)
    if action in ("save", "size"):
        _save(file)
        is_large = not _is_large() if action == "size" else _is_large()
        return _back_to(file, is_large=is_large, console=form_values.row_id(field("console")))
    if action == "download":
        return editor.download(file.name)
    if action == "upload":
        return _replace(file, editor.uploaded())
    if action != "earlier":
        abort(400)
    return _replace(file, editor.text_with_id(scratch_files.versions_of(db(), file), form_values.row_id(argument)))


@pages.route("/scratch/<id:file_id>", methods=["GET", "POST"])
@without_csrf_token
def scratch_file(file_id: int) -> ResponseReturnValue:
    if request.method == "POST":
        saving.require_own_page()
    try:
        file = scratch_files.own(db(), user(), file_id)
    except NotFoundError:
        if saving.is_from_page_of_file(file_id):
            return _page_of_deleted_file()
        raise
    if request.method == "POST" and wants_json():
        return _act(file)
    return form_page(lambda: _page(file), lambda: _act(file))


def _page_of_deleted_file() -> ResponseReturnValue:
    """Answer a page whose file was deleted in another tab. With no script, it gets its text back."""
    text = scratch_files.deleted()
    if wants_json():
        return {"error": text[language()]}, 404
    return render_template("error.html", text=text, status=404, texts=[field("code")]), 404


@pages.get("/scratch/<id:file_id>/drafts")
def scratch_drafts(file_id: int) -> ResponseReturnValue:
    return {"earlier": _earlier_drafts(scratch_files.own(db(), user(), file_id))}
