"""Does one claimed job, and writes its result. `local_queue.py` decides which, and when."""

import logging
import time
from collections.abc import Callable, Mapping

from sqlalchemy.orm import Session, undefer

from grader.classroom import class_tasks
from grader.classroom.library import chores
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import hand_questions
from grader.grading.console import steps as console_steps
from grader.grading.console.session import Request
from grader.grading.console.session import Session as ConsoleSession
from grader.grading.engine import Engine
from grader.i18n import GraderError, say
from grader.jobs import claims
from grader.jobs.claims import Claim
from grader.sandbox.pace import OutOfPatienceError
from grader.store.class_tasks import ClassTask
from grader.store.consoles import Console
from grader.store.database import Database
from grader.store.library import Chore
from grader.store.work import Run

# Long work stores how far it is no more often than this.
_PROGRESS_EVERY_SECONDS = 0.5

_log = logging.getLogger(__name__)

# The values to store in a finished row, by column.
Result = Mapping[str, object]


class _UnwantedError(Exception):
    """The job's row was replaced or erased meanwhile, or handed to another worker."""


class Worker:
    """Does jobs of every kind. It is safe to share between threads.

    Long work for a teacher calls `make_way` between its steps, which waits a while if students' programs are running.
    """

    def __init__(
        self,
        queue_database: Database,
        site_database: Database,
        catalogue: Catalogue,
        engine: Engine,
        make_way: Callable[[], None],
    ) -> None:
        # These are two pools of one database. What a teacher's job changes outside its own row goes through the site's.
        self._database = queue_database
        self._site_database = site_database
        self._catalogue = catalogue
        self._engine = engine
        self._make_way = make_way

    def do(self, claim: Claim) -> bool:
        """Do a job and store what came of it. Return whether it is settled: done, or broken for good."""
        with self._database() as db:  # This takes no connection before its first use.
            try:
                result = self._result_of(db, claim)
            except OutOfPatienceError:
                claims.move_to_next_lane(db, claim)
                return False
            except _UnwantedError:
                return False
            except GraderError as error:
                fault = error.text
            except Exception as error:
                _log.exception("Grading failed on %s %s", claim.row.table.__name__, claim.row.id)
                fault = say("The grader itself failed: %(cause)s", cause=type(error).__name__)
            else:
                claims.finish(db, claim, result)
                return True
            claims.fail(db, claim, fault)
            return claim.tries >= claims.MAX_TRIES

    def _result_of(self, db: Session, claim: Claim) -> Result:
        if claim.tries > claims.MAX_TRIES:  # The last try died without reporting.
            raise GraderError(say("The server stopped each time that it graded this."))
        if claim.row.table is Chore:
            return self._do_chore(claim)
        if claim.row.table is ClassTask:
            return self._do_class_task(claim)
        if claim.row.table is Console:
            return self._answer_console(db, claim)
        return self._grade(db, claim)

    def _answer_console(self, db: Session, claim: Claim) -> Result:
        exercise = self._catalogue.revision(db, claim.revision_id) if claim.revision_id else console_steps.SCRATCH
        db.close()
        session = console_steps.advance(
            self._engine,
            exercise,
            claim.code,
            ConsoleSession.from_json(claim.session),
            Request.from_json(claim.request),
            turn=claim.turn,
            variant=claim.variant,
            pace=claim.row.lane.pace,
        )
        return {"session": session.to_json()}

    def _grade(self, db: Session, claim: Claim) -> Result:
        """Grade a submission, a run, or one submission of a regrade."""
        assert claim.revision_id
        exercise = self._catalogue.revision(db, claim.revision_id)
        db.close()  # If that took a connection, this gives it back for the time of the grading.
        pace = claim.row.lane.pace
        if claim.row.table is Run:
            report = self._engine.run(exercise, claim.code, claim.variant, claim.replayed, pace)
        else:
            report = self._engine.grade(exercise, claim.code, claim.variant, pace)
        # `queue.refresh` reads these columns back, for the request that waits.
        return {
            "report": report.to_json(),
            "verdict": report.verdict,
            "score": report.score,
            "pending": report.pending,
            "hand_questions": hand_questions.of_report(report, claim.code),
        }

    def _do_chore(self, claim: Claim) -> Result:
        """Check, publish or import exercises."""
        with self._database() as db:
            chore = db.get(Chore, claim.row.id, options=[undefer(Chore.archive)])
        if not chore:
            raise _UnwantedError
        with chores.checker_on(self._engine.sandbox) as checker:
            report = chores.perform(self._site_database, checker, chore, self._progress_of(claim))
        return {"report": report, "archive": b""}  # The upload is no longer needed.

    def _do_class_task(self, claim: Claim) -> Result:
        with self._database() as db:
            task = db.get(ClassTask, claim.row.id)
        if not task:
            raise _UnwantedError
        report, archive = class_tasks.perform(self._site_database, self._catalogue, task, self._progress_of(claim))
        return {"report": report, "archive": archive}

    def _progress_of(self, claim: Claim) -> Callable[[int, int], None]:
        """Return the function that long work calls between its steps. It raises if the job is no longer wanted."""
        next_write_at = 0.0

        def note_progress(done: int, total: int) -> None:
            nonlocal next_write_at
            self._make_way()
            if time.monotonic() < next_write_at and done < total:
                return
            next_write_at = time.monotonic() + _PROGRESS_EVERY_SECONDS
            with self._database() as db:
                if not claims.write(db, claim, done=done, total=total):
                    raise _UnwantedError

        return note_progress
