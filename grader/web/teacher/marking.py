"""Marking by hand: one question for the whole class, an answer at a time."""

from dataclasses import replace

from flask import current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.assignments import finding
from grader.classroom.marks import by_hand, exports, piles, returned_marking
from grader.classroom.marks.by_hand import Seen
from grader.classroom.marks.piles import Pile, PiledAnswer
from grader.classroom.marks.returned_marking import Returned
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.web.context import db, field, language, tell, user
from grader.web.forms import answer, forms_page
from grader.web.teacher import marking_forms
from grader.web.teacher.blueprint import pages
from grader.web.teacher.marking_page import MarkingPage


def _piles(assignment: Assignment, *, hides_names: bool) -> list[Pile]:
    secret = str(current_app.config["SECRET_KEY"]) if hides_names else None
    return piles.of_assignment(exports.gradebook(db(), assignment.class_id, assignment), assignment, secret)


def _find(all_piles: list[Pile], slug: str, name: str) -> Pile | None:
    return next((pile for pile in all_piles if (pile.slug, pile.name) == (slug, name)), None)


def _to_answer(assignment: Assignment, pile: Pile, piled: PiledAnswer) -> ResponseReturnValue:
    return redirect(
        url_for("teacher.mark_answer", assignment_id=assignment.id, slug=pile.slug, question=pile.name, paper=piled.key)
    )


def _nothing_to_mark(assignment: Assignment) -> ResponseReturnValue:
    g.form_was_refused = True
    tell(
        say("That answer is not there to be marked: the exercise, the class or the work that counts has changed."),
        "warn",
    )
    return redirect(url_for("teacher.results", assignment_id=assignment.id))


@pages.get("/assignments/<id:assignment_id>/marking/<slug>/<question>")
def start_marking(assignment_id: int, slug: str, question: str) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)
    pile = _find(_piles(assignment, hides_names=request.args.get("names") == "hidden"), slug, question)
    if not pile:
        return _nothing_to_mark(assignment)
    return _to_answer(assignment, pile, pile.first_to_mark)


def _destination(pile: Pile, piled: PiledAnswer) -> PiledAnswer:
    """Return the answer that the pressed button leads to."""
    if field("go") == "next":
        return pile.after(piled)
    if field("go") == "previous":
        return pile.before(piled)
    if field("go") == "unmarked":
        return pile.next_waiting(piled) or piled
    return piled


# Each answer has a path of its own, since the browser keeps what was typed in a form by its path.
@pages.route("/assignments/<id:assignment_id>/marking/<slug>/<question>/<paper>", methods=["GET", "POST"])
def mark_answer(assignment_id: int, slug: str, question: str, paper: str) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)
    hides_names = piles.is_hidden_key(paper)

    def open_page() -> MarkingPage | None:
        all_piles = _piles(assignment, hides_names=hides_names)
        pile = _find(all_piles, slug, question)
        piled = pile.find(paper) if pile else None
        return MarkingPage(assignment, all_piles, pile, piled) if pile and piled else None

    page = open_page()
    if not page:
        return _nothing_to_mark(assignment)

    def show() -> str:
        # A form may have been refused for a change that came during this very request.
        latest = open_page() if request.method == "POST" else None
        return (latest or page).render()

    def mark() -> ResponseReturnValue:
        marking = marking_forms.sent_marking()
        if "keep_earlier" in request.form and page.sheet.earlier:
            earlier = page.sheet.earlier.marking
            marking = replace(earlier, comment=marking.comment.strip() or earlier.comment)
        was_changed = by_hand.save(db(), user(), page.rubric, page.answer, marking, Seen.unpacked(field("seen")))
        destination = _destination(page.pile, page.answer)
        if was_changed and destination is page.answer:
            tell(say("Saved."))
        return _to_answer(assignment, page.pile, destination)

    def change_rubric() -> None:
        page.rubric.change(db(), user(), marking_forms.sent_items(), language(), answer(), page.aliases)

    return forms_page(show, mark=mark, rubric=change_rubric)


@pages.app_template_global()
def marking_returned(assignment: Assignment | None, student: User, slug: str) -> Returned | None:
    """Give `marking/for_student.html` what this user may read."""
    return returned_marking.of_exercise(db(), user(), assignment, student, slug) if assignment else None
