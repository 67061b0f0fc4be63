"""Fills a new site with an invented class. Its programs are the bundled attempts, and the workers really grade them."""

import random
from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent
from grader.classroom.assignments import editing, whole_chapters
from grader.classroom.library import own_chapters
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import manual
from grader.classroom.people import accounts, classes, enrolments
from grader.classroom.versions import Edit
from grader.classroom.work import comments, drafts
from grader.cli import demo_papers
from grader.cli.demo_papers import Pile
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
_REVISION = ("moyenne", "indice-du-maximum", "palindrome")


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


def _give_chapter(
    db: Session, catalogue: Catalogue, school_class: SchoolClass, language: str, key: str, opens_in_days: int
) -> Assignment:
    """Give a chapter as practice, with a week to do it."""
    chapter = catalogue.chapters[key]
    practice = editing.preset(is_marked=False)
    practice.title = chapter.title[language]
    practice.parts = whole_chapters.parts_of(chapter.slugs)
    practice.opens_at += timedelta(days=opens_in_days)
    practice.deadline = practice.opens_at + timedelta(days=7)
    practice.late_until = practice.deadline + timedelta(days=7)
    return editing.create(db, catalogue, school_class, practice, consent.AGREED)


def _add_chapters(
    pile: Pile, db: Session, catalogue: Catalogue, school_class: SchoolClass, students: Sequence[User], language: str
) -> None:
    """Give a chapter that is over, one that is due in a few days, and one that is still to open."""
    rng = random.Random(_SEED)
    for key, opens_in_days in (("premiers-pas", -21), ("conditions", -4)):
        practice = _give_chapter(db, catalogue, school_class, language, key, opens_in_days)
        for position, slug in enumerate(practice.slugs):
            is_last = slug == practice.slugs[-1]
            start = practice.opens_at + timedelta(minutes=25 * position)
            those_who_got_there = students[: len(students) - position]
            pile.add(those_who_got_there, practice, slug, start, rng, 0.4 if is_last else 0.88)
    _give_chapter(db, catalogue, school_class, language, "boucles", opens_in_days=3)


def _add_mock_exams(
    pile: Pile, db: Session, catalogue: Catalogue, school_class: SchoolClass, students: Sequence[User], language: str
) -> None:
    """Set a lab whose written answers wait to be marked, and a sitting that is ready to start."""
    rng = random.Random(_SEED)
    lab = editing.preset(is_marked=True)
    lab.title = catalogue.offered["velos"].title[language]
    lab.parts = _parts("velos")
    lab.opens_at -= timedelta(days=2)
    lab.deadline = lab.opens_at + timedelta(hours=1)
    editing.create(db, catalogue, school_class, lab, consent.AGREED)
    written_answers = (
        say("A trip that goes past midnight ends at a smaller time than it starts, so I add 24 hours."),
        say("The result was sometimes negative."),
    )
    for position, student in enumerate(students[:6]):
        written = written_answers[position % 2][language]
        pile.add([student], lab, "velos", lab.opens_at, rng, success_rate=0.7, written=written)

    sitting = editing.sitting_preset()
    sitting.title = catalogue.offered["ruches"].title[language]
    sitting.parts = _parts("ruches")
    sitting.opens_at += timedelta(days=5)
    editing.create(db, catalogue, school_class, sitting, consent.AGREED)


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
    pile = Pile(site)
    with site.database() as db:
        teacher = accounts.add_user(db, "Prof", "Démo", "", is_teacher=True)
        school_class = classes.create(db, teacher, say("Demo (invented students)")[language])
        students = _add_students(db, school_class)
        classes.create(db, teacher, say("Second class, to copy work to")[language])
        own_chapters.create(db, site.catalogue, teacher, say("Revision before the test")[language], _REVISION)
        _add_chapters(pile, db, site.catalogue, school_class, students, language)
        _add_mock_exams(pile, db, site.catalogue, school_class, students, language)
        test = _assign_last_weeks_test(db, site.catalogue, school_class, language)
        lesson = _assign_running_lesson(db, site.catalogue, school_class, language)

        # In the test, one student is absent and one never submits. The others start the second exercise late.
        absent, never_submits, *present = rng.sample(students, len(students))
        assert test.deadline
        near_the_deadline = test.deadline - timedelta(minutes=14)
        pile.add(present, test, "case-vide", test.opens_at, rng, success_rate=0.8)
        pile.add(present, test, "permutation", near_the_deadline, rng, success_rate=0.55)
        left_code = demo_papers.programs(exercises["case-vide"], rng, success_rate=1)[-1]
        drafts.put(db, drafts.Target(never_submits, "case-vide", test), left_code, Edit(), test.deadline)

        # In the lesson, one student has only a draft, and the one with extra time has not begun.
        still_typing, has_extra_time, *submitting = present
        pile.add(submitting, lesson, "kruskal", lesson.opens_at, rng, success_rate=0.35)
        drafts.put(db, drafts.Target(still_typing, "kruskal", lesson), exercises["kruskal"].starter, Edit(), now())
        pile.grade(db)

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
