"""An invented class. Its programs are the bundled attempts, and the workers really grade them."""

import random
import re
from collections.abc import Iterator, Sequence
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

_FIRST = "Alix Basile Chloé Diane Élias Fatou Gaël Hugo Inès Jade Kenzo Léa Malo Nour Océane Paul Rayan Sacha".split()
_LAST = "Aulne Bouleau Buis Cèdre Charme Érable Frêne Hêtre Houx If Mélèze Noyer Orme Pin Platane Saule Tilleul Tremble"


def _assign(db: Session, school_class: SchoolClass, wanted: Assignment, title: str, *slugs: str) -> Assignment:
    wanted.title = title
    wanted.parts = [Part(slug=slug, position=n, weight=Decimal(1 + n)) for n, slug in enumerate(slugs)]
    return assignments.create(db, school_class, wanted)


def _programs(exercise: Exercise, chance: random.Random, success: float) -> list[str]:
    right = [exercise.solution, *(each.source for each in exercise.attempts if each.verdict == "passed")]
    wrong = [each.source for each in exercise.attempts if each.verdict in ("wrong", "error")]
    tried = chance.choices(wrong, [1 / n for n in range(1, len(wrong) + 1)], k=chance.randint(1, 3))
    if chance.random() < success:
        tried[-1] = chance.choice(right)
    return [re.sub(r"(?m)^# message.*\n(#  .*\n)*", "", each).lstrip("\n") for each in tried]


def _work(
    students: Sequence[User], exercise: Exercise, start: datetime, chance: random.Random, success: float
) -> Iterator[Submission]:
    for student in students:
        moment = start
        for code in _programs(exercise, chance, success):
            student.active_at = moment = moment + timedelta(minutes=chance.uniform(2, 7))
            variant = submissions.variant(student)
            yield Submission(
                user=student,
                slug=exercise.slug,
                revision_id=exercise.revision,
                variant=variant,
                code=code,
                received_at=moment,
            )


def populate(site: Site, language: str) -> Text:
    """Returns the logins, once everything is graded."""
    chance, course = random.Random(4), site.catalogue.offered
    with site.database() as db:
        teacher = accounts.add_user(db, "Prof", "Démo", "", None)
        school_class = classes.create(db, teacher, say("Demo (invented students)")[language])
        students = [
            accounts.add_user(db, *name, "", school_class.id) for name in zip(_FIRST, _LAST.split(), strict=True)
        ]
        for student in students:
            student.external_id = f"demo-{student.id}"
        test, lesson = assignments.preset(is_marked=True), assignments.preset(is_marked=False)
        test.opens_at -= timedelta(days=7)
        test.deadline = test.opens_at + timedelta(minutes=40)
        test.late_penalty, test.late_until = Decimal(25), test.deadline + timedelta(days=1)
        lesson.opens_at = now() - timedelta(minutes=25)
        _assign(db, school_class, test, say("Test on arrays")[language], "case-vide", "permutation")
        _assign(db, school_class, lesson, say("Lesson on mazes")[language], "kruskal")
        absent, drafter, *present = chance.sample(students, len(students))
        db.add_all(list(_work(present, course["case-vide"], test.opens_at, chance, 0.8)))
        db.add_all(list(_work(present, course["permutation"], test.deadline - timedelta(minutes=14), chance, 0.55)))
        db.add_all(list(_work(present[2:], course["kruskal"], lesson.opens_at, chance, 0.35)))
        code = course["case-vide"].starter
        db.add(Draft(user_id=drafter.id, slug="case-vide", scope=test.id, code=code, saved_at=test.deadline))
        db.add(Draft(user_id=present[0].id, slug="kruskal", code=course["kruskal"].starter))
        db.commit()
        site.queue.wake()
        for submission in db.scalars(select(Submission)).all():
            site.queue.wait(submission, 60)
        db.expire_all()
        marklog.override(db, teacher, test, absent, "abs")
        marklog.override(db, teacher, test, drafter, "4,5")
        assignments.extend(db, teacher, test, present[1], 15, 0)
        in_lesson = db.scalars(select(Submission).filter_by(slug="kruskal").order_by(Submission.received_at))
        latest = {each.user_id: each for each in in_lesson}
        failed = next(each for each in latest.values() if each.score != 1)
        comments.add(db, teacher, failed, "3", say("Step through the smallest maze, and watch the zones.")[language])
        logins = accounts.issue_passwords(db, [teacher, failed.user])
        as_teacher, as_student = (f"{each.username}  {password}" for each, password in logins)
    return say(
        "This class is invented, and is erased when the server stops. Username and password:\n\n"
        "    teacher   %(teacher)s\n    student   %(student)s\n",
        teacher=as_teacher,
        student=as_student,
    )
