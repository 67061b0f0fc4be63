"""Fills a new site with an invented class. Its programs are the bundled attempts, and the workers really grade them."""

import random
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent
from grader.classroom.assignments import editing
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import manual
from grader.classroom.people import accounts, classes, enrolments
from grader.classroom.versions import Edit
from grader.classroom.work import comments, drafts, submissions
from grader.exercise.model import Exercise
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Extension, Part
from grader.store.columns import now
from grader.store.people import IdentityKind, SchoolClass, User
from grader.store.work import Submission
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
        student = enrolments.add_student(db, school_class.id, first_name, last_name, "")
        accounts.set_identity(student, IdentityKind.MOODLE_ID, f"demo-{student.id}")
        students.append(student)
    return students


def _parts(*slugs: str) -> list[Part]:
    """Return an assignment's exercises, each weighing one more than the one before."""
    return [Part(slug=slug, position=position, weight=Decimal(1 + position)) for position, slug in enumerate(slugs)]


def _assign_last_weeks_test(db: Session, catalogue: Catalogue, school_class: SchoolClass, language: str) -> Assignment:
    test = editing.preset(is_marked=True)
    test.title = say("Test on arrays")[language]
    test.parts = _parts("case-vide", "permutation")
    test.opens_at -= timedelta(days=7)
    test.deadline = test.opens_at + timedelta(minutes=40)
    test.late_penalty = Decimal(25)
    test.late_until = test.deadline + timedelta(days=1)
    test.grades_drafts = False  # So the teacher has a draft to grade in one click.
    return editing.create(db, catalogue, school_class, test, consent.AGREED)


def _assign_running_lesson(db: Session, catalogue: Catalogue, school_class: SchoolClass, language: str) -> Assignment:
    lesson = editing.preset(is_marked=False)
    lesson.title = say("Lesson on mazes")[language]
    lesson.parts = _parts("kruskal")
    lesson.opens_at = now() - timedelta(minutes=25)
    return editing.create(db, catalogue, school_class, lesson, consent.AGREED)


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
    db: Session,
    students: Sequence[User],
    assignment: Assignment,
    exercise: Exercise,
    start: datetime,
    rng: random.Random,
    success_rate: float,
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
                assignment_id=assignment.id,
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
        teacher = accounts.add_user(db, "Prof", "Démo", "", is_teacher=True)
        school_class = classes.create(db, teacher, say("Demo (invented students)")[language])
        students = _add_students(db, school_class)
        test = _assign_last_weeks_test(db, site.catalogue, school_class, language)
        lesson = _assign_running_lesson(db, site.catalogue, school_class, language)

        # In the test, one student is absent and one never submits. The others start the second exercise late.
        absent, never_submits, *present = rng.sample(students, len(students))
        assert test.deadline
        near_the_deadline = test.deadline - timedelta(minutes=14)
        _add_submissions(db, present, test, exercises["case-vide"], test.opens_at, rng, success_rate=0.8)
        _add_submissions(db, present, test, exercises["permutation"], near_the_deadline, rng, success_rate=0.55)
        left_code = _draw_programs(exercises["case-vide"], rng, success_rate=1)[-1]
        drafts.put(db, drafts.Target(never_submits, "case-vide", test), left_code, Edit(), test.deadline)

        # In the lesson, one student has only a draft, and the one with extra time has not begun.
        still_typing, has_extra_time, *submitting = present
        _add_submissions(db, submitting, lesson, exercises["kruskal"], lesson.opens_at, rng, success_rate=0.35)
        drafts.put(db, drafts.Target(still_typing, "kruskal", lesson), exercises["kruskal"].starter, Edit(), now())
        _wait_for_verdicts(site, db)

        manual.override(db, teacher, test, absent, "abs")
        manual.override(db, teacher, test, never_submits, "4,5")
        editing.extend(db, teacher, test, Extension(user_id=has_extra_time.id, minutes=15, attempts=0), consent.AGREED)
        stuck_student = _comment_on_a_stuck_student(db, teacher, language)
        logins = accounts.issue_passwords(db, [teacher, stuck_student])
        teacher_login, student_login = (f"{user.username}  {password}" for user, password in logins)
    return say(
        "This class is invented, and is erased when the server stops. Username and password:\n\n"
        "    teacher   %(teacher)s\n    student   %(student)s\n",
        teacher=teacher_login,
        student=student_login,
    )
