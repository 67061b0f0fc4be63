"""Papers, hand marks, calls and sittings in a student's export, and when students are erased, moved or merged."""

import json

from grader.classroom.privacy import retention
from grader.store.calls import Call
from grader.store.hand_marks import HandMark
from grader.store.people import User
from grader.store.sittings import LateText, Seat, SittingEvent
from grader.store.tables import METADATA
from tests.school import words
from tests.web import labs
from tests.web.test_calls import answer, press, queue

TABLES = (Call, HandMark, Seat, SittingEvent, LateText)


def sit_lab(school, assignment, student, guess="1", points=1, comment="Half right"):
    press(student, "raise:demo", "lab", hand_question="Is it good?")
    answer(school, "validated")
    labs.hand_in(school, student, labs.paper(guess=guess, why="It doubles."))
    labs.mark_answer(school, assignment, student, "It doubles.", points, comment)


def lab_for_a_mark(school):
    labs.offer_lab(school)
    return school.assign(slugs=["lab"])


def export(school):
    files = labs.unzipped(school.teacher.get(f"/students/{school.student.id}/data"))
    return files, json.loads(files["lea.martin/data.json"])


def test_an_export_has_all_about_a_student_but_no_held_back_score_and_no_right_answer(school):
    sitting = lab_for_a_mark(school)
    sit_lab(school, sitting, school.student)
    submission = school.last().id
    school.teacher.post(f"/submissions/{submission}", action="comment", text="Worth 10")
    labs.make_sitting(school, sitting, {school.student: None}, is_over=True)

    files, record = export(school)
    assert files[f"lea.martin/lab/{submission}/tools.py"] == labs.TOOLS.encode()
    assert json.loads(files[f"lea.martin/lab/{submission}/answers.json"]) == {"guess": "1", "why": "It doubles."}
    assert record["drafts"][-1]["files"]["main.py"] == labs.MAIN and record["late_texts"][0]["files"]["main.py"]
    assert record["calls"][0]["question"] == "Is it good?" and record["sitting_events"][0]["kind"] == "joined"
    assert record["seats"][0]["joined_at"] and record["scores_held_back"] == ["Devoir"]
    assert record["marks"] == record["hand_marks"] == record["mark_changes"] == record["comments"] == []
    assert not {"score", "verdict", "report", "pending"} & record["submissions"][0].keys()
    of_teachers_or_secret = {"users", "invitations", "chores", "sent_forms"}
    about_a_user = {table.name for table in METADATA.sorted_tables if "user_id" in table.columns}
    assert about_a_user - of_teachers_or_secret <= record.keys()

    labs.release(school, sitting)
    files, record = export(school)
    assert record["marks"][0]["mark"] == "12 / 20" and record["submissions"][0]["score"] == 0.2
    assert {mark["comment"] for mark in record["hand_marks"]} == {"", "Half right"} and record["comments"]
    text = files["lea.martin/data.json"].decode()
    assert not any(secret in text for secret in (labs.RIGHT_GUESS, "Speaks of doubling", "secret browser", "\\u0001"))


def test_erasing_from_one_class_leaves_nothing_of_its_sitting(school):
    sitting = lab_for_a_mark(school)
    school.student.post("/join", code=school.new_class(school.new_teacher("Max Autre"), "Autre").join_code)
    sit_lab(school, sitting, school.student)
    labs.make_sitting(school, sitting, {school.student: None}, is_over=True)
    assert all(school.rows(table) for table in TABLES)
    school.teacher.post(f"/students/{school.student.id}", action="erase", confirmation="Léa Martin")
    assert not any(school.rows(table) for table in TABLES)
    assert school.student.id in [user.id for user in school.rows(User)]


def test_calls_are_purged_after_a_day_unless_they_had_a_checkpoint_validated(school):
    labs.offer_lab(school)
    for value, given in (("raise:demo", "validated"), ("raise", "done")):
        press(school.student, value, "lab")
        answer(school, given)
    press(school.student)
    for hours, left in ((23, 3), (2, 1)):
        school.let_pass(60 * hours)
        with school.site.database() as db:
            retention.purge(db)
        assert len(school.rows(Call)) == left
    assert school.last(Call).answer == "validated"


def test_merging_two_accounts_that_both_sat_loses_nothing(school):
    sitting = lab_for_a_mark(school)
    kept, twin = school.student, school.new_student("Lea Martine")
    sit_lab(school, sitting, kept)
    sit_lab(school, sitting, twin, guess=labs.RIGHT_GUESS, points=2, comment="Right")
    labs.mark_answer(school, sitting, twin, "An earlier answer", 0)
    press(kept)
    press(twin)
    labs.make_sitting(school, sitting, {kept: None, twin: None}, is_over=True)

    question = school.teacher.post(f"/students/{kept.id}", action="merge", absorbed=twin.id)
    assert "marked differently in each account, that of lea.martin stays" in words(question)
    school.teacher.agree(question)
    assert [[row.user_id for row in school.rows(table)] for table in TABLES] == [
        [kept.id] * count for count in (4, 3, 1, 2, 2)
    ]
    assert "Half right\nRight" in [mark.comment for mark in school.rows(HandMark)]
    assert school.mark(sitting, kept) == "16 / 20" and "Raised hands: 0" in queue(school)


def test_nobody_is_moved_or_merged_in_the_middle_of_a_sitting(school):
    sitting = lab_for_a_mark(school)
    student, twin = school.student, school.new_student("Lea Martine")
    other_class = school.new_class(school.teacher, "Autre")
    sit_lab(school, sitting, student)
    press(student, slug="lab")
    labs.make_sitting(school, sitting, {student: None}, is_over=False)
    move = {"action": "move", "target": other_class.id}
    for fields in (move, {"action": "merge", "absorbed": twin.id}):
        assert "lea.martin is sitting “Devoir”" in words(school.teacher.insist(f"/students/{student.id}", **fields))

    school.change(Seat, (sitting, student.id), is_collected=True)
    assert school.teacher.insist(f"/students/{student.id}", **move).status_code == 200
    assert all(school.rows(table) for table in TABLES) and school.last(Call).is_lowered
