"""The history of one class with a sitting and some homework, and what is compared after each step."""

from collections import Counter

from tests.histories.exams import states
from tests.histories.exams.marking import NOT_HANDED_IN, WAITING, Paper, mean
from tests.histories.exams.marking_steps import REVISIONS, MarkingSteps
from tests.histories.exams.model import CLASS, HOMEWORK, SUBJECTS, Homework, Model
from tests.histories.exams.product import ExamProduct
from tests.histories.exams.sitting import Sitting
from tests.histories.exams.sitting_steps import COMPUTERS, SittingSteps
from tests.histories.model import MINUTE, NEVER, SchoolClass
from tests.histories.player import NothingToChooseError, Player, has_value
from tests.histories.product import write_program

# How often each kind of step is taken, among those that can be. Each is a method of `ExamHistory`.
WEIGHTS = {
    "start": 30,
    "join": 40,
    "type_draft": 36,
    "submit": 14,
    "let_time_pass": 12,
    "give_extra_time": 5,
    "pause": 5,
    "resume": 20,
    "add_time": 3,
    "stop": 3,
    "end": 3,
    "finish": 6,
    "reopen": 5,
    "release": 14,
    "ask_to_move": 5,
    "answer_move": 25,
    "accept_late_text": 8,
    "enrol": 1,
    "submit_homework": 8,
    "mark_answer": 18,
    "take_marking_back": 2,
    "change_rubric": 5,
    "validate_checkpoint": 3,
    "settle_checkpoints": 9,
    "override": 2,
    "edit_exercise": 3,
    "regrade": 12,
    "look_around": 9,
    "export": 4,
}
FIRST_STUDENTS, MAX_STUDENTS = 3, 4
# There are few, so that a student often comes back to one that was marked.
ANSWERS = ["", "It adds n to n.", "It adds n to n.", "It multiplies."]
REST_OF_THE_SITE = ["/", "/scratch", "/account", "/join", f"/exercises/{HOMEWORK}"]


class ExamHistory(SittingSteps, MarkingSteps, Player):
    """The server looks at the bells only after each step, so a step may come just before it does."""

    weights = WEIGHTS
    length = 90

    def begin(self):
        self.model = None
        # The editors that are open, by student, computer and slug.
        self.pages = {}
        self.refused_codes = Counter()
        self.last_expected = {}

    def before_step(self):
        """The settings are drawn like any step, and the dice are first thrown now."""
        if not self.model:
            self.set_the_work()

    def set_the_work(self):
        revisions = {slug: self.pick(REVISIONS[:3]) for slug in (*SUBJECTS, HOMEWORK)}

        def terms(title, slugs):
            return {
                "title": title,
                "class_name": CLASS,
                "weights": {slug: self.pick([1, 2, 3]) for slug in slugs},
                "out_of": self.pick([20, 15]),
                "keeps_last": self.chance(0.6),
                "revisions": {slug: revisions[slug] for slug in slugs},
            }

        draws_subject = self.chance(0.4)
        slugs = SUBJECTS if draws_subject or self.chance(0.5) else SUBJECTS[:1]
        homework = Homework(**terms("Homework", [HOMEWORK]), deadline=self.pick([0, 4]) * MINUTE, late_penalty=25)
        sitting = Sitting(
            **terms("Exam", slugs),
            minutes=self.pick([3, 4]),
            holds_scores=self.chance(0.8),
            draws_subject=draws_subject,
            max_attempts=self.pick([NEVER, 1]),
        )
        self.model = Model({CLASS: SchoolClass("Odile Prof", True)}, revisions, homework, sitting)
        self.tell(f"{homework} and {sitting} are set")
        self.product = ExamProduct(self.school, self.model)
        for _ in range(FIRST_STUDENTS):
            self.product.issue_token(self.add_student())

    def move_clock(self, seconds):
        if self.model:
            super().move_clock(seconds)
            self.sitting.let_pass(seconds)

    def meet_deadlines(self):
        for draft in self.sitting.drafts_due():
            if reason := self.sitting.reason_to_pass_over(*draft):
                self.coverage[f"a draft at the bell that {reason}"] += 1
        super().meet_deadlines()

    def states_reached(self):
        return states.reached(self.model)

    def count(self, conditions):
        self.coverage.update(name for name, holds in conditions.items() if holds)

    def all_marks(self):
        return self.model.marks()

    # Comparisons after each step

    def compare_marks(self):
        histories = {}
        for assignment in self.model.assignments:
            for work in assignment.submissions:
                score = assignment.points_of_cases(work) / assignment.revisions[work.slug].points
                history = histories.setdefault((work.student, work.slug), [])
                history.append((work.paper.code, work.paper.answer, round(score, 6)))
        stored = self.product.submissions()
        for place in sorted(stored | histories):
            self.require_same(f"submissions of {place}", stored.get(place), histories.get(place))
        self.require_same_items("marks", self.product.marks().items(), self.model.marks().items())
        late_texts = [
            (text.student, text.slug, text.paper.code, text.paper.answer, text.is_accepted)
            for text in self.sitting.late_texts
        ]
        self.require_same("late texts", self.product.late_texts(), late_texts)

    def expected_rights(self, student):
        sitting = self.sitting
        expected = {HOMEWORK: {"exercise": not sitting.confines(student), "solution": False}}
        for slug in sitting.weights:
            is_open = any(sitting.opens_subject(student, computer, slug) for computer in COMPUTERS)
            expected[slug] = {"exercise": is_open, "solution": sitting.shows_solution(student, slug)}
        return expected

    def compare_rights(self):
        """To save time, a student whose standing and rights have not changed is looked at only in their turn."""
        students = self.model.students
        for student in students:
            standings = [self.sitting.standing(student, computer) for computer in COMPUTERS]
            expected = self.expected_rights(student)
            has_changed = self.last_expected.get(student) != (standings, expected)
            self.last_expected[student] = (standings, expected)
            if not has_changed and student != students[self.steps % len(students)]:
                continue
            seat = self.sitting.seats.get(student)
            for computer, standing in enumerate(standings):
                clock = (standing, seat.seconds_left if seat else 0)
                self.require_same(f"clock of {student} on {computer}", self.product.clock(student, computer), clock)
            self.require_same(f"rights of {student}", self.product.rights_of(student, expected), expected)
        self.compare_log()

    def compare_log(self):
        logged, sitting = self.product.logged_events(), self.sitting
        expected = {
            "joined": sum(seat.has_joined for seat in sitting.seats.values()),
            "handed_in": sum(work.is_by_bell for work in sitting.submissions),
            "text_accepted": sum(work.is_accepted_text for work in sitting.submissions),
        }
        self.require_same("log of the sitting", {kind: logged[kind] for kind in expected}, expected)

    # Comparisons on the pages themselves, which are too slow for each step

    def look_around(self):
        sitting = self.sitting
        student = self.pick(
            self.model.students, lambda student: any(work.student == student for work in sitting.submissions)
        )
        computer = self.pick(COMPUTERS)
        self.tell(f"{student} looks around on computer {computer}")
        is_free = not sitting.confines(student)
        expected = dict.fromkeys(REST_OF_THE_SITE, is_free)
        for slug in sitting.weights:
            expected[f"/exercises/{slug}"] = sitting.opens_subject(student, computer, slug)
            expected[f"/exercises/{slug}/solution"] = sitting.shows_solution(student, slug)
        if self.model.homework.counted(student, HOMEWORK):
            expected[f"/submissions/{self.product.last_submission_id(student, HOMEWORK)}"] = is_free
        for path, is_open in expected.items():
            self.require_same(f"page {path}", self.product.opens(student, computer, path), is_open)
        if student in self.product.tokens:
            self.require_same("the API", self.product.ask_api(student, "/exercises") is not None, is_free)
        if is_free and sitting.common:
            mark = "Score held back" if sitting.is_holding_scores else sitting.mark(student)
            self.require_same("mark on the home page", self.product.mark_at_home(student, sitting), mark)
            self.count({"a student sees that the score is held": sitting.is_holding_scores})
            self.count({"a student sees a released mark": sitting.is_released and mark != NOT_HANDED_IN})
        for slug in sitting.slugs_of(student):
            own = [work for work in sitting.submissions if (work.student, work.slug) == (student, slug)]
            if own and own[-1].counts:
                self.look_at_own_paper(student, computer, slug)
        self.coverage["the site is found open" if is_free else "the site is found closed"] += 1

    def look_at_own_paper(self, student, computer, slug):
        sitting = self.sitting
        submission_id = self.product.last_submission_id(student, slug)
        path = f"/submissions/{submission_id}"
        is_open = sitting.opens_subject(student, computer, slug)
        self.require_same("own paper", self.product.opens(student, computer, path), is_open)
        is_returned = sitting.is_over and not sitting.is_holding_scores
        self.require_same("own marking", self.product.shows_marking(student, computer, submission_id), is_returned)
        if student in self.product.tokens:
            result = self.product.ask_api(student, path)
            self.require_same("own paper in the API", result is not None, sitting.is_over)
            self.require_same("own score in the API", bool(result) and result["score"] is not None, is_returned)

    def export(self):
        students, assignments = self.model.students, self.model.assignments
        if not any(assignment.submissions for assignment in assignments):
            raise NothingToChooseError
        self.tell("the teacher reads the gradebook, and exports it")
        rows = [[assignment.mark(student) for assignment in assignments] for student in students]
        with_means = [
            [*row, mean([assignment.exact_mark(student) for assignment in assignments], 20)]
            for student, row in zip(students, rows, strict=True)
        ]
        means = [mean([work.exact_mark(student) for student in students], work.out_of) for work in assignments]
        self.require_same("gradebook", self.product.gradebook(), [*with_means, [*means, None]])
        with_words = [[None if mark == NOT_HANDED_IN else mark for mark in row] for row in rows]
        self.require_same("workbook", self.product.workbook(), with_words)
        self.require_same("CSV for Excel", self.product.excel_csv(), with_words)
        self.require_same("CSV for Moodle", self.product.moodle_csv(), [only_values(row) for row in rows])
        for assignment in assignments:
            marks = [assignment.mark(student, out_of=20) for student in students]
            waiting = [student for student in students if assignment.mark(student) == WAITING]
            self.require_same("column for Pronote", self.product.pronote(assignment), (only_values(marks), waiting))
            self.count({"a waiting mark is exported beside a value": waiting and any(map(has_value, marks))})

    # Steps outside the sitting

    def add_student(self):
        student = f"Pupil N{len(self.model.students)}"
        self.product.enrol(student, CLASS)
        self.model.students.append(student)
        self.sitting.seat_newcomer(student)
        return student

    def enrol(self):
        if len(self.model.students) >= MAX_STUDENTS:
            raise NothingToChooseError
        self.count({"a student enrolled during the sitting": self.sitting.running})
        self.tell(f"{self.add_student()} is new")

    def new_paper(self):
        program = write_program(tuple(self.chance(0.6) for _ in REVISIONS[0].sections), f"step {self.steps}")
        return Paper(program.code, self.pick(ANSWERS), program.passes)

    def submit_homework(self):
        homework = self.model.homework
        student = self.pick(self.model.students, lambda student: homework.counted(student, HOMEWORK))
        if self.sitting.confines(student) and self.chance(0.8):
            raise NothingToChooseError
        paper = self.new_paper()
        self.tell(f"{student} submits {paper} as homework")
        self.product.submit_homework(student, paper)
        if self.sitting.confines(student):
            self.coverage["refused: homework"] += 1
        else:
            homework.submit(student, paper, self.model.now)


def only_values(marks):
    return [mark if has_value(mark) else None for mark in marks]
