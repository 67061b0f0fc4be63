"""An exercise's page, and what its form asks for."""

import hashlib

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values, versions
from grader.classroom.work import drafts, papers, submissions, workspace
from grader.classroom.work.consoles import Desk
from grader.classroom.work.submissions import Receipt, Sending
from grader.classroom.work.workspace import Workspace, WorkspaceClosedError
from grader.exercise import hints
from grader.exercise.paper import Paper
from grader.grading.console.steps import has_something_to_run
from grader.i18n import GraderError, say
from grader.store.work import AwaitedJob, Run
from grader.web import drafts as saving
from grader.web import paper_fields
from grader.web.context import (
    arrived_at,
    db,
    field,
    language,
    release_connection,
    site,
    tell,
    user,
    wait_for_verdict,
    wants_json,
)
from grader.web.forms import form_page, id_argument, id_field
from grader.web.security import without_csrf_token
from grader.web.student import console, desk, editor, results, transfers
from grader.web.student.blueprint import address_in, enter, pages

# The result of the examples waits this long for the console, which the script otherwise asks for by itself.
_CONSOLE_WAIT_SECONDS = 0.3


def _chosen_job(place: Workspace) -> AwaitedJob | None:
    """Return the run or the submission whose result the address asks for."""
    if run_id := id_argument("run"):
        run = db().get(Run, run_id)
        return run if run and place.shows(run) else None
    submission_id = id_argument("submission")
    return next((submission for submission in place.history if submission.id == submission_id), None)


def _page(place: Workspace) -> str:
    kept_drafts = drafts.of_workspace(db(), place)
    sent_text = paper_fields.sent_code() if paper_fields.has_paper() else None
    editor_fields = editor.fields(drafts.opening_text(place, kept_drafts), kept_drafts, sent_text)
    paper, variant = Paper.unpacked(editor_fields["code"]), submissions.variant(user())
    release_connection()  # The first to open an exercise that was not prepared waits for its reference to run.
    try:
        blocks, fault = site().engine.statement(place.exercise, variant, language()), None
    except GraderError as error:
        blocks, fault = (), error.text
    asked = [block.question for block in blocks if block.question]
    layout = desk.layout(paper, place.exercise, asked, papers.unreadable(site().engine, place.exercise, paper, variant))
    job = _chosen_job(place)
    return render_template(
        "exercise.html",
        exercise=place.exercise,
        blocks=blocks,
        hints=hints.rendered(place.exercise, language()) if place.shows_hints else [],
        fault=fault,
        layout=layout,
        has_questions=bool(asked),
        download_name=transfers.download_name(place.exercise, paper, asked),
        is_other_work=_wanted_assignment() not in (None, workspace.FREE_PRACTICE, place.assignment_id),
        draft_pass=saving.pass_for_program(place),
        console=console.view_of(console.of_page(Desk.of_workspace(place))),
        **editor_fields,
        **results.workspace_fields(place),
        **(results.fields_in(place, job) if job else {}),
    )


def _wanted_assignment() -> int | None:
    return id_field("assignment") if "assignment" in request.form else id_argument("assignment")


def _sending(slug: str) -> Sending:
    """Read the form. Its key names one press of Submit, so that sending that again uses no second attempt."""
    code = paper_fields.sent_code()
    request_key = None
    if field("request_key"):
        request_key = hashlib.sha256(ascii((field("request_key"), code)).encode()).hexdigest()
    edit = saving.sent_edit(takes_over=True)
    return Sending(slug, _wanted_assignment(), code, edit, arrived_at(), request_key)


def _answer(receipt: Receipt) -> ResponseReturnValue:
    """Tell the queue of a job that was just stored, and answer with its verdict or its place."""
    job = receipt.job
    site().queue.wake()
    if wants_json():
        return results.wait_and_answer(job) | {"draft": saving.as_json(receipt.saved)}
    if not workspace.is_held(user(), job):
        wait_for_verdict(job, results.FORM_WAIT_SECONDS)
    editor.tell_of_rival(receipt.saved)
    return redirect(results.address_of(job) + "#result")


def _submit(slug: str) -> ResponseReturnValue:
    sending = _sending(slug)
    try:
        submissions.require_readable(db(), site().catalogue, site().engine, user(), sending)
    except papers.UnreadableAnswersError as refusal:
        if not wants_json():
            raise
        reasons = {name: reason[language()] for name, reason in refusal.reasons.items()}
        return {"error": refusal.text[language()], "unreadable": reasons}, 422
    return _answer(submissions.submit(db(), site().catalogue, user(), sending, site().queue_limit))


def _save(slug: str) -> ResponseReturnValue:
    """Save the draft for a page with no script."""
    place = workspace.enter(db(), site().catalogue, user(), slug, _wanted_assignment())
    editor.tell_of_rival(drafts.save_in(db(), place, paper_fields.sent_code(), saving.sent_edit(takes_over=True)))
    tell(say("Draft saved"))
    return redirect(address_in(place))


def _run(slug: str) -> ResponseReturnValue:
    """Try the examples, and start the console afresh."""
    receipt = submissions.run(db(), site().catalogue, user(), _sending(slug), replayed=None)
    job, place = receipt.job, receipt.place
    site().queue.wake()
    is_console_needed = has_something_to_run(place.exercise, papers.program_of(paper_fields.sent_code()))
    started = console.run(Desk.of_workspace(place), is_needed=is_console_needed)
    if wants_json():
        answer = results.wait_and_answer(job) | {"draft": saving.as_json(receipt.saved)}
        return answer | {"console": console.as_json(console.wait(started, _CONSOLE_WAIT_SECONDS))}
    wait_for_verdict(job, results.FORM_WAIT_SECONDS)
    started = console.wait(started, results.FORM_WAIT_SECONDS)
    editor.tell_of_rival(receipt.saved)
    if started:
        return redirect(results.address_of(job, started.id) + "#line")
    return redirect(results.address_of(job) + "#result")


def _use_console(slug: str, action: str) -> ResponseReturnValue:
    place = workspace.enter(db(), site().catalogue, user(), slug, _wanted_assignment())
    if wants_json():  # The script saves the draft by itself.
        return console.answer_script(Desk.of_workspace(place), action)
    editor.tell_of_rival(drafts.save_in(db(), place, paper_fields.sent_code(), saving.sent_edit(takes_over=True)))
    used = console.wait(console.send(Desk.of_workspace(place), action), results.FORM_WAIT_SECONDS)
    return redirect(address_in(place, console=used and used.id, _anchor="line"))


def _replacement(place: Workspace, action: str, row_id: int | None) -> str:
    """Return the text that an action puts in the editor."""
    if action == "reset":
        return Paper(papers.starter_files(place.exercise), paper_fields.sent_paper().answers).packed()
    if action == "upload":
        return transfers.uploaded(place.exercise, paper_fields.sent_paper()).packed()
    if action == "restore":
        return editor.text_with_id(place.history, row_id)
    if action != "earlier":
        abort(400)
    return editor.text_with_id(drafts.of_workspace(db(), place), row_id)


def _replace(slug: str, action: str, row_id: int | None) -> ResponseReturnValue:
    place = workspace.enter(db(), site().catalogue, user(), slug, _wanted_assignment())
    replacement = _replacement(place, action, row_id)
    saved = drafts.replace(db(), place, paper_fields.sent_code(), saving.sent_edit(takes_over=True), replacement)
    if wants_json():
        fields = paper_fields.of_paper(Paper.unpacked(replacement))
        return {**fields, "draft": saving.as_json(saved), "earlier": _earlier_drafts(place)}
    return redirect(address_in(place, replaced=1, _anchor="work"))


def _require_not_reopened(slug: str) -> None:
    """Nothing counts that is sent from a page which says that it does not."""
    if saving.is_from_a_closed_page() and not enter(slug, _wanted_assignment()).is_closed:
        raise WorkspaceClosedError(
            say("This work has been reopened. Nothing is submitted from this page: open it again to go on.")
        )


def _act(slug: str) -> ResponseReturnValue:
    action, _colon, argument = (field("action") or "submit").partition(":")
    number = form_values.row_id(argument)
    if action == "submit":
        return _submit(slug)
    if action == "save":
        return _save(slug)
    if action == "run" and number is None:
        return _run(slug)
    if action in console.ACTIONS:
        return _use_console(slug, action)
    if action == "run":
        return _answer(submissions.run(db(), site().catalogue, user(), _sending(slug), replayed=number))
    if action == "terms":
        place = workspace.enter(db(), site().catalogue, user(), slug, _wanted_assignment())
        return results.terms_answer(results.workspace_fields(place))
    if action == "download":
        return transfers.download(enter(slug, _wanted_assignment()), paper_fields.sent_paper())
    return _replace(slug, action, number)


def _act_unless_closed(slug: str) -> ResponseReturnValue:
    """If the page was opened for something that has closed, keep its text there, and lead to the exercise as it is."""
    try:
        if field("action") != "download":
            _require_not_reopened(slug)
        return _act(slug)
    except WorkspaceClosedError as refusal:
        saving.rescue()
        address = url_for("student.exercise", slug=slug)
        if wants_json():
            return {"error": refusal.text[language()], "reopen": address}, 409
        tell(refusal.text, "warn")
        return redirect(address)


@pages.route("/exercises/<slug>", methods=["GET", "POST"])
@without_csrf_token
def exercise(slug: str) -> ResponseReturnValue:
    if request.method == "POST":
        saving.require_own_page()
        if wants_json():
            return _act_unless_closed(slug)
    return form_page(lambda: _page(enter(slug, _wanted_assignment())), lambda: _act_unless_closed(slug))


def _earlier_drafts(place: Workspace) -> str:
    kept_drafts = drafts.of_workspace(db(), place)
    earlier = versions.earlier(kept_drafts, drafts.fingerprint(drafts.opening_text(place, kept_drafts)))
    return render_template("earlier_drafts.html", earlier_drafts=earlier, place=place)


@pages.get("/exercises/<slug>/drafts")
def earlier_drafts(slug: str) -> ResponseReturnValue:
    return {"earlier": _earlier_drafts(enter(slug, id_argument("assignment")))}
