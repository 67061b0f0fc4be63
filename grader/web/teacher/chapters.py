"""The library: its chapters and its search, and the chapters that a teacher makes."""

from collections.abc import Sequence
from typing import Any

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.assignments import whole_chapters
from grader.classroom.assignments.whole_chapters import Gift
from grader.classroom.errors import RefusedError
from grader.classroom.library import availability, own_chapters, search
from grader.classroom.library.cards import level_label
from grader.classroom.people import classes
from grader.exercise.chapters import Chapter, of_the_rest
from grader.exercise.settings import Level
from grader.grading import packages
from grader.i18n import joined, say
from grader.store.library import OwnChapter
from grader.store.people import SchoolClass
from grader.web import pagination
from grader.web.context import db, field, language, site, tell, user
from grader.web.forms import answer, forms_page, this_page
from grader.web.teacher.blueprint import pages, taught
from grader.web.teacher.library import copy_exercise

_SEARCH_ARGUMENTS = {"q", "level", "tag", "loose"}

pages.add_app_template_global(level_label)


def all_chapters() -> list[Chapter]:
    return own_chapters.with_folders(db(), site().catalogue, user())


def _to_chapter(own: OwnChapter) -> ResponseReturnValue:
    return redirect(url_for("teacher.chapter", key=own_chapters.key_of(own)))


def _fields_of_list(slugs: Sequence[str], chapters: Sequence[Chapter]) -> dict[str, Any]:
    """Return what `library/exercises.html` needs to list these exercises."""
    catalogue, sandbox = site().catalogue, site().engine.sandbox
    unavailable = availability.unavailable(db(), catalogue, sandbox, slugs)
    return {
        "own_chapters": [chapter for chapter in chapters if own_chapters.is_own(chapter)],
        "unfit": catalogue.unfit_for_a_mark(db(), slugs),
        "unavailable": unavailable,
        "remedy": packages.remedy(sandbox) if unavailable else None,
    }


def _show_library() -> str:
    cards, chapters = site().catalogue.cards(db(), user()), all_chapters()
    arguments = request.args
    query = search.Query(
        arguments.get("q", ""), arguments.get("level", ""), arguments.get("tag", ""), "loose" in arguments
    )
    fields = {"query": query, "levels": list(Level), "tags": search.tags_of(cards.values(), language()), "cards": cards}
    if _SEARCH_ARGUMENTS.isdisjoint(arguments):
        return render_template(
            "library/chapters.html",
            page=pagination.page_of(chapters),
            own_count=sum(map(own_chapters.is_own, chapters)),
            loose_count=len(of_the_rest(chapters, cards).slugs),
            **fields,
        )
    try:
        page = pagination.page_of(search.find(cards, chapters, query))
    except RefusedError as refusal:
        g.refusal, page = refusal, pagination.page_of([])
    slugs = [card.slug for card in page.rows]
    chapter_of = {slug: chapter for chapter in reversed(chapters) for slug in chapter.slugs}
    return render_template(
        "library/search.html", page=page, chapter_of=chapter_of, **fields, **_fields_of_list(slugs, chapters)
    )


def _collect() -> ResponseReturnValue:
    """Put the ticked exercises in one of the teacher's chapters, or in a new one."""
    slugs = request.form.getlist("ticked")
    if not slugs:
        raise RefusedError(say("Choose one exercise at least."))
    if not field("target"):
        return _to_chapter(own_chapters.create(db(), site().catalogue, user(), field("new_title"), slugs))
    if field("new_title").strip():
        raise RefusedError(say("Choose one of your chapters or name a new one, but not both."))
    own = own_chapters.to_edit(db(), user(), field("target"))
    own_chapters.add_exercises(db(), site().catalogue, user(), own, slugs)
    return _to_chapter(own)


@pages.route("/chapters", methods=["GET", "POST"])
def chapters() -> ResponseReturnValue:
    def move(key: str, steps: int) -> ResponseReturnValue:
        own_chapters.move(db(), user(), own_chapters.to_edit(db(), user(), key), steps)
        return redirect(f"{this_page()}#chapter-{key}")

    return forms_page(
        _show_library,
        create=lambda: _to_chapter(own_chapters.create(db(), site().catalogue, user(), field("title"))),
        collect=_collect,
        with_argument={"up": lambda key: move(key, -1), "down": lambda key: move(key, 1), "copy": copy_exercise},
    )


def give(chapter: Chapter, school_classes: Sequence[SchoolClass]) -> ResponseReturnValue:
    """Give a chapter with the times of the form, if it has any, and lead to the first of these classes."""
    gift = Gift(chapter, language(), school_classes, field("opens_at"), field("deadline"))
    whole_chapters.give(db(), site().catalogue, site().engine.sandbox, user(), gift, answer())
    class_names = joined(school_class.name for school_class in school_classes)
    tell(say("“%(title)s” is given to %(names)s.", title=chapter.title, names=class_names))
    return redirect(url_for("teacher.overview", class_id=school_classes[0].id))


@pages.route("/chapters/<key>", methods=["GET", "POST"], endpoint="chapter")
def chapter_page(key: str) -> ResponseReturnValue:
    chapter = own_chapters.find(db(), site().catalogue, user(), key)

    def show() -> str:
        cards = site().catalogue.cards(db(), user())
        return render_template(
            "library/chapter.html",
            chapter=chapter,
            is_own=own_chapters.is_own(chapter),
            cards=cards,
            classes=[school_class for school_class in classes.of_teacher(user()) if not school_class.archived_at],
            **_fields_of_list([slug for slug in chapter.slugs if slug in cards], all_chapters()),
        )

    def own() -> OwnChapter:
        return own_chapters.to_edit(db(), user(), key)

    def give_to_ticked() -> ResponseReturnValue:
        class_ids = dict.fromkeys(request.form.getlist("class", type=int))
        return give(chapter, [taught(class_id) for class_id in class_ids])

    def adapt() -> ResponseReturnValue:
        title = chapter.title[language()]
        return _to_chapter(own_chapters.create(db(), site().catalogue, user(), title, chapter.slugs))

    def move(slug: str, steps: int) -> ResponseReturnValue:
        own_chapters.move_exercise(db(), own(), slug, steps)
        return redirect(f"{request.path}#exercise-{slug}")

    def erase() -> ResponseReturnValue:
        own_chapters.remove(db(), own(), field("confirmation"))
        tell(say("Erased."))
        return redirect(url_for("teacher.chapters"))

    return forms_page(
        show,
        give=give_to_ticked,
        adapt=adapt,
        collect=_collect,
        rename=lambda: own_chapters.rename(db(), own(), field("title")),
        erase=erase,
        with_argument={
            "copy": copy_exercise,
            "up": lambda slug: move(slug, -1),
            "down": lambda slug: move(slug, 1),
            "drop": lambda slug: own_chapters.remove_exercise(db(), own(), slug),
        },
    )
