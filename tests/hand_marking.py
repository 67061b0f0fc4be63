"""An exercise with questions that a teacher marks, and what a teacher does to mark them."""

from bs4 import BeautifulSoup

from grader.classroom.marks import checkpoints
from grader.exercise.paper import MAIN, Paper
from grader.store.assignments import Assignment
from grader.store.people import User
from tests.school import fields_of
from tests.support import CASES, DOUBLE, write_exercise

WRONG = "def f(n):\n    return n\n"
RUBRIC = '[("Names the sum", 1), ("Gives an example", 1)]'
# The cases are worth 1 point, so with this question the exercise has 3, and with the checkpoint too it has 4.
WHY = f'ask_text("why", points=2, rubric={RUBRIC})\n'
CHECKPOINT = 'checkpoint("demo", points=1)\n'
WORDING = {"why": "Why does it double?", "demo": "Call the teacher.", "pick": "Which are even?"}


def write_lab(folder, questions):
    asked = "".join(f"{text}\n\n{{{{ {name} }}}}\n\n" for name, text in WORDING.items() if f'"{name}"' in questions)
    return write_exercise(folder, cases=CASES + questions, prompt_md=f"# Double\n\nWrite `f`.\n\n{asked}")


def offer_lab(school, questions=WHY):
    write_lab(school.exercises / "double", questions)
    assert not school.site.catalogue.read_folders().problems


def paper(code=DOUBLE, **answers):
    return Paper({MAIN: code}, answers).packed()


def hand_in(school, student, code=DOUBLE, minutes=None, **answers):
    submission_id = school.hand_in(student, paper(code, **answers), minutes=minutes)
    school.until_graded()
    return submission_id


def address(assignment, student, question="why"):
    return f"/assignments/{assignment}/marking/double/{question}/{student.id}"


def send(teacher, page, selector="#marking", **changes):
    """Sends a form of a page that is open, with these changes. None unticks a box."""
    fields = {name: value for name, value in (fields_of(page, selector) | changes).items() if value is not None}
    return teacher.post(page.request.path, **fields)


def give(school, assignment, student, question="why", **changes):
    return send(school.teacher, school.teacher.get(address(assignment, student, question)), **changes)


def text_of(page, selector):
    return " ".join(BeautifulSoup(page.text, "html.parser").select_one(selector).get_text(" ").split())


def validate(school, assignment_id, student):
    with school.site.database() as db:
        teacher, assignment = db.get(User, school.teacher.id), db.get(Assignment, assignment_id)
        checkpoints.validate(db, teacher, assignment, db.get(User, student.id), "double", "demo")
        return checkpoints.validated(db, assignment, db.get(User, student.id), "double")
