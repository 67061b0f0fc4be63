"""A sitting in a `School`, driven through its pages."""

from bs4 import BeautifulSoup

from grader.jobs import timed_work
from grader.store.sittings import Seat, Sitting, SittingEvent
from grader.store.work import Submission
from tests.school import fields_of

JSON = {"Accept": "application/json"}


class Editor:
    """An exercise's page that stays open, and saves as its script does."""

    def __init__(self, visitor, slug="double"):
        self.visitor, self.path = visitor, f"/exercises/{slug}"
        self.fields = {name: values[0] for name, values in fields_of(visitor.get(self.path), "#work").items()}

    def _send(self, path, code, **fields):
        self.fields |= {"code": code, "turn": int(self.fields["turn"]) + 1}
        return self.visitor.client.post(path, data=self.fields | fields, headers=JSON)

    def save(self, code):
        response = self._send("/drafts", code)
        self.fields |= {name: response.json[name] for name in ("seen", "pass") if name in response.json}
        return response

    def press(self, action, code):
        return self._send(self.path, code, action=action, request_key=f"press {self.fields['turn']}")


class Exam:
    """A sitting of 30 minutes, in which the last submission counts."""

    def __init__(self, school, **terms):
        self.school = school
        self.terms = {"minutes": "30", "keeps": "last", "title": "Épreuve"} | terms
        self.id = school.assign("sitting", **self.terms)
        self.page, self.students_page = f"/assignments/{self.id}/sitting", f"/sittings/{self.id}"

    @property
    def row(self):
        return next(sitting for sitting in self.school.rows(Sitting) if sitting.assignment_id == self.id)

    def seat(self, student):
        return next(
            seat for seat in self.school.rows(Seat) if (seat.assignment_id, seat.user_id) == (self.id, student.id)
        )

    def page_of(self, student):
        return f"{self.page}/students/{student.id}"

    def act(self, action, student=None, **fields):
        """The teacher acts on the sitting, or on one student."""
        response = self.school.teacher.insist(self.page_of(student) if student else self.page, action=action, **fields)
        assert response.status_code == 200, response.text
        return response

    def start(self, *students):
        """These students join at once."""
        self.act("start")
        for student in students:
            self.join(student)
        return self

    def join(self, student):
        return student.post(self.students_page, action="join", room_code=self.row.room_code)

    def move(self, new_browser):
        new_browser.post(self.students_page, action="ask")
        button = BeautifulSoup(self.school.teacher.get(self.page).text, "html.parser").select_one("[value^=move]")
        return self.act("student", choice=button["value"])

    def clock(self, student):
        return student.get(f"{self.students_page}/clock").json

    def meet_deadlines(self):
        site = self.school.site
        with site.database() as db:
            timed_work.meet_deadlines(db, site.catalogue, site.queue, site.arrivals.stored_until())

    def let_pass(self, minutes):
        """Moves the clock on, and lets the server hand in and grade what is then due."""
        self.school.let_pass(minutes)
        self.meet_deadlines()
        self.school.until_graded()

    def handed_in(self, student):
        with self.school.site.database() as db:
            own = db.query(Submission).filter_by(user_id=student.id, assignment_id=self.id).order_by(Submission.id)
            return [submission.code for submission in own]

    def log(self):
        return [event.kind for event in sorted(self.school.rows(SittingEvent), key=lambda event: event.id)]


def on_another_computer(school, student, username="lea.martin"):
    visitor = school.visitor()
    visitor.id = student.id
    visitor.log_in(username)
    return visitor
