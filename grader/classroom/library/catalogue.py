"""The exercises on offer, and every revision that was ever offered."""

import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import ColumnElement, bindparam, select
from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.errors import NotFoundError
from grader.classroom.library.cards import Card
from grader.classroom.library.traits import Traits
from grader.exercise import archives, chapters, folders
from grader.exercise.chapters import Chapter
from grader.exercise.model import Exercise, ExerciseError
from grader.grading.computed_once import ComputedOnce
from grader.i18n import GraderError, Text, say, verbatim
from grader.store.assignments import Assignment, Part
from grader.store.database import Database
from grader.store.library import OwnExercise
from grader.store.people import User
from grader.store.work import Revision

# Setting marked work reads every exercise that its class was given, which in a year may be a few hundred.
_REMEMBERED_REVISIONS = 400
_ARCHIVES_AT_ONCE = 10
_PUBLISHED_REVISION = select(OwnExercise.revision_id).where(OwnExercise.slug == bindparam("slug"))
_PUBLISHED_TITLES = (
    select(OwnExercise.slug, OwnExercise.title)
    .where(OwnExercise.revision_id.is_not(None))
    .order_by(OwnExercise.name, OwnExercise.id)
)
_NEWEST_REVISION = (
    select(Revision.id).where(Revision.slug == bindparam("slug")).order_by(Revision.created_at.desc()).limit(1)
)


@dataclass(frozen=True)
class Reading:
    """What came of reading the folders. An exercise that has a problem stays as it was."""

    changed_slugs: list[str] = field(default_factory=list)
    problems: list[Text] = field(default_factory=list)


def _revision_row(exercise: Exercise) -> Revision:
    return Revision(id=exercise.revision, slug=exercise.slug, archive=archives.packed(exercise.files))


def keep(db: Session, exercise: Exercise) -> None:
    """Store a revision, unless it is stored already. The caller commits."""
    if not db.get(Revision, exercise.revision):
        db.add(_revision_row(exercise))
        db.flush()


def _keep_all(db: Session, exercises: Collection[Exercise]) -> None:
    """Do as `keep` for many exercises, in two queries."""
    stored_ids = set(db.scalars(select(Revision.id)))
    db.add_all(_revision_row(exercise) for exercise in exercises if exercise.revision not in stored_ids)


class Catalogue:
    """The exercises of the folders, which everybody has, and those that teachers have published on the site."""

    def __init__(self, database: Database, sources: Sequence[Path]) -> None:
        self._database = database
        # Where two folders have an exercise of one name, the later one's wins.
        self.sources = sources
        # The folders' exercises by slug, and their chapters by key. Both are in teaching order.
        self.offered: dict[str, Exercise] = {}
        self.chapters: dict[str, Chapter] = {}
        self._chapters_by_source: dict[Path, list[Chapter]] = {}
        self._offered_cards: dict[str, Card] = {}
        self._revisions: ComputedOnce[Exercise] = ComputedOnce(_REMEMBERED_REVISIONS)
        self._reading = threading.Lock()
        # These are by the id of a revision, which never changes.
        self._traits: dict[str, Traits] = {}
        self._cards: dict[str, Card] = {}

    def read_folders(self, check: Callable[[Exercise], list[Text]] = lambda _exercise: []) -> Reading:
        """Offer the exercises as the folders now have them. One that has changed must pass `check`."""
        with self._reading:
            reading = Reading()
            exercises = {}
            by_slug = {folder.name: folder for source in self.sources for folder in folders.under(source.resolve())}
            for slug, folder in by_slug.items():
                if exercise := self._read_one(folder, check, reading):
                    exercises[slug] = exercise
            reading.changed_slugs.extend(slug for slug in self.offered if slug not in exercises)
            with self._database.begin() as db:
                _keep_all(db, exercises.values())
            new_chapters = self._read_chapters(by_slug.keys(), exercises.keys(), reading)
            in_chapters = [slug for chapter in new_chapters.values() for slug in chapter.slugs]
            by_order = sorted(exercises, key=lambda slug: (exercises[slug].settings.order, slug))
            self.offered = {slug: exercises[slug] for slug in (*in_chapters, *by_order)}
            self._offered_cards = {slug: Card.of(exercise) for slug, exercise in self.offered.items()}
            self.chapters = new_chapters
            self._pin_migrated_work()
            return reading

    def _read_one(self, folder: Path, check: Callable[[Exercise], list[Text]], reading: Reading) -> Exercise | None:
        """Return the exercise to offer for a folder, and note in `reading` what became of it."""
        known = self.offered.get(folder.name)
        try:
            exercise = folders.load(folder)
        except ExerciseError as error:
            problems = [error.text]
        else:
            if known and known.revision == exercise.revision:
                return known
            problems = check(exercise)
            if not problems:
                reading.changed_slugs.append(folder.name)
                return exercise
        for problem in problems:
            reading.problems.append(say("%(name)s was not read: %(cause)s", name=folder.name, cause=problem))
        return known

    def _read_chapters(
        self, folder_names: Collection[str], offered_slugs: Collection[str], reading: Reading
    ) -> dict[str, Chapter]:
        """Return the folders' chapters, with the exercises that are on offer. A file with a fault changes nothing."""
        by_key = {}
        for source in self.sources:
            try:
                source_chapters = chapters.read(source)
            except GraderError as error:
                reading.problems.append(say("%(name)s was not read: %(cause)s", name=chapters.FILE, cause=error.text))
            else:
                if source_chapters != self._chapters_by_source.get(source, []):
                    reading.changed_slugs.append(chapters.FILE)
                self._chapters_by_source[source] = source_chapters
            for chapter in self._chapters_by_source.get(source, []):
                reading.problems.extend(chapters.missing_exercises(chapter, folder_names))
                slugs = tuple(slug for slug in chapter.slugs if slug in offered_slugs)
                by_key[chapter.key] = replace(chapter, slugs=slugs)
        return {key: chapter for key, chapter in by_key.items() if chapter.slugs}

    def _pin_migrated_work(self) -> None:
        """Pin the marked work that has no revision, which is work from before revisions were pinned."""
        with self._database.begin() as db:
            unpinned = select(Part).join(Assignment).where(Assignment.is_marked, Part.revision_id.is_(None))
            for part in db.scalars(unpinned).all():
                if exercise := self.get(db, part.slug):
                    part.revision_id = exercise.revision

    def get(self, db: Session, slug: str) -> Exercise | None:
        """Return an exercise as it is now, whoever may see it."""
        if slug in self.offered:
            return self.offered[slug]
        revision_id = db.scalar(_PUBLISHED_REVISION, {"slug": slug})
        return self.revision(db, revision_id) if revision_id else None

    def for_work(self, db: Session, slug: str, assignment: Assignment | None) -> Exercise | None:
        """Return the revision that work for an assignment is graded with: the pinned one, or else the present one."""
        pinned_id = assignment.pinned_revision(slug) if assignment else None
        if not pinned_id:
            return self.get(db, slug)
        offered = self.offered.get(slug)
        return offered if offered and offered.revision == pinned_id else self.revision(db, pinned_id)

    def likely_revision(self, db: Session, slug: str, pinned_id: str | None) -> Exercise | None:
        """Return the revision that students will most likely get of an exercise.

        A worker apart has no folders, so the newest stored revision stands for whatever is not `offered`.
        """
        offered = self.offered.get(slug)
        if offered and pinned_id in (None, offered.revision):
            return offered
        revision_id = pinned_id or db.connection().scalar(_NEWEST_REVISION, {"slug": slug})
        return self.revision(db, revision_id) if revision_id else None

    def revision(self, db: Session, revision_id: str) -> Exercise:
        """Return an exercise as it was at one revision."""

        def unpack() -> Exercise:
            revision = db.get_one(Revision, revision_id)
            return Exercise(revision.slug, archives.unpacked(revision.archive))

        if not self._revisions.is_ready(revision_id):
            # Others may wait for us with connections in hand, so ours must not be one that is still to be waited for.
            db.connection()
        return self._revisions.get(revision_id, unpack)

    def offers_to_try(self, db: Session, user: User, slug: str) -> bool:
        """Say whether a user can find an exercise that no assignment gives them."""
        if slug in self.offered:
            return True
        is_openable = _PUBLISHED_TITLES.where(OwnExercise.slug == slug, rights.is_openable_by(user))
        return user.is_teacher and db.scalar(is_openable) is not None

    def to_reuse(self, db: Session, teacher: User, slug: str) -> Exercise:
        """Return an exercise that a teacher may assign or copy, or raise NotFoundError."""
        exercise = self.get(db, slug) if slug in self.reusable_titles(db, teacher) else None
        if not exercise:
            raise NotFoundError
        return exercise

    def _titles_where(self, db: Session, condition: ColumnElement[bool]) -> dict[str, Text]:
        titles = {slug: exercise.title for slug, exercise in self.offered.items()}
        published = db.execute(_PUBLISHED_TITLES.where(condition))
        return titles | {str(slug): Text.from_json(title) for slug, title in published}

    def reusable_titles(self, db: Session, teacher: User) -> dict[str, Text]:
        """Return the titles of what a teacher may assign or copy, by slug."""
        return self._titles_where(db, rights.is_reusable_by(teacher))

    def titles(self, db: Session, user: User) -> dict[str, Text]:
        """Return the titles of the exercises that a user can find, by slug. Some may be closed to them for now."""
        return self._titles_where(db, rights.is_openable_by(user) if user.is_teacher else rights.is_given_to(user))

    def cards(self, db: Session, teacher: User) -> dict[str, Card]:
        """Return the cards of what a teacher may assign or copy, by slug: teachers' exercises, then the folders'."""
        query = _PUBLISHED_TITLES.with_only_columns(OwnExercise.revision_id).where(rights.is_reusable_by(teacher))
        revision_ids = [str(revision_id) for revision_id in db.connection().scalars(query).all()]
        if unread := set(revision_ids) - self._cards.keys():
            archives_query = select(Revision.id, Revision.slug, Revision.archive).where(Revision.id.in_(unread))
            for revision_id, slug, archive in db.execute(archives_query.execution_options(yield_per=_ARCHIVES_AT_ONCE)):
                self._cards[revision_id] = Card.of(Exercise(slug, archives.unpacked(archive)))
        published = [self._cards[revision_id] for revision_id in revision_ids]
        return {card.slug: card for card in published} | self._offered_cards

    def traits(self, db: Session, slugs: Collection[str], work: Assignment | None = None) -> dict[str, Traits]:
        """Return the traits of these exercises by slug, as they are now or as `work` has pinned them."""
        published = select(OwnExercise.slug, OwnExercise.revision_id).where(OwnExercise.slug.in_(slugs))
        revision_ids = {str(slug): revision_id for slug, revision_id in db.execute(published) if revision_id}
        revision_ids |= {slug: exercise.revision for slug, exercise in self.offered.items() if slug in slugs}
        revision_ids |= {part.slug: part.revision_id for part in (work.parts if work else ()) if part.revision_id}
        if unread := set(revision_ids.values()) - self._traits.keys():
            query = select(Revision.id, Revision.archive).where(Revision.id.in_(unread))
            for revision_id, archive in db.execute(query.execution_options(yield_per=_ARCHIVES_AT_ONCE)):
                self._traits[revision_id] = Traits.of(archives.unpacked(archive))
        return {slug: self._traits[revision_id] for slug, revision_id in revision_ids.items()}

    def unfit_for_a_mark(self, db: Session, slugs: Collection[str], work: Assignment | None = None) -> set[str]:
        """Return those of these exercises that have no hidden case, as they are now or as `work` has pinned them."""
        return {slug for slug, traits in self.traits(db, slugs, work).items() if not traits.has_hidden_cases}

    def title(self, db: Session, slug: str) -> Text:
        """Return an exercise's title without unpacking it, or its slug if it is gone."""
        if slug in self.offered:
            return self.offered[slug].title
        row = db.execute(_PUBLISHED_TITLES.where(OwnExercise.slug == slug)).first()
        return Text.from_json(row.title) if row else verbatim(slug)
