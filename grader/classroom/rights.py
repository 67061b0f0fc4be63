"""Decides who may do what. No other module does.

Each function answers one question from stored facts, and says no unless one of them grants the right. Where a list must
be filtered, the answer is a condition for the query.
"""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, and_, or_, select
from sqlalchemy.orm import Session

from grader.classroom.assignments.countdown import Countdown, Phase
from grader.classroom.assignments.terms import Terms, is_over, is_sealed
from grader.classroom.errors import NotFoundError
from grader.classroom.situation import Situation
from grader.grading.report import Verdict
from grader.store.assignments import IS_IN_AUDIENCE, Assignment, Part, Reveal
from grader.store.columns import now
from grader.store.consoles import Console, ScratchFile
from grader.store.drafts import Draft, Timing
from grader.store.library import ExerciseShare, OwnChapter, OwnExercise
from grader.store.people import Enrolment, Role, SchoolClass, User
from grader.store.sittings import Seat, Sitting, sitting_of, uncollected_seats
from grader.store.work import AwaitedJob, Run, Submission


def require(is_allowed: bool) -> None:
    """Refuse unless allowed. A refusal looks the same as something that does not exist."""
    if not is_allowed:
        raise NotFoundError


# Classes


def classes_attended(user: User) -> list[SchoolClass]:
    """Return the classes in which a user is a student now."""
    enrolments = [enrolment for enrolment in user.enrolments if enrolment.role is Role.STUDENT]
    return [enrolment.school_class for enrolment in enrolments if enrolment.is_active]


def classes_taught(user: User) -> list[SchoolClass]:
    """Return the classes that a user owns or has agreed to share, archived ones included."""
    return [enrolment.school_class for enrolment in user.enrolments if enrolment.role in (Role.OWNER, Role.COLLEAGUE)]


def ids_of_classes_taught(user: User) -> list[int]:
    return [school_class.id for school_class in classes_taught(user)]


def may_log_in(user: User) -> bool:
    """A student needs a class in which neither they nor the class are archived."""
    return user.is_teacher or bool(classes_attended(user))


def may_use_teachers_pages(user: User) -> bool:
    return user.is_teacher


def may_run_site(user: User) -> bool:
    """Say whether a user may see the site's health and its teachers, and choose its platforms and providers."""
    return user.is_teacher and user.owns_site


def may_teach(user: User, class_id: int) -> bool:
    """Say whether a user may see a class, set its work, mark it, and look after its students."""
    return class_id in ids_of_classes_taught(user)


def may_govern(user: User, class_id: int) -> bool:
    """Only its owner may choose a class's teachers and its retention, archive it or erase it."""
    enrolment = user.enrolment_in(class_id)
    return enrolment is not None and enrolment.role is Role.OWNER


def may_remove_colleague(user: User, colleague: Enrolment) -> bool:
    """The owner may remove a colleague, and a colleague may leave. Nobody removes the owner."""
    if colleague.role not in (Role.COLLEAGUE, Role.INVITED):
        return False
    return colleague.user_id == user.id or may_govern(user, colleague.class_id)


# Students' accounts


def enrolments_seen_by(teacher: User, student: User) -> list[Enrolment]:
    """Return a student's enrolments in a teacher's classes, past ones included. With none, the student is unknown."""
    enrolments = [enrolment for enrolment in student.enrolments if enrolment.role is Role.STUDENT]
    return [enrolment for enrolment in enrolments if may_teach(teacher, enrolment.class_id)]


def has_student(teacher: User, student: User) -> bool:
    """Say whether a student is in one of a teacher's classes, archived or not. One who was moved out is not."""
    return any(not enrolment.has_left for enrolment in enrolments_seen_by(teacher, student))


def may_change_account(teacher: User, student: User) -> bool:
    """Say whether a teacher may rename a student, give them a password or enrol them. A former teacher may not.

    Putting somebody in one's course on a platform gives no hold on an account that another teacher's class has.
    The site's owner, who could enter any account anyway, is the way out.
    """
    enrolments = [enrolment for enrolment in enrolments_seen_by(teacher, student) if not enrolment.has_left]
    has_hold = any(not enrolment.is_borrowed or may_run_site(teacher) for enrolment in enrolments)
    return has_hold or may_end_account(teacher, student)


def may_unlink_own_sign_on(user: User, is_of_platform: bool) -> bool:
    """A student who unlinked a platform would get a new account there, with new attempts."""
    return user.is_teacher or not is_of_platform


def may_end_account(teacher: User, student: User) -> bool:
    """Erasing an account, or merging it into another, needs a teacher of every class that the student is in."""
    class_ids = [enrolment.class_id for enrolment in student.enrolments if not enrolment.has_left]
    return has_student(teacher, student) and all(may_teach(teacher, class_id) for class_id in class_ids)


# Students' work, as teachers see it


def is_work_of(class_ids: Collection[int], table: type[Submission | Run | Draft | Console]) -> ColumnElement[bool]:
    """Return the condition on the work that the teachers of these classes may see.

    That is the work made for their assignments, and the free practice of their students.
    """
    assignment_ids = select(Assignment.id).where(Assignment.class_id.in_(class_ids))
    student_ids = select(Enrolment.user_id).where(
        Enrolment.class_id.in_(class_ids), Enrolment.role == Role.STUDENT, ~Enrolment.has_left
    )
    is_their_practice = and_(table.assignment_id.is_(None), table.user_id.in_(student_ids))
    return or_(table.assignment_id.in_(assignment_ids), is_their_practice)


def may_review(db: Session, user: User, submission: Submission) -> bool:
    """Say whether a user may read a submission in full, comment on it, and have it graded again."""
    if not user.is_teacher:
        return False
    if submission.user_id == user.id:
        return True
    is_visible = is_work_of(ids_of_classes_taught(user), Submission)
    return db.scalar(select(Submission.id).where(Submission.id == submission.id, is_visible)) is not None


# Sittings


def confining_seat(user: User, instant: datetime) -> Seat | None:
    """Return the seat that closes the rest of the site to a student, from the start of its sitting to their own end.

    It does so before they have typed the room code too. Among several, it is the one that they have joined.
    """
    if user.is_teacher or not uncollected_seats(user):
        return None
    class_ids = [school_class.id for school_class in classes_attended(user)]
    seats = [
        seat
        for seat in uncollected_seats(user)
        if Countdown.of_seat(seat).phase(instant) is not Phase.ENDED and seat.sitting.assignment.class_id in class_ids
    ]
    return max(seats, key=lambda seat: seat.joined_at is not None, default=None)


def may_use_seat(seat: Seat, browser: str) -> bool:
    """Only the browser that joined, or the one that the teacher has moved the seat to, may act for a seat."""
    return bool(browser) and seat.browser == browser


def _may_open_subject(situation: Situation, assignment: Assignment) -> bool:
    """Say whether a sitting lets a student open this exercise. Any other work does."""
    terms = situation.terms_of(assignment)
    if not terms.countdown:
        return True
    if all(part.slug != situation.slug for part in terms.parts):
        return False
    if assignment not in situation.sealing:
        return True
    if not terms.seat or not terms.seat.joined_at:
        return False
    # A student who has finished before the others has no subject to pass on.
    return terms.countdown.phase(situation.instant) is Phase.RUNNING or is_over(assignment, situation.instant)


# What a user keeps for themselves


def may_use_scratch_file(user: User, file: ScratchFile) -> bool:
    """Only its owner may see or change a scratch file. A student's teachers may not."""
    return file.user_id == user.id


def may_read_scratch_files(user: User) -> bool:
    """A sitting closes them. A page that was open before it may still save its text, which shows nothing."""
    return confining_seat(user, now()) is None


def may_use_console(user: User, console: Console) -> bool:
    """Only its owner may use a console. Under an exercise, they also need the right to work on that."""
    seat = confining_seat(user, now())
    return console.user_id == user.id and (seat is None or console.assignment_id == seat.assignment_id)


# Teachers' exercises


def may_edit_exercise(user: User, exercise: OwnExercise) -> bool:
    """Only its author may change, share or erase an exercise."""
    return exercise.teacher_id == user.id


def may_edit_chapter(user: User, chapter: OwnChapter) -> bool:
    """Only the teacher who made a chapter may see it or change it."""
    return chapter.teacher_id == user.id


def is_reusable_by(teacher: User) -> ColumnElement[bool]:
    """Return the condition on the exercises that a teacher may assign or copy: their own, and those shared."""
    shared_ids = select(ExerciseShare.exercise_id).filter_by(teacher_id=teacher.id)
    return or_(OwnExercise.teacher_id == teacher.id, OwnExercise.id.in_(shared_ids))


def is_openable_by(teacher: User) -> ColumnElement[bool]:
    """Return the condition on the exercises that a teacher may try: also those that are set in their classes."""
    assigned_slugs = select(Part.slug).join(Assignment).where(Assignment.class_id.in_(ids_of_classes_taught(teacher)))
    return or_(is_reusable_by(teacher), OwnExercise.slug.in_(assigned_slugs))


def is_given_to(student: User) -> ColumnElement[bool]:
    """Return the condition on the teachers' exercises that a student can find: those that are assigned to them."""
    slugs = select(Part.slug).join(Assignment).join(Enrolment, IS_IN_AUDIENCE)
    class_ids = [school_class.id for school_class in classes_attended(student)]
    return OwnExercise.slug.in_(slugs.where(Enrolment.user_id == student.id, Enrolment.class_id.in_(class_ids)))


# One exercise, as its user sees it


def assignments_to_work_in(situation: Situation) -> list[Assignment]:
    """Return the assignments for which a user may open the exercise now, in order of opening."""
    if seat := confining_seat(situation.user, situation.instant):
        candidates = [assignment for assignment in situation.opened if assignment.id == seat.assignment_id]
    elif situation.sealing:
        marked = [assignment for assignment in situation.opened if assignment in situation.sealing]
        # Closed work still gives verdicts, which would be free attempts at marked work that is open.
        candidates = [assignment for assignment in marked if assignment in situation.still_open] or marked
    else:
        candidates = situation.opened
    return [assignment for assignment in candidates if _may_open_subject(situation, assignment)]


def may_practise_freely(situation: Situation) -> bool:
    """Say whether a user may work on the exercise for no assignment. Once one has opened, its rules apply."""
    if situation.user.is_teacher:
        return True
    if situation.sealing or situation.opened or confining_seat(situation.user, situation.instant):
        return False
    return any(school_class.free_practice for school_class in classes_attended(situation.user))


def may_open_exercise(situation: Situation) -> bool:
    return bool(assignments_to_work_in(situation)) or may_practise_freely(situation)


def may_see_own_work(situation: Situation, work: AwaitedJob | Draft) -> bool:
    """Say whether a user may see a submission, a run or a draft of theirs.

    During marked work, they see only what they made for it. If it was reopened, what they made after its first close
    is out of sight too, since the solution may have been shown then.
    """
    if work.user_id != situation.user.id or work.slug != situation.slug:
        return False
    if not situation.sealing:
        return may_open_exercise(situation)
    for assignment in assignments_to_work_in(situation):
        if assignment.id == work.assignment_id:
            return assignment not in situation.still_open or not _was_made_after_close(work)
    return False


def _was_made_after_close(work: AwaitedJob | Draft) -> bool:
    if isinstance(work, Draft):
        return work.timing is Timing.CLOSED
    return isinstance(work, Submission) and work.is_after_close


def may_see_score(user: User, assignment: Assignment | None) -> bool:
    """Say whether a user may see the verdicts, scores and marks of submissions that were made for an assignment."""
    sitting = sitting_of(assignment) if assignment else None
    return user.is_teacher or sitting is None or not sitting.is_holding_scores


def may_see_mark(student: User, assignment: Assignment, instant: datetime) -> bool:
    """Say whether a student may see their mark in an assignment. Only then does it go to their platform."""
    return Terms(assignment).has_opened(instant) and may_see_score(student, assignment)


_HOLDING_SCORES = select(Sitting.assignment_id).where(Sitting.holds_scores, Sitting.released_at.is_(None))
# This is `may_see_score` for a student, as a condition on submissions.
IS_NOT_HELD_BACK = or_(Submission.assignment_id.is_(None), Submission.assignment_id.not_in(_HOLDING_SCORES))


def may_check_answers_after_close(user: User, assignment: Assignment) -> bool:
    """Submitting after one's close costs no attempt. It would find the right options for those who still have time."""
    return user.is_teacher or not is_sealed(assignment, now())


def may_see_hints(situation: Situation) -> bool:
    """Say whether a user may open an exercise's hints. Of the assignments that are not over, the strictest wins."""
    return all(assignment.shows_hints for assignment in {*situation.running, *situation.sealing})


def may_see_hidden_case(situation: Situation) -> bool:
    """Say whether a user's feedback may show the smallest failing case when it is a hidden one."""
    if situation.user.is_teacher:
        return True
    if not situation.opened:
        offering = [school_class for school_class in classes_attended(situation.user) if school_class.free_practice]
        return may_practise_freely(situation) and all(school_class.reveal for school_class in offering)
    return _do_assignments_reveal(situation, "hidden_cases", is_solved=_has_solved(situation, None))


def may_see_solution(situation: Situation, enough_submissions: int | None) -> bool:
    """Say whether a user may read the reference. An exercise may count as solved after `enough_submissions`."""
    return _may_see_answer(situation, "solution", enough_submissions)


def may_see_remarks(situation: Situation, enough_submissions: int | None) -> bool:
    """Say whether a user may read the teacher's remarks on the solution."""
    return _may_see_answer(situation, "remarks", enough_submissions)


def _may_see_answer(situation: Situation, rule_name: str, enough_submissions: int | None) -> bool:
    if situation.user.is_teacher:
        return True
    is_solved = _has_solved(situation, enough_submissions)
    if not situation.opened:
        return may_practise_freely(situation) and is_solved
    return _do_assignments_reveal(situation, rule_name, is_solved=is_solved)


def _has_solved(situation: Situation, enough_submissions: int | None) -> bool:
    if enough_submissions is not None and len(situation.submissions) >= enough_submissions:
        return True
    return any(submission.verdict is Verdict.PASSED for submission in situation.submissions)


def _do_assignments_reveal(situation: Situation, rule_name: str, *, is_solved: bool) -> bool:
    """The strictest running assignment wins. The last to open keeps its say once it is over."""
    if situation.sealing or confining_seat(situation.user, situation.instant):
        return False
    for assignment in {*situation.running, situation.opened[-1]}:
        rule = getattr(assignment, rule_name)
        is_revealed = (
            rule is Reveal.ALWAYS
            or (rule is Reveal.SOLVED and is_solved)
            or (rule is Reveal.CLOSED and assignment not in situation.running)
        )
        if not is_revealed:
            return False
    return True
