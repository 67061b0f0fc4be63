"""Students call the teacher, with no JavaScript unless a test says so."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select

from grader.classroom.calls import hands
from grader.classroom.marks import checkpoints
from grader.classroom.work.drafts import MAX_DRAFT
from grader.store.assignments import Assignment
from grader.store.calls import Call
from grader.store.drafts import Draft
from grader.store.people import User
from tests.school import fields_of, queries, words
from tests.support import DOUBLE
from tests.web import labs

SCRIPT = {"Accept": "application/json"}


def press(student, value="raise", slug="double", **typed):
    """Presses a button of the hand, which sends the editor's form."""
    fields = fields_of(student.get(f"/exercises/{slug}"), "#work")
    return student.post(f"/exercises/{slug}/hand", **fields | typed, hand=value)


def queue(school, teacher=None, school_class=None):
    page = (teacher or school.teacher).get(f"/classes/{(school_class or school.group).id}/calls")
    return words(page).replace(" Tidy up", "")  # That button is hidden until a script runs.


def answer(school, given, teacher=None, call=None):
    path = f"/classes/{school.group.id}/calls/answer"
    return (teacher or school.teacher).post(path, call=call or school.last(Call).id, answer=given)


def last_draft(school):
    with school.site.database() as db:
        return db.scalar(select(Draft.code).order_by(Draft.id.desc()))


def validated(school, assignment):
    with school.site.database() as db:
        return checkpoints.validated(db, db.get(Assignment, assignment), db.get(User, school.student.id), "lab")


def test_hands_are_queued_in_order_with_the_question_and_the_current_draft(school):
    school.assign("practice")
    zoe, ana = school.new_student("Zoé Zed"), school.new_student("Ana Abel")
    page = press(zoe, code="typed = 'just now'", hand_question="Why <b>None</b>?")
    assert "Your hand is raised. You are next." in words(page)
    assert fields_of(page, "#work")["code"] == ["typed = 'just now'"]
    school.let_pass(3)
    assert "You are number 2 in the queue." in words(press(ana))
    labs.type_draft(school, zoe, "typed = 'later'", "double")

    shown = queue(school)
    assert "Raised hands: 2 Zoé Zed No. 1, waiting for 3 min Double Why <b>None</b>?" in shown
    assert shown.index("'later'") < shown.index("Ana Abel No. 2") and "just now" not in shown
    assert "Why <b>None</b>?" in words(school.teacher.get(f"/classes/{school.group.id}/live"))
    for address in ("live?anonymous=on", "calls/queue?anonymous=on&reading=1&shown=1"):
        projected = school.teacher.get(f"/classes/{school.group.id}/{address}").text
        assert "No. 2" in projected and not any(word in projected for word in ("Zed", "Abel", "Why", "later"))

    answer(school, "done", call=1)
    assert "Odile Prof has answered your call." in words(zoe.get("/exercises/double"))
    assert "You are next." in words(press(ana, "look"))
    assert "You have lowered your hand." in words(press(ana, "lower:2", code="kept = 1"))
    assert "Raised hands: 0" in queue(school) and last_draft(school) == "kept = 1"


def test_a_student_has_one_raised_hand_and_lowers_only_that_one(school):
    student, other = school.student, school.new_student("Tom Autre")
    student.get("/exercises/double")
    fields = {"hand": "raise", "assignment": 0, "csrf_token": student.hidden("/login", "csrf_token")}
    with ThreadPoolExecutor(4) as pool:
        sendings = pool.map(
            lambda _: student.client.post("/exercises/double/hand", data=fields, headers=SCRIPT), "1234"
        )
    assert [sent.status_code for sent in sendings] == [200] * 4
    page = press(student, slug="kruskal", code="other = 1")
    assert "Your hand is already raised." in words(page) and "on the page of other work" in words(page)
    assert last_draft(school) == "other = 1"
    [first] = school.rows(Call)

    press(other, f"lower:{first.id}")
    assert "Raised hands: 1" in queue(school)
    press(student, f"lower:{first.id}")
    press(student)
    press(student, f"lower:{first.id}")  # This comes from a tab that is out of date.
    assert "Raised hands: 1" in queue(school)


def test_a_refused_call_loses_no_text(school):
    student = school.student
    page = press(student, code="first = 1", hand_question="?" * (hands.MAX_QUESTION + 1))
    assert "300 characters at most" in words(page) and fields_of(page, "#work")["code"] == ["first = 1"]
    assert "no longer has this checkpoint" in words(press(student, "raise:unknown"))
    too_long = "x" * (MAX_DRAFT + 1)
    assert too_long in press(student, code=too_long).text

    fields = fields_of(student.get("/exercises/double"), "#work")
    school.let_pass(13 * 60)
    page = student.client.post("/exercises/double/hand", data=fields | {"code": "second = 2", "hand": "raise"})
    assert page.location.startswith("/login") and last_draft(school) == "second = 2"
    assert school.rows(Call) == []


def test_a_hand_is_seen_by_the_teachers_who_may_see_that_work(school):
    elsewhere = school.new_teacher("Max Autre")
    other_class = school.new_class(elsewhere, "Autre")
    school.student.post("/join", code=other_class.join_code)
    press(school.student)
    assert "Léa Martin" in queue(school) and "Léa Martin" in queue(school, elsewhere, other_class)
    answer(school, "done")

    school.assign()
    press(school.student, code="secret = 1")
    call = school.last(Call).id
    assert "Léa Martin" in queue(school) and "Léa Martin" not in queue(school, elsewhere, other_class)
    assert "secret" not in elsewhere.get(f"/classes/{other_class.id}/calls/queue?shown={call}&reading={call}").text
    assert elsewhere.post(f"/classes/{other_class.id}/calls/answer", call=call, answer="done").status_code == 404
    assert answer(school, "done", school.student).status_code == 404
    assert "Only a student" in words(press(school.teacher))

    school.assign(slugs=["kruskal"], opens=30)
    assert school.student.get("/exercises/kruskal/hand", headers=SCRIPT).status_code == 404
    school.teacher.post(f"/students/{school.student.id}", action="archive")
    assert "Raised hands: 0" in queue(school)


def test_a_forgotten_hand_comes_down(school):
    gone, patient = school.student, school.new_student("Tom Patient")
    press(gone)
    press(patient)
    for _ in range(5):
        school.let_pass(8)
        assert "Your hand is raised" in patient.get("/exercises/double/hand", headers=SCRIPT).json["parts"]
    assert "Raised hands: 1 Tom Patient No. 1, waiting for 40 min" in queue(school)
    school.let_pass(6)
    assert "Raised hands: 0" in queue(school)
    assert "came down by itself" in words(patient.get("/exercises/double"))
    assert "came down" not in words(gone.get("/exercises/double"))
    assert "You are next." in words(press(gone))


def test_a_checkpoint_is_validated_once_and_the_first_answer_stands(school):
    labs.offer_lab(school)
    assignment = school.assign(slugs=["lab"])
    colleague = school.new_teacher("Max Collègue")
    school.share(colleague, "max.collegue")
    labs.hand_in(school, school.student, labs.paper(guess=labs.RIGHT_GUESS))
    press(school.student, "raise:demo", "lab")
    assert "Lab · Checkpoint demo Validate the checkpoint Not yet Done" in queue(school)
    answer(school, "not_yet", colleague)
    assert "Max Collègue has already answered Léa Martin" in words(answer(school, "validated"))
    assert validated(school, assignment) == set()
    assert "has not validated the checkpoint yet" in words(school.student.get("/exercises/lab"))

    press(school.student, "raise:demo", "lab")
    press(school.student, f"lower:{school.last(Call).id}", "lab")  # The teacher is coming.
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda teacher: answer(school, "validated", teacher), [school.teacher, colleague]))
    assert [page.status_code for page in pages] == [200, 200] and validated(school, assignment) == {"demo"}
    assert school.mark(assignment, school.student) == "12 / 20"
    page = words(school.student.get("/exercises/lab"))
    assert "This checkpoint is validated." in page and "Call the teacher to check" not in page


def test_checkpoints_in_free_practice_and_after_the_close(school):
    labs.offer_lab(school)
    press(school.student, slug="lab")
    assert "not at a checkpoint" in words(answer(school, "validated"))
    answer(school, "done")
    press(school.student, "raise:demo", "lab")
    answer(school, "validated")
    assert "This checkpoint is validated." in words(school.student.get("/exercises/lab"))

    school.assign(slugs=["lab"], due=-5)
    page = words(press(school.student, "raise:demo", "lab"))
    assert "you can no longer call at a checkpoint" in page and "This checkpoint is validated." not in page


def test_the_queue_takes_no_more_queries_as_it_grows(school):
    counts = []
    for number in range(3):
        press(school.new_student(f"Student {number}"), code=DOUBLE)
        with queries(school) as made:
            assert queue(school).count("return 2 * n") == number + 1
        counts.append(len(made))
    assert len(set(counts)) == 1
