"""What an assignment does beyond itself: the practice that it closes, and the places where its answers show."""

import re
from collections.abc import Sequence

from sqlalchemy.orm import Session

from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import is_over
from grader.classroom.insight import token_runs
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import enrolments
from grader.classroom.work import left_drafts
from grader.exercise.model import Exercise
from grader.grading import paper_source
from grader.i18n import Text, joined, say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.sittings import sitting_of

_DEFINITION = re.compile(r"(?m)^(?:def|class) +(\w+)")
# A solution gives another away if it holds this share of the other's runs of tokens.
_LEAKING_SHARE = 0.7


def of_sealing(db: Session, catalogue: Catalogue, assignment: Assignment) -> list[Text]:
    """Return the warnings about marked work that is still to come or running. Other work has none."""
    if not assignment.is_marked or is_over(assignment, now()):
        return []
    others = [other for other in finding.of_class(db, assignment.class_id) if other.id != assignment.id]
    students = enrolments.students(db, assignment.class_id)
    audience_ids = {student.id for student in finding.within_audience(db, assignment, students)}
    warnings = _closed_practice(db, catalogue, assignment, others, audience_ids)
    if len(audience_ids) < len(students):
        warnings.append(
            say("The students to whom it is not given may still reach these exercises, and pass their answers on.")
        )
    return warnings + _leaks(db, catalogue, assignment, others)


def _closed_practice(
    db: Session, catalogue: Catalogue, assignment: Assignment, others: Sequence[Assignment], audience_ids: set[int]
) -> list[Text]:
    other_audiences = finding.audiences(db, others)
    warnings = []
    for other in others:
        common_slugs = [slug for slug in assignment.slugs if slug in other.slugs]
        is_for_other_students = other.id in other_audiences and audience_ids.isdisjoint(other_audiences[other.id])
        if not common_slugs or other.is_marked or is_over(other, now()) or is_for_other_students:
            continue
        if not sitting_of(assignment) and is_over(assignment, other.opens_at):
            continue
        warning = say(
            "Until this work is over, it closes these exercises of the practice “%(title)s”: %(exercises)s.",
            title=other.title,
            exercises=joined(catalogue.title(db, slug) for slug in common_slugs),
        )
        warnings.append(warning)
    return warnings


def _leaks(db: Session, catalogue: Catalogue, assignment: Assignment, others: Sequence[Assignment]) -> list[Text]:
    reachable_slugs = [*assignment.slugs, *(slug for other in others for slug in other.slugs)]
    if assignment.school_class.free_practice:
        reachable_slugs += catalogue.offered
    reachable = [exercise for slug in dict.fromkeys(reachable_slugs) if (exercise := catalogue.get(db, slug))]
    warnings = []
    marked_exercises = [exercise for exercise in reachable if exercise.slug in assignment.slugs]
    for other in reachable:
        for marked in (exercise for exercise in marked_exercises if exercise is not other):
            fields = {"other": other.title, "name": other.slug, "marked": marked.title}
            if _gives_as_code(other, marked):
                warnings.append(
                    say("The given code of “%(other)s” (`%(name)s`) holds the answer to “%(marked)s”.", **fields)
                )
            elif other.slug not in assignment.slugs and _has_same_solution(other, marked):
                warnings.append(
                    say("“%(other)s” (`%(name)s`) stays open, and has the same solution as “%(marked)s”.", **fields)
                )
    return warnings


def _defined_in(code: str) -> set[str]:
    return set(_DEFINITION.findall(code))


def _gives_as_code(other: Exercise, marked: Exercise) -> bool:
    """Say whether the given code that `other` shows defines something that `marked` asks for."""
    if other.settings.hide_preamble:
        return False
    asked_names = _defined_in(paper_source.joined(marked.solution)) - _defined_in(marked.preamble)
    return not asked_names.isdisjoint(_defined_in(other.preamble))


def _has_same_solution(other: Exercise, marked: Exercise) -> bool:
    """Compare runs of tokens, so that a copy is found even if its names were changed."""
    if not (other.has_code and marked.has_code):
        return False
    if other.solution == marked.solution:
        return True
    answer = token_runs.of(marked.solution) - token_runs.of(marked.starter)
    shared = answer & token_runs.of(other.solution)
    return len(answer) >= token_runs.RUN_LENGTH and len(shared) >= _LEAKING_SHARE * len(answer)


def of_left_drafts(db: Session, catalogue: Catalogue, assignment: Assignment) -> list[Text]:
    """Warn if an assignment's new terms have drafts handed in at once."""
    if not assignment.grades_drafts:
        return []
    drafts = [draft for draft in left_drafts.of_assignment(db, catalogue, assignment) if not draft.is_settled]
    author_ids = {draft.user_id for draft in drafts}
    authors = [student.name for student in enrolments.students(db, assignment.class_id) if student.id in author_ids]
    if not authors:
        return []
    return [
        say("Time has run out, so the drafts of these students will be graded: %(names)s.", names=", ".join(authors))
    ]
