"""Prepares the exercises of assignments before their class arrives: answer keys, prompts and advice.

All of that lives in the engine's memory, so each process that has an engine prepares for itself.
"""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator

from grader.classroom.assignments import finding
from grader.classroom.library.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.i18n import GraderError
from grader.store.database import Database

LOOK_EVERY_SECONDS = 1.0
# This many exercises are kept ready, those of the assignments that open or opened nearest to now.
MAX_EXERCISES = 24
_PAUSE_AFTER_FAULT_SECONDS = 10

_log = logging.getLogger(__name__)


class Preparer:
    """Takes the steps of `Engine.preparation`, for the most urgent exercise first."""

    def __init__(self, database: Database, catalogue: Catalogue, engine: Engine) -> None:
        self._database = database
        self._catalogue = catalogue
        self._engine = engine
        # The steps that remain for each revision. The most urgent revision comes first.
        self._steps: dict[str, Iterator[Callable[[], object]]] = {}
        self._look_again_at = 0.0

    def take_step(self) -> bool:
        """Take the most urgent step. Return False if all is ready."""
        if time.monotonic() >= self._look_again_at:
            self._look_at_assignments()
        for revision, steps in self._steps.items():
            if step := next(steps, None):
                try:
                    step()
                except GraderError:  # Whoever uses the exercise will meet this fault too, and be told of it.
                    self._steps[revision] = iter(())
                return True
        return False

    def _look_at_assignments(self) -> None:
        self._look_again_at = time.monotonic() + LOOK_EVERY_SECONDS
        with self._database() as db:
            needed = finding.exercises_needed_soon(db, MAX_EXERCISES)
            exercises = [self._catalogue.likely_revision(db, slug, pinned_id) for slug, pinned_id in needed]
        self._steps = {
            exercise.revision: self._steps.get(exercise.revision) or self._engine.preparation(exercise)
            for exercise in exercises
            if exercise
        }


@contextlib.contextmanager
def preparing(database: Database, catalogue: Catalogue, engine: Engine, make_way: Callable[[], None]) -> Iterator[None]:
    """Keep a `Preparer` at work in a thread until the block ends. It calls `make_way` between its steps."""
    preparer = Preparer(database, catalogue, engine)
    stopping = threading.Event()

    def prepare_until_stopped() -> None:
        while not stopping.is_set():
            try:
                if preparer.take_step():
                    make_way()
                else:
                    stopping.wait(LOOK_EVERY_SECONDS)
            except Exception:
                _log.exception("Preparing assignments failed, and will be tried again")
                stopping.wait(_PAUSE_AFTER_FAULT_SECONDS)

    threading.Thread(target=prepare_until_stopped, name="preparer", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
