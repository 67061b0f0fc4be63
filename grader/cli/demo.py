"""Fills a new site with an invented class. Its programs are the bundled attempts, and the workers really grade them."""

import random
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import accounts, assignments, classes, comments, marklog, submissions
from grader.exercise.model import Exercise
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Part
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.work import Draft, Submission
from grader.web.context import Site

_FIRST_NAMES = (
    "Alix Basile Chloé Diane Élias Fatou Gaël Hugo Inès Jade Kenzo Léa Malo Nour Océane Paul Rayan Sacha"
).split()
_LAST_NAMES = (
    "Aulne Bouleau Buis Cèdre Charme Érable Frêne Hêtre Houx If Mélèze Noyer Orme Pin Platane Saule Tilleul Tremble"
).split()
_SEED = 4
# The comment in which a bundled attempt says what feedback it must get. No student would write it.
_EXPECTED_MESSAGE = re.compile(r"(?m)^# message.*\n(#  .*\n)*")


def _add_students(db: Session, school_class: SchoolClass) -> list[User]:
    students = []
    for first_name, last_name in zip(_FIRST_NAMES, _LAST_NAMES, strict=True):
        student = accounts.add_user(db, first_name, last_name, "", school_class.id)
        student.external_id = f"demo-{student.id}"
        students.append(student)
    return students


def _parts(*slugs: str) -> list[Part]:
    """Return an assignment's exercises, each weighing one more than the one before."""
    return [Part(slug=slug, position=position, weight=Decimal(1 + position)) for position, slug in enumerate(slugs)]


def _assign_last_weeks_test(db: Session, school_class: SchoolClass, language: str) -> Assignment:
    test = assignments.preset(is_marked=True)
    test.title = say("Test on arrays")[language]
    test.parts = _parts("case-vide", "permutation")
    test.opens_at -= timedelta(days=7)
    test.deadline = test.opens_at + timedelta(minutes=40)
    test.late_penalty = Decimal(25)
    test.late_until = test.deadline + timedelta(days=1)
    return assignments.create(db, school_class, test)


def _assign_running_lesson(db: Session, school_class: SchoolClass, language: str) -> Assignment:
    lesson = assignments.preset(is_marked=False)
    lesson.title = say("Lesson on mazes")[language]
    lesson.parts = _parts("kruskal")
    lesson.opens_at = now() - timedelta(minutes=25)
    return assignments.create(db, school_class, lesson)


def _draw_programs(exercise: Exercise, rng: random.Random, success_rate: float) -> list[str]:
    """Return the one to three programs that a student submits. Only the last may be right."""
    right = [exercise.solution, *(attempt.source for attempt in exercise.attempts if attempt.verdict == "passed")]
    wrong = [attempt.source for attempt in exercise.attempts if attempt.verdict in ("wrong", "error")]
    weights = [1 / rank for rank in range(1, len(wrong) + 1)]  # As in a real class, a few mistakes are common.
    programs = rng.choices(wrong, weights, k=rng.randint(1, 3))
    if rng.random() < success_rate:
        programs[-1] = rng.choice(right)
    return [_EXPECTED_MESSAGE.sub("", program).lstrip("\n") for program in programs]


def _add_submissions(
    db: Session, students: Sequence[User], exercise: Exercise, start: datetime, rng: random.Random, success_rate: float
) -> None:
    """Have each student submit a few programs, some minutes apart, from `start` on."""
    for student in students:
        moment = start
        for code in _draw_programs(exercise, rng, success_rate):
            moment += timedelta(minutes=rng.uniform(2, 7))
            student.active_at = moment
            submission = Submission(
                user=student,
                slug=exercise.slug,
                revision_id=exercise.revision,
                variant=submissions.variant(student),
                code=code,
                received_at=moment,
            )
            db.add(submission)


def _wait_for_verdicts(site: Site, db: Session) -> None:
    db.commit()
    site.queue.wake()
    for submission in db.scalars(select(Submission)).all():
        site.queue.wait(submission, 60)
    db.expire_all()


def _comment_on_a_stuck_student(db: Session, teacher: User, language: str) -> User:
    """Comment on the work of a student whose last program of the lesson failed, and return that student."""
    in_lesson = db.scalars(select(Submission).filter_by(slug="kruskal").order_by(Submission.received_at))
    latest_by_student = {submission.user_id: submission for submission in in_lesson}
    failed = next(submission for submission in latest_by_student.values() if submission.score != 1)
    comments.add(db, teacher, failed, "3", say("Step through the smallest maze, and watch the zones.")[language])
    return failed.user


def populate(site: Site, language: str) -> Text:
    """Create the class and its work, wait until all is graded, and return the message that gives the logins."""
    rng = random.Random(_SEED)
    exercises = site.catalogue.offered
    with site.database() as db:
        teacher = accounts.add_user(db, "Prof", "Démo", "", None)
        school_class = classes.create(db, teacher, say("Demo (invented students)")[language])
        students = _add_students(db, school_class)
        test = _assign_last_weeks_test(db, school_class, language)
        lesson = _assign_running_lesson(db, school_class, language)

        # In the test, one student is absent and one never submits. The others start the second exercise late.
        absent, never_submits, *present = rng.sample(students, len(students))
        assert test.deadline
        near_the_deadline = test.deadline - timedelta(minutes=14)
        _add_submissions(db, present, exercises["case-vide"], test.opens_at, rng, success_rate=0.8)
        _add_submissions(db, present, exercises["permutation"], near_the_deadline, rng, success_rate=0.55)
        starter = exercises["case-vide"].starter
        db.add(Draft(user_id=never_submits.id, slug="case-vide", scope=test.id, code=starter, saved_at=test.deadline))

        # In the lesson, one student has only a draft, and the one with extra time has not begun.
        still_typing, has_extra_time, *submitting = present
        _add_submissions(db, submitting, exercises["kruskal"], lesson.opens_at, rng, success_rate=0.35)
        db.add(Draft(user_id=still_typing.id, slug="kruskal", code=exercises["kruskal"].starter))
        _wait_for_verdicts(site, db)

        marklog.override(db, teacher, test, absent, "abs")
        marklog.override(db, teacher, test, never_submits, "4,5")
        assignments.extend(db, teacher, test, has_extra_time, 15, 0)
        stuck_student = _comment_on_a_stuck_student(db, teacher, language)
        logins = accounts.issue_passwords(db, [teacher, stuck_student])
        teacher_login, student_login = (f"{user.username}  {password}" for user, password in logins)
    return say(
        "This class is invented, and is erased when the server stops. Username and password:\n\n"
        "    teacher   %(teacher)s\n    student   %(student)s\n",
        teacher=teacher_login,
        student=student_login,
    )
