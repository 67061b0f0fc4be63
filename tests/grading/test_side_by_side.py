"""Programs that are graded at the same time do not wait for each other."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.grading import graded
from grader.grading.explain import context

WRONG = "def f(n):\n    return n + 1000\n"
PATIENCE_SECONDS = 30


@pytest.mark.parametrize(
    ("module", "step"),
    [(graded, "decode"), (graded, "difference"), (context, "_read_clues")],
    ids=["reading its result", "comparing its result", "seeking its clues"],
)
def test_a_program_that_is_slow_at_one_step_holds_up_no_other(grade, monkeypatch, module, step):
    grade(WRONG)  # The answer key is now ready.
    is_held, is_released, real_step = threading.Event(), threading.Event(), getattr(module, step)

    def hold_first_caller(*arguments, **named):
        if not is_held.is_set():
            is_held.set()
            is_released.wait()
        return real_step(*arguments, **named)

    monkeypatch.setattr(module, step, hold_first_caller)
    with ThreadPoolExecutor(2) as pool:
        slow = pool.submit(grade, WRONG)
        try:
            assert is_held.wait(PATIENCE_SECONDS)
            assert pool.submit(grade, WRONG).result(PATIENCE_SECONDS).verdict == "wrong"
        finally:
            is_released.set()
    assert slow.result().verdict == "wrong"
