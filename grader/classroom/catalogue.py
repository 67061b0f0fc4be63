"""The exercises on offer, and every revision that was ever offered."""

import functools
import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy.orm import Session

from grader.classroom.errors import NotFoundError
from grader.exercise import folders
from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import Text, say, verbatim
from grader.store.database import Database
from grader.store.work import Revision


def _keep(db: Session, exercise: Exercise) -> None:
    if db.get(Revision, exercise.revision):
        return
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in exercise.files.items():
            zipped.writestr(name, content)
    db.add(Revision(id=exercise.revision, slug=exercise.slug, archive=archive.getvalue()))


class Catalogue:
    """An exercise in a later folder takes the place of one with the same slug in an earlier one."""

    def __init__(self, database: Database, sources: Sequence[Path]) -> None:
        self._database, self._sources = database, sources
        self.offered: dict[str, Exercise] = {}
        self.revision = functools.lru_cache(100)(self._revision)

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
                _keep(db, exercise)
        self.offered = dict(sorted(found.items(), key=lambda item: (item[1].settings.order, item[0])))
        return problems

    def __getitem__(self, slug: str) -> Exercise:
        if slug not in self.offered:
            raise NotFoundError
        return self.offered[slug]

    def title(self, slug: str) -> Text:
        return self.offered[slug].title if slug in self.offered else verbatim(slug)

    def _revision(self, revision_id: str) -> Exercise:
        with self._database() as db:
            revision = db.get_one(Revision, revision_id)
            with zipfile.ZipFile(io.BytesIO(revision.archive)) as zipped:
                return Exercise(revision.slug, {name: zipped.read(name) for name in zipped.namelist()})
