import io
import signal
import stat
import urllib.error
import urllib.request
from pathlib import Path

import openpyxl
import psutil
import pytest
from sqlalchemy import select

from grader.sandbox.runtimes import Runtime
from grader.store.database import open_database
from grader.store.work import Submission
from tests.processes import GRADER_WITH_SHORTCUTS, run_grader
from tests.remote import Remote
from tests.support import DOUBLE, serving, until, write_exercise


def test_first_start_is_private_and_gives_a_link_that_works_once(tmp_path):
    with serving(tmp_path) as server:
        listening = [each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        Remote(server.url).enter(server.link, "Odile")
        assert "--host 0.0.0.0" in server.log.read_text()
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(server.link)
    assert server.process.returncode == 0
    for each in (tmp_path / "data", *(tmp_path / "data").iterdir()):
        assert stat.S_IMODE(each.stat().st_mode) & 0o077 == 0
    with serving(tmp_path) as again:
        assert "ok" in Remote(again.url).get("/healthz")
        assert "/welcome/" not in again.log.read_text()


def test_the_server_itself_loads_no_scientific_package_for_a_workbook(tmp_path):
    with serving(tmp_path) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Odile")
        teacher.post("/classes", name="1re NSI")
        status, workbook = teacher.fetch("/classes/1/marks/xlsx")
        assert status == 200
        assert openpyxl.load_workbook(io.BytesIO(workbook)).sheetnames == ["Marks"]
        libraries = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert "pydantic_core" in libraries
    assert "numpy" not in libraries
    assert "/PIL/" not in libraries


def test_a_server_whose_classes_use_plain_python_loads_nothing_for_the_rest(tmp_path):
    with serving(tmp_path) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Odile")
        teacher.post("/classes", name="2de")
        assert "is given to" in teacher.post("/classes/1/chapters", key="premiers-pas")
        assert "result" in teacher.submit("kruskal", "")
        for page in ("/chapters?q=syracuse", "/chapters/images", "/classes/1/assign/marked"):
            assert "syracuse" in teacher.get(page)
        commands = [process.cmdline() for process in psutil.Process(server.process.pid).children()]
    assert [runtime for runtime in Runtime for command in commands if runtime in command] == [Runtime.SCHOOL]


def test_a_taken_port_is_a_clear_error(tmp_path):
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as server:
        arguments = ["serve", "--data", tmp_path / "other", "--port", server.url.rpartition(":")[2], "--lang", "en"]
        done = run_grader(*arguments, timeout=60)
    assert done.returncode == 2
    assert "--port" in done.stderr


def test_a_faulty_exercise_is_named_and_the_rest_is_served(tmp_path):
    write_exercise(tmp_path / "mine" / "faulty", prompt_md="no heading")
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as server:
        assert "faulty was not read: prompt.md, line 1: The prompt needs a heading" in server.log.read_text()
        teacher = Remote(server.url)
        teacher.enter(server.link, "Odile")
        assert "kruskal" in teacher.get("/chapters/labyrinthes")


def test_a_submission_left_pending_by_a_crash_is_graded_after_restart(tmp_path):
    def stored():
        with open_database(tmp_path / "data")() as db:
            return db.execute(select(Submission.state, Submission.verdict, Submission.tries)).one()

    write_exercise(tmp_path / "mine" / "double", front="limits: {time: 3}")
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Odile")
        answer = teacher.submit("double", "import time\ntime.sleep(4)\n" + DOUBLE)
        server.process.send_signal(signal.SIGKILL)
    assert answer["pending"]
    assert stored() == ("pending", None, 1)
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS):  # Even the exercise's folder is no longer needed.
        until(lambda: stored().state != "pending")
    assert stored() == ("done", "passed", 2)


def test_a_teacher_recovers_their_account_from_the_command_line(tmp_path):
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as server:
        Remote(server.url).enter(server.link, "Odile")
        command = ["recover", "--data", tmp_path / "data", "--url", server.url, "--lang", "en"]
        unknown = run_grader(*command, "nobody")
        assert unknown.returncode == 2 and "odile" in unknown.stderr
        link = run_grader(*command, "Odile").stdout.split()[-1]
        Remote(server.url).post(link, password="another password")
        assert "Your classes" in Remote(server.url).post("/login", username="odile", password="another password")
