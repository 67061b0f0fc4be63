"""What only the WASI sandbox has: its place as the second choice, its cache and its worker processes."""

import contextlib
import os
import stat
import subprocess

import pytest

from grader.sandbox import start
from grader.sandbox.protocol import End
from grader.sandbox.wasi.process import WorkerProcess
from tests.processes import GRADER
from tests.support import attempt, build_wasi, until, without_native_sandbox

pytestmark = pytest.mark.not_quick


@pytest.fixture(autouse=True)
def kind():
    build_wasi()
    return "wasi"


def doctor(environment, *options):
    command = [*GRADER, "doctor", "--lang", "en", *options]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_doctor_says_that_it_is_in_use_and_why(tmp_path):
    said = doctor(without_native_sandbox(tmp_path)).communicate()[0]
    assert "In use: wasi, with Python 3.14" in said and "Unable to find libseccomp" in said and "✗" not in said


def test_with_neither_sandbox_nothing_is_graded(tmp_path):
    (tmp_path / "file").touch()
    process = doctor(without_native_sandbox(tmp_path) | {"GRADER_CACHE": str(tmp_path / "file")})
    said = process.communicate()[0]
    assert process.returncode == 2 and all(each in said for each in ("libseccomp", "Cannot build", "Nothing is graded"))


@pytest.mark.long
def test_the_cache_survives_an_interruption_two_starts_at_once_and_damage(tmp_path):
    environment, cache = os.environ | {"GRADER_CACHE": str(tmp_path)}, tmp_path / "wasi"
    with doctor(environment, "--sandbox", "wasi") as interrupted:
        until(lambda: list(cache.glob("building-*/made")))
        interrupted.kill()
    pair = [doctor(environment, "--sandbox", "wasi") for _ in range(2)]
    assert ["Ready to grade" in each.communicate()[0] for each in pair] == [True, True]
    (compiled,) = cache.glob("*/guest.cwasm")
    assert stat.S_IMODE(cache.stat().st_mode) == 0o700
    assert "Building" not in doctor(environment, "--sandbox", "wasi").communicate()[0]
    compiled.write_bytes(b"cut short")
    assert "Ready to grade" in doctor(environment, "--sandbox", "wasi").communicate()[0]


def test_a_dead_worker_process_is_replaced():
    with contextlib.closing(start.start("wasi")) as sandbox:
        for process in sandbox._idle:
            process.popen.kill()
            process.popen.wait()
        assert attempt(sandbox, "6 * 7").value == "42"


def test_a_worker_that_cannot_start_says_why(tmp_path):
    (tmp_path / "guest.cwasm").write_bytes(b"cut short")
    process = WorkerProcess(tmp_path / "guest.cwasm")
    with pytest.raises(OSError, match="WasmtimeError: failed to"):
        process.read()
    process.end()


def test_a_heartbeat_between_a_limit_and_the_guests_exit_costs_no_worker(monkeypatch):
    with contextlib.closing(start.start("wasi")) as sandbox:
        attempt(sandbox, "6 * 7")
        (worker,) = sandbox._idle

        def lines(read):
            while True:
                sign, cpu, text = read()
                if sign == b"!":
                    yield b".", cpu, b""
                yield sign, cpu, text

        monkeypatch.setattr(worker, "read", lines(worker.read).__next__)
        assert attempt(sandbox, "bytearray(2**30)").end is End.MEMORY
        assert sandbox._idle == [worker]


def test_cached_recursion_goes_900_deep(grade):
    code = (
        "import functools\n@functools.cache\ndef g(n):\n    return n and 1 + g(n - 1)\nf = lambda n: g(900) and 2 * n"
    )
    assert grade(code).verdict == "passed"


@pytest.mark.parametrize("turn", ["1", "1 in [0] * 10**4"], ids=["quick turns", "slow turns"])
def test_an_endless_loop_is_found(grade, turn):
    report = grade(f"def f(n):\n    k = 0\n    while n > 0:\n        k += {turn}\n", cases='show("f(1)")')
    assert (report.verdict, report.line, report.detail.explanation.rule) == ("timeout", 3, "loop_frozen")


def test_a_long_top_level_is_not_blamed_for_an_endless_case(grade):
    code = "k = 0\nwhile k < 300_000:\n    k += 1\ndef f(n):\n    while n > 0:\n        pass\n"
    report = grade(code, cases='show("f(1)")')
    assert (report.verdict, report.line) == ("timeout", 5)
