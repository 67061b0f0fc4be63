"""Invents what the demo's students hand in. Their programs are the bundled attempts."""

import random
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import null
from sqlalchemy.orm import Session

from grader.exercise.model import Exercise
from grader.exercise.paper import Answer, Paper
from grader.grading.engine import Engine
from grader.grading.questions.model import Kind
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.store.work import Submission
from grader.web.context import Site

# Everybody has the same variant, so that the demo starts without computing the seven others.
_VARIANT = 0
_RESULT_COLUMNS = ("state", "verdict", "score", "pending", "hand_questions", "report", "fault")
# The comment in which a bundled attempt says what feedback it must get. No student would write it.
_EXPECTED_MESSAGE = re.compile(r"(?m)^# message.*\n(#  .*\n)*")


def programs(exercise: Exercise, rng: random.Random, success_rate: float) -> list[str]:
    """Return the one to three programs that a student submits. Only the last may be right."""
    right = [exercise.solution, *(attempt.source for attempt in exercise.attempts if attempt.verdict == "passed")]
    wrong = [attempt.source for attempt in exercise.attempts if attempt.verdict in ("wrong", "error")]
    weights = [1 / rank for rank in range(1, len(wrong) + 1)]  # As in a real class, a few mistakes are common.
    drawn = rng.choices(wrong, weights, k=rng.randint(1, 3))
    if rng.random() < success_rate:
        drawn[-1] = rng.choice(right)
    return [_without_messages(Paper.unpacked(program)).packed() for program in drawn]


def _without_messages(paper: Paper) -> Paper:
    return Paper({name: _EXPECTED_MESSAGE.sub("", text).lstrip("\n") for name, text in paper.files.items()})


def _answered(engine: Engine, exercise: Exercise, program: str, written: str) -> str:
    """Add to a program the right choices and values, and `written` where a text is asked for."""
    if not exercise.mentions_questions:
        return program
    answers: dict[str, Answer] = {}
    for key in engine.key(exercise, _VARIANT).teacher_code.questions:
        name = key.question.name
        match key.question.kind:
            case Kind.CHOICE:
                answers[name] = tuple(option.fr for option in key.declaration.right)
            case Kind.VALUE:
                answers[name] = repr(key.expected)
            case Kind.OUTPUT:
                answers[name] = key.expected
            case Kind.TEXT:
                answers[name] = written
    return Paper(Paper.unpacked(program).files, answers).packed()


class Pile:
    """The submissions of the demo, which are stored once they are all invented."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._submissions: list[Submission] = []

    def add(
        self,
        students: Sequence[User],
        assignment: Assignment,
        slug: str,
        start: datetime,
        rng: random.Random,
        success_rate: float,
        written: str = "",
    ) -> None:
        """Have each student submit a few programs, some minutes apart, from `start` on."""
        exercise = self._site.catalogue.offered[slug]
        for student in students:
            moment = start
            for program in programs(exercise, rng, success_rate):
                moment += timedelta(minutes=rng.uniform(2, 7))
                student.active_at = max(moment, student.active_at or moment)
                submission = Submission(
                    user_id=student.id,
                    slug=slug,
                    assignment_id=assignment.id,
                    revision_id=exercise.revision,
                    variant=_VARIANT,
                    code=_answered(self._site.engine, exercise, program, written),
                    received_at=moment,
                )
                self._submissions.append(submission)

    def grade(self, db: Session) -> None:
        """Have the workers grade each distinct paper once, and store every submission with that paper's result."""
        graded = {(submission.slug, submission.code): submission for submission in self._submissions}
        db.add_all(graded.values())
        db.commit()
        self._site.queue.wake()
        for submission in graded.values():
            self._site.queue.wait(submission, 60)
        repeats = [submission for submission in self._submissions if submission not in db]
        db.expire_all()
        for repeat in repeats:
            for column in _RESULT_COLUMNS:
                setattr(repeat, column, getattr(graded[repeat.slug, repeat.code], column))
            repeat.due_at = null()  # With None, the column would take its default, and the row would be a job.
        db.add_all(repeats)
        db.commit()
