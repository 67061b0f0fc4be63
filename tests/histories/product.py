"""Drives the real product through its pages, and reads its marks and rights in the model's words."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from grader.classroom import rights
from grader.classroom.marks import exports
from grader.classroom.work import workspace
from grader.jobs import timed_work
from grader.store.assignments import Assignment, MarkChange
from grader.store.people import Group, User
from grader.store.work import Regrade, RegradeItem, State, Submission
from tests.histories.model import FREE_PRACTICE, NEVER, STARTER, Program
from tests.school import ShiftedClock, fields_of, words
from tests.support import until, write_exercise

START = datetime(2030, 1, 14, 7, tzinfo=UTC)


class StoppedClock(datetime):
    """It moves only by `school.let_pass`, so a slow machine plays the same history as a fast one."""

    @classmethod
    def now(cls, zone=None):
        return (START + ShiftedClock.shift).astimezone(zone)


def typed_time(seconds):
    if seconds == NEVER:
        return ""
    return (START + timedelta(seconds=seconds)).astimezone(ZoneInfo("Europe/Paris")).strftime("%Y-%m-%dT%H:%M")


def time_of(submission):
    return round((submission.received_at - START).total_seconds())


def write_program(passes, comment):
    """Section n of each exercise asks for the double of n."""
    right = [n for n, ok in enumerate(passes) if ok]
    return Program(f"def f(n):  # {comment}\n    return 2 * n if n in {right} else -1\n", passes)


def cases_of(section_points):
    return "".join(
        f'section("Part {n}", points={points})\n{"hide" if n else "show"}("f(n)", n={n})\n'
        for n, points in enumerate(section_points)
    )


def accepted(page):
    assert page.status_code in (200, 302), words(page)
    return page


class Product:
    """The real school, with the same names for things as the model."""

    def __init__(self, school, model):
        self.school = school
        self.students, self.assignment_ids = {}, {}
        self.teachers, self.classes, self.teacher_of, self.group_ids = {}, {}, {}, {}
        for slug, revision in model.revisions.items():
            self.publish(slug, revision)
        for name, school_class in model.classes.items():
            self._create_class(name, school_class)

    def _create_class(self, name, school_class):
        if school_class.teacher not in self.teachers:
            self.teachers[school_class.teacher] = self.school.new_teacher(school_class.teacher)
        self.teacher_of[name] = self.teachers[school_class.teacher]
        self.classes[name] = self.school.new_class(self.teacher_of[name], name)
        if not school_class.offers_free_practice:
            self.post_to_class(name, "settings", action="save", name=name, zone="Europe/Paris")
        self.post_to_class(name, "groups", action="create", name="Group")
        self.group_ids[name] = self.school.last(Group).id

    # What teachers do. Each returns the answer, which may be a question.

    def _post(self, class_name, path, /, **fields):
        return accepted(self.teacher_of[class_name].post(path, follow=False, **fields))

    def post_to_class(self, class_name, page, /, **fields):
        return self._post(class_name, f"/classes/{self.classes[class_name].id}/{page}", **fields)

    def post_to_student(self, class_name, student, **fields):
        path = f"/students/{self.students[student].id}?class={self.classes[class_name].id}"
        return self._post(class_name, path, **fields)

    def post_to_mark(self, assignment, student, **fields):
        path = f"/assignments/{self.assignment_ids[assignment]}/students/{self.students[student].id}"
        return self._post(assignment.class_name, path, **fields)

    def post_to_settings(self, assignment, **fields):
        return self._post(assignment.class_name, f"/assignments/{self.assignment_ids[assignment]}/settings", **fields)

    def agree(self, class_name, question):
        accepted(self.teacher_of[class_name].agree(question))

    def assign(self, assignment):
        fields = {
            "title": assignment.title,
            "out_of": assignment.out_of,
            "opens_at": typed_time(assignment.opens_at),
            "deadline": typed_time(assignment.deadline),
            "late_until": typed_time(assignment.late_until),
            "max_attempts": "" if assignment.max_attempts == NEVER else assignment.max_attempts,
            "keeps": "last" if assignment.keeps_last else "best",
            "solution": assignment.solution,
            "hidden_cases": "closed" if assignment.is_marked else "always",
            "remarks": "never",
        }
        for slug, weight in assignment.weights.items():
            fields |= {f"use:{slug}": "on", f"weight:{slug}": weight}
        if assignment.late_penalty is not None:
            fields |= {"late": "on", "late_penalty": assignment.late_penalty}
        if assignment.grades_drafts:
            fields["grades_drafts"] = "on"
        if assignment.audience == "group":
            fields[f"group:{self.group_ids[assignment.class_name]}"] = "on"
        fields |= {f"student:{self.students[student].id}": "on" for student in assignment.chosen}
        kind = "marked" if assignment.is_marked else "practice"
        return self.post_to_class(assignment.class_name, f"assign/{kind}", **fields)

    def note_new_assignment(self, assignment):
        self.assignment_ids[assignment] = self.school.last(Assignment).id

    def change_deadline(self, assignment, deadline, late_until):
        """Sends the rest of the form as the page fills it in, as a teacher would."""
        page = self.teacher_of[assignment.class_name].get(f"/assignments/{self.assignment_ids[assignment]}/settings")
        changed = {"action": "save", "deadline": typed_time(deadline), "late_until": typed_time(late_until)}
        return self.post_to_settings(assignment, **fields_of(page, "[name=deadline]") | changed)

    def set_in_group(self, class_name, student, is_member):
        box = {"member" if is_member else "was_member": f"{self.group_ids[class_name]}:{self.students[student].id}"}
        return self.post_to_class(class_name, "groups", action="members", **box)

    def publish(self, slug, revision):
        write_exercise(self.school.exercises / slug, cases=cases_of(revision), starter_py=STARTER.code)
        assert not self.school.site.catalogue.read_folders().problems

    def regrade(self, class_name, slug):
        page = self.teacher_of[class_name].post(f"/classes/{self.classes[class_name].id}/regrades", slug=slug)
        if "there is nothing to redo" in page.text:
            return page
        until(lambda: all(item.state is not State.PENDING for item in self.school.rows(RegradeItem)))
        return self._post(class_name, f"/regrades/{self.school.last(Regrade).id}", action="apply")

    # What students and the server do

    def enrol(self, student, class_name):
        self.students[student] = self.school.new_student(student, self.classes[class_name])

    def join(self, student, class_name):
        accepted(self.students[student].post("/join", follow=False, code=self.classes[class_name].join_code))

    def log_in(self, student):
        """Returns whether the student gets in."""
        visitor = self.students[student]
        visitor.client.delete_cookie("grader")
        return visitor.log_in(student.lower().replace(" ", ".")).status_code == 200

    def _id_of(self, assignment):
        return 0 if assignment is FREE_PRACTICE else self.assignment_ids[assignment]

    def press(self, button, student, slug, assignment, program):
        fields = {"assignment": self._id_of(assignment), "follow": False}
        page = self.students[student].submit(program.code, slug, button, **fields)
        assert page.status_code in (302, 404, 422), words(page)

    def type_draft(self, student, slug, assignment, program):
        visitor = self.students[student]
        draft_pass = visitor.hidden(f"/exercises/{slug}?assignment={self._id_of(assignment)}", "pass")
        assert visitor.client.post("/drafts", data={"pass": draft_pass, "code": program.code}).status_code == 200

    def meet_deadlines(self):
        site = self.school.site
        with site.database() as db:
            timed_work.meet_deadlines(db, site.catalogue, site.queue, site.arrivals.stored_until())
        self.school.until_graded()

    # What the product says. A submission is known by its time, since each step has its own.

    def _names(self):
        return {visitor.id: name for name, visitor in self.students.items()}

    def submissions(self):
        names, titles = self._names(), {row_id: work.title for work, row_id in self.assignment_ids.items()}
        return sorted(
            (time_of(row), names[row.user_id], row.slug, titles.get(row.assignment_id), round(row.score, 6))
            for row in self.school.rows(Submission)
        )

    def marks(self):
        cells = {}
        with self.school.site.database() as db:
            for class_name, school_class in self.classes.items():
                book = exports.gradebook(db, school_class.id)
                for student in book.students:
                    for assignment, mark in zip(book.assignments, book.of_student(student), strict=True):
                        shown = mark.label.en if mark.value is None else mark.value
                        cells[class_name, assignment.title, student.name] = shown
        return cells

    def log_lines(self):
        """Counts the lines of the logs, by class and student."""
        classes = {school_class.id: name for name, school_class in self.classes.items()}
        return Counter((classes[line.class_id], line.user.name) for line in self.school.rows(MarkChange))

    def rights_of(self, student, slugs):
        """Returns None for a student who may not log in."""
        with self.school.site.database() as db:
            user = db.get_one(User, self.students[student].id)
            return {slug: self._rights_in(db, user, slug) for slug in slugs} if rights.may_log_in(user) else None

    def _rights_in(self, db, user, slug):
        situation = workspace.situation_of(db, user, slug)
        places = {assignment.title for assignment in rights.assignments_to_work_in(situation)}
        if rights.may_practise_freely(situation):
            places.add(FREE_PRACTICE)
        return {
            "places": places,
            "solution": bool(places) and rights.may_see_solution(situation, None),
            "own work": {time_of(row) for row in situation.submissions if rights.may_see_own_work(situation, row)},
            "hidden cases": rights.may_see_hidden_case(situation),
        }

    def seen_by_teacher(self, teacher):
        with self.school.site.database() as db:
            class_ids = rights.ids_of_classes_taught(db.get_one(User, self.teachers[teacher].id))
            return {
                time_of(row) for row in db.scalars(select(Submission).where(rights.is_work_of(class_ids, Submission)))
            }

    def opens_submission(self, person, time):
        row = next(row for row in self.school.rows(Submission) if time_of(row) == time)
        return (self.students | self.teachers)[person].get(f"/submissions/{row.id}").status_code == 200

    def opens_solution(self, student, slug):
        return "<h2>A solution</h2>" in self.students[student].get(f"/exercises/{slug}/solution").text
