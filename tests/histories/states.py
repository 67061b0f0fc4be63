"""Names the states in which the rules are most likely to go wrong, so that a test can require that they were met."""

from tests.histories.model import CLOSED, FREE_PRACTICE, LATE, MOVED


def of_work(model, work):
    assignment, student = work.assignment, work.student
    if assignment is FREE_PRACTICE or student not in model.audience(assignment):
        return {}
    counts = work in model.counted(student, work.slug, assignment)
    period = assignment.period(student, work.time)
    is_outdated = assignment.revisions[work.slug] != model.revisions[work.slug]
    return {
        "late work that counts": counts and period == LATE,
        "work made after the close": work.period == CLOSED,
        "work made after the close, then reopened": work.period == CLOSED and period != CLOSED,
        "work cut off by an earlier deadline": work.period != CLOSED and period == CLOSED,
        "work saved by an extension": counts and work.time >= assignment.late_from(None) and period != LATE,
        "work in the deadline's own minute": counts and 0 < assignment.late_from(student) - work.time <= 60,
        "a draft that was handed in": counts and work.is_left_draft,
        "a late draft that was handed in": counts and work.is_left_draft and work.period == LATE,
        "marked work on an old revision": counts and assignment.is_marked and is_outdated,
    }


def of_student(model, student, slug):
    sealing, places = model.sealing(student, slug), model.places(student, slug)
    own = [work for work in model.submissions if (work.student, work.slug) == (student, slug)]
    return {
        "an exercise shut by scheduled work": sealing and not places,
        "a choice between assignments": len(places) > 1,
        "work from two classes": len({assignment.class_name for assignment in model.given(student, slug)}) > 1,
        "own work out of sight": own != model.seen_by_author(student, slug),
        "a solution shown": model.shows_solution(student, slug),
        "waiting for another's extension": any(work.period(student, model.now) == CLOSED for work in sealing),
    }


def of_assignment(model, assignment):
    moved = model.classes[assignment.class_name].students(MOVED)
    has_time_left = any(assignment.period(student, model.now) != CLOSED for student in moved)
    return {"over despite a moved student's extension": has_time_left and model.is_over(assignment)}


def reached(model):
    """Returns the names of the states that hold now."""
    active = [student for student in model.students if model.may_log_in(student)]
    tables = [
        {"a student who cannot log in": active != model.students},
        *(of_work(model, work) for work in model.submissions),
        *(of_student(model, student, slug) for student in active for slug in model.revisions),
        *(of_assignment(model, assignment) for assignment in model.assignments),
    ]
    return {name for table in tables for name, holds in table.items() if holds}
