"""A real server that many browser tests share, with a teacher and a class. All is set up over HTTP."""

import itertools
import re
import sqlite3
from contextlib import closing

from tests.remote import Remote
from tests.school import in_paris

TEACHER = "odile"
EXERCISE = "/exercises/double"
ATTEMPTS = 5


class LiveSchool:
    def __init__(self, server, folder):
        self.url = server.url
        self.database = folder / "data/grader.sqlite3"
        self.numbers = itertools.count(1)
        self.teacher = Remote(server.url)
        self.teacher.enter(server.link, "Odile")
        self.class_address, self.join_code = self.new_class()
        self.set_practice(self.class_address)

    def sql(self, statement, *parameters):
        """Returns the first column of each row."""
        with closing(sqlite3.connect(self.database, timeout=60)) as database, database:
            return [row[0] for row in database.execute(statement, parameters)]

    def last_id(self, table):
        return self.sql(f"SELECT max(id) FROM {table}")[0]

    def new_class(self):
        """Returns its address and its join code."""
        page = self.teacher.post("/classes", name=f"NSI {next(self.numbers)}")
        return f"/classes/{self.last_id('classes')}", re.search(r'class="join-code">([\w-]+)', page)[1]

    def set_practice(self, class_address):
        terms = {"title": "TP", "opens_at": in_paris(-60), "out_of": 20, "max_attempts": ATTEMPTS}
        terms |= {"hidden_cases": "never", "solution": "never", "remarks": "never"}
        self.teacher.post(
            f"{class_address}/assign/practice", action="save", **terms, **{"use:double": 1, "weight:double": 1}
        )
        return f"/assignments/{self.last_id('assignments')}"

    def new_student(self, join_code=None, last_name=""):
        """Returns the username."""
        name = f"Zoé{next(self.numbers)}"
        Remote(self.url).enter("/join", name, last_name=last_name, code=join_code or self.join_code, is_new="on")
        return self.sql("SELECT username FROM users WHERE first_name = ?", name)[0]

    def new_exercise(self):
        """Returns the address of its editor."""
        self.teacher.post("/library", action="new", title=f"Exercice {next(self.numbers)}")
        return f"/library/{self.last_id('own_exercises')}"

    def _id_of(self, username):
        return self.sql("SELECT id FROM users WHERE username = ?", username)[0]

    def give_new_password(self, username):
        slip = self.teacher.post(f"/students/{self._id_of(username)}", action="password")
        return re.search(r"Password</dt><dd>(.*?)</dd>", slip)[1]

    def expire_last_login(self):
        last = "SELECT max(started_at) FROM logins"
        self.sql(f"UPDATE logins SET started_at = datetime(started_at, '-13 hours') WHERE started_at = ({last})")

    def drafts_of(self, username):
        """Returns the texts that the server keeps, oldest first."""
        return self.sql("SELECT code FROM drafts WHERE user_id = ? ORDER BY id", self._id_of(username))

    def submissions_of(self, username):
        return self.sql("SELECT code FROM submissions WHERE user_id = ? ORDER BY id", self._id_of(username))
