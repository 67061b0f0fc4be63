"""Fills a class with the assignments and the work of a school year. All of it is invented."""

import random
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import insert, select

from grader.classroom.assignments import editing
from grader.classroom.library import own_exercises
from grader.exercise.model import Exercise
from grader.store.assignments import Part
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.work import State, Submission
from tests.support import DOUBLE, exercise_files

EXERCISES_AN_ASSIGNMENT = 3
DAYS_BETWEEN_ASSIGNMENTS = 5


def publish(db, name, files):
    """Puts an exercise in the first teacher's library, as writing it on the site does."""
    row = own_exercises.add(db, db.scalar(select(User.id).where(User.is_teacher)), name, files)
    exercise = Exercise(row.slug, files)
    own_exercises.publish(db, row, exercise, row.version)
    return exercise


def assign(db, exercises, opens_at, *, is_marked=False):
    """Sets work for the first class. Practice has no deadline, and marked work lasts two hours."""
    assignment = editing.preset(is_marked=is_marked)
    assignment.class_id = db.scalar(select(SchoolClass.id).order_by(SchoolClass.id))
    assignment.title, assignment.opens_at = f"Invented work of {opens_at:%d %B}", opens_at
    assignment.deadline = opens_at + timedelta(hours=2) if is_marked else None
    for position, exercise in enumerate(exercises):
        pinned_id = exercise.revision if is_marked else None
        assignment.parts.append(Part(slug=exercise.slug, position=position, weight=Decimal(1), revision_id=pinned_id))
    db.add(assignment)
    db.commit()
    return assignment


def fill(store, assignment_count, students=35):
    """Every fourth assignment is marked. The first `students` have each sent one to three programs to each exercise."""
    chance = random.Random(0)
    with store() as db:
        student_ids = db.scalars(select(User.id).where(~User.is_teacher).order_by(User.id).limit(students)).all()
        for number in range(assignment_count):
            opens_at = now() - timedelta(days=DAYS_BETWEEN_ASSIGNMENTS * (assignment_count - number))
            exercises = [
                publish(db, f"invented-{number}-{n}", exercise_files()) for n in range(EXERCISES_AN_ASSIGNMENT)
            ]
            assignment = assign(db, exercises, opens_at, is_marked=number % 4 == 3)
            rows = [
                submission(
                    student_id,
                    assignment,
                    exercise,
                    opens_at + timedelta(minutes=10 + turn),
                    passed=chance.random() < 0.5,
                )
                for exercise in exercises
                for student_id in student_ids
                for turn in range(chance.randint(1, 3))
            ]
            db.connection().execute(insert(Submission), rows)
            db.commit()


def submission(student_id, assignment, exercise, received_at, *, passed):
    """It has no report, which the pages that list a year do not read."""
    return {
        "user_id": student_id,
        "assignment_id": assignment.id,
        "slug": exercise.slug,
        "revision_id": exercise.revision,
        "variant": 0,
        "code": DOUBLE,
        "received_at": received_at,
        "state": State.DONE,
        "due_at": None,
        "verdict": "passed" if passed else "wrong",
        "score": float(passed),
    }
