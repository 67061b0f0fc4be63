"""A teacher's list of exercises: creating, copying and importing them, and reading the folders again."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.authoring import scaffold
from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.classroom.library import availability, chores, own_exercises
from grader.grading import packages
from grader.i18n import joined, say
from grader.store.library import OwnExercise
from grader.web import pagination
from grader.web.context import db, field, language, release_connection, site, tell, user
from grader.web.forms import forms_page
from grader.web.security import takes_archives
from grader.web.teacher.blueprint import pages, uploads


def _to_editor(own: OwnExercise) -> ResponseReturnValue:
    return redirect(url_for("teacher.edit_exercise", exercise_id=own.id))


def _show() -> str:
    last_import = chores.latest(db(), user(), None)
    own = pagination.page_of(own_exercises.of_teacher(db(), user()))
    slugs = {exercise.slug for exercise in own.rows if exercise.slug}
    sandbox = site().engine.sandbox
    return render_template(
        "teacher/library.html",
        own=own,
        unfit=site().catalogue.unfit_for_a_mark(db(), slugs),
        unavailable=availability.unavailable(db(), site().catalogue, sandbox, slugs),
        remedy=None if availability.has_science(sandbox) else packages.remedy(sandbox),
        kinds=[(kind, kind.label) for kind in scaffold.Kind],
        chore=last_import,
        findings=chores.findings(last_import),
    )


def _create() -> ResponseReturnValue:
    title = names.clean(field("title"))
    try:
        kind = scaffold.Kind(field("kind") or scaffold.Kind.FUNCTION)
    except ValueError:
        abort(400)
    return _to_editor(own_exercises.create(db(), user(), title, scaffold.files(title, language(), kind)))


def copy_exercise(slug: str) -> ResponseReturnValue:
    original = site().catalogue.to_reuse(db(), user(), slug)
    return _to_editor(own_exercises.copy(db(), user(), original, language()))


def _import() -> ResponseReturnValue:
    name, archive = uploads("archive")[0]
    chores.ask_import(db(), user(), name, archive)
    site().queue.wake()
    return redirect(request.path)


def _reload_folders() -> ResponseReturnValue:
    release_connection()  # Checking takes a while, and then a connection of its own.
    with chores.checker_on(site().engine.sandbox) as checker:
        reading = site().catalogue.read_folders(checker.check)
    if reading.changed_slugs:
        changed = ", ".join(reading.changed_slugs)[:500]
        tell(say("Reloaded for every class: %(names)s. Marked work keeps its version until a regrade.", names=changed))
    if reading.problems:
        raise RefusedError(joined(reading.problems, "\n"))
    if not reading.changed_slugs:
        tell(say("No exercise has changed in the folders."))
    return redirect(request.path)


@pages.route("/library", methods=["GET", "POST"])
@takes_archives
def library() -> ResponseReturnValue:
    return forms_page(
        _show, new=_create, copy=lambda: copy_exercise(field("slug")), upload=_import, reload=_reload_folders
    )
