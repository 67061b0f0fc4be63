"""Drives a sitting and the marking through the product's pages, and reads them in the model's words."""

import csv
import io
import re
from collections import Counter
from decimal import Decimal

from bs4 import BeautifulSoup
from openpyxl import load_workbook
from sqlalchemy import select
from sqlalchemy.orm import undefer

from grader.classroom import rights
from grader.classroom.marks import checkpoints
from grader.classroom.work import workspace
from grader.exercise import paper as papers
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.store.sittings import LateText
from grader.store.work import Submission
from tests.hand_marking import WORDING
from tests.histories.exams.marking import CHECKPOINT, WRITTEN, Paper
from tests.histories.exams.model import CLASS, HOMEWORK
from tests.histories.model import NEVER, STARTER
from tests.histories.product import Product, accepted, cases_of, typed_time
from tests.school import fields_of, is_question
from tests.sittings import Editor, Exam, on_another_computer
from tests.support import write_exercise

ANSWER_FIELD = f"answer:{WRITTEN}"
A_DAY = 24 * 3600


def paper_in(packed):
    unpacked = papers.Paper.unpacked(packed)
    return unpacked.main, unpacked.answers.get(WRITTEN, "")


def select_texts(page, selector):
    return [" ".join(found.get_text(" ").split()) for found in BeautifulSoup(page.text, "html.parser").select(selector)]


def read_cell(text):
    """Returns the number that a cell starts with, or else its words, or None if it is empty."""
    number = re.match(r"\d+([.,]\d+)?", text)
    return Decimal(number[0].replace(",", ".")) if number else text or None


class ExamProduct(Product):
    def __init__(self, school, model):
        super().__init__(school, model)
        self.teacher = school.teacher = self.teacher_of[CLASS]
        school.group = self.classes[CLASS]
        self.computers, self.tokens, self.editors = {}, {}, {}
        self._set_homework(model.homework)
        self._set_sitting(model.sitting)

    def publish(self, slug, revision):
        cases, prompt = cases_of(revision.sections), "# Double\n\nWrite `f`.\n"
        if WRITTEN in revision.questions:
            rubric = [(f"Item {number}", points) for number, points in enumerate(revision.rubric, 1)]
            cases += f'ask_text("{WRITTEN}", points={revision.questions[WRITTEN]}, rubric={rubric})\n'
        if CHECKPOINT in revision.questions:
            cases += f'checkpoint("{CHECKPOINT}", points={revision.questions[CHECKPOINT]})\n'
        for name in revision.questions:
            prompt += f"\n{WORDING[name]}\n\n{{{{ {name} }}}}\n"
        write_exercise(self.school.exercises / slug, cases=cases, starter_py=STARTER.code, prompt_md=prompt)
        assert not self.school.site.catalogue.read_folders().problems

    def _terms_of(self, assignment):
        terms = {f"weight:{slug}": weight for slug, weight in assignment.weights.items()}
        keeps = "last" if assignment.keeps_last else "best"
        return terms | {
            "title": assignment.title,
            "slugs": assignment.weights,
            "out_of": assignment.out_of,
            "keeps": keeps,
        }

    def _set_homework(self, homework):
        times = {"due": typed_time(homework.deadline), "late_until": typed_time(A_DAY)}
        penalty = {"late": "on", "late_penalty": homework.late_penalty}
        self.assignment_ids[homework] = self.school.assign(**self._terms_of(homework), **times, **penalty)

    def _set_sitting(self, sitting):
        boxes = {name: "on" for name in ("holds_scores", "draws_subject") if getattr(sitting, name)}
        max_attempts = "" if sitting.max_attempts == NEVER else sitting.max_attempts
        terms = self._terms_of(sitting)
        self.exam = Exam(self.school, minutes=sitting.minutes, max_attempts=max_attempts, **terms, **boxes)
        self.assignment_ids[sitting] = self.exam.id

    def enrol(self, student, class_name):
        """Each student is logged in on two computers, and is known to Moodle by their last name."""
        super().enrol(student, class_name)
        first_name, last_name = student.split()
        names = {"first_name": first_name, "last_name": last_name, "moodle_id": last_name}
        self.post_to_student(class_name, student, action="rename", **names)
        second = on_another_computer(self.school, self.students[student], f"{first_name}.{last_name}".lower())
        self.computers[student] = [self.students[student], second]

    def issue_token(self, student):
        self.tokens[student] = self.students[student].token()

    # Supervising. Each action returns whether it was done.

    def act(self, action, student=None, /, **fields):
        path = self.exam.page_of(self.students[student]) if student else self.exam.page
        page = self.teacher.post(path, follow=False, action=action, **fields)
        if is_question(page):
            page = self.teacher.agree(page)
            return page.status_code == 200
        assert page.status_code in (302, 422), page.status_code
        return page.status_code == 302

    def form_to_add_time(self, student):
        page = self.teacher.get(self.exam.page_of(self.students[student]) if student else self.exam.page)
        return {"seen": fields_of(page, "[value=add_time]")["seen"]}

    def give_a_third(self, student):
        return self.act("student", choice=f"third:{self.students[student].id}")

    def answer_move(self, student, is_allowed):
        start = f"{'move' if is_allowed else 'stay'}:{self.students[student].id}:"
        button = BeautifulSoup(self.teacher.get(self.exam.page).text, "html.parser").select_one(f'[value^="{start}"]')
        return button is not None and self.act("student", choice=button["value"])

    def accept(self, text, position):
        """`position` is the text's place among all that came late."""
        row = sorted(self.school.rows(LateText), key=lambda row: row.id)[position]
        return self.act("accept", text.student, text=row.id)

    def flags_late_text(self, student):
        return (
            f'{self.exam.page_of(self.students[student])}#work">A text arrived late'
            in self.teacher.get(self.exam.page).text
        )

    # Marking. Each returns the answer, which may be a question.

    def _marking_path(self, assignment, student, slug, question):
        return f"/assignments/{self.assignment_ids[assignment]}/marking/{slug}/{question}/{self.students[student].id}"

    def mark(self, assignment, place, **boxes):
        """Empties the form of an answer, fills it with these fields, and saves it."""
        path = self._marking_path(assignment, *place)
        seen = fields_of(self.teacher.get(path), "#marking")["seen"]
        return self._post(CLASS, path, action="mark", seen=seen, **boxes)

    def change_rubric(self, assignment, place, changes):
        path = self._marking_path(assignment, *place)
        return self._post(CLASS, path, **fields_of(self.teacher.get(path), '[name="text:new"]') | changes)

    def settle_checkpoints(self, assignment, with_points):
        path = f"/assignments/{self.assignment_ids[assignment]}"
        return self._post(CLASS, path, action="settle_checkpoints", give="all" if with_points else "nothing")

    def validate(self, assignment, student, slug):
        """Does what the queue of calls does."""
        with self.school.site.database() as db:
            teacher, user = db.get_one(User, self.teacher.id), db.get_one(User, self.students[student].id)
            row = db.get_one(Assignment, self.assignment_ids[assignment])
            checkpoints.validate(db, teacher, row, user, slug, CHECKPOINT)

    # What students do

    def post_to_sitting(self, student, computer, action, path="", **fields):
        visitor = self.computers[student][computer]
        page = visitor.post(self.exam.students_page + path, follow=False, action=action, **fields)
        assert page.status_code in (302, 422), page.status_code

    def subject_of(self, student):
        return self.exam.seat(self.students[student]).slug

    def open_editor(self, student, computer, slug):
        """Returns the paper that it shows."""
        editor = self.editors[student, computer, slug] = Editor(self.computers[student][computer], slug)
        answers = select_texts(editor.visitor.get(editor.path), f'[name="{ANSWER_FIELD}"]')  # It is outside the form.
        return Paper(editor.fields["code"], "".join(answers))

    def send(self, page, paper, button=None):
        """Saves as the script does, or presses a button. Returns whether the server says that it has the text."""
        editor = self.editors[page.student, page.computer, page.slug]
        editor.fields[ANSWER_FIELD] = paper.answer
        seen_before = editor.fields["seen"]
        response = editor.press(button, paper.code) if button else editor.save(paper.code)
        assert response.status_code in (200, 403, 404, 409, 422), response.text
        if "draft" in response.json:
            editor.fields["seen"] = response.json["draft"]["seen"]
        return editor.fields["seen"] != seen_before

    def submit_homework(self, student, paper):
        fields = {ANSWER_FIELD: paper.answer, "follow": False}
        page = self.students[student].submit(paper.code, HOMEWORK, **fields)
        assert page.status_code in (302, 403), page.status_code

    # What the product says

    def _rows_with_code(self, table):
        with self.school.site.database() as db:
            return list(db.scalars(select(table).options(undefer(table.code)).order_by(table.id)))

    def submissions(self):
        """Returns the code, the answer and the score of each, oldest first, by student and slug."""
        names, histories = self._names(), {}
        for row in self._rows_with_code(Submission):
            history = histories.setdefault((names[row.user_id], row.slug), [])
            history.append((*paper_in(row.code), round(row.score, 6)))
        return histories

    def late_texts(self):
        names = self._names()
        rows = self._rows_with_code(LateText)
        return [(names[row.user_id], row.slug, *paper_in(row.code), row.accepted_at is not None) for row in rows]

    def logged_events(self):
        return Counter(str(kind) for kind in self.exam.log())

    def clock(self, student, computer):
        clock = self.exam.clock(self.computers[student][computer])
        return clock["standing"], round(clock["seconds"])

    def _rights_in(self, db, user, slug):
        """These hold whatever the computer."""
        situation = workspace.situation_of(db, user, slug)
        is_open = rights.may_open_exercise(situation)
        return {"exercise": is_open, "solution": is_open and rights.may_see_solution(situation, None)}

    def opens(self, student, computer, path):
        return self.computers[student][computer].get(path, follow_redirects=False).status_code == 200

    def ask_api(self, student, path):
        """Returns None for a refusal."""
        headers = {"Authorization": f"Bearer {self.tokens[student]}"}
        response = self.school.visitor().get(f"/api/v1{path}", headers=headers)
        return response.json if response.status_code == 200 else None

    def last_submission_id(self, student, slug):
        rows = self.school.rows(Submission)
        return max(row.id for row in rows if (row.user_id, row.slug) == (self.students[student].id, slug))

    def shows_marking(self, student, computer, submission_id):
        page = self.computers[student][computer].get(f"/submissions/{submission_id}")
        return bool(select_texts(page, "#hand-marks h3"))

    def mark_at_home(self, student, assignment):
        selector = f"#assignment-{self.assignment_ids[assignment]} h2 .badge"
        [badge] = select_texts(self.students[student].get("/"), selector)
        return read_cell(badge)

    # The ways out. Each returns a row for each student, with a cell for each assignment.

    def _marks_page(self, ending=""):
        return accepted(self.teacher.get(f"/classes/{self.classes[CLASS].id}/marks{ending}"))

    def gradebook(self):
        """Each row ends with a mean, and a last row has those of the assignments."""
        rows = BeautifulSoup(self._marks_page().text, "html.parser").select("tbody tr, tfoot tr")
        return [[read_cell((cell.a or cell).get_text().strip()) for cell in row.select("td")] for row in rows]

    def workbook(self):
        sheet = load_workbook(io.BytesIO(self._marks_page("/xlsx").data)).active
        rows = sheet.iter_rows(min_row=2, min_col=3, values_only=True)
        return [[None if cell is None else read_cell(str(cell)) for cell in row] for row in rows]

    def _csv(self, ending, delimiter, name_columns):
        _headings, *rows = csv.reader(self._marks_page(ending).text.splitlines(), delimiter=delimiter)
        return [[read_cell(cell) for cell in row[name_columns:]] for row in rows]

    def excel_csv(self):
        return self._csv("/excel", ";", name_columns=2)

    def moodle_csv(self):
        return self._csv("/moodle", ",", name_columns=1)

    def pronote(self, assignment):
        """Returns the column, and the students whom the page names as waiting."""
        page = self.teacher.get(f"/assignments/{self.assignment_ids[assignment]}/pronote")
        column = re.search(r'<textarea id="column"[^>]*>\n(.*?)</textarea>', page.text, re.DOTALL)[1]
        notice = " ".join(select_texts(page, "#waiting-marks"))
        return [read_cell(line) for line in column.splitlines()], [name for name in self.students if name in notice]
