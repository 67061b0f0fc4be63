"""A class's gradebook and live board, in a school of 1,000 students and in one with a tenth of that data.

Run `python -m benchmarks.large_school`. It exits with 1 if a target is missed. The students are invented; their
submissions repeat the reports that the bundled attempts really get.
"""

import contextlib
import itertools
import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from sqlalchemy import insert

from benchmarks.common import machine, verdict
from grader.classroom.people import enrolments
from grader.grading.engine import Engine
from grader.sandbox import start
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.work import State, Submission
from tests.school import opened_school, queries

CLASS, EACH, ROUNDS = 35, 200, 40
SLUGS = ("case-vide", "permutation", "affichage", "kruskal")


def graded(school):
    for exercise in (school.site.catalogue.offered[slug] for slug in SLUGS):
        for attempt in (each for each in exercise.attempts if each.verdict != "passed"):
            report = school.site.engine.grade(exercise, attempt.source)
            yield {"slug": exercise.slug, "revision_id": exercise.revision, "code": attempt.source} | {
                "verdict": report.verdict,
                "score": report.score,
                "report": report.to_json(),
            }


def fill(school, students, watched):
    """The first `watched` students are in the class that is looked at. Everybody's rows are interleaved."""
    assignment_ids = {slug: school.assign("practice", slugs=(slug,)) for slug in SLUGS}
    results, chance, started = list(graded(school)), random.Random(0), now() - timedelta(minutes=50)
    with school.site.database.begin() as db:
        others = [SchoolClass(name=f"Invented {n}") for n in range(students // CLASS + 1)]
        db.add_all(others)
        db.flush()
        places = itertools.chain([school.group.id] * watched, itertools.cycle(each.id for each in others))
        users = [
            User(username=f"s{n}", password_hash="", first_name="Invented", last_name=str(n)) for n in range(students)
        ]
        for user, class_id in zip(users, places, strict=False):
            enrolments.put_in_class(user, class_id)
        db.add_all(users)
        db.flush()
        for turn in range(EACH):
            common = {"variant": 0, "state": State.DONE, "received_at": started + timedelta(seconds=turn)}
            rows = [chance.choice(results) | common | {"user_id": user.id, "due_at": None} for user in users]
            for index, row in enumerate(rows):
                row["assignment_id"] = assignment_ids[row["slug"]] if index < watched else None
            db.connection().execute(insert(Submission), rows)


def main():
    with contextlib.ExitStack() as stack:
        engine = Engine(stack.enter_context(contextlib.closing(start.start())))
        folder, schools = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for size in ((1000, CLASS), (100, CLASS), (100, 5)):
            schools[size] = stack.enter_context(opened_school(engine, folder / str(size)))
            fill(schools[size], *size)
        print(f"{machine()}; {EACH} submissions a student, medians of {ROUNDS}")
        targets = []
        for page in ("marks", "live"):
            times, counts = {size: [] for size in schools}, {}
            for _, (size, school) in itertools.product(range(ROUNDS), schools.items()):
                started = time.perf_counter()
                with queries(school) as made:
                    assert school.teacher.get(f"/classes/{school.group.id}/{page}").status_code == 200
                times[size].append(time.perf_counter() - started)
                counts[size] = len(made)
            median = {size: statistics.median(each) for size, each in times.items()}
            for size, seconds in median.items():
                print(f"  {page:6}{size[0]:5} students, class of {size[1]:2}:", end=" ")
                print(f"{1000 * seconds:.0f} ms, {counts[size]} queries")
            targets += [
                (f"{page}, times a tenth of the data", median[1000, CLASS] / median[100, CLASS], "<=", 1.5),
                (f"{page}, queries more than a class of 5", counts[1000, CLASS] - counts[100, 5], "<=", 0),
            ]
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main())
