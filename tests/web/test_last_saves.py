"""A save that arrives in time, and that a busy server stores only after the time has run out."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from grader.jobs import timed_work
from grader.store.work import Submission
from tests.sittings import Editor, Exam
from tests.support import DOUBLE


def meet_deadlines(school):
    site = school.site
    with site.database() as db:
        timed_work.meet_deadlines(db, site.catalogue, site.queue, site.arrivals.stored_until())


@pytest.mark.parametrize("is_sitting", [True, False], ids=["bell", "deadline"])
def test_only_the_last_text_is_handed_in(school, is_sitting):
    if is_sitting:
        Exam(school).start(school.student)
    else:
        school.assign(due=30, grades_drafts="on")
    editor = Editor(school.student)
    editor.save("def f(n):\n    return n")
    has_arrived, may_go_on = threading.Event(), threading.Event()

    @event.listens_for(school.site.database.kw["bind"], "checkout")
    def keep_the_save_waiting(*_arguments):
        if threading.current_thread().name.startswith("save"):
            has_arrived.set()
            may_go_on.wait(60)

    with ThreadPoolExecutor(thread_name_prefix="save") as pool:
        saving = pool.submit(editor.save, DOUBLE)
        assert has_arrived.wait(60)
        school.let_pass(32)
        meet_deadlines(school)
        may_go_on.set()
        assert saving.result().status_code == 200
    meet_deadlines(school)
    with school.site.database() as db:
        assert [submission.code for submission in db.query(Submission)] == [DOUBLE]
