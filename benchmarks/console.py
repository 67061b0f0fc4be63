"""A line in the console beside a press of Run, over HTTP to `grader serve` on SQLite, for one student.

The two take turns, so that both meet the same load. Run `python -m benchmarks.console`. It exits with 1 if a line is
slower than a Run.
"""

import asyncio
import json
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.browsers import logged_in, timed
from benchmarks.common import machine, verdict
from tests.district import District
from tests.support import bundled

LINES = 30
WARMING_LINES = 10
# Each line replays those before it. After this many, the student starts a new session.
LINES_A_SESSION = 10
# Each exercise, with the line that is typed under its reference.
TYPED = {
    "doublons": "doublons([1, 2, 2])",
    "kruskal": "len(labyrinthe(3, 3))",
    "polygone": "polygone(5, 50, 'red')",
    "syracuse": "tracer_vol(27)",
    "emprunts": "SELECT * FROM sqlite_master",
}


class Console:
    """One console of a student's page, which lasts from line to line."""

    def __init__(self, student, code):
        self.student, self.code = student, code
        self.state = {"id": "", "turn": 0}

    async def type(self, line):
        student = self.student
        fields = {"code": self.code, "line": line, "console": self.state["id"], "console_turn": self.state["turn"]}
        reply = await student.post(
            f"/exercises/{student.slug}", "application/json", action="line", **student.editor_fields, **fields
        )
        self.state = json.loads(reply.body)["console"]
        while self.state["pending"]:
            self.state = json.loads((await student.ask(self.state["pending"])).body)["console"]
        assert "<kbd>" in self.state["exchanges"] and "notice bad" not in self.state["exchanges"], self.state


async def run(student, code):
    reply = await student.post(
        f"/exercises/{student.slug}", "application/json", action="run", code=code, **student.editor_fields
    )
    answer = json.loads(reply.body)
    while answer["pending"]:
        answer = json.loads((await student.ask(answer["pending"], accept="application/json")).body)
    assert "The examples pass" in answer["result"], answer


async def medians(student, slug, line):
    """Returns the median milliseconds of a Run and of a line."""
    code = bundled(slug).solution
    await student.open_exercise(slug)
    runs, lines = [], []
    for number in range(WARMING_LINES + LINES):
        if number % LINES_A_SESSION == 0:
            console = Console(student, code)
        # A Run that opens a console closes the oldest one, which is never that of the last line.
        runs.append(await timed(run(student, code)))
        lines.append(await timed(console.type(line)))
    return [1000 * statistics.median(seconds[WARMING_LINES:]) for seconds in (runs, lines)]


async def measure(url):
    [student] = await logged_in(url, 1)
    targets = []
    for slug, line in TYPED.items():
        run_time, line_time = await medians(student, slug, line)
        print(f"{slug}: Run {run_time:.1f} ms, a line {line_time:.1f} ms")
        targets.append((f"{slug}, a line over a Run", line_time / run_time, "<=", 1))
    return targets


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as folder, District(Path(folder), 1) as district:
        district.start_web()
        return verdict(*asyncio.run(measure(district.url)))


if __name__ == "__main__":
    sys.exit(main())
