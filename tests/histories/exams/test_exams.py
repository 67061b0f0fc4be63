"""Random histories of a sitting and of marking by hand, played on the product and on an independent model."""

from collections import Counter

import pytest

from tests.histories.exams.machine import WEIGHTS, ExamHistory

# Each seed is one history. If a change to the steps or to Hypothesis loses a state, try other seeds.
SEEDS, MORE_SEEDS = (20, 23), (12, 21, 22, 24)
MUST_BE_MET = {
    *WEIGHTS,
    "a blank answer that does not wait",
    "a checkpoint that waits",
    "a checkpoint validated before any submission",
    "a checkpoint worth nothing",
    "a draft at the bell that was submitted",
    "a draft found on another computer",
    "a draft handed in at the bell",
    "a draft handed in with no attempt left",
    "a drawn subject",
    "a late answer that is marked",
    "a late text that was accepted",
    "a make-up",
    "a manual mark over one that waits",
    "a mark changed by a marking",
    "a mark changed by a regrade",
    "a mark changed by a rubric",
    "a mark changed by an override",
    "a mark changed by settling checkpoints",
    "a mark changed by taking back",
    "a marked answer was replaced",
    "a question is added",
    "a reopening after the release",
    "a reopening before the drafts were handed in",
    "a reopening for all",
    "a reopening in a pause",
    "a save in a pause's grace",
    "a save in the bell's grace",
    "a save refused in a pause",
    "a student enrolled during the sitting",
    "a student sees a released mark",
    "a student sees that the score is held",
    "a submission after the sitting",
    "a ticked item that was removed",
    "a total kept within its bounds",
    "a waiting mark is exported beside a value",
    "absent once it is over",
    "an answer that came back, and is marked",
    "at work on extra time",
    "done while others work",
    "done: accept",
    "done: add_time",
    "done: end",
    "done: extra time",
    "done: pause",
    "done: release",
    "done: reopen",
    "done: resume",
    "done: start",
    "done: stop",
    "drafts handed in at two bells",
    "over, with the scores held back",
    "refused: a second tab",
    "refused: join",
    "refused: submit",
    "released while a mark waits",
    "text after the bell",
    "text from a closed page after a reopening",
    "the site is found closed",
    "the site is found open",
}
MUST_BE_MET_BY_MORE_SEEDS = {
    "a draft at the bell that holds no work",
    "a draft at the bell that is too long",
    "a marked answer was emptied",
    "a marked question gets other points",
    "a marked question is removed",
    "refused: end",
    "refused: no attempt left",
    "refused: pause",
    "refused: release",
    "refused: start",
    "refused: stop",
    "text from a former computer",
    "the best code beside the last answer",
}


def coverage_of(play, seeds, database="sqlite"):
    return sum((play(ExamHistory, histories=1, seed=seed, database=database) for seed in seeds), Counter())


@pytest.mark.not_quick
def test_sittings_and_waiting_marks_agree_with_the_model(play):
    assert MUST_BE_MET - coverage_of(play, SEEDS).keys() == set()


@pytest.mark.long
def test_they_agree_in_rarer_states(play):
    assert MUST_BE_MET_BY_MORE_SEEDS - coverage_of(play, MORE_SEEDS).keys() == set()


@pytest.mark.long
def test_they_agree_on_postgresql(play):
    assert MUST_BE_MET - coverage_of(play, SEEDS, "postgresql").keys() == set()
