import pytest
from sqlalchemy import select

from grader.i18n import verbatim
from grader.jobs import claims, lanes
from grader.store.columns import now
from grader.store.work import Submission
from tests.support import DOUBLE

PASSED, WRONG = {"verdict": "passed", "score": 1}, {"verdict": "wrong", "score": 0}


@pytest.fixture
def db(school):
    """One pending submission, and no worker."""
    school.site.queue.stop()
    revision = school.site.catalogue.offered["double"].revision
    user_id = school.student.id
    with school.site.database() as session:
        session.add(Submission(user_id=user_id, slug="double", revision_id=revision, variant=0, code=DOUBLE))
        session.commit()
        yield session


def claim(db):
    taken = next((claims.take(db, row) for row in claims.due_rows(db)), None)
    db.commit()
    return taken


def stored(db):
    return db.execute(select(Submission.state, Submission.verdict, Submission.score)).one()


def test_a_row_goes_to_one_try_at_a_time(db):
    assert claim(db).code == DOUBLE
    assert claim(db) is None


def test_a_try_that_lost_its_row_changes_nothing(db, school):
    stale = claim(db)
    school.change(Submission, stale.row.id, due_at=now())
    fresh = claim(db)
    claims.finish(db, stale, WRONG)
    assert stored(db) == ("pending", None, None)
    claims.finish(db, fresh, PASSED)
    claims.finish(db, fresh, WRONG)
    assert stored(db) == ("done", "passed", 1)


def test_after_three_faults_a_row_is_broken_and_has_no_score(db):
    for _ in range(3):
        assert stored(db).state == "pending"
        claims.release_all(db)
        claims.fail(db, claim(db), verbatim("fault"))
    assert stored(db) == ("broken", None, None)
    assert claim(db) is None


def test_moving_to_a_slower_lane_costs_no_try(db):
    for lane in (lanes.QUICK, lanes.MEDIUM):
        taken = claim(db)
        assert (taken.row.lane, taken.tries) == (lane, 1)
        claims.move_to_next_lane(db, taken)
    taken = claim(db)
    assert (taken.row.lane, taken.tries) == (lanes.SLOW, 1)


def test_a_job_that_slept_past_its_lease_is_not_started_again_by_its_own_process(db, school):
    running = claim(db)
    school.change(Submission, running.row.id, due_at=now())
    assert claims.due_rows(db, [running]) == []
    assert claims.due_rows(db) == [running.row]


def test_slow_programs_start_one_at_a_time_while_a_quick_one_runs(db, school):
    revision = school.site.catalogue.offered["double"].revision
    quick = claim(db)
    for name in ("Ana A", "Bob B", "Cyd C"):
        user_id = school.new_student(name).id
        db.add(Submission(user_id=user_id, slug="double", revision_id=revision, variant=0, code="", lane="slow"))
        db.commit()
    assert len(claims.due_rows(db, [quick])) == 1
    assert len(claims.due_rows(db)) == 3
