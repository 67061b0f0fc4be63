"""Finds programs that share unusual runs of tokens. A lead for a conversation, never a proof."""

import heapq
import itertools
import keyword
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String, is_token_subtype
from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from grader.classroom.catalogue import Catalogue
from grader.store.assignments import Assignment
from grader.store.class_tasks import ClassTask
from grader.store.database import Database
from grader.store.people import User
from grader.store.work import Submission

RUN = 8
# Fewer shared runs than this, about four lines, happen by chance.
MIN_SHARED = 25
MIN_SHARE = 0.7
MAX_PAIRS = 20


@dataclass(frozen=True)
class Side:
    """One program of a pair, and those of its lines that are like the other's."""

    submission_id: int
    lines: frozenset[int]


@dataclass(frozen=True)
class Pair:
    """Two programs that are alike. `share` is the part of the shorter one's unusual runs that both have."""

    share: float
    sides: tuple[Side, Side]


@dataclass(frozen=True)
class Search:
    """The submissions to compare, and what they were for."""

    assignment_id: int
    slug: str
    submission_ids: tuple[int, ...]


_SEARCH = TypeAdapter(Search)
_PAIRS = TypeAdapter(list[Pair])


def _tokens(code: str) -> list[tuple[str, int]]:
    """Return each token with its line. Names, strings, comments and spacing make no difference."""
    tokens: list[tuple[str, int]] = []
    line = 1
    for _, kind, text in PythonLexer().get_tokens_unprocessed(code):
        last = tokens[-1][0] if tokens else ""
        is_string = is_token_subtype(kind, String)
        if is_string and kind is not String.Doc and last != '"':
            tokens.append(('"', line))
        elif text.strip() and not is_token_subtype(kind, Comment) and not is_string:
            is_chosen = is_token_subtype(kind, Name) and last != "." and not keyword.iskeyword(text)
            tokens.append(("name" if is_chosen else text, line))
        line += text.count("\n")
    return tokens


def _lines_by_run(code: str) -> dict[int, set[int]]:
    """Return the lines of each run of `RUN` tokens. A run is known by its hash, which takes far less memory."""
    tokens = _tokens(code)
    lines_by_run: dict[int, set[int]] = defaultdict(set)
    for start in range(len(tokens) - RUN + 1):
        run, lines = zip(*tokens[start : start + RUN], strict=True)
        lines_by_run[hash(run)].update(lines)
    return lines_by_run


def pairs(given: Sequence[str], programs: dict[int, str], progress: Callable[[int, int], None]) -> list[Pair]:
    """Compare `programs`, which are by submission id, and return the closest pairs first.

    What was `given`, and what over half of the class wrote, is left out.
    """
    runs = {}
    for done, (submission_id, code) in enumerate(programs.items(), 1):
        runs[submission_id] = array("q", _lines_by_run(code))
        progress(done, len(programs))
    writers = Counter(itertools.chain.from_iterable(runs.values()))
    usual = {run for run, count in writers.items() if count > max(3, len(programs) / 2)}
    for text in given:
        usual.update(_lines_by_run(text))

    # Each run that two programs have gets a bit, so that comparing two programs is one `&` of two integers.
    bit_of_run = {run: bit for bit, run in enumerate(run for run in writers if writers[run] > 1 and run not in usual)}
    bits = {}
    unusual_counts = {}
    for submission_id, own_runs in runs.items():
        bits[submission_id] = sum(1 << bit_of_run[run] for run in own_runs if run in bit_of_run)
        unusual_counts[submission_id] = sum(run not in usual for run in own_runs)
    close = []
    for one, other in itertools.combinations(programs, 2):
        shared = (bits[one] & bits[other]).bit_count()
        if shared >= MIN_SHARED and (share := shared / min(unusual_counts[one], unusual_counts[other])) >= MIN_SHARE:
            close.append((share, shared, one, other))

    def side(own_id: int, other_id: int) -> Side:
        lines_by_run = _lines_by_run(programs[own_id])
        shared_runs = lines_by_run.keys() & set(runs[other_id]) - usual
        return Side(own_id, frozenset(line for run in shared_runs for line in lines_by_run[run]))

    closest = heapq.nlargest(MAX_PAIRS, close)
    return [Pair(share, (side(one, other), side(other, one))) for share, _, one, other in closest]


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
    return _PAIRS.dump_json(pairs(given, {row.id: row.code for row in rows}, progress)).decode()


def read(db: Session, task: ClassTask) -> tuple[list[Pair], dict[int, Submission]]:
    """Return a finished task's pairs, and their submissions by id. Students who have left the class are left out."""
    found_pairs = _PAIRS.validate_json(task.report or "[]")
    ids = [side.submission_id for pair in found_pairs for side in pair.sides]
    query = select(Submission).join(User).where(Submission.id.in_(ids), User.class_id == task.class_id)
    submissions = {submission.id: submission for submission in db.scalars(query.options(undefer(Submission.code)))}
    return [pair for pair in found_pairs if all(side.submission_id in submissions for side in pair.sides)], submissions
