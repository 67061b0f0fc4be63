"""The steps of a school's history, and what is compared after each."""

from decimal import Decimal
from functools import partial

from tests.histories import states
from tests.histories.model import (
    ACTIVE,
    ARCHIVED,
    CLOSED,
    EMPTY,
    FREE_PRACTICE,
    MINUTE,
    MOVED,
    NEVER,
    STARTER,
    Assignment,
    Model,
    SchoolClass,
    made_for,
)
from tests.histories.player import NothingToChooseError, Player
from tests.histories.product import Product, write_program

# How often each kind of step is taken. Each is a method of `History`.
WEIGHTS = {
    "submit": 20,
    "save_draft": 9,
    "let_time_pass": 14,
    "assign": 6,
    "extend": 7,
    "change_deadline": 6,
    "practise": 3,
    "override": 3,
    "move": 4,
    "join": 2,
    "regroup": 1,
    "archive_or_restore": 2,
    "merge": 2,
    "edit_exercise": 3,
    "regrade": 6,
    "remove_assignment": 2,
    "erase": 2,
    "enrol": 4,
    "look_around": 3,
}
SLUGS = ("double", "twice")
REVISIONS = [(1, 1, 1), (1, 2, 5), (4, 2, 1)]
# Odile teaches A and B, so she can move students between them. Marc teaches C.
ODILE, MARC = "Odile Prof", "Marc Prof"
MAX_STUDENTS = MAX_ASSIGNMENTS = 4


def title_of(assignment):
    return assignment.title if assignment else FREE_PRACTICE


class History(Player):
    """A history of three classes, with their assignments, students and exercises."""

    weights = WEIGHTS
    length = 60

    def begin(self):
        classes = {"A": SchoolClass(ODILE, True), "B": SchoolClass(ODILE, False), "C": SchoolClass(MARC, True)}
        self.model = Model(classes, dict.fromkeys(SLUGS, REVISIONS[0]))
        self.product = Product(self.school, self.model)
        for class_name in "AAB":
            self.add_student(class_name)

    def before_step(self):
        self.meet_deadlines()

    def states_reached(self):
        return states.reached(self.model)

    def all_marks(self):
        return self.model.marks(ACTIVE, ARCHIVED)

    # Comparisons

    def compare_marks(self):
        submissions = [
            (work.time, work.student, work.slug, title_of(work.assignment), round(float(work.score), 6))
            for work in self.model.submissions
        ]
        self.require_same_items("submissions", self.product.submissions(), submissions)
        self.require_same_items("marks", self.product.marks().items(), self.model.marks(ACTIVE).items())

    def compare_rights(self):
        for student in self.model.students:
            granted = self.product.rights_of(student, SLUGS)
            self.require_same(f"login of {student}", granted is not None, self.model.may_log_in(student))
            for slug in granted or ():
                for name, expected in self.expected_rights(student, slug).items():
                    self.require_same(f"rights of {student} in {slug}, {name}", granted[slug][name], expected)
        for teacher in (ODILE, MARC):
            expected = {work.time for work in self.model.seen_by_teacher(teacher)}
            self.require_same_items(f"work seen by {teacher}", self.product.seen_by_teacher(teacher), expected)

    def expected_rights(self, student, slug):
        expected = {
            "places": {title_of(place) for place in self.model.places(student, slug)},
            "solution": self.model.shows_solution(student, slug),
            "own work": {work.time for work in self.model.seen_by_author(student, slug)},
        }
        if self.model.sealing(student, slug):
            expected["hidden cases"] = False
        return expected

    # Choices

    def logged_in(self):
        return [student for student in self.model.students if self.model.may_log_in(student)]

    def workplaces(self):
        """Returns each (student, slug, assignment) that is allowed now."""
        return [
            (student, slug, place)
            for student in self.logged_in()
            for slug in SLUGS
            for place in self.model.places(student, slug)
        ]

    def pick_mark(self, prefer):
        """Returns an assignment and a student to whom it is given."""
        cells = [(work, student) for work in self.model.assignments for student in self.model.audience(work)]
        return self.pick(cells, lambda cell: prefer(*cell))

    def pick_enrolment(self, class_names, allowed_states, prefer=lambda class_name, student: False):
        pairs = [(name, who) for name in class_names for who in self.model.classes[name].students(*allowed_states)]
        return self.pick(pairs, lambda pair: prefer(*pair))

    def only_odiles_students(self):
        """She may not end an account that another teacher's class needs."""
        return [student for student in self.model.students if student not in self.model.classes["C"].enrolments]

    def odiles_class_of(self, student):
        return self.pick(name for name in "AB" if student in self.model.classes[name].students(ACTIVE, ARCHIVED))

    def work_in(self, assignment, student=None):
        works = [work for work in self.model.submissions if work.assignment is assignment]
        return [work for work in works if student in (None, work.student)]

    def new_program(self):
        return write_program(tuple(self.chance(0.6) for _ in REVISIONS[0]), f"step {self.steps}")

    def minutes_from_now(self, minutes):
        return (self.model.now // MINUTE + minutes) * MINUTE

    # Time

    def let_time_pass(self):
        """Goes to the next opening, deadline or close, or stops just short of it."""
        moments = [
            moment
            for assignment in self.model.assignments
            for student in self.model.audience(assignment)
            for moment in (assignment.opens_at, assignment.late_from(student), assignment.closed_from(student))
            if self.model.now < moment < NEVER
        ]
        if not moments:
            raise NothingToChooseError
        seconds = min(moments) - self.model.now
        if seconds > 30 and self.chance(0.2):
            seconds -= 30
        self.tell(f"{seconds} s pass")
        self.move_clock(seconds)

    # What students do

    def add_student(self, class_name):
        student = f"Pupil N{len(self.product.students):02}"
        self.product.enrol(student, class_name)
        self.model.students.append(student)
        self.model.classes[class_name].enrolments[student] = ACTIVE
        return student

    def enrol(self):
        if len(self.model.students) >= MAX_STUDENTS:
            raise NothingToChooseError
        class_name = self.pick("AAB")
        self.tell(f"{self.add_student(class_name)} is new in {class_name}")

    def join(self):
        student = self.pick(self.logged_in())
        class_name = self.pick(name for name, known in self.model.classes.items() if student not in known.enrolments)
        self.tell(f"{student} joins {class_name}")
        self.product.join(student, class_name)
        self.model.classes[class_name].enrolments[student] = ACTIVE

    def hand_in(self, student, slug, assignment):
        program = self.new_program()
        self.tell(f"{student} submits {program.passes} to {slug} in {title_of(assignment)}")
        self.product.press("submit", student, slug, assignment, program)
        if not self.model.submit(student, slug, assignment, program):
            is_allowed = assignment in self.model.places(student, slug)
            self.coverage["refused: no attempt left" if is_allowed else "refused: not open"] += 1

    def practise(self):
        self.hand_in(self.pick(self.logged_in()), self.pick(SLUGS), FREE_PRACTICE)

    def submit(self):
        if self.chance(0.1):  # As from an old tab, for work that may no longer be open.
            assignment = self.pick(self.model.assignments)
            self.hand_in(self.pick(self.logged_in()), self.pick(assignment.weights), assignment)
            return
        places = [(student, slug, assignment) for student, slug, assignment in self.workplaces() if assignment]
        if self.chance(0.4):
            self.hand_in(*self.pick(places, lambda place: made_for(self.model.submissions, *place)))
        else:
            self.hand_in(*self.pick(places, lambda place: place[2].period(place[0], self.model.now) != CLOSED))

    def save_draft(self):
        def may_be_handed_in(place):
            student, _slug, assignment = place
            return assignment.grades_drafts and assignment.period(student, self.model.now) != CLOSED

        place = self.pick((place for place in self.workplaces() if place[2]), may_be_handed_in)
        student, slug, assignment = place
        submitted = [work.program for work in made_for(self.model.submissions, *place)]
        program = self.new_program() if self.chance(0.75) else self.pick([EMPTY, STARTER, *submitted])
        self.tell(f"{student} types {program.code!r} for {slug} in {assignment.title}")
        if program is not EMPTY and self.chance(0.25):
            self.product.press("run", *place, program)
        else:
            self.product.type_draft(*place, program)
        self.model.save_draft(*place, program)

    def look_around(self):
        """Checks on the pages themselves the rights that are otherwise read from the functions behind them."""
        work = self.pick(self.model.submissions)
        student, slug = work.student, work.slug
        self.tell(f"everybody opens the submission made at {work.time} s")
        for teacher in (ODILE, MARC):
            is_seen = work in self.model.seen_by_teacher(teacher)
            self.require_same(f"page for {teacher}", self.product.opens_submission(teacher, work.time), is_seen)
        self.require_same("login page", self.product.log_in(student), self.model.may_log_in(student))
        if self.model.may_log_in(student):
            is_seen = work in self.model.seen_by_author(student, slug)
            self.require_same("page for its author", self.product.opens_submission(student, work.time), is_seen)
            is_shown = self.model.shows_solution(student, slug)
            self.require_same("solution's page", self.product.opens_solution(student, slug), is_shown)

    # What teachers do

    def new_assignment(self):
        class_name = self.pick(name for name in "AAABC" if self.model.classes[name].students(ACTIVE))
        is_marked = self.chance(0.6)
        audience = self.pick(["class", "class", "class", "class", "group", "chosen"])
        students = self.model.classes[class_name].students(ACTIVE)
        opens_at = self.minutes_from_now(self.pick([-1, 0, 0, 0, 2]))
        deadline = opens_at + self.pick([2, 3, 5]) * MINUTE if is_marked or self.chance(0.8) else NEVER
        late_penalty = self.pick([None, None, 0, 25, 33]) if deadline != NEVER else None
        has_late_end = late_penalty is not None and (is_marked or self.chance(0.7))
        solutions = ["closed", "closed", "never"] if is_marked else ["always", "solved", "solved", "never"]
        if not is_marked and deadline != NEVER and (late_penalty is None or has_late_end):
            solutions.append("closed")
        return Assignment(
            title=f"Work {self.steps}",
            class_name=class_name,
            is_marked=is_marked,
            weights={slug: self.pick([1, 2, 3]) for slug in self.pick([SLUGS[:1], SLUGS[:1], SLUGS[1:], SLUGS])},
            audience=audience,
            chosen={self.pick(students), self.pick(students)} if audience == "chosen" else set(),
            opens_at=opens_at,
            deadline=deadline,
            late_penalty=late_penalty,
            late_until=deadline + 3 * MINUTE if has_late_end else NEVER,
            max_attempts=self.pick([NEVER, 1, 2]),
            keeps_last=self.chance(0.4),
            grades_drafts=deadline != NEVER and self.chance(0.7),
            solution=self.pick(solutions),
            out_of=self.pick([20, 15]),
        )

    def assign(self):
        if len(self.model.assignments) >= MAX_ASSIGNMENTS:
            raise NothingToChooseError
        assignment = self.new_assignment()
        self.tell(f"{assignment} is set")
        with self.teachers_step("assigning", assignment.class_name, lambda: self.product.assign(assignment)):
            self.product.note_new_assignment(assignment)
            self.model.assign(assignment)

    def extend(self):
        def missed_the_deadline(assignment, student):
            return any(work.time >= assignment.late_from(student) for work in self.work_in(assignment, student))

        assignment, student = self.pick_mark(missed_the_deadline)
        minutes = self.pick([0, 2, 6, 12]) if assignment.deadline != NEVER else 0
        attempts = self.pick([0, 1]) if assignment.max_attempts != NEVER else 0
        self.tell(f"{student} gets {minutes} minutes and {attempts} attempts in {assignment.title}")
        fields = {"action": "extend", "time": minutes, "unit": "minutes", "attempts": attempts}
        send = partial(self.product.post_to_mark, assignment, student, **fields)
        with self.teachers_step("an extension", assignment.class_name, send):
            assignment.extra_minutes[student] = minutes
            assignment.extra_attempts[student] = attempts

    def change_deadline(self):
        assignment = self.pick((work for work in self.model.assignments if work.deadline != NEVER), self.work_in)
        earlier = max(assignment.opens_at, assignment.deadline - self.pick([2, 5]) * MINUTE)
        deadline = max(assignment.opens_at, self.pick([earlier, self.minutes_from_now(2)]))
        late_until = assignment.late_until + deadline - assignment.deadline
        self.tell(f"{assignment.title} is now due at {deadline} s")
        send = partial(self.product.change_deadline, assignment, deadline, late_until)
        with self.teachers_step("a deadline", assignment.class_name, send, must_ask=True):
            self.model.change_deadline(assignment, deadline, late_until)

    def override(self):
        assignment, student = self.pick_mark(lambda _, student: student in self.only_odiles_students())
        mark = self.pick(["0", "7.25", "12.5", "15", ""])
        self.tell(f"{student} gets the manual mark {mark!r} in {assignment.title}")
        send = partial(self.product.post_to_mark, assignment, student, action="override", mark=mark)
        with self.teachers_step("an override", assignment.class_name, send):
            if mark:
                assignment.manual_marks[student] = Decimal(mark)
            else:
                assignment.manual_marks.pop(student, None)

    def remove_assignment(self):
        assignment = self.pick(self.model.assignments, self.work_in)
        self.tell(f"{assignment.title} is removed")
        send = partial(self.product.post_to_settings, assignment, action="remove", confirmation=assignment.title)
        with self.teachers_step("a removal", assignment.class_name, send, must_ask=True):
            self.model.remove(assignment)

    def edit_exercise(self):
        slug = self.pick(SLUGS, lambda slug: slug == SLUGS[0])
        revision = self.pick(revision for revision in REVISIONS if revision != self.model.revisions[slug])
        self.tell(f"the sections of {slug} are now worth {revision}")
        self.product.publish(slug, revision)
        self.model.revisions[slug] = revision

    def regrade(self):
        def is_outdated(work):
            return work.score != work.program.score(self.model.revisions[work.slug])

        def counts(work):
            return work.assignment and work in self.model.counted(work.student, work.slug, work.assignment)

        work = self.pick(filter(is_outdated, self.model.submissions), counts)
        class_name = self.pick(self.model.classes, lambda name: self.model.is_work_of(name, work))
        self.tell(f"{work.slug} is regraded in {class_name}")
        with self.teachers_step("a regrade", class_name, partial(self.product.regrade, class_name, work.slug)):
            self.model.regrade(class_name, work.slug)

    def regroup(self):
        class_name, student = self.pick_enrolment("ABC", [ACTIVE])
        group = self.model.classes[class_name].group
        self.tell(f"{student} {'leaves' if student in group else 'enters'} the group of {class_name}")
        send = partial(self.product.set_in_group, class_name, student, student not in group)
        with self.teachers_step("a group", class_name, send):
            group ^= {student}

    def move(self):
        def has_extension(class_name, student):
            assignments = [work for work in self.model.assignments if work.class_name == class_name]
            return any(assignment.extra_minutes.get(student) for assignment in assignments)

        source, student = self.pick_enrolment("AB", [ACTIVE], has_extension)
        target = "B" if source == "A" else "A"
        state_in_target = self.model.classes[target].enrolments.get(student)
        if state_in_target == ACTIVE:  # The page does not offer it.
            raise NothingToChooseError
        if state_in_target == MOVED:
            self.coverage["a move back"] += 1
        self.tell(f"{student} moves from {source} to {target}")
        target_id = self.product.classes[target].id
        send = partial(self.product.post_to_student, source, student, action="move", target=target_id)
        with self.teachers_step("a move", source, send, must_ask=True):
            self.model.move(student, source, target)

    def archive_or_restore(self):
        def is_archived(class_name, student):
            return self.model.classes[class_name].enrolments[student] == ARCHIVED

        class_name, student = self.pick_enrolment("ABC", [ACTIVE, ARCHIVED], is_archived)
        action, state = ("restore", ACTIVE) if is_archived(class_name, student) else ("archive", ARCHIVED)
        self.tell(f"{student} becomes {state} in {class_name}")
        self.product.post_to_student(class_name, student, action=action)
        self.model.classes[class_name].enrolments[student] = state
        self.require_same("login page", self.product.log_in(student), self.model.may_log_in(student))

    def merge(self):
        def has_manual_mark(student):
            return any(student in assignment.manual_marks for assignment in self.model.assignments)

        if len(self.model.students) < MAX_STUDENTS - 1 or not self.model.submissions:
            raise NothingToChooseError
        absorbed = self.pick(self.only_odiles_students(), has_manual_mark)
        kept = self.pick(student for student in self.model.students if student != absorbed)
        class_name = self.odiles_class_of(kept)
        if has_manual_mark(absorbed):
            self.coverage["a merge of a manual mark"] += 1
        self.tell(f"{absorbed} is merged into {kept}")
        absorbed_id = self.product.students[absorbed].id
        send = partial(self.product.post_to_student, class_name, kept, action="merge", absorbed=absorbed_id)
        with self.teachers_step("a merge", class_name, send, must_ask=True):
            self.model.merge(kept, absorbed)
        self.require_same("login page", self.product.log_in(kept), self.model.may_log_in(kept))

    def erase(self):
        if len(self.model.students) < MAX_STUDENTS:
            raise NothingToChooseError
        student = self.pick(self.only_odiles_students())
        class_name = self.odiles_class_of(student)
        self.tell(f"{student} is erased")
        self.product.post_to_student(class_name, student, action="erase", confirmation=student)
        self.model.erase(student)
        self.require_same("login page", self.product.log_in(student), False)
