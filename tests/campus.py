"""A `School` whose class follows a course of a learning platform, driven as a browser with no script would."""

from urllib.parse import urlsplit

from sqlalchemy import select

from grader.jobs.platform_work import PlatformWork
from grader.store.columns import now
from grader.store.platforms import Course, CourseMember, GradeColumn, OutgoingMark, Platform
from grader.store.sign_on import Arrival, SignOn
from grader.store.tables import METADATA
from tests.peers.lti_data import INSTRUCTOR
from tests.school import fields_of, words
from tests.support import PASSWORD

TEACHER = "teacher-1"


def by_hand(platform, **changes):
    """The owner's form for a platform."""
    fields = {"name": "Moodle", "issuer": platform.issuer, "client_id": platform.client_id}
    fields |= {"login_url": platform.login_url, "keys_url": platform.keys_url, "token_url": platform.token_url}
    return fields | {"deployments": platform.deployment_id} | changes


def send(browser, page, **fields):
    """Sends a form of a page of sign-on, which has no CSRF token."""
    return browser.client.post(page.request.path, data=fields, follow_redirects=True)


def path_of(url):
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


def everything_stored(school):
    with school.site.database() as db:
        return repr([db.execute(select(table)).all() for table in METADATA.sorted_tables])


def store_sign_on(school, student, assignment_id, subject):
    """Gives a student of the school's class a row in each table of sign-on, with no platform running."""
    names = dict.fromkeys(["name", "issuer", "client_id", "deployments", "login_url", "keys_url", "token_url"], "x")
    course = Course(platform=Platform(**names), deployment_id="x", context_id="x", title="x", class_id=school.group.id)
    of_student = {"user_id": student.id, "subject": subject}
    with school.site.database.begin() as db:
        db.add(CourseMember(course=course, **of_student))
        db.add(SignOn(issuer="x", is_teacher=False, **of_student))
        db.add(Arrival(digest="x", user_id=student.id))
        db.flush()
        column = GradeColumn(course_id=course.id, url="x", assignment_id=assignment_id)
        db.add(OutgoingMark(column=column, out_of=20, changed_at=now(), delivery="sent", **of_student))


class Campus:
    """The platform is registered, and has a course with one teacher. `follow` gives that course the school's class."""

    def __init__(self, school, platform):
        self.school, self.platform = school, platform
        added = school.teacher.post("/site/platforms", action="add", **by_hand(platform))
        assert added.status_code == 200, words(added)
        platform.register_by_hand("http://localhost", school.visitor().get("/lti/jwks").json)
        self.course = platform.add_course("NSI première")
        self.course.add_member(TEACHER, "Odile", "Prof", roles=[INSTRUCTOR])
        self.work = PlatformWork(school.site.database)

    def signed_form(self, browser, subject, activity=None, course=None, **alterations):
        """Starts a login, and returns the form that the platform has the browser send."""
        parameters = self.platform.login_parameters(course or self.course, subject, activity)
        started = browser.client.post("/lti/login", data=parameters)
        assert started.status_code == 302, words(started)
        return self.platform.launch_form(started.location, **alterations)

    def launch(self, subject, activity=None, browser=None, **alterations):
        """Returns the page that a launch ends on, with its `browser`. With no activity, it is deep linking."""
        browser = browser or self.school.visitor()
        form = self.signed_form(browser, subject, activity, **alterations)
        page = browser.client.post("/lti/launch", data=form, follow_redirects=True)
        page.browser = browser
        return page

    def follow(self):
        class_id = self.school.group.id
        page = self.launch(TEACHER)
        send(page.browser, page, action="link", username="odile.prof", password=PASSWORD)
        send(page.browser, page, action="own_class", **{"class": class_id})
        assert self.school.last(Course).class_id == class_id
        self.page = f"/classes/{class_id}/platform"
        return self

    def choose(self, action, **fields):
        """Adds an activity by deep linking."""
        page = self.launch(TEACHER)
        answer = fields_of(send(page.browser, page, action=action, **fields), "[name=JWT]")
        [activity] = self.platform.accept_deep_linking(self.course, answer["JWT"][0])
        return activity

    def add_assignment(self, assignment_id):
        return self.choose(f"assignment:{assignment_id}")

    def student(self, subject, name, activity):
        """Adds a student to the course, who launches. Returns their browser."""
        self.course.add_member(subject, *name.split(" ", 1))
        browser = self.launch(subject, activity).browser
        browser.id = self.account_of(subject)
        return browser

    def account_of(self, subject):
        return next((row.user_id for row in self.school.rows(SignOn) if row.subject == subject), None)

    def run(self):
        """Lets the server do what is due, as it does every few seconds."""
        with self.school.site.database() as db:
            for thread in self.work.start_what_is_due(db):
                thread.join()

    def hurry(self):
        assert self.school.teacher.post(self.page, action="hurry").status_code == 200
        self.run()

    def marks(self, title="Devoir"):
        return self.platform.gradebook(self.course)[title]

    def report(self):
        return words(self.school.teacher.get(self.page))
