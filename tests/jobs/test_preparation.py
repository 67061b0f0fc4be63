"""What an assignment needs is made before its class arrives."""

import contextlib
from datetime import timedelta

import pytest

from grader.classroom.assignments import finding
from grader.classroom.library.catalogue import Catalogue
from grader.grading.answer_key import VARIANTS
from grader.grading.engine import Engine
from grader.i18n import LANGUAGES
from grader.jobs.preparation import Preparer
from grader.sandbox.pace import OutOfPatienceError, Pace
from grader.store.assignments import Assignment
from grader.store.columns import now
from tests.support import DOUBLE, write_exercise

TRIPLE = DOUBLE.replace("2", "3")
WITHOUT_WAITING = Pace(waits_for_preparation=False)


class Counting:
    """The real sandbox, with a count of the children that it lends."""

    def __init__(self, sandbox):
        self.sandbox, self.children = sandbox, 0
        self.runtimes = sandbox.runtimes

    @contextlib.contextmanager
    def child(self, memory, **options):
        self.children += 1
        with self.sandbox.child(memory, **options) as child:
            yield child


def prepared_engine(school, catalogue=None):
    engine = Engine(Counting(school.site.engine.sandbox))
    preparer = Preparer(school.site.database, catalogue or school.site.catalogue, engine)
    while preparer.take_step():
        pass
    engine.sandbox.children = 0
    return engine


@pytest.mark.parametrize("has_folders", [True, False], ids=["server", "worker apart"])
def test_the_first_student_needs_no_more_children_than_the_last(school, has_folders):
    write_exercise(school.exercises / "double", **{"attempts/wrong.triple_py": "# message: Not three.\n" + TRIPLE})
    school.site.catalogue.read_folders()
    school.assign(opens=60, due=120)
    engine = prepared_engine(school, None if has_folders else Catalogue(school.site.database, []))
    exercise = school.site.catalogue.offered["double"]
    for variant in range(VARIANTS):
        assert all(engine.statement(exercise, variant, language) for language in LANGUAGES)
    assert engine.sandbox.children == 0
    assert engine.grade(exercise, TRIPLE, 5, WITHOUT_WAITING).advice.en == "Not three."
    first = engine.sandbox.children
    engine.grade(exercise, TRIPLE, 5)
    assert engine.sandbox.children == 2 * first


def test_what_is_not_prepared_leaves_the_quick_lane_and_is_made_on_first_use(school):
    engine, exercise = prepared_engine(school), school.site.catalogue.offered["double"]
    with pytest.raises(OutOfPatienceError):
        engine.grade(exercise, DOUBLE, 0, WITHOUT_WAITING)
    assert engine.grade(exercise, DOUBLE).verdict == "passed"
    assert engine.grade(exercise, DOUBLE, 0, WITHOUT_WAITING).verdict == "passed"


def test_a_broken_exercise_keeps_no_other_from_being_prepared(school):
    write_exercise(school.exercises / "broken", "def f(n):\n    return n / 0\n")
    school.site.catalogue.read_folders()
    school.assign(opens=-1, slugs=("broken",))
    school.assign(opens=-30)
    exercise = school.site.catalogue.offered["double"]
    assert prepared_engine(school).grade(exercise, DOUBLE, 0, WITHOUT_WAITING).verdict == "passed"


def test_the_assignments_nearest_to_now_come_first_and_far_ones_never(school):
    hours_from_now = {"caisse": -5, "double": 1, "pluie": 30, "tasser": -24 * 20}
    for slug, hours in hours_from_now.items():
        assignment = school.assign(due=24 * 60 * 9, slugs=(slug,))
        school.change(Assignment, assignment, opens_at=now() + timedelta(hours=hours))
    school.assign(opens=-24 * 60 * 3, due=-24 * 60 * 2, slugs=("doublons",))
    with school.site.database() as db:
        assert [slug for slug, _pin in finding.exercises_needed_soon(db, 10)] == ["double", "caisse"]
        assert [slug for slug, _pin in finding.exercises_needed_soon(db, 1)] == ["double"]
