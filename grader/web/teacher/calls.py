"""The queue of raised hands: its own page, the part that other pages include, and the teacher's answers."""

from dataclasses import dataclass

from flask import abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values
from grader.classroom.calls import queue
from grader.classroom.people import enrolments
from grader.i18n import say
from grader.store.calls import Answer
from grader.store.people import SchoolClass, User
from grader.web.context import db, field, tell, user, wants_json
from grader.web.forms import id_field, onwards, previous_page
from grader.web.teacher.blueprint import pages, taught

# A page names the calls that it shows. This keeps a query within what a database takes.
_MOST_IDS = 2 * enrolments.MAX_STUDENTS


@dataclass(frozen=True)
class QueueView:
    """What `calls/queue.html` shows."""

    entries: list[queue.Entry]
    # These are by the id of a call. One whose draft was not asked for is not there, and one with no draft has None.
    drafts: dict[int, str | None]
    namesakes: list[User]

    @property
    def raised_count(self) -> int:
        return sum(entry.place_in_queue is not None for entry in self.entries)


def _ids_in(argument: str) -> list[int]:
    texts = request.args.get(argument, "").split(".")[:_MOST_IDS]
    return [row_id for text in texts if (row_id := form_values.row_id(text))]


@pages.app_template_global()
def call_queue(school_class: SchoolClass, is_anonymous: bool) -> QueueView:
    """Return a class's queue. The script that renews it gets the calls that it shows, and the drafts being read."""
    if is_anonymous:
        return QueueView(queue.of_class(db(), school_class.id), {}, [])
    entries = queue.of_class(db(), school_class.id, ended_too=_ids_in("shown"))
    calls = [entry.call for entry in entries]
    if "reading" in request.args:
        read_ids = _ids_in("reading")
        calls = [call for call in calls if call.id in read_ids]
    drafts = queue.current_drafts(db(), calls)
    students = enrolments.students(db(), school_class.id) if entries else []
    return QueueView(entries, {call.id: drafts.get(call.id) for call in calls}, enrolments.namesakes(students))


@pages.get("/classes/<id:class_id>/calls")
def calls(class_id: int) -> str:
    return render_template("calls/page.html", school_class=taught(class_id))


@pages.get("/classes/<id:class_id>/calls/queue")
def calls_queue(class_id: int) -> ResponseReturnValue:
    part = render_template("calls/queue.html", school_class=taught(class_id), anonymous="anonymous" in request.args)
    return {"queue": part}


@pages.post("/classes/<id:class_id>/calls/answer")
def answer_call(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)
    call_id = id_field("call")
    if not call_id or field("answer") not in list(Answer):
        abort(400)
    queue.answer(db(), user(), school_class.id, call_id, Answer(field("answer")))
    if wants_json():
        return {}
    tell(say("Saved."))
    return onwards(previous_page() or url_for("teacher.calls", class_id=class_id))
