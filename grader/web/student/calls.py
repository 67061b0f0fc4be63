"""Raising and lowering a hand, from an exercise's page."""

from typing import cast

from flask import abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from grader.classroom import form_values
from grader.classroom.calls import hands
from grader.classroom.errors import RefusedError
from grader.classroom.work import drafts, submissions, workspace
from grader.classroom.work.workspace import Workspace, WorkspaceClosedError
from grader.grading.questions.model import Kind
from grader.i18n import GraderError, say
from grader.web import drafts as saving
from grader.web import listings, paper_fields
from grader.web.context import db, field, release_connection, site, tell, user, wants_json
from grader.web.forms import id_argument, id_field
from grader.web.security import without_csrf_token
from grader.web.student import editor
from grader.web.student.blueprint import address_in, enter, pages

pages.add_app_template_global(lambda: hands.MAX_QUESTION, "max_hand_question")


@pages.app_template_global()
def hand_of(place: Workspace) -> hands.Hand | None:
    """Return the student's hand. A page shows it in several places, and reads it once."""
    if "hand" not in g:
        g.hand = hands.of_workspace(db(), place)
    return cast(hands.Hand | None, g.hand)


@pages.app_template_global()
def validated_checkpoints(place: Workspace) -> set[str]:
    if "validated_checkpoints" not in g:
        g.validated_checkpoints = hands.validated_checkpoints(db(), place)
    return cast(set[str], g.validated_checkpoints)


def _require_checkpoint(place: Workspace, name: str) -> None:
    release_connection()  # An exercise that was not prepared has its reference to run.
    try:
        questions = site().engine.questions(place.exercise, submissions.variant(user()))
    except GraderError as error:
        raise RefusedError(
            say("This exercise cannot be shown now. Tell your teacher; what you submit is kept.")
        ) from error
    if not any(question.name == name and question.kind is Kind.CHECKPOINT for question in questions):
        raise RefusedError(say("This exercise no longer has this checkpoint. Open it again."))


def _act(place: Workspace) -> None:
    action, _colon, argument = field("hand").partition(":")
    if action == "raise":
        if argument:
            _require_checkpoint(place, argument)
        hands.raise_hand(db(), place, field("hand_question"), checkpoint=argument)
    elif action == "lower":
        hands.lower(db(), user(), form_values.row_id(argument) or 0)
    elif action == "look":
        hands.note_presence(db(), user())
    else:
        abort(400)


def _parts(place: Workspace) -> ResponseReturnValue:
    """Answer the script with the hand, and with the checkpoints that its page has."""
    names = request.args.getlist("checkpoint")
    return {"parts": render_template("calls/renewed.html", place=place, checkpoint_names=names)}


def _act_without_script(slug: str) -> ResponseReturnValue:
    """The editor's whole form has come, and its text is saved before anything else is done."""
    try:
        place = workspace.enter(db(), site().catalogue, user(), slug, id_field("assignment"))
    except WorkspaceClosedError:
        saving.rescue()
        raise
    code = paper_fields.sent_code()
    try:
        editor.tell_of_rival(drafts.save_in(db(), place, code, saving.sent_edit(takes_over=True)))
    except RefusedError as refusal:
        db().rollback()
        return render_template("error.html", text=refusal.text, status=422, texts=[listings.as_text(code)]), 422
    try:
        _act(place)
    except RefusedError as refusal:
        db().rollback()
        tell(refusal.text, "bad")
        return redirect(address_in(place))
    return redirect(address_in(place, _anchor="hand"))


@pages.route("/exercises/<slug>/hand", methods=["GET", "POST"])
@without_csrf_token
def hand(slug: str) -> ResponseReturnValue:
    if request.method != "POST":
        place = enter(slug, id_argument("assignment"))
        if not wants_json():  # A login that was renewed comes back here.
            return redirect(address_in(place))
        hands.note_presence(db(), user())
        return _parts(place)
    saving.require_own_page()
    if not wants_json():
        return _act_without_script(slug)
    place = workspace.enter(db(), site().catalogue, user(), slug, id_field("assignment"))
    _act(place)
    return _parts(place)
