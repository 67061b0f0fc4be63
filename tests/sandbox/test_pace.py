"""A pace gives up on slow work, and changes nothing else."""

import contextlib
import os
import time
from dataclasses import replace

import pytest

from grader.sandbox import runner, start, stopwatch
from grader.sandbox.pace import OutOfPatienceError, Pace
from grader.sandbox.protocol import Call, Limits, Program
from tests.support import BOTH_SANDBOXES, attempt, until

HURRIED = Pace(grace=0.05, factor=3, longest=60)
EMPTY = Program("import time", reference_seconds=0)


@BOTH_SANDBOXES
@pytest.mark.parametrize("code", ["while True: pass", "__import__('time').sleep(600)"])
def test_a_case_far_behind_the_reference_is_given_up_and_the_sandbox_goes_on(sandbox, code):
    with pytest.raises(OutOfPatienceError):
        runner.run(sandbox, EMPTY, Limits(cpu=600), [Call(code, reference_seconds=0.001)], pace=HURRIED)
    assert attempt(sandbox, "6 * 7").value == "42"


@BOTH_SANDBOXES
def test_a_case_on_which_the_reference_is_slow_too_gets_its_time(sandbox):
    call = Call("__import__('time').sleep(0.7)", reference_seconds=10)
    assert (
        runner.run(sandbox, replace(EMPTY, reference_seconds=5), Limits(), [call], pace=HURRIED).cases[0].end
        == "returned"
    )


def test_work_on_which_even_the_reference_would_not_keep_up_takes_no_child():
    with pytest.raises(OutOfPatienceError):
        runner.run(None, EMPTY, Limits(), [Call("1", reference_seconds=31)], pace=HURRIED)


def test_the_references_times_never_reach_the_child():
    call = Call("1", reference_seconds=0.123)
    assert b"0.123" not in call.command + replace(EMPTY, reference_seconds=0.123).load_command(Limits())


def test_children_in_the_background_have_a_low_priority_and_leave_the_ready_ones_free():
    with contextlib.closing(start.start("native", workers=1)) as sandbox, contextlib.ExitStack() as stack:
        children = [stack.enter_context(sandbox.child(0, in_background=True)) for _ in range(5)]
        until(lambda: all(os.getpriority(os.PRIO_PROCESS, child._pid) >= 10 for child in children))
        assert attempt(sandbox, "6 * 7").value == "42"


def test_a_stopwatch_leaves_out_a_pause_of_the_process(monkeypatch):
    moments = iter([0, 0.1, 35.1, 35.2])
    with monkeypatch.context() as patch:
        patch.setattr(stopwatch, "time", type(time)("time"))
        stopwatch.time.monotonic = lambda: next(moments)
        watch = stopwatch.Stopwatch()
        assert [watch.seconds() for _ in range(3)] == pytest.approx([0.1, 0.6, 0.7])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "20000 100000\n"}, 1),
        ({"cpu.max": "9900000 100000\n"}, 64),
        ({"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_the_cores_of_a_container_are_those_of_its_quota(tmp_path, monkeypatch, files, expected):
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    monkeypatch.setattr(start, "CONTROL_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _pid: set(range(64)))
    assert start.cores() == expected
