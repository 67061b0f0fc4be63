"""Reading students' code: one student's attempts, and programs that are alike."""

from collections.abc import Iterable

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import class_tasks, rights
from grader.classroom.assignments import finding
from grader.classroom.errors import NotFoundError
from grader.classroom.insight import review
from grader.classroom.marks import computing, exports, log, regrades
from grader.classroom.people import enrolments
from grader.classroom.work import comments, left_drafts, submissions
from grader.i18n import say
from grader.store.work import State
from grader.web.context import db, field, language, site, tell, user, wait_for_verdict
from grader.web.forms import forms_page, id_argument, id_field
from grader.web.student.submission import submission_page
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import pages

_RETRY_WAIT_SECONDS = 5


def _with_result_in(slug: str, marks: Iterable[computing.Mark]) -> list[computing.Mark]:
    """Leave out those who were not given the exercise, such as a student who drew another subject in a sitting."""
    return [mark for mark in marks if mark.is_given and slug in mark.results]


@pages.get("/students/<id:student_id>/exercises/<slug>")
def attempts(student_id: int, slug: str) -> str:
    enrolment = enrolments.seen_by(db(), user(), student_id, id_argument("class"))
    student = enrolment.user
    holding = [
        assignment
        for seen in rights.enrolments_seen_by(user(), student)
        for assignment in finding.of_class(db(), seen.class_id)
        if slug in assignment.slugs
    ]
    marks = _with_result_in(slug, computing.table(db(), holding, [student]).values())
    drafts = [
        (assignment, draft, draft in left_drafts.of_assignment(db(), site().catalogue, assignment))
        for assignment in holding
        if assignment.deadline
        for draft in left_drafts.last_in_time(db(), assignment, [student.id])
        if draft.slug == slug
    ]
    history = submissions.seen_by(db(), user(), student, slug)
    starter = site().catalogue.revision(db(), history[0].revision_id).starter if history else ""
    return render_template(
        "teacher/attempts.html",
        school_class=enrolment.school_class,
        student=student,
        slug=slug,
        marks=marks,
        drafts=drafts,
        timeline=review.timeline(starter, history, language()),
    )


@pages.post("/submissions/<id:submission_id>")
def act_on_submission(submission_id: int) -> ResponseReturnValue:
    submission = submissions.stored(db(), user(), submission_id)
    rights.require(rights.may_review(db(), user(), submission))
    back_to_it = redirect(url_for("student.submission", submission_id=submission_id))

    def comment() -> ResponseReturnValue | None:
        comments.add(db(), user(), submission, field("line"), field("text"), field("file"))
        if comments.can_reach_author(db(), submission):
            return None
        tell(say("Saved, but the student cannot see this submission for now, nor its comments."), "warn")
        return back_to_it

    def retry() -> ResponseReturnValue:
        regrades.retry(db(), site().catalogue, user(), submission)
        site().queue.wake()
        wait_for_verdict(submission, _RETRY_WAIT_SECONDS)
        log.finish_lines(db())
        if submission.state is State.BROKEN:
            text = say(
                "It still cannot be graded. Mend the exercise, and publish it or reload the folders. "
                "Marked work takes the new version through a regrade, from the class's page."
            )
            tell(text, "warn")
        return back_to_it

    return forms_page(
        lambda: submission_page(submission),
        comment=comment,
        uncomment=lambda: comments.remove(db(), submission, id_field("comment")),
        retry=retry,
    )


@pages.get("/assignments/<id:assignment_id>/similar/<slug>")
def similar(assignment_id: int, slug: str) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)
    if slug not in assignment.slugs:
        raise NotFoundError
    marks = exports.gradebook(db(), assignment.class_id, assignment).marks.values()
    results = [mark.results[slug] for mark in _with_result_in(slug, marks)]
    kept_ids = [result.kept.id for result in results if result.kept]
    return tasks.go_to(class_tasks.ask_similarity(db(), assignment, slug, kept_ids))
