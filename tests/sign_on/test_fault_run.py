"""500 marks go to a platform that fails half of its replies, from a real server that is killed twice."""

import collections
import itertools
import time
from decimal import Decimal

import pytest
from sqlalchemy import func, select

from grader import protocols
from grader.classroom.assignments import editing, whole_chapters
from grader.classroom.marks import manual
from grader.classroom.platforms import assignment_keys, registrations
from grader.protocols import lti
from grader.store.assignments import Assignment
from grader.store.people import SchoolClass, User
from grader.store.platforms import Course, CourseMember, Delivery, OutgoingMark
from tests.district import District
from tests.peers.lti_data import INSTRUCTOR
from tests.support import until

STUDENTS, ASSIGNMENTS = 50, 10
SERVICES = ("token", "members", "line_items", "scores")


def set_up(db, platform):
    """Returns the platform's course, which the district's class follows, with a column for each assignment."""
    course = platform.add_course("NSI")
    course.add_member("teacher", "Invented", "Teacher", roles=[INSTRUCTOR])
    for number in range(STUDENTS):
        course.add_member(f"s{number}", "Invented", str(number))
    school_class = db.scalar(select(SchoolClass))
    for number in range(ASSIGNMENTS):
        assignment = editing.preset(is_marked=False)
        assignment.title, assignment.school_class = f"Work {number}", school_class
        assignment.parts = whole_chapters.parts_of(["double"])
        db.add(assignment)
        db.flush()
        platform.add_activity(
            course, assignment.title, {}, {"scoreMaximum": 20, "resourceId": assignment_keys.key_of(db, assignment)}
        )
    urls = platform.login_url, platform.keys_url, platform.token_url
    stored = registrations.save(
        db, None, "Moodle", lti.Registration(platform.issuer, platform.client_id, ("1",), *urls)
    )
    lists = {"members_url": platform.members_url(course), "columns_url": platform.columns_url(course)}
    names = {"deployment_id": "1", "context_id": course.id, "title": course.title}
    db.add(Course(platform=stored, school_class=school_class, columns_scope=lti.COLUMNS_SCOPE, **lists, **names))
    db.commit()
    platform.register_by_hand("http://localhost", protocols.signing.public_keys(registrations.private_pem(db)))
    return course


def give_marks(store, expected, round_number, every):
    """Gives one cell in `every` a new mark, as a teacher does. Each round's marks are above those of the last."""
    with store() as db:
        teacher = db.scalar(select(User).where(User.is_teacher))
        cells = itertools.product(db.scalars(select(Assignment)).all(), db.scalars(select(CourseMember)).all())
        for number, (assignment, member) in list(enumerate(cells))[::every]:
            value = 5 * round_number + Decimal(number) / 100
            manual.override(db, teacher, assignment, member.user, str(value))
            expected[assignment.title][member.subject] = float(value)


def count(store, *conditions):
    with store() as db:
        return db.scalar(select(func.count()).where(*conditions))


def wait_for_tries(platform, more):
    goal = len(platform.exchanges("scores")) + more
    until(lambda: len(platform.exchanges("scores")) >= goal, 300)


@pytest.mark.long
def test_every_mark_arrives_and_no_older_one_overwrites_a_newer(platform, tmp_path, database_url):
    with District(tmp_path, 0, database_url) as district:
        store = district.store
        with store() as db:
            course = set_up(db, platform)
        platform.page_size = 20
        # A request meets these in turn: a quarter fail before the platform acts, and a quarter after.
        platform.faults.fail(SERVICES, 503, times=None, share=1 / 4)
        platform.faults.fail(SERVICES, 502, times=None, share=1 / 3, after_acting=True)
        server = district.start_web()
        until(lambda: count(store, CourseMember.user_id.is_not(None)) == STUDENTS, 300)

        started = time.monotonic()
        expected = collections.defaultdict(dict)
        give_marks(store, expected, 0, every=1)
        wait_for_tries(platform, 300)
        for round_number, every in [(1, 2), (2, 3)]:
            # The mark that is on its way at the kill reaches the platform long after, behind newer ones.
            with platform.faults.hold("scores", times=1) as is_on_its_way:
                assert is_on_its_way.wait(120)
                server.kill()
                assert count(store, OutgoingMark.delivery != Delivery.SENT)
                give_marks(store, expected, round_number, every)
                server.start()
                wait_for_tries(platform, 300)

        def has_all():
            cells = platform.gradebook(course)
            return all(cells[title] == pytest.approx(marks) for title, marks in expected.items())

        until(lambda: has_all() and not count(store, OutgoingMark.delivery != Delivery.SENT), 600)

    assert sum(map(len, expected.values())) == 500
    exchanges = platform.exchanges("scores")
    accepted = collections.defaultdict(list)
    for exchange in exchanges:
        if exchange.accepted:
            accepted[exchange.url, exchange.body["userId"]].append(exchange.body["scoreGiven"])
    assert all(values == sorted(values) for values in accepted.values())
    assert sum(len(set(values)) > 1 for values in accepted.values()) > 50
    failed = sum(exchange.status >= 500 for exchange in exchanges)
    assert 0.45 < failed / len(exchanges) < 0.55
    assert "failed, and will be tried again" not in server.log.read_text()
    print(f"{len(exchanges)} tries, {failed} failed, {time.monotonic() - started:.0f} s")
