"""Every teacher's action that can move a mark goes through here, so that it is shown first, and logged after."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy.orm import Session

from grader.classroom import consent, locking
from grader.classroom.assignments import finding, rules
from grader.classroom.assignments.terms import is_over
from grader.classroom.consent import Effect, Position
from grader.classroom.marks import computing, log
from grader.classroom.marks.computing import Mark
from grader.classroom.people import enrolments
from grader.i18n import Text, joined, say, verbatim
from grader.store.assignments import Assignment, Cause, Reveal
from grader.store.columns import now
from grader.store.people import User

_NOTHING = verbatim("—")


@dataclass
class Change:
    """What the code that makes a change can add to the question."""

    warnings: list[Text] = field(default_factory=list)
    # The student whose time and attempts the teacher has just typed. Those need no question.
    meant_for: int | None = None
    # A sentence that says what the change is. Unlike a warning, it is no reason to ask.
    summary: Text | None = None
    # For each account that is merged into another, the id of that other.
    merged_into: dict[int, int] = field(default_factory=dict)
    # While names are hidden, what the question calls each student, by id and in the order in which it lists them.
    aliases: dict[int, str] | None = None


@dataclass(frozen=True)
class _Seen:
    """One student's position in one assignment, with the names that describe it."""

    class_id: int
    assignment_title: str
    student_name: str
    position: Position
    # The work was closed to the student, and its solution, remarks or hidden cases were shown for that reason.
    saw_answers: bool


# These are by assignment id and student id.
_Positions = dict[tuple[int, int], _Seen]


def _shows_answers(assignment: Assignment, instant: datetime) -> bool:
    reveal_rules = (assignment.solution, assignment.remarks, assignment.hidden_cases)
    return Reveal.CLOSED in reveal_rules and is_over(assignment, instant)


def _position(mark: Mark, instant: datetime) -> Position:
    if not mark.is_given:
        return _not_given()
    access = rules.of_time(mark.terms, instant)
    assignment = mark.terms.assignment
    if assignment.solution is Reveal.CLOSED and is_over(assignment, instant):
        access.append(say("The solution is shown."))
    else:
        access.append(rules.of_solution(mark.terms))
    if mark.terms.is_closed(instant):
        attempts = _NOTHING
    elif mark.terms.max_attempts:
        attempts = joined((str(result.attempts_left) for result in mark.results.values()), " + ")
    else:
        attempts = say("No limit")
    has_mark = mark.value is not None or mark.is_absent or mark.is_waiting or mark.waits_for_teacher
    return Position(mark.label, attempts, joined(access, " "), has_mark)


def _not_given() -> Position:
    return Position(say("Not given"), _NOTHING, say("Not given"))


def _look(db: Session, class_ids: Collection[int], only_id: int | None, instant: datetime) -> _Positions:
    """Return every position in these classes."""
    seen = {}
    for class_id in class_ids:
        assignments = [assignment for assignment in finding.of_class(db, class_id) if only_id in (None, assignment.id)]
        students = enrolments.students(db, class_id, archived_too=True)
        namesakes = enrolments.namesakes(students)
        names = {student.id: student.name for student in students}
        names |= {student.id: f"{student.name} ({student.username})" for student in namesakes}
        for (assignment_id, student_id), mark in computing.table(db, assignments, students).items():
            assignment = mark.terms.assignment
            saw_answers = mark.is_given and _shows_answers(assignment, instant)
            position = _position(mark, instant)
            seen[assignment_id, student_id] = _Seen(
                class_id, assignment.title, names[student_id], position, saw_answers
            )
    return seen


def _effects(before: _Positions, after: _Positions, merged_into: dict[int, int]) -> list[Effect]:
    effects = []
    for (assignment_id, old_student_id), named in (after | before).items():
        student_id = merged_into.get(old_student_id, old_student_id)
        old = _position_in(before, assignment_id, old_student_id)
        new = _position_in(after, assignment_id, student_id)
        if old != new:
            effects.append(Effect(named.class_id, named.assignment_title, student_id, named.student_name, old, new))
    return effects


def _under_aliases(effects: list[Effect], aliases: dict[int, str]) -> list[Effect]:
    ranks = {student_id: rank for rank, student_id in enumerate(aliases)}
    renamed = [replace(effect, student_name=aliases.get(effect.student_id, _NOTHING.en)) for effect in effects]
    return sorted(renamed, key=lambda effect: ranks.get(effect.student_id, len(ranks)))


def _position_in(positions: _Positions, assignment_id: int, student_id: int) -> Position:
    seen = positions.get((assignment_id, student_id))
    return seen.position if seen else _not_given()


def _reopenings(db: Session, before: _Positions, instant: datetime) -> list[Text]:
    """Warn of each assignment that was over and showed its answers, and is now running again."""
    warnings = []
    for assignment_id in sorted({assignment_id for (assignment_id, _), seen in before.items() if seen.saw_answers}):
        assignment = db.get(Assignment, assignment_id)
        if assignment and not is_over(assignment, instant):
            warning = say(
                "“%(title)s” had closed, and its solution or other answers were open to the students. "
                "What they submitted since the close stays uncounted, and uses no attempt.",
                title=assignment.title,
            )
            warnings.append(warning)
    return warnings


@contextlib.contextmanager
def changing(
    db: Session,
    teacher: User,
    cause: Cause,
    class_ids: Collection[int],
    answer: consent.Answer,
    only: Assignment | None = None,
) -> Iterator[Change]:
    """Commit what the block does to these classes, or to `only` one assignment, with its lines in the log.

    If it changes a student's mark, attempts or access, and `answer` does not agree to that, raise ConsentNeededError.
    """
    only_id = only.id if only else None
    locking.lock_classes(db, class_ids)
    db.expire_all()  # What was read before the lock may be out of date.
    instant = now()
    before = _look(db, class_ids, only_id, instant)
    change = Change()
    yield change
    db.flush()
    db.expire_all()
    effects = _effects(before, _look(db, class_ids, only_id, instant), change.merged_into)
    if change.aliases is not None:
        effects = _under_aliases(effects, change.aliases)
    warnings = [*_reopenings(db, before, instant), *change.warnings]
    if warnings or any(effect.changes_mark or effect.student_id != change.meant_for for effect in effects):
        consent.require(answer, consent.Question(warnings, effects, change.summary))
    log.record(db, teacher, cause, effects)
    db.commit()
