"""A lab of two files with questions and a checkpoint, for the tests of calls, handouts and personal data."""

import io
import zipfile
from datetime import timedelta

from grader.classroom.marks import hand_questions
from grader.classroom.versions import Edit
from grader.classroom.work import drafts, submissions, workspace
from grader.exercise.paper import Paper
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.hand_marks import HandMark
from grader.store.people import User
from grader.store.sittings import EventKind, LateText, Seat, Sitting, SittingEvent
from tests.support import write_exercise

MAIN = "from tools import twice\n\ndef f(n):\n    return twice(n)\n"
TOOLS = "def twice(n):\n    return 2 * n\n"
CASES = """
show("f(n)", n=1)
hide("f(n)", n=7351)
ask_value("guess", "f(n)", n=43210)
ask_text("why", points=2, rubric=[("Speaks of doubling", 2)])
checkpoint("demo", points=1)
"""
PROMPT = (
    "# Lab\n\n{{ examples }}\n\nWhat is this?\n\n{{ guess }}\n\nWhy?\n\n{{ why }}\n\nShow your work.\n\n{{ demo }}\n"
)
RIGHT_GUESS = "86420"


def write_lab(folder):
    write_exercise(folder, cases=CASES, prompt_md=PROMPT)
    (folder / "solution.py").unlink()
    for name, main in {"solution": MAIN, "starter": "# Start here\n"}.items():
        (folder / name).mkdir()
        (folder / name / "main.py").write_text(main)
        (folder / name / "tools.py").write_text(TOOLS)


def offer_lab(school):
    write_lab(school.exercises / "lab")
    assert not school.site.catalogue.read_folders().problems


def paper(main=MAIN, **answers):
    return Paper({"main.py": main, "tools.py": TOOLS}, answers).packed()


def hand_in(school, student, code, slug="lab"):
    with school.site.database() as db:
        sending = submissions.Sending(slug, None, code, Edit(), now(), None)
        submissions.submit(db, school.site.catalogue, db.get(User, student.id), sending, school.site.queue_limit)
    school.site.queue.wake()
    school.until_graded()
    return school.last().id


def type_draft(school, student, code, slug="lab"):
    with school.site.database() as db:
        place = workspace.enter(db, school.site.catalogue, db.get(User, student.id), slug)
        drafts.save_in(db, place, code, Edit())


def mark_answer(school, assignment, student, answer, points, comment=""):
    """Gives points to that answer to `why`."""
    key = {"assignment_id": assignment, "user_id": student.id, "slug": "lab", "question": "why"}
    given = {"is_decided": True, "typed_points": points, "out_of": 2, "teacher": "Odile Prof", "comment": comment}
    with school.site.database.begin() as db:
        db.add(HandMark(**key, **given, answer_fingerprint=hand_questions._fingerprint(answer), answer=answer))


def make_sitting(school, assignment_id, subjects, *, is_over):
    """Turns marked work into a sitting that holds its scores back. `subjects` has each student's, or None."""
    started_at = now() - timedelta(minutes=30)
    ends_at = now() + timedelta(minutes=0 if is_over else 30)
    with school.site.database.begin() as db:
        assignment = db.get(Assignment, assignment_id)
        assignment.deadline, assignment.grades_drafts = None, False
        settings = {"minutes": 60, "holds_scores": True, "draws_subject": any(subjects.values())}
        sitting = Sitting(assignment=assignment, started_at=started_at, ends_at=ends_at, **settings)
        db.add(sitting)
        for student, slug in subjects.items():
            seated = {"joined_at": started_at, "browser": f"secret browser {student.id}", "is_collected": is_over}
            sitting.seats[student.id] = Seat(user_id=student.id, slug=slug, ends_at=ends_at, **seated)
        db.flush()
        for student in subjects:
            key = {"assignment_id": assignment_id, "user_id": student.id}
            db.add(SittingEvent(**key, kind=EventKind.JOINED))
            db.add(LateText(**key, slug="lab", is_from_former_browser=False, received_at=now(), code=paper("# late")))
    if is_over:
        school.let_pass(1)


def release(school, assignment_id):
    school.change(Sitting, assignment_id, released_at=now())


def unzipped(response):
    with zipfile.ZipFile(io.BytesIO(response.data)) as archive:
        assert len(archive.namelist()) == len({name.casefold() for name in archive.namelist()})
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
