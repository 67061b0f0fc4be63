import io

import pytest

from grader.exercise import archives
from grader.store.library import Chore, OwnExercise
from grader.store.work import Submission
from tests.authoring.samples import BAD, ENSI, RIGHT, files_of
from tests.school import words
from tests.support import until

TWICE = "def double(t):\n    return [x + x for x in t]\n"


@pytest.fixture
def own(school):
    school.teacher.post("/library", action="new", title="Mon exercice")
    return school.last(OwnExercise)


def act(school, own, action, **fields):
    fields = {name.replace("_py", ".py").replace("in_", "file:"): value for name, value in fields.items()}
    answer = school.teacher.post(f"/library/{own.id}", action=action, **fields)
    until(lambda: all(each.state != "pending" for each in school.rows(Chore)))
    return words(answer if answer.status_code != 200 else school.teacher.get(f"/library/{own.id}"))


@pytest.mark.not_quick
def test_only_a_revision_that_passes_check_is_published_and_old_submissions_keep_theirs(school, own):
    assert "The starter earns points" in act(school, own, "publish", in_starter_py=TWICE)
    assert school.teacher.get(f"/exercises/{own.slug}").status_code == 404
    assert "Published." in act(school, own, "publish", in_starter_py="")
    school.assign("practice", slugs=(own.slug,))
    school.hand_in(school.student, TWICE, own.slug)
    assert "ZeroDivisionError" in act(school, own, "publish", in_solution_py="1 / 0")
    school.hand_in(school.student, TWICE + "\n", own.slug)
    assert "Published." in act(school, own, "publish", in_solution_py=TWICE.replace("x + x", "3 * x"))
    school.hand_in(school.student, TWICE + "\n\n", own.slug)
    rows = sorted(school.rows(Submission), key=lambda row: row.id)
    assert [row.verdict for row in rows] == ["passed", "passed", "wrong"]
    assert rows[0].revision_id == rows[1].revision_id != rows[2].revision_id


def test_an_exercise_reaches_only_those_it_is_meant_for(school, own):
    act(school, own, "publish")
    stranger, page = school.new_teacher("Max Autre"), f"/exercises/{own.slug}"
    pupil = school.new_student("Sam Petit", school.new_class(stranger, "Autre"))
    assert [each.get(page).status_code for each in (school.student, stranger, pupil)] == [404] * 3
    assert stranger.post("/library", action="copy", slug=own.slug).status_code == 404
    school.assign("practice", slugs=(own.slug,))
    school.share(stranger, "max.autre")
    assert [each.get(page).status_code for each in (school.student, stranger, pupil)] == [200, 200, 404]
    assert stranger.get(f"/library/{own.id}").status_code == 404
    assert "An assignment uses" in act(school, own, "remove", confirmation=own.name)


@pytest.mark.not_quick
def test_the_button_shows_surviving_mutants_as_diffs(school, own):
    cases = 'from grader.cases import show\nshow("double([2])")'
    assert "+ return [2 + x for x in t]" in act(school, own, "mutants", in_cases_py=cases)


@pytest.mark.not_quick
def test_a_downloaded_zip_comes_back_as_a_draft_or_as_a_new_exercise(school, own):
    files = archives.unpacked(school.teacher.get(f"/library/{own.id}/zip").data) | {"mon-exercice/a.csv": b"1;2"}
    del files["mon-exercice/starter.py"]
    said = act(school, own, "upload", files=(io.BytesIO(archives.packed(files)), "mine.zip"))
    assert "1;2" in said
    assert "needs a simple name" in act(school, own, "add", name="../x.py")
    school.teacher.post("/library", action="copy", slug="kruskal")
    assert "passes every check" in act(school, school.last(OwnExercise), "check")


@pytest.mark.not_quick
def test_an_archive_is_imported_once_and_its_attempts_open_the_solution(school):
    archive = archives.packed(files_of({"bad": BAD["no tests"], "good": ENSI}))
    for _ in range(2):
        school.teacher.post("/library", action="upload", archive=(io.BytesIO(archive), "cours.zip"))
        until(lambda: school.last(Chore).state != "pending")
    said = words(school.teacher.get("/library"))
    assert "Imported: 1 of 2." in said and "It has no tests." in said
    (own,) = school.rows(OwnExercise)
    school.assign("practice", slugs=(own.slug,), solution="solved")
    page = words(school.student.get(f"/exercises/{own.slug}"))
    assert "Équipe inventée · CC BY-SA 4.0" in page and "TROIS" not in page
    for number in (1, 2):
        assert school.student.get(f"/exercises/{own.slug}/solution").status_code == 404
        school.hand_in(school.student, RIGHT.replace("3", str(number)), own.slug)
    assert "TROIS * n" in words(school.student.get(f"/exercises/{own.slug}/solution"))


def test_a_bad_archive_is_refused_at_once(school):
    answer = school.teacher.post("/library", action="upload", archive=(io.BytesIO(bytes(3_000_000)), "a.zip"))
    assert "not a zip" in words(answer) and not school.rows(Chore)


def test_a_check_does_not_cancel_a_publishing(school, own):
    school.site.queue.stop()
    school.teacher.post(f"/library/{own.id}", action="publish")
    assert "under way" in words(school.teacher.post(f"/library/{own.id}", action="check"))
    assert [each.purpose for each in school.rows(Chore)] == ["publish"]
