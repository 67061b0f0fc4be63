"""The console under an exercise, with no script and as the script asks for it."""

import io
import json
import zipfile

import pytest
from bs4 import BeautifulSoup

from grader.classroom.privacy import retention
from grader.classroom.work.consoles import MAX_CONSOLES
from grader.grading.console import session, steps
from grader.i18n import verbatim
from grader.sandbox.protocol import SandboxError
from grader.store.consoles import Console
from grader.store.work import Run, Submission
from tests.district import District
from tests.remote import Remote
from tests.school import fields_of, words
from tests.services import redis_server
from tests.support import DOUBLE, PASSWORD, write_exercise

EXERCISE = "/exercises/double"
JSON = {"Accept": "application/json"}
ASKS = DOUBLE + "print('Hello')\nname = input('Name? ')\nprint(name.upper())\n"


def send(visitor, page, line="", action="line", **changes):
    """Sends a page's form as a browser with no script does."""
    return visitor.post(EXERCISE, **fields_of(page, "#line") | {"line": line, "action": action} | changes)


def screen(page):
    return " ".join(BeautifulSoup(page.text, "html.parser").select_one(".terminal").get_text(" ").split())


def test_one_press_of_run_gives_the_examples_and_the_console_which_goes_on_with_no_script(school):
    student = school.student
    page = student.submit(ASKS, action="run")
    assert "The examples pass" in words(page) and screen(page) == "Hello Name?"
    page = send(student, page, "Léa")
    page = send(student, page, "f(len(name))")
    assert screen(page) == "Hello Name? Léa LÉA f(len(name)) 6 >>>"
    assert screen(student.get(page.request.full_path)) == screen(page)
    assert screen(send(student, page, action="run")) == "Hello Name?"
    assert len(school.rows(Console)) == 1


def test_a_program_that_only_defines_takes_no_second_job_until_a_line_is_typed(school):
    page = school.student.submit(DOUBLE, action="run")
    assert school.rows(Console) == []
    page = send(school.student, page, "f(4)")
    assert screen(page) == "f(4) 8 >>>"
    send(school.student, page, action="run")
    assert school.rows(Console) == []


def test_lines_use_no_attempt_and_leave_the_count_of_failing_runs_alone(school):
    school.assign(max_attempts="1")
    school.student.submit("def f(n): return 0", action="run")
    page = school.student.submit("def f(n): return 1", action="run")
    before = [(run.id, run.verdict, run.failures_before) for run in school.rows(Run)]
    for line in ("1 / 0", "f(1)"):
        page = send(school.student, page, line)
    assert [(run.id, run.verdict, run.failures_before) for run in school.rows(Run)] == before
    assert school.rows(Submission) == []


def test_a_line_saves_the_editor_and_says_once_that_it_has_changed(school):
    page = send(school.student, school.student.submit(DOUBLE, action="run"), "f(1)")
    page = send(school.student, page, "f(2)", code="def f(n): return 0")
    page = send(school.student, page, "f(3)")
    assert screen(page).count("has changed since it was run") == 1 and "f(3) 6" in screen(page)
    assert fields_of(school.student.get(EXERCISE), "#code")["code"] == ["def f(n): return 0"]


def test_a_line_sent_twice_acts_once_and_another_from_an_old_page_is_given_back(school):
    student = school.student
    first = send(student, student.submit(DOUBLE, action="run"), "t = []")
    send(student, first, "t.append(1)")
    second = send(student, first, "t.append(1)")
    refused = send(student, first, "t.append(2)")
    assert refused.status_code == 422 and "had gone on without this page" in words(refused)
    assert fields_of(refused, "#line")["line"] == ["t.append(2)"]
    assert screen(send(student, second, "t")).endswith("t [1] >>>")


def test_the_script_gets_only_what_is_new_and_a_slow_line_goes_through_the_lanes(school):
    student = school.student
    answer = student.submit(ASKS, action="run", headers=JSON).json
    assert "The examples pass" in answer["result"]

    def settled(state):
        while state["pending"]:
            state = student.get(state["pending"]).json["console"]
        return state

    def line(state, text):
        fields = {"console": state["id"], "console_turn": state["turn"], "line": text}
        return settled(student.submit(ASKS, action="line", headers=JSON, **fields).json["console"])

    state = settled(answer["console"])
    assert state["prompt"] == "Name? "
    state = line(state, "<b>")
    assert "&lt;B&gt;" in state["exchanges"] and "Hello" not in state["exchanges"] and state["prompt"] is None
    state = line(state, "while True: pass")
    assert "never ends" in state["exchanges"] and school.last(Console).lane != "quick"
    assert "14" in line(state, "f(7)")["exchanges"]


def test_a_console_is_its_owners_and_needs_the_right_to_run(school):
    student, other = school.student, school.new_student("Sam Autre")
    page = send(student, student.submit(DOUBLE + "secret = 'mine'", action="run"), "secret")
    console_id = school.last(Console).id
    assert "mine" not in other.get(f"{EXERCISE}?console={console_id}").text
    stolen = other.submit("", action="line", line="secret", console=console_id, console_turn=1)
    assert "has been closed" in words(stolen) and "mine" not in stolen.text

    school.assign(opens=30)
    assert send(student, page, "secret").status_code == 404
    assert student.get(f"/consoles/{console_id}").status_code == 404
    school.let_pass(40)
    assert "mine" not in screen(student.get(f"{EXERCISE}?console={console_id}"))
    assert student.get(f"/consoles/{console_id}").status_code == 404


def test_a_console_ends_with_its_revision_and_only_the_last_few_are_kept(school):
    pages = [school.student.submit(ASKS, action="run") for _ in range(MAX_CONSOLES + 1)]
    assert len(school.rows(Console)) == MAX_CONSOLES
    assert "has been closed" in words(send(school.student, pages[0], "Léa"))
    assert "LÉA" in screen(send(school.student, pages[1], "Léa"))
    write_exercise(school.exercises / "double", DOUBLE + "\n")
    school.site.catalogue.read_folders()
    assert "has been closed" in words(send(school.student, pages[2], "Léa"))


def test_a_full_console_and_a_long_line_are_refused_in_words(school):
    page = send(school.student, school.student.get(EXERCISE), "1")
    assert "4000 characters at a time" in words(send(school.student, page, "1" * 5000))
    assert "not waiting for a line" in words(send(school.student, page, action="interrupt"))
    school.change(Console, school.last(Console).id, turn=session.MAX_TURNS)
    assert "This console is full" in words(send(school.student, page, "2", console_turn=session.MAX_TURNS))


def test_a_fault_of_the_server_is_said_and_the_console_goes_on(school, monkeypatch):
    def fail(*_arguments, **_named):
        raise SandboxError(verbatim("out of order"))

    page = send(school.student, school.student.get(EXERCISE), "x = 1")
    with monkeypatch.context() as patch:
        patch.setattr(steps, "advance", fail)
        page = send(school.student, page, "x = 2")
    assert not BeautifulSoup(page.text, "html.parser").select_one("#console-broken").has_attr("hidden")
    assert screen(send(school.student, page, "x")).endswith("x 1 >>>")


def test_a_console_is_exported_and_is_purged_after_a_day(school):
    send(school.student, school.student.get(EXERCISE), "'typed here'")
    with zipfile.ZipFile(io.BytesIO(school.teacher.get(f"/students/{school.student.id}/data").data)) as archive:
        [console] = json.loads(archive.read("lea.martin/data.json"))["consoles"]
    assert console["session"]["screen"][0]["typed"] == "'typed here'"
    for minutes, left in ((23 * 60, 1), (2 * 60, 0)):
        school.let_pass(minutes)
        with school.site.database() as db:
            retention.purge(db)
        assert len(school.rows(Console)) == left


@pytest.mark.not_quick
def test_a_session_goes_on_from_one_celery_worker_to_another(tmp_path, postgres):
    with redis_server(tmp_path) as server, District(tmp_path, 1, postgres.new_database(), server.url) as district:
        district.start_web()
        first_worker = district.start_worker()
        student = Remote(district.url)
        student.post("/login", username="s.0", password=PASSWORD)

        def ask(action, **fields):
            code = "import random\nsecret = random.random()\nprint(secret)\nprint(input() == str(secret))"
            state = json.loads(student.post(EXERCISE, "application/json", action=action, code=code, **fields))[
                "console"
            ]
            while state["pending"]:
                state = json.loads(student.get(state["pending"]))["console"]
            return state, BeautifulSoup(state["exchanges"], "html.parser").select_one(".printed").text.strip()

        state, secret = ask("run")
        first_worker.kill()
        district.start_worker()
        assert ask("line", console=state["id"], console_turn=state["turn"], line=secret)[1] == "True"
