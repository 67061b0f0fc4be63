"""Random histories of a school, played on the product and on an independent model of its rules."""

import pytest

from grader.classroom import situation
from grader.classroom.assignments.terms import Terms
from grader.classroom.marks import computing
from grader.classroom.people import transfers
from grader.store.assignments import ManualMark
from tests.histories.machine import WEIGHTS, History
from tests.histories.player import DisagreementError

# The histories depend on the seed, the machine, the model and Hypothesis. If a change loses a state, try other seeds.
MUST_BE_MET = {
    *WEIGHTS,
    "late work that counts",
    "work made after the close, then reopened",
    "work cut off by an earlier deadline",
    "work saved by an extension",
    "work in the deadline's own minute",
    "a draft that was handed in",
    "marked work on an old revision",
    "a choice between assignments",
    "own work out of sight",
    "a solution shown",
    "waiting for another's extension",
    "over despite a moved student's extension",
    "a student who cannot log in",
    "refused: no attempt left",
    "refused: not open",
    "a mark changed by a deadline",
    "a mark changed by an override",
    "a mark changed by a move",
    "a mark changed by a merge",
    "a merge of a manual mark",
}
MUST_BE_MET_AT_LENGTH = MUST_BE_MET | {
    "a late draft that was handed in",
    "an exercise shut by scheduled work",
    "work from two classes",
    "a move back",
    "a mark changed by an extension",
    "a mark changed by a regrade",
    "a mark changed by a removal",
}


@pytest.mark.not_quick
def test_the_product_agrees_with_the_model(play):
    coverage = play(History, histories=3, seed=53)
    assert MUST_BE_MET - coverage.keys() == set()


@pytest.mark.long
def test_the_product_agrees_with_the_model_at_length_on_both_databases(play):
    coverage = play(History, histories=5, seed=77) + play(History, histories=3, seed=17, database="postgresql")
    assert MUST_BE_MET_AT_LENGTH - coverage.keys() == set()


def count_work_made_after_the_close_once_reopened(monkeypatch):
    counted = computing.counted

    def forgetful(terms, history):
        return counted(terms, [attempt._replace(is_after_close=False) for attempt in history])

    monkeypatch.setattr(computing, "counted", forgetful)


def let_a_moved_students_extension_keep_work_running(monkeypatch):
    def is_over(assignment, instant):
        return all(Terms(assignment, user_id).is_closed(instant) for user_id in (0, *assignment.extensions))

    monkeypatch.setattr(situation, "is_over", is_over)


def lose_manual_marks_in_a_merge(monkeypatch):
    move_rows = transfers._move_rows

    def careless(db, table, kept, absorbed):
        return [] if table is ManualMark else move_rows(db, table, kept, absorbed)

    monkeypatch.setattr(transfers, "_move_rows", careless)


@pytest.mark.long
@pytest.mark.parametrize(
    ("plant_fault", "seed", "what_differs"),
    [
        (count_work_made_after_the_close_once_reopened, 30, "marks"),
        (let_a_moved_students_extension_keep_work_running, 4, "rights"),
        (lose_manual_marks_in_a_merge, 25, "marks"),
    ],
)
def test_a_planted_fault_is_caught(play, monkeypatch, plant_fault, seed, what_differs):
    plant_fault(monkeypatch)
    with pytest.raises(DisagreementError, match=rf"Step \d+, {what_differs}") as caught:
        play(History, histories=5, seed=seed)
    print(caught.value)
