"""The real app, database, workers and sandbox, with a class of invented people."""

import contextlib
import functools
import html
import re
import threading
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bs4 import BeautifulSoup
from sqlalchemy import event, select

from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import computing
from grader.classroom.people import invitations
from grader.exercise import folders
from grader.jobs.local_queue import LocalQueue
from grader.store import columns, database
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.work import Submission
from grader.web.app import create_app
from grader.web.context import Site
from tests.support import PASSWORD, until, write_exercise


def words(response):
    """What a reader sees."""
    inline = re.sub(r"</?(span|code|mark)\b[^>]*>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def in_paris(minutes):
    return (now() + timedelta(minutes=minutes)).astimezone(ZoneInfo("Europe/Paris")).strftime("%Y-%m-%dT%H:%M")


def fields_of(page, selector):
    """What a browser would send of the form that is, or holds, the element that `selector` finds."""
    element = BeautifulSoup(page.text, "html.parser").select_one(selector)
    form = element if element.name == "form" else element.find_parent("form")
    fields = {}
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            value = (control.select_one("option[selected]") or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.removeprefix("\n")
        elif control.get("type") == "file" or (control.get("type") == "checkbox" and not control.has_attr("checked")):
            continue
        else:
            value = control.get("value", "on")
        fields.setdefault(control["name"], []).append(value)
    return fields


def is_question(page):
    return 'name="agreed"' in page.text


class Visitor:
    """A browser with no JavaScript."""

    def __init__(self, app):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en"
        self.id = None

    def get(self, path, **options):
        return self.client.get(path, **{"follow_redirects": True} | options)

    def hidden(self, path, name):
        return re.search(rf'name="{name}" value="([^"]*)"', self.get(path).text)[1]

    def post(self, path, follow=True, headers=None, **fields):
        fields["csrf_token"] = self.hidden("/login", "csrf_token")
        return self.client.post(path, data=fields, follow_redirects=follow, headers=headers)

    def agree(self, page):
        """Confirms the question that a page asks."""
        digest = re.search(r'name="agreed" value="(\w+)"', page.text)[1]
        return self.post(page.request.full_path, **fields_of(page, "[name=agreed]"), agreed=digest)

    def insist(self, path, **fields):
        """Sends a form, and confirms if it asks."""
        page = self.post(path, **fields)
        return self.agree(page) if is_question(page) else page

    def submit(self, code, slug="double", action="submit", **fields):
        return self.post(f"/exercises/{slug}", code=code, action=action, **fields)

    def token(self):
        return re.search(r"grader_[\w-]+", self.post("/account/tokens", action="issue", name="tests").text)[0]

    def log_in(self, username, password=PASSWORD):
        return self.post("/login", username=username, password=password)


class ShiftedClock(datetime):
    shift = timedelta()

    @classmethod
    def now(cls, zone=None):
        return datetime.now(zone) + cls.shift


class School:
    def __init__(self, site, exercises):
        self.site, self.exercises, self.app = site, exercises, create_app(site, "a secret for tests")
        self.app.testing = True

    def visitor(self):
        return Visitor(self.app)

    def rows(self, table):
        with self.site.database() as db:
            return list(db.scalars(select(table)))

    def last(self, table=Submission):
        return max(self.rows(table), key=lambda row: row.id)

    def change(self, table, key, **values):
        with self.site.database.begin() as db:
            for name, value in values.items():
                setattr(db.get_one(table, key), name, value)

    def _enter(self, path, name, **fields):
        visitor, (first, _, last) = self.visitor(), name.partition(" ")
        response = visitor.post(path, first_name=first, last_name=last, password=PASSWORD, **fields)
        assert response.status_code == 200, words(response)
        visitor.id = self.last(User).id
        return visitor

    def new_teacher(self, name):
        with self.site.database() as db:
            return self._enter(f"/welcome/{invitations.invite(db)}", name)

    def new_class(self, teacher, name):
        teacher.post("/classes", name=name)
        return self.last(SchoolClass)

    def new_student(self, name, school_class=None):
        return self._enter("/join", name, code=(school_class or self.group).join_code, is_new="on")

    def terms(self, opens=-60, due=60, slugs=("double",), **fields):
        """An assignment's form. Times are minutes from now, or as typed."""
        times = {"opens_at": opens, "deadline": due, "late_until": fields.pop("late_until", "")}
        return (
            {"title": "Devoir", "out_of": "20", "hidden_cases": "closed", "solution": "closed", "remarks": "closed"}
            | {name: value if isinstance(value, str) else in_paris(value) for name, value in times.items()}
            | {f"{kind}:{slug}": "1" for slug in slugs for kind in ("use", "weight")}
            | fields
        )

    def assign(self, kind="marked", school_class=None, **terms):
        class_id = (school_class or self.group).id
        response = self.teacher.insist(f"/classes/{class_id}/assign/{kind}", **self.terms(**terms))
        assert response.status_code == 200, words(response)
        return self.last(Assignment).id

    def reassign(self, assignment, **terms):
        response = self.teacher.insist(f"/assignments/{assignment}/settings", action="save", **self.terms(**terms))
        assert response.status_code == 200, words(response)

    def extend(self, assignment, student, **fields):
        response = self.teacher.insist(f"/assignments/{assignment}/students/{student.id}", action="extend", **fields)
        assert response.status_code == 200, words(response)

    def share(self, colleague, username, school_class=None):
        class_id = (school_class or self.group).id
        self.teacher.post(f"/classes/{class_id}/settings", action="share", username=username)
        assert colleague.post(f"/classes/{class_id}/offer", action="accept").status_code == 200

    def let_pass(self, minutes):
        """Moves the site's clock on, until the school closes."""
        ShiftedClock.shift += timedelta(minutes=minutes)

    def until_graded(self):
        until(lambda: all(submission.state != "pending" for submission in self.rows(Submission)))

    def hand_in(self, student, code, slug="double", minutes=None):
        """`minutes` from now is when it is taken to have been received."""
        student.submit(code, slug)
        if minutes is not None:
            self.change(Submission, self.last().id, received_at=now() + timedelta(minutes=minutes))
        return self.last().id

    def mark(self, assignment, student):
        with self.site.database() as db:
            return computing.mark_of(db, db.get(Assignment, assignment), db.get(User, student.id)).label.en

    @functools.cached_property
    def teacher(self):
        return self.new_teacher("Odile Prof")

    @functools.cached_property
    def group(self):
        return self.new_class(self.teacher, "1re NSI")

    @functools.cached_property
    def student(self):
        return self.new_student("Léa Martin")


@contextlib.contextmanager
def opened_school(engine, folder, database_url=None):
    exercises = folder / "exercises"
    write_exercise(exercises / "double", starter_py="def f(n):\n    ...\n", remarks_md="Twice is a sum.")
    store = database.open_database(folder / "data", database_url)
    catalogue = Catalogue(store, [folders.BUNDLED, exercises])
    assert not catalogue.read_folders().problems
    workers = LocalQueue(store, catalogue, engine)
    workers.start()
    columns.datetime = ShiftedClock
    try:
        yield School(Site(store, catalogue, engine, workers), exercises)
    finally:
        columns.datetime, ShiftedClock.shift = datetime, timedelta()
        workers.stop()
        store.kw["bind"].dispose()


@contextlib.contextmanager
def queries(school):
    """Those that this thread makes meanwhile."""
    made, thread, engine = [], threading.current_thread(), school.site.database.kw["bind"]

    def note(_connection, _cursor, statement, *_):
        if threading.current_thread() is thread:
            made.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    try:
        yield made
    finally:
        event.remove(engine, "before_cursor_execute", note)
