"""The school's rules, stated a second time and as plainly as possible. It must import nothing from `grader`.

Times are seconds since the history began. Students, classes and assignments are known by their names.
"""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

MINUTE = 60
NEVER = math.inf
FREE_PRACTICE = None
ACTIVE, ARCHIVED, MOVED = "active", "archived", "moved"
ON_TIME, LATE, CLOSED = "on time", "late", "closed"


@dataclass(frozen=True)
class Program:
    """A student's text. `passes` tells, for each section of an exercise, whether the program gets it right."""

    code: str
    passes: tuple[bool, ...] = ()

    def score(self, revision):
        """A revision of an exercise is the points of its sections."""
        return Fraction(sum(points for points, ok in zip(revision, self.passes, strict=True) if ok), sum(revision))


EMPTY, STARTER = Program(""), Program("def f(n):\n    ...\n")


@dataclass
class SchoolClass:
    teacher: str
    offers_free_practice: bool
    enrolments: dict[str, str] = field(default_factory=dict)
    group: set[str] = field(default_factory=set)

    def students(self, *states):
        return [student for student, state in self.enrolments.items() if state in states]


@dataclass(eq=False)
class Assignment:
    title: str
    class_name: str
    is_marked: bool
    weights: dict[str, int]
    audience: str  # "class", "group" or "chosen"
    chosen: set[str]
    opens_at: int
    deadline: float
    late_penalty: int | None  # With None, late work does not count.
    late_until: float
    max_attempts: float
    keeps_last: bool
    grades_drafts: bool
    solution: str  # "always", "solved", "closed" or "never"
    out_of: int
    revisions: dict[str, tuple] = field(default_factory=dict)
    extra_minutes: dict[str, int] = field(default_factory=dict)
    extra_attempts: dict[str, int] = field(default_factory=dict)
    manual_marks: dict[str, Decimal] = field(default_factory=dict)

    def late_from(self, student):
        """A deadline lasts through its minute."""
        return self.deadline + (self.extra_minutes.get(student, 0) + 1) * MINUTE

    def closed_from(self, student):
        if self.late_penalty is None:
            return self.late_from(student)
        return self.late_until + (self.extra_minutes.get(student, 0) + 1) * MINUTE

    def period(self, student, time):
        if time >= self.closed_from(student):
            return CLOSED
        return LATE if time >= self.late_from(student) else ON_TIME

    def attempts(self, student):
        return self.max_attempts + self.extra_attempts.get(student, 0)


@dataclass(eq=False)
class Work:
    """A draft or a submission. `period` is the one in which it was made, by the terms of that moment."""

    student: str
    slug: str
    assignment: Assignment | None
    program: Program
    time: int
    period: str
    score: Fraction | None = None
    is_left_draft: bool = False
    was_considered: bool = False  # A draft is handed in, or passed over, once only.


def made_for(works, student, slug, assignment):
    theirs = [work for work in works if (work.student, work.slug, work.assignment) == (student, slug, assignment)]
    return sorted(theirs, key=lambda work: work.time)


def in_hundredths(exact):
    return Decimal(math.floor(exact * 100 + Fraction(1, 2))) / 100


@dataclass
class Model:
    classes: dict[str, SchoolClass]
    revisions: dict[str, tuple]
    now: int = 0
    students: list[str] = field(default_factory=list)
    assignments: list[Assignment] = field(default_factory=list)
    submissions: list[Work] = field(default_factory=list)
    drafts: list[Work] = field(default_factory=list)

    # Who is where

    def classes_of(self, student):
        return [name for name, school_class in self.classes.items() if student in school_class.students(ACTIVE)]

    def may_log_in(self, student):
        return bool(self.classes_of(student))

    def is_in_audience(self, student, assignment):
        school_class = self.classes[assignment.class_name]
        audiences = {"class": school_class.enrolments, "group": school_class.group, "chosen": assignment.chosen}
        return student in audiences[assignment.audience]

    def audience(self, assignment):
        """Returns the unarchived students to whom an assignment is given."""
        students = self.classes[assignment.class_name].students(ACTIVE)
        return [student for student in students if self.is_in_audience(student, assignment)]

    def is_work_of(self, class_name, work):
        if work.assignment:
            return work.assignment.class_name == class_name
        return work.student in self.classes[class_name].students(ACTIVE, ARCHIVED)

    def seen_by_teacher(self, teacher):
        taught = [name for name, school_class in self.classes.items() if school_class.teacher == teacher]
        return [work for work in self.submissions if any(self.is_work_of(name, work) for name in taught)]

    # Marks

    def counted(self, student, slug, assignment):
        """Returns the submissions that count, oldest first."""
        in_time = [
            work
            for work in made_for(self.submissions, student, slug, assignment)
            if work.period != CLOSED and assignment.period(student, work.time) != CLOSED
        ]
        attempts = [work for work in in_time if not work.is_left_draft]
        return [work for work in in_time if work.is_left_draft or attempts.index(work) < assignment.attempts(student)]

    def attempts_used(self, student, slug, assignment):
        return sum(not work.is_left_draft for work in self.counted(student, slug, assignment))

    def has_attempt_left(self, student, slug, assignment):
        return self.attempts_used(student, slug, assignment) < assignment.attempts(student)

    def share(self, student, slug, assignment):
        """Returns the part of an exercise's points that is earned, or None if nothing counts."""
        shares = []
        for work in self.counted(student, slug, assignment):
            penalty = assignment.late_penalty if assignment.period(student, work.time) == LATE else 0
            shares.append(work.score * (100 - penalty) / 100)
        if not shares:
            return None
        return shares[-1] if assignment.keeps_last else max(shares)

    def mark(self, student, assignment):
        if not self.is_in_audience(student, assignment):
            return "Not given"
        if student in assignment.manual_marks:
            return assignment.manual_marks[student]
        shares = {slug: self.share(student, slug, assignment) for slug in assignment.weights}
        if all(share is None for share in shares.values()):
            return "Not handed in"
        earned = sum(weight * (shares[slug] or Fraction(0)) for slug, weight in assignment.weights.items())
        return in_hundredths(assignment.out_of * earned / sum(assignment.weights.values()))

    def marks(self, *states):
        """Returns the marks of the students whose enrolment is in one of these states."""
        return {
            (assignment.class_name, assignment.title, student): self.mark(student, assignment)
            for assignment in self.assignments
            for student in self.classes[assignment.class_name].students(*states)
        }

    # A student's rights

    def is_over(self, assignment):
        with_no_extension = None
        students = [with_no_extension, *self.audience(assignment)]
        return all(assignment.period(student, self.now) == CLOSED for student in students)

    def given(self, student, slug):
        return [work for work in self.assignments if slug in work.weights and student in self.audience(work)]

    def opened(self, student, slug):
        return [assignment for assignment in self.given(student, slug) if assignment.opens_at <= self.now]

    def sealing(self, student, slug):
        """Returns the marked work that is scheduled or running."""
        return [work for work in self.given(student, slug) if work.is_marked and not self.is_over(work)]

    def places(self, student, slug):
        """Returns the assignments in which a student may work on an exercise, or free practice."""
        opened = self.opened(student, slug)
        if sealing := self.sealing(student, slug):
            running = [assignment for assignment in sealing if assignment in opened]
            return [assignment for assignment in running if assignment.period(student, self.now) != CLOSED] or running
        if not opened and any(self.classes[name].offers_free_practice for name in self.classes_of(student)):
            return [FREE_PRACTICE]
        return opened

    def seen_by_author(self, student, slug):
        own = [work for work in self.submissions if (work.student, work.slug) == (student, slug)]
        if not self.sealing(student, slug):
            return own if self.places(student, slug) else []
        return [
            work
            for work in own
            if work.assignment in self.places(student, slug)
            and (work.period != CLOSED or work.assignment.period(student, self.now) == CLOSED)
        ]

    def shows_solution(self, student, slug):
        if self.sealing(student, slug) or not self.places(student, slug):
            return False
        is_solved = any(work.score == 1 for work in self.seen_by_author(student, slug))
        opened = sorted(self.opened(student, slug), key=lambda assignment: assignment.opens_at)
        if not opened:
            return is_solved
        deciding = [opened[-1], *(assignment for assignment in opened if not self.is_over(assignment))]
        return all(
            {"always": True, "solved": is_solved, "closed": self.is_over(work), "never": False}[work.solution]
            for work in deciding
        )

    # What students do

    def _new_work(self, student, slug, assignment, program):
        period = assignment.period(student, self.now) if assignment else ON_TIME
        return Work(student, slug, assignment, program, self.now, period)

    def _store(self, work):
        is_pinned = work.assignment and work.assignment.is_marked
        revisions = work.assignment.revisions if is_pinned else self.revisions
        work.score = work.program.score(revisions[work.slug])
        self.submissions.append(work)

    def save_draft(self, student, slug, assignment, program):
        self.drafts.append(self._new_work(student, slug, assignment, program))

    def _place_of_free_work(self, student, slug):
        """A page opened for free practice goes on in the most pressing practice, if that has no limit on attempts."""

        def urgency(assignment):
            period = assignment.period(student, self.now)
            return period != CLOSED, period == ON_TIME, assignment.opens_at, self.assignments.index(assignment)

        assignments = [place for place in self.places(student, slug) if place is not FREE_PRACTICE]
        likeliest = max(assignments, key=urgency, default=None)
        if likeliest and not likeliest.is_marked and likeliest.max_attempts == NEVER:
            return likeliest
        return FREE_PRACTICE

    def submit(self, student, slug, assignment, program):
        """Returns whether the submission is taken."""
        if assignment is FREE_PRACTICE:
            assignment = self._place_of_free_work(student, slug)
        if assignment not in self.places(student, slug):
            return False
        self.save_draft(student, slug, assignment, program)
        work = self._new_work(student, slug, assignment, program)
        if assignment and work.period != CLOSED and not self.has_attempt_left(student, slug, assignment):
            return False
        self._store(work)
        return True

    # What the server does

    def hand_in_drafts(self):
        for assignment in self.assignments:
            if not assignment.grades_drafts:
                continue
            for student in self.students:
                for slug in assignment.weights:
                    if self.now >= assignment.late_from(student):
                        self._hand_in_last_draft(student, slug, assignment, ON_TIME)
                    if self.now >= assignment.closed_from(student):
                        self._hand_in_last_draft(student, slug, assignment, LATE)

    def _hand_in_last_draft(self, student, slug, assignment, period):
        drafts = [draft for draft in made_for(self.drafts, student, slug, assignment) if draft.period == period]
        if not drafts or drafts[-1].was_considered:
            return
        draft = drafts[-1]
        draft.was_considered = True
        if student not in self.audience(assignment) or assignment.period(student, draft.time) == CLOSED:
            return
        submissions = made_for(self.submissions, student, slug, assignment)
        submitted = [work.program for work in submissions if work.period != CLOSED]
        if draft.program in (EMPTY, STARTER, *submitted) or not self.has_attempt_left(student, slug, assignment):
            return
        if assignment.keeps_last and self.attempts_used(student, slug, assignment):
            return
        self._store(Work(student, slug, assignment, draft.program, draft.time, period, is_left_draft=True))

    # What teachers do

    def assign(self, assignment):
        assignment.revisions = dict(self.revisions)
        self.assignments.append(assignment)

    def change_deadline(self, assignment, deadline, late_until):
        assignment.deadline, assignment.late_until = deadline, late_until

    def remove(self, assignment):
        self.assignments.remove(assignment)
        for work in self.submissions + self.drafts:
            if work.assignment is assignment:
                work.assignment = FREE_PRACTICE

    def regrade(self, class_name, slug):
        """A student who has moved away keeps the scores that they left with."""
        students = self.classes[class_name].students(ACTIVE, ARCHIVED)
        for assignment in self.assignments:
            if assignment.class_name == class_name:
                assignment.revisions[slug] = self.revisions[slug]
        for work in self.submissions:
            if work.slug == slug and work.student in students and self.is_work_of(class_name, work):
                work.score = work.program.score(self.revisions[slug])

    def move(self, student, source, target):
        self.classes[source].enrolments[student] = MOVED
        self.classes[target].enrolments[student] = ACTIVE

    def merge(self, kept, absorbed):
        for work in self.submissions + self.drafts:
            if work.student == absorbed:
                work.student = kept
        for school_class in self.classes.values():
            states = [school_class.enrolments.get(student) for student in (kept, absorbed)]
            if any(states):
                school_class.enrolments[kept] = next(state for state in (ACTIVE, ARCHIVED, MOVED) if state in states)
            if absorbed in school_class.group:
                school_class.group.add(kept)
        for assignment in self.assignments:
            if absorbed in assignment.chosen:
                assignment.chosen.add(kept)
            if absorbed in assignment.manual_marks:
                assignment.manual_marks.setdefault(kept, assignment.manual_marks[absorbed])
            for extra in (assignment.extra_minutes, assignment.extra_attempts):
                extra[kept] = max(extra.get(kept, 0), extra.get(absorbed, 0))
        self.erase(absorbed)

    def erase(self, student):
        self.students.remove(student)
        self.submissions = [work for work in self.submissions if work.student != student]
        self.drafts = [work for work in self.drafts if work.student != student]
        for school_class in self.classes.values():
            school_class.enrolments.pop(student, None)
