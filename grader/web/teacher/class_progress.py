"""A class in the course: its chapters, the exercises that it finds hard, and its students' sheets."""

from collections.abc import Sequence

from flask import render_template
from flask.typing import ResponseReturnValue

from grader.classroom.assignments import finding, whole_chapters
from grader.classroom.insight import difficulty, progress, sheets
from grader.classroom.library import own_chapters
from grader.classroom.people import enrolments
from grader.store.people import SchoolClass, User
from grader.web import pagination
from grader.web.context import db, field, site, user
from grader.web.forms import form_page, id_argument
from grader.web.teacher.blueprint import pages, taught
from grader.web.teacher.chapters import all_chapters, give


@pages.route("/classes/<id:class_id>/chapters", methods=["GET", "POST"])
def class_chapters(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        page = pagination.page_of(all_chapters())
        students, assignments = enrolments.students(db(), class_id), finding.of_class(db(), class_id)
        return render_template(
            "teacher/class_chapters.html",
            school_class=school_class,
            page=page,
            cards=site().catalogue.cards(db(), user()),
            giving={chapter.key: whole_chapters.giving(chapter, assignments) for chapter in page.rows},
            solved_shares=progress.solved_shares(db(), class_id, students, page.rows),
        )

    return form_page(
        show, lambda: give(own_chapters.find(db(), site().catalogue, user(), field("key")), [school_class])
    )


@pages.get("/classes/<id:class_id>/chapters/<key>")
def class_chapter(class_id: int, key: str) -> str:
    school_class = taught(class_id)
    chapter = own_chapters.find(db(), site().catalogue, user(), key)
    students = enrolments.students(db(), class_id)
    return render_template(
        "teacher/class_chapter.html",
        school_class=school_class,
        chapter=chapter,
        students=students,
        giving=whole_chapters.giving(chapter, finding.of_class(db(), class_id)),
        fates=difficulty.of_chapter(db(), class_id, students, chapter),
        difficulty=difficulty,
    )


def _sheets(school_class: SchoolClass, students: Sequence[User], *, is_whole_class: bool) -> str:
    return render_template(
        "teacher/sheets.html",
        school_class=school_class,
        sheets=sheets.of_students(db(), school_class.id, students, all_chapters()),
        is_whole_class=is_whole_class,
    )


@pages.get("/students/<id:student_id>/sheet")
def student_sheet(student_id: int) -> str:
    enrolment = enrolments.seen_by(db(), user(), student_id, id_argument("class"))
    return _sheets(enrolment.school_class, [enrolment.user], is_whole_class=False)


@pages.get("/classes/<id:class_id>/sheets")
def class_sheets(class_id: int) -> str:
    return _sheets(taught(class_id), enrolments.students(db(), class_id), is_whole_class=True)
