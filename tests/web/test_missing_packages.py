"""A server whose sandbox cannot offer the scientific packages: under WASI, or without the extra `science`."""

import json

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from grader.authoring import scaffold
from grader.classroom.library import availability
from grader.cli.main import main
from grader.exercise import folders
from grader.grading.engine import Engine
from grader.sandbox.runtimes import WITHOUT_SCIENCE
from grader.store.library import Chore, OwnExercise
from grader.store.work import Submission
from tests.processes import GRADER, GRADER_WITH_SHORTCUTS
from tests.remote import Remote
from tests.school import words
from tests.support import BOTH_SANDBOXES, build_wasi, run, serving, until, write_exercise

REMEDIES = {"native": "Install the extra science", "wasi": "run the server in Docker"}
ARRAYS = scaffold.files("Centring", "en", scaffold.Kind.ARRAY)
RIGHT = ARRAYS["solution.py"].decode()


@pytest.fixture
def engine(started, kind, monkeypatch):
    """An engine that has no key yet. The native sandbox is as it would be without the extra."""
    sandbox = started(kind).sandbox
    if kind == "native":
        monkeypatch.setattr(sandbox, "runtimes", WITHOUT_SCIENCE)
    return Engine(sandbox)


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def centring(school):
    folders.write(ARRAYS, school.exercises / "centring")
    assert not school.site.catalogue.read_folders().problems
    return "centring"


@BOTH_SANDBOXES
def test_the_library_and_the_assignment_form_say_which_exercises_lack_packages(school, centring, kind):
    assert REMEDIES[kind] in words(school.teacher.get("/library"))
    library = school.teacher.get("/chapters?loose=on")
    form = school.teacher.get(f"/classes/{school.group.id}/assign/practice")
    assert REMEDIES[kind] in words(library) and REMEDIES[kind] in words(form)
    rows, choices = (BeautifulSoup(page.text, "html.parser") for page in (library, form))
    for slug, lacks_packages in ((centring, True), ("double", False)):
        assert ("Cannot be graded here" in rows.find(id=f"exercise-{slug}").text) == lacks_packages
        checkbox = choices.find("input", attrs={"name": f"use:{slug}"})
        assert ("Cannot be graded here" in checkbox.parent.text) == lacks_packages


@BOTH_SANDBOXES
def test_the_editor_says_what_to_do_and_keeps_the_draft(school, kind):
    page = words(school.teacher.post("/library", action="new", title="Curve", kind="plot"))
    assert "cannot offer: matplotlib" in page and REMEDIES[kind] in page
    assert "plt.plot(" in page


@pytest.mark.not_quick
def test_such_an_exercise_is_not_published(school):
    school.teacher.post("/library", action="new", title="Curve", kind="plot")
    address = f"/library/{school.last(OwnExercise).id}"
    school.teacher.post(address, action="publish")
    until(lambda: school.last(Chore).state != "pending")
    assert school.last(OwnExercise).revision_id is None
    assert words(school.teacher.get(address)).count("cannot offer: matplotlib") == 1


@pytest.mark.not_quick
def test_work_is_kept_with_no_mark_and_is_graded_once_the_packages_are_there(school, centring, monkeypatch):
    write_exercise(school.exercises / "faulty", solution="import numpy\n1 / 0")
    school.site.catalogue.read_folders()
    assignment = school.assign(slugs=(centring,))
    assert "does not count as a 0" in words(school.student.submit(RIGHT, centring))
    assert (school.last().state, school.last().score) == ("broken", None)
    assert "0 / 20" not in school.mark(assignment, school.student)

    def start_again():
        with school.site.database() as db:
            availability.queue_what_waited(db, school.site.catalogue, school.site.engine.sandbox)
        return [submission.state for submission in school.rows(Submission)]

    assert start_again() == ["broken"]
    monkeypatch.undo()
    school.student.submit(RIGHT, "faulty")
    until(lambda: school.last().state == "broken")
    assert start_again()[1] == "broken"  # Its fault is its own.
    school.site.queue.wake()
    school.until_graded()
    assert school.mark(assignment, school.student) == "20 / 20"
    assert "Automatic" in words(school.teacher.get(f"/classes/{school.group.id}/log"))


@pytest.mark.not_quick
def test_a_server_that_leaves_wasi_grades_by_itself_what_waited(tmp_path):
    build_wasi()
    folders.write(ARRAYS, tmp_path / "mine/centring")
    with serving(tmp_path, "--exercises", "mine", "--sandbox", "wasi", command=GRADER_WITH_SHORTCUTS) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Odile")
        answer = teacher.submit("centring", RIGHT)
        while answer["pending"]:
            answer = json.loads(teacher.get(answer["pending"]))
        assert "does not count as a 0" in answer["result"] and "cannot offer: numpy" in answer["result"]
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as server:
        teacher.url = server.url
        until(lambda: "Every case passes." in teacher.get("/submissions/1"))


@pytest.mark.not_quick
def test_check_passes_over_such_a_bundled_exercise_unless_it_is_named(tmp_path, monkeypatch):
    folders.write(ARRAYS, tmp_path / "centring")
    write_exercise(tmp_path / "double")
    monkeypatch.setattr(folders, "BUNDLED", tmp_path)
    monkeypatch.setattr("grader.sandbox.native.pool.is_science_installed", lambda: False)
    done = CliRunner().invoke(main, ["check", "--json", "--lang", "en"])
    passed_over, checked = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, passed_over["checked"], checked["ok"]) == (0, False, True)
    assert "Install the extra" in passed_over["warnings"][0]
    named = CliRunner().invoke(main, ["check", "centring", "--lang", "en"])
    assert named.exit_code == 1
    assert "Install the extra" in named.stdout


@pytest.mark.not_quick
def test_doctor_tries_the_packages_or_says_what_to_do():
    build_wasi()
    assert "tried in the sandbox: numpy 2" in run(*GRADER, "doctor", "--lang", "en")
    said = run(*GRADER, "doctor", "--lang", "en", "--sandbox", "wasi")
    assert "are not offered" in said and REMEDIES["wasi"] in said and "Ready to grade" in said
