"""The page of long work on a class: how far it is, and then its result."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import class_tasks
from grader.classroom.assignments import finding
from grader.classroom.errors import NotFoundError
from grader.classroom.handouts import archive
from grader.classroom.insight import similarity
from grader.classroom.people import slips
from grader.store.class_tasks import ClassTask, TaskKind
from grader.store.work import State
from grader.web import logins
from grader.web.context import address, db, release_connection, site, user
from grader.web.teacher.blueprint import download, pages, taught

# A task that ends within this time needs no page of progress.
WAIT_SECONDS = 3


def login_key() -> str:
    """Return the secret of this login from which the passwords of its slips are derived."""
    return logins.login_secret("slips")


def wait_a_moment(task: ClassTask) -> bool:
    """Have a worker start on a task, and return whether it ends well within a moment."""
    release_connection()
    site().queue.wake()
    site().queue.wait(task, WAIT_SECONDS)
    db().expunge(task)
    return class_tasks.taught(db(), user(), task.id).state is State.DONE


def go_to(task: ClassTask) -> ResponseReturnValue:
    """Lead to a task's page, which can be reloaded without doing the work again."""
    wait_a_moment(task)
    return redirect(url_for("teacher.task", task_id=task.id))


@pages.get("/tasks/<id:task_id>")
def task(task_id: int) -> str:
    task = class_tasks.taught(db(), user(), task_id)
    if task.state is State.DONE and task.kind is TaskKind.SLIPS:
        return _slips_page(task)
    if task.state is State.DONE and task.kind is TaskKind.SIMILARITY:
        return _similarity_page(task)
    return render_template("teacher/task.html", school_class=taught(task.class_id), task=task)


@pages.get("/tasks/<id:task_id>/progress")
def task_progress(task_id: int) -> str:
    return render_template("teacher/task_progress.html", task=class_tasks.taught(db(), user(), task_id))


@pages.get("/tasks/<id:task_id>/zip")
def task_zip(task_id: int) -> ResponseReturnValue:
    task = class_tasks.taught(db(), user(), task_id)
    if task.kind not in (TaskKind.DATA, TaskKind.PAPERS) or task.state is not State.DONE:
        raise NotFoundError
    name = taught(task.class_id).name
    if task.kind is TaskKind.PAPERS:
        name += " " + archive.order_of(task).title
    return download(task.archive, name, "zip")


def _slips_page(task: ClassTask) -> str:
    return render_template(
        "teacher/slips.html",
        school_class=taught(task.class_id),
        slips=slips.read(db(), task, login_key()) if slips.can_read(task, login_key()) else None,
        address=address(),
    )


def _similarity_page(task: ClassTask) -> str:
    search = similarity.search_of(task)
    assignment = finding.taught(db(), user(), search.assignment_id)
    likenesses, submissions = similarity.read(db(), task)
    return render_template(
        "teacher/similar.html",
        school_class=assignment.school_class,
        assignment=assignment,
        slug=search.slug,
        likenesses=likenesses,
        submissions=submissions,
    )
