"""A real installation as processes, with invented students who have tokens."""

import contextlib
import json
import secrets
import urllib.error
import urllib.request

from sqlalchemy import select
from werkzeug.security import generate_password_hash

from grader.classroom.people import accounts, classes, enrolments, tokens
from grader.store import database
from grader.store.work import Submission
from tests.processes import GRADER_WITH_SHORTCUTS, has_shortcuts
from tests.services import Service, free_port
from tests.shortcuts import prepare_data
from tests.support import PASSWORD, write_exercise

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(url, token="", body=None, key=None):
    """The status, and the JSON or text."""
    headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"} | ({"Idempotency-Key": key} if key else {})
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    try:
        response = DIRECT.open(request, timeout=60)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        text = response.read().decode()
        return response.status, json.loads(text) if "json" in response.headers["Content-Type"] else text


def enrol(store, count):
    """Returns the teacher's token and the students'. Student n is `s.n`, with a password that is quick to check."""
    quick = generate_password_hash(PASSWORD, "pbkdf2:sha256:1")
    with store() as db:
        teacher = accounts.add_user(db, "Invented", "Teacher", quick, is_teacher=True)
        group = classes.create(db, teacher, "Invented")
        users = [teacher, *(enrolments.add_student(db, group.id, "s", str(number), quick) for number in range(count))]
        first, *others = [tokens.issue(db, each, "tests", secrets.token_hex()) for each in users]
    return first, others


class District(contextlib.ExitStack):
    """An installation, which is the embedded one if it has no addresses. `command` is how `grader` is run."""

    def __init__(self, folder, students, database_url=None, broker_url=None, data=None, command=GRADER_WITH_SHORTCUTS):
        super().__init__()
        self.folder, self.data, self.command = folder, data or folder / "data", command
        write_exercise(folder / "mine/double")
        if has_shortcuts(command) and not database_url:
            prepare_data(self.data)
        self.store = self.enter_context(database.opened(self.data, database_url))
        self.teacher, self.students = enrol(self.store, students)
        self.stored = ["--database", database_url] if database_url else ["--data", self.data]
        self.shared = [*self.stored, *["--broker", broker_url] * bool(broker_url), "--lang", "en"]
        self.services = []

    def _run(self, name, arguments, is_up, **popen):
        service = Service([*self.command, *arguments, *self.shared], self.folder / f"{name}.log", is_up, **popen)
        self.services.append(service)
        return self.enter_context(service)

    def start_web(self, *options, **popen):
        port = free_port()
        url = self.url = f"http://127.0.0.1:{port}"
        arguments = ["serve", "--port", port, "--data", self.data, "--exercises", self.folder / "mine", *options]
        return self._run(f"web-{port}", arguments, lambda: call(url + "/healthz")[0] == 200, **popen)

    def start_worker(self):
        name = f"worker-{len(self.services)}"
        return self._run(name, ["worker"], lambda: "Ready" in (self.folder / f"{name}.log").read_text())

    def submit(self, token, code, key=None, wait=0, slug="double"):
        return call(f"{self.url}/api/v1/exercises/{slug}/submissions?wait={wait}", token, {"code": code}, key)

    def rows(self, *columns):
        with self.store() as db:
            return db.execute(select(*columns).order_by(Submission.id)).all()
