"""The exercises on offer, and every revision that was ever offered."""

from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Select, bindparam, or_, select
from sqlalchemy.orm import Session

from grader.classroom.errors import NotFoundError
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError
from grader.grading.computed_once import ComputedOnce
from grader.i18n import Text, say, verbatim
from grader.store.assignments import Assignment, Part
from grader.store.database import Database
from grader.store.library import OwnExercise
from grader.store.people import User, teaching
from grader.store.work import Revision

_REMEMBERED_REVISIONS = 100
_PUBLISHED_REVISION = select(OwnExercise.revision_id).where(OwnExercise.slug == bindparam("slug"))
_OLDEST_FIRST = (
    select(Revision.slug, Revision.id)
    .where(Revision.slug.in_(bindparam("slugs", expanding=True)))
    .order_by(Revision.created_at)
)


def keep(db: Session, exercise: Exercise) -> None:
    if not db.get(Revision, exercise.revision):
        db.add(Revision(id=exercise.revision, slug=exercise.slug, archive=archives.packed(exercise.files)))
        db.flush()


def _own_for(user: User) -> "Select[str | None, str]":
    """The published exercises of a teacher and their colleagues, and those assigned in the user's classes."""
    taught = select(teaching.c.class_id).where(teaching.c.teacher_id == user.id)
    in_class = Assignment.class_id.in_(taught) if user.is_teacher else Assignment.class_id == user.class_id
    colleagues = select(teaching.c.teacher_id).where(teaching.c.class_id.in_(taught))
    is_assigned = OwnExercise.slug.in_(select(Part.slug).join(Assignment).where(in_class))
    theirs = or_(OwnExercise.teacher_id == user.id, OwnExercise.teacher_id.in_(colleagues), is_assigned)
    return select(OwnExercise.slug, OwnExercise.title).where(OwnExercise.revision_id.is_not(None), theirs)


class Catalogue:
    """`offered` holds the folders' exercises, which everybody has. A later folder's wins over an earlier one's."""

    def __init__(self, database: Database, sources: Sequence[Path]) -> None:
        self._database, self._sources = database, sources
        self.offered: dict[str, Exercise] = {}
        self._revisions: ComputedOnce[Exercise] = ComputedOnce(_REMEMBERED_REVISIONS)

    def read_folders(self) -> list[Text]:
        """Returns why some could not be read. Those stay as they were."""
        found, problems = {}, []
        for folder in (each for source in self._sources for each in folders.under(source.resolve())):
            try:
                found[folder.name] = folders.load(folder)
            except ExerciseError as error:
                problems.append(say("%(name)s was not read: %(cause)s", name=folder.name, cause=error.text))
                if folder.name in self.offered:
                    found[folder.name] = self.offered[folder.name]
        with self._database.begin() as db:
            for exercise in found.values():
                keep(db, exercise)
        self.offered = dict(sorted(found.items(), key=lambda item: (item[1].settings.order, item[0])))
        return problems

    def get(self, db: Session, slug: str) -> Exercise | None:
        """Return an exercise as it is now, whoever may see it."""
        if slug in self.offered:
            return self.offered[slug]
        revision_id = db.scalar(_PUBLISHED_REVISION, {"slug": slug})
        return self.revision(db, revision_id) if revision_id else None

    def likely_revisions(self, db: Session, slugs: Sequence[str]) -> list[Exercise]:
        """Return the revisions that students will most likely get of these exercises, in the same order.

        A worker apart has no folders, so the newest stored revision stands for whatever is not `offered`.
        """
        exercises = {slug: self.offered[slug] for slug in slugs if slug in self.offered}
        if others := [slug for slug in slugs if slug not in exercises]:
            newest = {row.slug: row.id for row in db.connection().execute(_OLDEST_FIRST, {"slugs": others})}
            exercises |= {slug: self.revision(db, revision_id) for slug, revision_id in newest.items()}
        return [exercises[slug] for slug in slugs if slug in exercises]

    def find(self, db: Session, user: User, slug: str) -> Exercise:
        is_theirs = slug in self.offered or db.scalar(_own_for(user).where(OwnExercise.slug == slug))
        if not is_theirs or not (found := self.get(db, slug)):
            raise NotFoundError
        return found

    def titles(self, db: Session, user: User) -> dict[str, Text]:
        """Of all that `find` would give."""
        own = db.execute(_own_for(user).order_by(OwnExercise.name, OwnExercise.id))
        titles = {slug: exercise.title for slug, exercise in self.offered.items()}
        return titles | {str(slug): Text.from_json(title) for slug, title in own}

    def title(self, db: Session, slug: str) -> Text:
        """Return an exercise's title without unpacking it, or its slug if it is gone."""
        if slug in self.offered:
            return self.offered[slug].title
        stored = db.scalar(select(OwnExercise.title).filter_by(slug=slug).where(OwnExercise.revision_id.is_not(None)))
        return Text.from_json(stored) if stored else verbatim(slug)

    def revision(self, db: Session, revision_id: str) -> Exercise:
        """Return an exercise as it was at one revision."""

        def unpack() -> Exercise:
            revision = db.get_one(Revision, revision_id)
            return Exercise(revision.slug, archives.unpacked(revision.archive))

        if not self._revisions.is_ready(revision_id):
            # Others may wait for us with connections in hand, so ours must not be one that is still to be waited for.
            db.connection()
        return self._revisions.get(revision_id, unpack)
