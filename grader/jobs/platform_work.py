"""Reads courses' lists and sends marks, in the background, so that no page waits for a platform."""

import logging
import threading
from collections import defaultdict
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader import protocols
from grader.classroom.errors import RefusedError
from grader.classroom.platforms import columns, members, outbox, registrations, signs, tries
from grader.i18n import Text
from grader.protocols.errors import ProtocolError
from grader.store.columns import now
from grader.store.database import Database
from grader.store.people import SchoolClass
from grader.store.platforms import Course, Platform

READ_EVERY = timedelta(minutes=15)
READ_AGAIN_AFTER_FAILURE = timedelta(minutes=1)
READ_AGAIN_AFTER_CHOICE = timedelta(seconds=10)
# After this many marks of one course, the others have their turn.
MARKS_A_TURN = 50
# A platform that fails this many times in a row is taken to be down.
FAILURES_IN_A_ROW = 8

_log = logging.getLogger(__name__)


class PlatformWork:
    """Each platform that has work gets a thread, so that a slow one delays no other."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # These two are by platform id.
        self._threads: dict[int, threading.Thread] = {}
        self._services: dict[int, protocols.lti_services.Services] = {}
        # The signs of each course when its outbox was last refreshed.
        self._refreshed_at_signs: dict[int, object] = {}

    def start_what_is_due(self, db: Session) -> list[threading.Thread]:
        """Start the work of each platform that has some and is not at work already. Return the new threads."""
        in_use = select(Course).join(Platform).join(SchoolClass)
        courses = db.scalars(in_use.where(Platform.is_enabled, SchoolClass.archived_at.is_(None))).all()
        if not courses:
            return []
        current_signs = signs.of_courses(db)
        sending_ids = tries.ids_of_courses_due(db)
        due: dict[int, dict[int, object]] = defaultdict(dict)
        for course in courses:
            has_changed = current_signs.get(course.id) != self._refreshed_at_signs.get(course.id)
            if has_changed or course.id in sending_ids or course.read_due_at <= now():
                due[course.platform_id][course.id] = current_signs.get(course.id)
        started = []
        for platform_id, signs_by_course in due.items():
            if platform_id not in self._threads or not self._threads[platform_id].is_alive():
                thread = threading.Thread(target=self._work, args=[signs_by_course], name="platform", daemon=True)
                self._threads[platform_id] = thread
                thread.start()
                started.append(thread)
        return started

    def _work(self, signs_by_course: dict[int, object]) -> None:
        for course_id, course_signs in signs_by_course.items():
            try:
                with self._database() as db:
                    if course := db.get(Course, course_id):
                        self._work_on(db, course, course_signs)
            except Exception as error:
                _log.error("The work for a platform failed, and will be tried again: %s", type(error).__name__)

    def _work_on(self, db: Session, course: Course, course_signs: object) -> None:
        services = self._services_of(db, course.platform)
        must_read = course.read_due_at <= now()
        if must_read:
            _read_lists(db, course, services)
        if must_read or course_signs != self._refreshed_at_signs.get(course.id):
            outbox.refresh(db, course)
            self._refreshed_at_signs[course.id] = course_signs
        _send_marks(db, course, services)

    def _services_of(self, db: Session, platform: Platform) -> "protocols.lti_services.Services":
        registration = registrations.registration_of(platform)
        if platform.id not in self._services or self._services[platform.id].registration != registration:
            self._services[platform.id] = protocols.lti_services.Services(registration, registrations.private_pem(db))
        return self._services[platform.id]


def _read_lists(db: Session, course: Course, services: "protocols.lti_services.Services") -> None:
    """Read a course's members and its columns. If one list fails, the other is still taken."""
    asked_at = now()
    # This is what stands if the server dies meanwhile, or if a list meets a fault of ours.
    course.read_due_at = retry_at = asked_at + READ_AGAIN_AFTER_FAILURE
    members_url, columns_url, columns_scope = course.members_url, course.columns_url, course.columns_scope
    db.commit()
    failures: list[Text] = []
    try:
        if members_url:
            members.follow_list(db, course, services.members(members_url), asked_at)
    except (ProtocolError, RefusedError) as error:
        db.rollback()
        failures.append(error.text)
    try:
        if columns_url and columns_scope:
            columns.follow_list(db, course, services.columns(columns_url, columns_scope))
    except ProtocolError as error:
        failures.append(error.text)
    db.refresh(course)
    if course.read_due_at == retry_at:  # Otherwise somebody has asked for it again meanwhile.
        course.read_due_at = now() + _pause_before_reading(course, has_failed=bool(failures))
    course.read_failure = failures[0].to_json() if failures else None
    if not failures:
        course.read_at = asked_at
    db.commit()


def _pause_before_reading(course: Course, *, has_failed: bool) -> timedelta:
    pause = READ_EVERY
    has_failed_for_long = course.read_failure and (not course.read_at or course.read_at < now() - 2 * READ_EVERY)
    if has_failed and not has_failed_for_long:
        pause = READ_AGAIN_AFTER_FAILURE
    if course.chosen_at:  # The teacher is likely to save the activity soon, and less and less so as time passes.
        pause = min(pause, max(READ_AGAIN_AFTER_CHOICE, (now() - course.chosen_at) / 4))
    return pause


def _send_marks(db: Session, course: Course, services: "protocols.lti_services.Services") -> None:
    if course.id not in tries.ids_of_courses_due(db):
        return
    db.commit()
    failures_in_a_row = 0
    for _count in range(MARKS_A_TURN):
        begun = tries.begin(db, course)
        if not begun:
            return
        try:
            services.send(begun.score)
        except protocols.lti_services.ScoreRefusedError as refusal:
            failures_in_a_row = 0
            tries.note_refused(db, course, begun, refusal.text)
        except ProtocolError as error:
            failures_in_a_row += 1
            tries.note_failed(db, course, begun, error.text)
            if failures_in_a_row == FAILURES_IN_A_ROW:
                tries.postpone_all(db, course, error.text)
                return
        else:
            failures_in_a_row = 0
            tries.note_arrived(db, course, begun)
