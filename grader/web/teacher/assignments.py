"""Setting work, and changing its terms."""

from collections.abc import Collection
from decimal import Decimal

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values, names
from grader.classroom.assignments import editing, finding, whole_chapters
from grader.classroom.errors import RefusedError
from grader.classroom.library import availability, own_chapters
from grader.classroom.people import enrolments, groups
from grader.classroom.sittings import supervising
from grader.exercise.chapters import Chapter, of_the_rest, sorted_into
from grader.grading import packages
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Audience, ChosenGroup, ChosenStudent, Part, Reveal
from grader.store.people import SchoolClass
from grader.store.sittings import Sitting, sitting_of
from grader.web.context import db, field, language, site, tell, title_of, user
from grader.web.forms import answer, form_page, forms_page
from grader.web.teacher.blueprint import pages, taught


def _choices(assignment: Assignment) -> dict[str, Text]:
    """Return the exercises that the form offers, by slug: the assignment's own, then teachers', then the rest."""
    titles = site().catalogue.reusable_titles(db(), user())
    of_teachers = {slug: title for slug, title in titles.items() if slug not in site().catalogue.offered}
    return {slug: title_of(slug) for slug in assignment.slugs} | of_teachers | titles


def _grouped(assignment: Assignment, slugs: Collection[str]) -> list[Chapter]:
    """Return the form's exercises as it lists them. The assignment's own come first, with those of no chapter."""
    others = [slug for slug in slugs if slug not in assignment.slugs]
    chapters = own_chapters.with_folders(db(), site().catalogue, user())
    loose = of_the_rest(chapters, others)
    return [Chapter("", say("Exercises"), (*assignment.slugs, *loose.slugs)), *sorted_into(chapters, others)]


def _start_from_chapter(preset: Assignment, key: str) -> None:
    chapter = own_chapters.find(db(), site().catalogue, user(), key)
    reusable = site().catalogue.reusable_titles(db(), user())
    preset.title = chapter.title[language()][: names.MAX_NAME]
    preset.parts = whole_chapters.parts_of([slug for slug in chapter.slugs if slug in reusable])


def _parts(current: Assignment) -> list[Part]:
    """Read the ticked exercises. Those that are given a place come first, and the others keep the order of the list."""
    slugs = [name.removeprefix("use:") for name in request.form if name.startswith("use:")]
    if unknown := set(slugs) - _choices(current).keys():
        raise RefusedError(say("This exercise is no longer on offer: %(name)s.", name=min(unknown)[:80]))

    def place(slug: str) -> int:
        typed = field(f"place:{slug}").strip()
        return form_values.whole(typed, say("Order"), 1, 999) if typed else 1000

    def weight(slug: str) -> Decimal:
        return form_values.decimal(field(f"weight:{slug}"), say("Weight"), Decimal("0.01"), 1000)

    return [
        Part(slug=slug, position=position, weight=weight(slug))
        for position, slug in enumerate(sorted(slugs, key=place))
    ]


def _read_audience(wanted: Assignment, school_class: SchoolClass, current: Assignment) -> None:
    """With nobody ticked, an assignment is for the whole class, unless it was for students who have all gone."""
    group_ids = [group.id for group in groups.of_class(db(), school_class.id) if f"group:{group.id}" in request.form]
    class_enrolments = enrolments.of_class(db(), school_class.id)
    student_ids = [
        enrolment.user_id for enrolment in class_enrolments if f"student:{enrolment.user_id}" in request.form
    ]
    ticked_count = sum(name.startswith(("group:", "student:")) for name in request.form)
    if ticked_count > len(group_ids) + len(student_ids):
        raise RefusedError(say("A group or a student that you ticked is gone. Check whom the work is for."))
    if group_ids and student_ids:
        raise RefusedError(say("Tick groups or students, not both."))
    chosen_ids = {chosen.user_id for chosen in current.chosen_students}
    moved_ids = {enrolment.user_id for enrolment in class_enrolments if enrolment.has_left}
    has_lost_its_students = current.audience is Audience.STUDENTS and chosen_ids <= moved_ids
    if group_ids:
        wanted.audience = Audience.GROUPS
    elif student_ids or has_lost_its_students:
        wanted.audience = Audience.STUDENTS
        # The form does not show those who have moved away, and their marks must stay.
        student_ids = sorted({*student_ids, *(chosen_ids & moved_ids)})
    else:
        wanted.audience = Audience.CLASS
    wanted.chosen_groups = [ChosenGroup(group_id=group_id) for group_id in group_ids]
    wanted.chosen_students = [ChosenStudent(user_id=student_id) for student_id in student_ids]


def _read_times(wanted: Assignment, zone: str) -> None:
    opens_at = form_values.instant(field("opens_at"), say("Opening"), zone, later=False)
    if not opens_at:
        raise RefusedError(say("Say when the work opens."))
    wanted.opens_at = opens_at
    wanted.deadline = form_values.instant(field("deadline"), say("Deadline"), zone, later=True)
    wanted.late_until = form_values.instant(field("late_until"), say("End of late work"), zone, later=True)
    typed_penalty = field("late_penalty").replace("%", "").strip() or "0"
    penalty = form_values.decimal(typed_penalty, say("Penalty, in percent"), 0, 100)
    if "late" in request.form:
        wanted.late_penalty = penalty
    elif penalty or wanted.late_until:
        raise RefusedError(say("Tick “Late work counts”, or empty the penalty and the end of late work."))


def _read_sitting(wanted: Assignment, current: Assignment) -> None:
    """A sitting has no times of its own: it opens when the teacher starts it."""
    wanted.opens_at, wanted.grades_drafts = current.opens_at, False
    sitting = Sitting(
        assignment=wanted,
        minutes=form_values.whole(field("minutes"), say("Length, in minutes"), 1, supervising.MAX_MINUTES),
        holds_scores="holds_scores" in request.form,
        draws_subject="draws_subject" in request.form,
    )
    if sitting.draws_subject and len(wanted.parts) < 2:
        raise RefusedError(say("To draw a subject, tick two exercises at least."))


def _reveal_rule(name: str) -> Reveal:
    if field(name) not in set(Reveal):
        abort(400)
    return Reveal(field(name))


def _wanted(school_class: SchoolClass, current: Assignment) -> Assignment:
    """Read the form into an assignment that is not stored."""
    wanted = Assignment(
        title=field("title"),
        is_marked=current.is_marked,
        parts=_parts(current),
        keeps_last=field("keeps") == "last",
        grades_drafts="grades_drafts" in request.form,
        out_of=form_values.decimal(field("out_of"), say("Marked out of"), 1, 1000),
        hidden_cases=_reveal_rule("hidden_cases"),
        solution=_reveal_rule("solution"),
        remarks=_reveal_rule("remarks"),
        shows_hints="shows_hints" in request.form,
    )
    if field("max_attempts").strip():
        wanted.max_attempts = form_values.whole(field("max_attempts"), say("Attempts for each exercise"), 1, 1000)
    if sitting_of(current):
        _read_sitting(wanted, current)
    else:
        _read_times(wanted, school_class.zone)
    _read_audience(wanted, school_class, current)
    return wanted


def _form(school_class: SchoolClass, assignment: Assignment) -> str:
    choices = _choices(assignment)
    sandbox = site().engine.sandbox
    return render_template(
        "teacher/assign.html",
        school_class=school_class,
        assignment=assignment,
        seen=field("seen") or editing.fingerprint(assignment),
        choices=choices,
        chapters=_grouped(assignment, choices.keys()),
        unfit=site().catalogue.unfit_for_a_mark(db(), choices.keys(), assignment) if assignment.is_marked else (),
        unavailable=availability.unavailable(db(), site().catalogue, sandbox, choices.keys(), assignment),
        remedy=packages.remedy(sandbox),
        has_ticked_students=any(name.startswith("student:") for name in request.form),
        groups=groups.of_class(db(), school_class.id),
        students=enrolments.students(db(), school_class.id, archived_too=True),
    )


def to_results(assignment: Assignment) -> ResponseReturnValue:
    tell(say("Saved."))
    return redirect(url_for("teacher.results", assignment_id=assignment.id))


def _to_own_page(assignment: Assignment) -> ResponseReturnValue:
    if not sitting_of(assignment):
        return to_results(assignment)
    tell(say("Saved."))
    return redirect(url_for("teacher.sitting", assignment_id=assignment.id))


@pages.route("/classes/<id:class_id>/assign/<any(practice, marked, sitting):kind>", methods=["GET", "POST"])
def assign(class_id: int, kind: str) -> ResponseReturnValue:
    school_class = taught(class_id)
    preset = editing.sitting_preset() if kind == "sitting" else editing.preset(is_marked=kind == "marked")
    if "chapter" in request.args:
        _start_from_chapter(preset, request.args["chapter"])

    def create() -> ResponseReturnValue:
        return _to_own_page(
            editing.create(db(), site().catalogue, school_class, _wanted(school_class, preset), answer())
        )

    return form_page(lambda: _form(school_class, preset), create)


@pages.route("/assignments/<id:assignment_id>/settings", methods=["GET", "POST"])
def assignment_settings(assignment_id: int) -> ResponseReturnValue:
    assignment = finding.taught(db(), user(), assignment_id)
    school_class = assignment.school_class

    def save() -> ResponseReturnValue:
        wanted = _wanted(school_class, assignment)
        editing.change(db(), site().catalogue, user(), assignment, wanted, field("seen"), answer())
        return _to_own_page(assignment)

    def remove() -> ResponseReturnValue:
        editing.remove(db(), user(), assignment, field("confirmation"), answer())
        tell(say("Erased."))
        return redirect(url_for("teacher.overview", class_id=school_class.id))

    return forms_page(lambda: _form(school_class, assignment), save=save, remove=remove)
