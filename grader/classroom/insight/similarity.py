"""Finds programs that share unusual runs of tokens. That is a lead for a conversation, never a proof."""

import heapq
import itertools
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from grader.classroom.insight import token_runs
from grader.classroom.library.catalogue import Catalogue
from grader.store.assignments import Assignment
from grader.store.class_tasks import ClassTask
from grader.store.database import Database
from grader.store.people import Enrolment
from grader.store.work import Submission

# Fewer shared runs than this, about four lines, happen by chance.
MIN_SHARED = 25
MIN_SHARE = 0.7
MAX_PAIRS = 20
# A run is usual if it is in over half of the different programs, and in more than this many. In a small class, over
# half may be a few friends.
MOST_UNUSUAL_WRITERS = 8


@dataclass(frozen=True)
class Side:
    """One program of a likeness, and those of its lines that are like the others', as `token_runs` numbers them."""

    submission_id: int
    lines: frozenset[int]


@dataclass(frozen=True)
class Likeness:
    """Two programs that are alike, or any number that are the same but for their names, comments and spacing."""

    # The part of the shorter program's unusual runs that the others have too.
    share: float
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class Search:
    """The submissions to compare, and what they were for."""

    assignment_id: int
    slug: str
    submission_ids: tuple[int, ...]


_SEARCH = TypeAdapter(Search)
_LIKENESSES = TypeAdapter(list[Likeness])


def _close_pairs(runs: dict[int, "array[int]"], usual: set[int], writers: Counter[int]) -> list[tuple[float, int, int]]:
    """Return the closest pairs of programs, each as its share and the ids of its two submissions."""
    # Each run that two programs have gets a bit, so that comparing two programs is one `&` of two integers.
    shared_runs = (run for run in writers if writers[run] > 1 and run not in usual)
    bit_of_run = {run: bit for bit, run in enumerate(shared_runs)}
    bits = {}
    unusual_counts = {}
    for submission_id, own_runs in runs.items():
        bits[submission_id] = sum(1 << bit_of_run[run] for run in own_runs if run in bit_of_run)
        unusual_counts[submission_id] = sum(run not in usual for run in own_runs)
    close = []
    for one, other in itertools.combinations(runs, 2):
        shared = (bits[one] & bits[other]).bit_count()
        if shared >= MIN_SHARED and (share := shared / min(unusual_counts[one], unusual_counts[other])) >= MIN_SHARE:
            close.append((share, shared, one, other))
    return [(share, one, other) for share, _shared, one, other in heapq.nlargest(MAX_PAIRS, close)]


def likenesses(given: Sequence[str], programs: dict[int, str], progress: Callable[[int, int], None]) -> list[Likeness]:
    """Compare `programs`, which are by submission id. Return the groups of same programs, then the closest pairs.

    What was `given`, and what most of the class wrote, is left out.
    """
    ids_by_runs = defaultdict(list)
    for done, (submission_id, code) in enumerate(programs.items(), 1):
        ids_by_runs[array("q", token_runs.with_lines(code)).tobytes()].append(submission_id)
        progress(done, len(programs))
    # From here on, the first of several same programs stands for them all.
    runs = {ids[0]: array("q", packed_runs) for packed_runs, ids in ids_by_runs.items()}
    writers = Counter(itertools.chain.from_iterable(runs.values()))
    usual = {run for run, count in writers.items() if count > max(MOST_UNUSUAL_WRITERS, len(runs) / 2)}
    for text in given:
        usual.update(token_runs.of(text))

    def side(own_id: int, other_id: int) -> Side:
        lines_by_run = token_runs.with_lines(programs[own_id])
        shared_runs = lines_by_run.keys() & set(runs[other_id]) - usual
        return Side(own_id, frozenset(line for run in shared_runs for line in lines_by_run[run]))

    alike = [
        Likeness(1.0, tuple(side(submission_id, ids[0]) for submission_id in ids))
        for ids in sorted(ids_by_runs.values(), key=len, reverse=True)
        if len(ids) > 1 and len(set(runs[ids[0]]) - usual) >= MIN_SHARED
    ]
    for share, one, other in _close_pairs(runs, usual, writers):
        alike.append(Likeness(share, (side(one, other), side(other, one))))
    return alike


def arguments(assignment: Assignment, slug: str, submission_ids: Sequence[int]) -> str:
    """Return the arguments of the task that compares these submissions."""
    return _SEARCH.dump_json(Search(assignment.id, slug, tuple(sorted(submission_ids)))).decode()


def search_of(task: ClassTask) -> Search:
    return _SEARCH.validate_json(task.arguments)


def perform(database: Database, catalogue: Catalogue, task: ClassTask, progress: Callable[[int, int], None]) -> str:
    """Compare the task's submissions, and return its report."""
    with database() as db:
        query = select(Submission.id, Submission.code, Submission.revision_id).order_by(Submission.id)
        rows = db.execute(query.where(Submission.id.in_(search_of(task).submission_ids))).all()
        revisions = [catalogue.revision(db, revision_id) for revision_id in {row.revision_id for row in rows}]
    given = [text for exercise in revisions for text in (exercise.starter, exercise.preamble)]
    return _LIKENESSES.dump_json(likenesses(given, {row.id: row.code for row in rows}, progress)).decode()


def read(db: Session, task: ClassTask) -> tuple[list[Likeness], dict[int, Submission]]:
    """Return a finished task's likenesses, and their submissions by id. Students who have left are left out."""
    stored = _LIKENESSES.validate_json(task.report or "[]")
    ids = [side.submission_id for likeness in stored for side in likeness.sides]
    student_ids = select(Enrolment.user_id).where(Enrolment.class_id == task.class_id, ~Enrolment.has_left)
    query = select(Submission).where(Submission.id.in_(ids), Submission.user_id.in_(student_ids))
    submissions = {submission.id: submission for submission in db.scalars(query.options(undefer(Submission.code)))}
    remaining = [
        replace(likeness, sides=tuple(side for side in likeness.sides if side.submission_id in submissions))
        for likeness in stored
    ]
    return [likeness for likeness in remaining if len(likeness.sides) > 1], submissions
