"""What a sitting closes, and to whom."""

import pytest

from grader.classroom import rights
from grader.classroom.errors import NotFoundError
from grader.classroom.work import scratch_files, submissions, workspace
from grader.store.consoles import Console, ScratchFile
from grader.store.drafts import Draft
from grader.store.people import User
from grader.store.sittings import LateText
from grader.store.work import Run
from tests.school import queries, words
from tests.sittings import JSON, Editor, Exam, on_another_computer
from tests.support import DOUBLE, write_exercise

EARLIER = DOUBLE + "# Earlier work\n"


@pytest.fixture
def earlier_work(school):
    """The addresses of all that Léa could reach before the sitting, which her browser's old token goes with."""
    write_exercise(school.exercises / "twice")
    school.site.catalogue.read_folders()
    lea = school.student
    lea.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {lea.token()}"
    submission = school.hand_in(lea, EARLIER, "twice")
    lea.submit(EARLIER, "twice", action="run")
    lea.post("/scratch", action="create", name="notes")
    scratch = f"/scratch/{school.last(ScratchFile).id}"
    lea.post(scratch, action="line", code=EARLIER, line="f(2)")
    return [
        *(f"/exercises/twice{page}" for page in ("", "/solution", "/drafts")),
        *(f"/submissions/{submission}{page}" for page in ("", "/result")),
        *(f"/api/v1/{page}" for page in (f"submissions/{submission}", "exercises")),
        *(f"/runs/{school.last(Run).id}/result", f"/consoles/{school.last(Console).id}"),
        *(scratch, "/scratch", "/account", "/account/tokens", "/join"),
    ]


def reached(visitor, paths):
    return [path for path in paths if visitor.get(path, follow_redirects=False).status_code == 200]


def test_other_work_is_refused_by_its_address_and_with_an_older_token_until_the_students_own_end(school, earlier_work):
    lea, noe = school.student, school.new_student("Noé Petit")
    exam = Exam(school)
    exam.act("student", choice=f"third:{noe.id}")
    assert reached(lea, [*earlier_work, "/exercises/double"]) == earlier_work
    exam.start(noe)
    assert reached(lea, [*earlier_work, "/exercises/double"]) == []
    assert "What is logged" in words(lea.get("/"))
    exam.join(lea)
    assert reached(lea, [*earlier_work, "/exercises/double"]) == ["/exercises/double"]
    assert lea.client.post("/api/v1/exercises/double/submissions", json={"code": DOUBLE}).status_code == 403
    assert [exam.log().count(kind) for kind in ("closed_page", "api_refused")] == [1, 1]

    Editor(lea).save(DOUBLE)
    exam.let_pass(31)
    subject = ["/exercises/double", "/exercises/double/solution", f"/submissions/{school.last().id}"]
    assert reached(lea, earlier_work + subject) == earlier_work
    assert "return" not in words(lea.get(exam.students_page))
    exam.let_pass(10)
    assert reached(lea, subject) == subject


def test_the_rules_refuse_the_same_without_the_gate(school, earlier_work):
    submission_id, file_id = school.last().id, school.last(ScratchFile).id
    Exam(school).start(school.student)
    with school.site.database() as db:
        lea = db.get(User, school.student.id)
        for reach in (
            lambda: workspace.enter(db, school.site.catalogue, lea, "twice"),
            lambda: submissions.situation_to_show(db, lea, submissions.stored(db, lea, submission_id)),
            lambda: scratch_files.own(db, lea, file_id),
            lambda: scratch_files.as_zip(db, lea),
        ):
            with pytest.raises(NotFoundError):
                reach()
        assert not rights.may_see_solution(workspace.situation_of(db, lea, "twice"), None)
        assert not rights.may_use_console(lea, school.last(Console))


def test_a_tab_that_was_open_before_the_start_loses_no_text(school, earlier_work):
    editor = Editor(school.student, "twice")
    Exam(school).start()
    assert editor.press("run", "# Typed as it started").status_code == 403
    assert "# Typed as it started" in texts_of(school, Draft)


def test_a_student_in_no_sitting_pays_no_query_for_one(school):
    school.assign()
    editor = Editor(school.student)
    with queries(school) as made:
        school.student.get("/exercises/double")
        editor.save(DOUBLE)
    assert not [statement for statement in made if "FROM seats" in statement or "FROM sittings" in statement]


def test_wrong_room_codes_are_slowed_down_and_logged(school):
    lea = school.student
    exam = Exam(school).start()
    statuses = [lea.post(exam.students_page, action="join", room_code="é").status_code for _guess in range(9)]
    assert statuses == [422] * 8 + [429]
    assert exam.join(lea).status_code == 429
    assert exam.log().count("wrong_code") == 8


def texts_of(school, table, **conditions):
    with school.site.database() as db:
        return [row.code for row in db.query(table).filter_by(**conditions).order_by(table.id)]


def test_another_computer_needs_the_teachers_click_and_the_old_one_can_then_do_nothing(school):
    lea = school.student
    exam = Exam(school).start(lea)
    lea.post("/logout")
    lea.log_in("lea.martin")
    old_editor = Editor(lea)
    old_editor.save("# Saved on the first computer")

    new = on_another_computer(school, lea)
    for path in ("/", "/exercises/double", "/scratch"):
        assert "Only your teacher can move it here" in words(new.get(path))
    assert "Only your teacher can move it here" in words(exam.join(new))
    assert "Only your teacher can move it here" in words(new.post(f"{exam.students_page}/finish", action="finish"))
    exam.move(new)
    new_editor = Editor(new)
    assert new_editor.fields["code"] == "# Saved on the first computer"

    assert old_editor.save("# Typed last on the first computer").status_code == 200
    assert "Typed last on the first computer" in words(new.get("/exercises/double"))
    new_editor.save(DOUBLE)
    assert old_editor.press("submit", "# Passed on by a friend").status_code == 403
    lea.client.delete_cookie("grader")  # A page can save after its login has expired.
    assert old_editor.press("submit", "# Passed on again").status_code == 401
    assert "Passed on" not in words(new.get("/exercises/double"))
    assert len(texts_of(school, LateText)) == 3

    exam.let_pass(31)
    assert exam.handed_in(lea) == [DOUBLE]
    assert exam.log()[:7] == ["started", "joined", "logged_in", "logged_in", "other_browser", "asked_to_move", "moved"]
    assert "Moved the seat to this computer (Odile Prof)" in words(school.teacher.get(f"{exam.page}/log"))


def test_the_teachers_click_moves_the_seat_only_to_the_computer_that_they_saw(school):
    lea = school.student
    exam = Exam(school).start(lea)
    elsewhere = on_another_computer(school, lea)
    elsewhere.post(exam.students_page, action="ask")
    refusal = school.teacher.post(exam.page, action="student", choice=f"move:{lea.id}:other")
    assert "answered or replaced meanwhile" in words(refusal)
    assert [exam.clock(browser)["standing"] for browser in (lea, elsewhere)] == ["working", "asking"]


def test_held_back_scores_show_nowhere_until_the_release(school):
    lea = school.student
    token = {"Authorization": f"Bearer {lea.token()}"}
    school.assign("practice", solution="always")
    exam = Exam(school, holds_scores="on").start(lea)
    during = Editor(lea).press("submit", DOUBLE).text
    submission = school.last().id
    school.teacher.post(f"/submissions/{submission}", action="comment", line="", text="Flawless")
    exam.let_pass(31)

    def seen():
        pages = ["/", "/exercises/double", f"/exercises/double?submission={submission}", f"/submissions/{submission}"]
        result = lea.get(f"/submissions/{submission}/result", headers=JSON).text
        return " ".join([result, *(words(lea.get(page)) for page in pages)])

    signs = ["20 / 20", "100%", "✓", "Flawless", "Comments from your teacher"]
    assert [sign for sign in signs if sign in during + seen()] == []
    assert lea.get("/exercises/double/solution").status_code == 404
    result = lea.get(f"/api/v1/submissions/{submission}", headers=token).json
    assert (result["score"], result["verdict"]) == (None, None)
    exam.act("release")
    assert [sign for sign in signs if sign not in seen()] == []
    assert lea.get("/exercises/double/solution").status_code == 200
