"""Runs one job through another grader, for `kruskal.py`. It is started with the Python that has the peers.

Each line in is a peer's name, a program and its assertions. Each line out is whether they held, and the seconds taken.
Every peer is warm where it can be, and does no more than run the program and the assertions.
"""

import contextlib
import functools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# One that the unprivileged user can run.
SYSTEM_PYTHON = "/usr/bin/python3"


def codejail(program, assertions, _folder):
    from codejail import jail_code, safe_exec

    jail_code.configure("python", SYSTEM_PYTHON, user="nobody")
    with contextlib.suppress(safe_exec.SafeExecException):
        safe_exec.safe_exec(program + assertions, {})
        return True
    return False


@functools.cache
def dmoj_executor():
    from dmoj import judgeenv

    judgeenv.env["runtime"] = {"python3": SYSTEM_PYTHON}
    from dmoj.executors.PY3 import Executor

    return Executor


def dmoj(program, assertions, _folder):
    executor = dmoj_executor()("kruskal", (program + assertions + "print('held')").encode())
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return executor.launch(time=10, memory=262144, **pipes).communicate()[0].strip() == b"held"


def command(name, *arguments, folder):
    program = Path(sys.executable).with_name(name)
    return subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True).stdout


def check50(program, assertions, folder):
    (folder / "checks").mkdir(exist_ok=True)
    (folder / "work").mkdir(exist_ok=True)
    (folder / "checks/.cs50.yml").write_text("check50: true")
    (folder / "checks/__init__.py").write_text(
        "import check50, check50.py\n@check50.check()\ndef mazes():\n    'mazes'\n"
        f"    exec({assertions!r}, vars(check50.py.import_('kruskal.py')))\n"
    )
    (folder / "work/kruskal.py").write_text(program)
    return '"passed": true' in command(
        "check50", "--dev", "-o", "json", "--", folder / "checks", folder=folder / "work"
    )


def otter(program, assertions, folder):
    (folder / "tests").mkdir(exist_ok=True)
    (folder / "tests/q1.py").write_text(
        "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'q1'\n@test_case()\n"
        f"def test_mazes(env):\n    exec({assertions!r}, dict(env))\n"
    )
    (folder / "kruskal.py").write_text(program)
    return "All tests passed" in command("otter", "check", "kruskal.py", folder=folder)


if __name__ == "__main__":
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Peers print.
    with tempfile.TemporaryDirectory() as temporary:
        for line in sys.stdin:
            name, *job = json.loads(line)
            (place := Path(temporary, name)).mkdir(exist_ok=True)
            started = time.perf_counter()
            held = globals()[name](*job, place)
            print(json.dumps([held, time.perf_counter() - started]), file=answers)
