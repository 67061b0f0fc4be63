"""Gives a whole chapter to classes, as practice."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy.orm import Session

from grader.classroom import consent, form_values, locking, names
from grader.classroom.assignments import editing, finding
from grader.classroom.errors import RefusedError
from grader.classroom.library import availability
from grader.classroom.library.catalogue import Catalogue
from grader.exercise.chapters import Chapter
from grader.i18n import Text, joined, say
from grader.sandbox.protocol import Sandbox
from grader.store.assignments import Assignment, Audience, Part
from grader.store.people import SchoolClass, User


@dataclass(frozen=True)
class Gift:
    """A chapter that is to be given. The times are as they were typed, and each class reads them in its own zone."""

    chapter: Chapter
    language: str
    classes: Sequence[SchoolClass]
    # With none, the work opens at once and has no deadline.
    opens_at: str = ""
    deadline: str = ""


def parts_of(slugs: Sequence[str]) -> list[Part]:
    """Return these exercises as those of an assignment, in this order and of equal weight."""
    return [Part(slug=slug, position=position, weight=Decimal(1)) for position, slug in enumerate(slugs)]


def giving(chapter: Chapter, assignments: Sequence[Assignment]) -> list[Assignment]:
    """Return the practices that give the chapter to a whole class: they have more than half of its exercises."""
    slugs = set(chapter.slugs)
    return [
        assignment
        for assignment in assignments
        if not assignment.is_marked and assignment.audience is Audience.CLASS
        if 2 * len(slugs.intersection(assignment.slugs)) > len(slugs)
    ]


def give(
    db: Session, catalogue: Catalogue, sandbox: Sandbox, teacher: User, gift: Gift, answer: consent.Answer
) -> list[Assignment]:
    """Set the chapter in each class, or in none. Ask first if an exercise is left out, or if a class has it already."""
    if not gift.classes:
        raise RefusedError(say("Tick one class at least."))
    reusable = catalogue.reusable_titles(db, teacher).keys() & gift.chapter.slugs
    usable = reusable - availability.unavailable(db, catalogue, sandbox, reusable)
    slugs = [slug for slug in gift.chapter.slugs if slug in usable]
    if not slugs:
        raise RefusedError(say("This chapter has no exercise that can be given here."))
    warnings = []
    if left_out := [catalogue.title(db, slug) for slug in gift.chapter.slugs if slug not in usable]:
        warnings.append(
            say("These exercises cannot be given here, and are left out: %(titles)s.", titles=joined(left_out))
        )
    # Of two tabs, the second then sees what the first has given.
    locking.lock_classes(db, (school_class.id for school_class in gift.classes))
    practices = [_practice(gift, slugs, school_class.zone) for school_class in gift.classes]
    for school_class, practice in zip(gift.classes, practices, strict=True):
        warnings += _of_repeats(db, gift.chapter, school_class)
        warnings += editing.add(db, catalogue, school_class, practice)
    if warnings:
        consent.require(answer, consent.Question(warnings))
    db.commit()
    return practices


def _of_repeats(db: Session, chapter: Chapter, school_class: SchoolClass) -> list[Text]:
    return [
        say(
            "%(name)s already has this chapter, as “%(title)s”. Giving it again makes a second assignment.",
            name=school_class.name,
            title=assignment.title,
        )
        for assignment in giving(chapter, finding.of_class(db, school_class.id))
    ]


def _practice(gift: Gift, slugs: Sequence[str], zone: str) -> Assignment:
    practice = editing.preset(is_marked=False)
    practice.title = gift.chapter.title[gift.language][: names.MAX_NAME]
    practice.parts = parts_of(slugs)
    practice.opens_at = form_values.instant(gift.opens_at, say("Opening"), zone, later=False) or practice.opens_at
    practice.deadline = form_values.instant(gift.deadline, say("Deadline"), zone, later=True)
    return practice
